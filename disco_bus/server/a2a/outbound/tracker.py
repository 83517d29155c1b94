"""Polling the open remote tasks, and cancelling those that are no longer wanted. One watcher does it for all."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from disco_bus.server.a2a.outbound import ledger, translation
from disco_bus.server.a2a.outbound.ledger import Link, Report
from disco_bus.server.a2a.outbound.peers import Peers
from disco_bus.server.core import services
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.followers import Leader
from disco_bus.server.core.mail.pushes import PushFailed
from disco_bus.server.core.units import commit
from disco_bus.server.entities.message import Message

FIRST_POLL_SECONDS = 0.1
POLL_GROWTH = 1.3
MAX_POLL_SECONDS = 10
CALLS_AT_ONCE = 8  # To one agent.
# A new or changed record nearly always comes with an event. This covers the rest.
RESCAN_SECONDS = 5


@dataclass
class _Watch:
    link: Link
    wanted: bool = True
    dead_end: str | None = None
    changed: asyncio.Event = field(default_factory=asyncio.Event)


class Tracker:
    def __init__(self, bus: Bus, peers: Peers, leader: Leader, is_held_here: Callable[[str], bool]) -> None:
        self._bus = bus
        self._peers = peers
        self._leader = leader
        self._is_held_here = is_held_here
        self._watches: dict[str, tuple[_Watch, asyncio.Task[None]]] = {}
        self._slots: defaultdict[str, asyncio.Semaphore] = defaultdict(partial(asyncio.Semaphore, CALLS_AT_ONCE))

    async def run(self) -> None:
        try:
            while not self._bus.closing:
                seq = await self._bus.log.end()
                await self._scan()
                await asyncio.sleep(0.1 + len(self._watches) / 1000)  # Keeps the scans a small share of a busy bus.
                await self._bus.log.beyond(seq, RESCAN_SECONDS)
        finally:
            await services.stop(task for _, task in self._watches.values())

    async def _scan(self) -> None:
        bus = self._bus
        links = {key: Link(**record) for key, record in (await bus.records.with_prefix(ledger.TASKS, "")).items()}
        await services.stop([self._watches.pop(key)[1] for key in self._watches.keys() - links.keys()])
        if not links:
            return
        messages = await bus.messages.many({n for link in links.values() for n in (link.message, link.question) if n})
        if answers := {m.details.reply_id for m in messages.values() if m.details.reply_id}:
            messages |= await bus.messages.many(answers)
        for key, link in links.items():
            if key not in self._watches:
                following = partial(self._follow, watch := _Watch(link))
                task = asyncio.create_task(services.keep_running(f"Following a task of {link.agent}", following))
                self._watches[key] = (watch, task)
            watch = self._watches[key][0]
            now = (link, link.message in messages and link.is_wanted(messages[link.message]), _dead_end(link, messages))
            if now != (watch.link, watch.wanted, watch.dead_end):
                watch.link, watch.wanted, watch.dead_end = now
                watch.changed.set()

    async def _follow(self, watch: _Watch) -> None:
        retry, key = self._bus.settings.retry, watch.link.key
        pause, failures, last = FIRST_POLL_SECONDS, 0, None
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await watch.changed.wait()
                    pause, failures, last = FIRST_POLL_SECONDS, 0, None
            # While the agent is suspended its task stays open, and nothing is sent to its address.
            if not await self._bus.until(lambda agents: not ((it := agents.find(watch.link.agent)) and it.suspended)):
                return
            watch.changed.clear()
            wanted, pause = watch.wanted, min(pause * POLL_GROWTH, MAX_POLL_SECONDS)
            if wanted and watch.link.held_until:  # The news will come as the answer to that call.
                if self._is_orphan(watch.link):
                    await ledger.orphaned(self._bus, key, self._is_orphan)
                continue
            try:
                report, failures = await self._call(watch, wanted), 0
            except PushFailed as failure:
                failures += 1
                pause = failure.pause(retry, failures)
                if not failure.permanent and failures < retry.attempts:
                    continue
                tries = "" if failure.permanent else f" (after {failures} {'try' if failures == 1 else 'tries'})"
                report = Report("lost", text=failure.detail + tries) if wanted else None
            if report is None:
                await commit(self._bus, ledger.forget, key)
                pause = 2 * RESCAN_SECONDS  # By then a scan has found the record gone, and stopped this.
            elif report != last:
                await ledger.heard(self._bus, watch.link, report)
                last = report

    def _is_orphan(self, link: Link) -> bool:
        if not link.held_until or self._is_held_here(link.key):
            return False
        return not self._bus.database.shared or self._bus.clock.now() > link.held_until

    async def _call(self, watch: _Watch, wanted: bool) -> Report | None:
        """The task's news, or None once there is nothing more to do about it."""
        link = watch.link
        async with self._slots[link.agent]:
            agent = self._bus.directory.find(link.agent)
            if agent is None or agent.settings.method != "a2a":
                return Report("lost", text=f"{link.agent} is no longer an A2A agent") if agent and wanted else None
            self._leader.check()
            if not wanted:
                if link.task_id:
                    await self._peers.cancel(agent, link.task_id)
                return None
            dead_end = watch.dead_end
            report = translation.report_of_task(await self._peers.get(agent, link.task_id))
        return Report("lost", text=dead_end) if dead_end and report.phase == "asking" else report


def _dead_end(link: Link, messages: dict[int, Message]) -> str | None:
    """Why the task's question will never get its answer, if it will not."""
    if question := messages.get(link.question or 0):
        for message in (question, messages.get(question.details.reply_id or 0)):
            if message and message.state in ("FAILED", "CANCELLED"):
                return f"it waits for an answer to {question.tracking_id}, and {message.tracking_id} is {message.state}"
    return None
