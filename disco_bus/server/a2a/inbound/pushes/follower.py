"""Following the log for the tasks that have push configs.

A config that is owed something has a lane, and a record of the `seq` that it has been sent up to. The record is
saved in the commit that moves the cursor past the event, and goes when the lane has caught up. Updates are worked out
from the log as they are sent, so a receiver that is down costs one small record however much it misses.
"""

import asyncio
import logging
from dataclasses import dataclass
from functools import partial

import aiohttp

from disco_bus.model.errors import Unavailable
from disco_bus.server.a2a.inbound import legacy, tasks, timeline
from disco_bus.server.a2a.inbound.file_parts import SMALL_BYTES
from disco_bus.server.a2a.inbound.parts import Json
from disco_bus.server.a2a.inbound.pushes import configs, sender
from disco_bus.server.a2a.inbound.pushes.configs import FOLLOWER
from disco_bus.server.a2a.inbound.timeline import Step
from disco_bus.server.core import followers, services
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.followers import Leader
from disco_bus.server.core.mail.pushes import PushFailed

log = logging.getLogger(__name__)
PAGE = 500
PARK_SECONDS = 3600
GATHER_SECONDS = 0.02  # A busy bus is read a page at a time, not a commit at a time.
UNSAVED_EVENTS = 5000  # With nothing to push the cursor may lag by this much, which spares a commit for each page.


@dataclass
class _Lane:
    number: int
    name: str
    after: int
    upto: int

    @property
    def key(self) -> str:
        return f"{self.number}/{self.name}"


async def lead(bus: Bus) -> None:
    await followers.enrol(bus, FOLLOWER)
    async with sender.new_session(bus.settings.a2a_push_allow) as session:
        await followers.lead(bus, FOLLOWER, lambda leader: _Follower(bus, leader, session).run())


class _Follower:
    def __init__(self, bus: Bus, leader: Leader, session: aiohttp.ClientSession) -> None:
        self._bus = bus
        self._leader = leader
        self._session = session
        self._turns = sender.Turns()
        self._lanes: dict[str, _Lane] = {}
        self._drivers: dict[str, asyncio.Task[None]] = {}
        self._opening_or_closing = asyncio.Lock()

    async def run(self) -> None:
        bus, after = self._bus, await self._leader.cursor(FOLLOWER)
        try:
            for key, sent in (await self._leader.recall_all("")).items():
                number, _, name = key.partition("/")
                self._start(_Lane(int(number), name, sent, after))
            while not bus.closing:
                end = await bus.log.end()
                saved = (await bus.log.cursors())[FOLLOWER]  # An import moves it past the history that it brings.
                after = max(after, saved)
                upto, owed = await self._read(after, end) if after < end else (after, [])
                if owed or upto - saved >= UNSAVED_EVENTS:
                    await self._open(owed, upto)
                after = upto
                self._leader.reached(FOLLOWER, after)
                if after >= end:
                    await bus.log.beyond(after, PARK_SECONDS)
                    await asyncio.sleep(GATHER_SECONDS)
        finally:
            await services.stop(self._drivers.values())

    async def _read(self, after: int, end: int) -> tuple[int, list[_Lane]]:
        """How far it read, and a lane for each config that those events may concern."""
        bus = self._bus
        if not await bus.records.any_in(configs.SPACE):
            return end, []
        upto = min(end, await bus.log.skip_gap(after) + PAGE)  # A restore leaves a gap.
        events = await bus.log.events(timeline.EVENT_TYPES, after, upto, PAGE)
        messages = (await bus.messages.many({event.message_id for event in events if event.message_id})).values()
        numbers = {m.id for m in messages if m.kind == "request"} | {m.reply_to for m in messages if m.reply_to}
        kept = await bus.records.many(configs.SPACE, list(map(str, numbers)))
        return upto, [_Lane(int(number), name, after, upto) for number, named in kept.items() for name in named]

    async def _open(self, owed: list[_Lane], cursor: int) -> None:
        async with self._opening_or_closing:
            new = {lane.key: lane.after for lane in owed if lane.key not in self._lanes}
            await self._leader.save(cursors={FOLLOWER: cursor}, put=new)
            for lane in owed:
                if lane.key in new:
                    self._start(lane)
                else:
                    self._lanes[lane.key].upto = cursor

    def _start(self, lane: _Lane) -> None:
        self._lanes[lane.key] = lane
        work = services.keep_running(f"Pushing about message {lane.number}", partial(self._drive, lane))
        self._drivers[lane.key] = asyncio.create_task(work)

    async def _drive(self, lane: _Lane) -> None:
        while True:
            await self._catch_up(lane, lane.upto)
            async with self._opening_or_closing:
                if lane.after >= lane.upto:
                    await self._leader.save(delete=[lane.key])
                    del self._lanes[lane.key]
                    self._drivers.pop(lane.key).cancel()
                    return

    async def _catch_up(self, lane: _Lane, upto: int) -> None:
        if task := await tasks.by_number(self._bus, lane.number):
            steps, _ = await tasks.steps_of(self._bus, task, lane.after)
            steps = [step for step in steps if step.seq <= upto]
            owed = [index for index, step in enumerate(steps) if index and step.seq > lane.after]
            while owed:
                index = owed.pop(0)
                if not await self._deliver(lane, task, steps[: index + 1]):
                    owed = owed[-1:]  # A receiver that is down for long still gets a chance at the latest news.
                elif owed and steps[owed[0]].seq > steps[index].seq:
                    await self._advance(lane, steps[index].seq)
        if lane.upto > upto:
            await self._advance(lane, upto)
        lane.after = upto

    async def _advance(self, lane: _Lane, seq: int) -> None:
        await self._leader.save(put={lane.key: seq})
        lane.after = seq

    async def _deliver(self, lane: _Lane, task: tasks.Task, steps: list[Step]) -> bool:
        """Push the last of the steps, if the config is owed it. False if it was given up."""
        bus, retry = self._bus, self._bus.settings.retry
        tried, taken, failures = None, 0, 0
        # The config is read for each try, so that deleting or replacing it takes effect at once.
        while (config := (await configs.of_task(bus, lane.number)).get(lane.name)) and steps[-1].seq > config["after"]:
            if (caller := bus.directory.sender_of(task.message)) is None:
                break
            if caller.suspended:  # Its pushes wait, as its mail does.
                if not await bus.until(lambda agents: not ((it := agents.sender_of(task.message)) and it.suspended)):
                    raise Unavailable("The watcher is stopping.")
                continue
            if config != tried:  # A new receiver has none of this step yet, such as its artifact.
                tried, taken, failures = config, 0, 0
            try:
                async with self._turns.turn(task.message.sender, config["url"]):
                    for update in (await self._updates(task, steps, config["legacy"]))[taken:]:
                        self._leader.check()
                        await sender.send(self._session, config, update)
                        taken += 1
                break
            except PushFailed as failure:
                failures += 1
                if failure.permanent or failures >= retry.attempts:
                    log.warning("An A2A push about %s was given up: %s.", task.message.tracking_id, failure.detail)
                    return False
                await asyncio.sleep(failure.pause(retry, failures))
        return True

    async def _updates(self, task: tasks.Task, steps: list[Step], whole_task: bool) -> list[Json]:
        if whole_task:
            return [legacy.task(await tasks.rendered(self._bus, task, steps, room=SMALL_BYTES))]
        return await tasks.updates_for(self._bus, task, steps[-1], SMALL_BYTES)
