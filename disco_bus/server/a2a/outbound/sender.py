"""Sending one message to a remote agent, and holding the call open if the server answers only when its work is done.

A second send would run that work again. So once the server has the whole call, its slowness is never a failed try.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from a2a.types import Message

from disco_bus.model.backoff import Backoff
from disco_bus.model.errors import Conflict, RateLimited, Unavailable
from disco_bus.schema import wire
from disco_bus.server.a2a.inbound.parts import INLINE_BYTES
from disco_bus.server.a2a.outbound import ledger, translation
from disco_bus.server.a2a.outbound.failures import Refused
from disco_bus.server.a2a.outbound.ledger import Plan, Report
from disco_bus.server.a2a.outbound.peers import Peers
from disco_bus.server.core import services
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.mail.pushes import PushFailed
from disco_bus.server.core.units import bytes_of, commit
from disco_bus.server.entities.agent import Agent

log = logging.getLogger(__name__)
ANSWER_SECONDS = 3600
RENEW_SECONDS = ledger.HOLD_SECONDS / 3
MAX_HELD = 256  # For one agent. With the default `timeout_seconds` its lane cannot start so many in an hour.


class Sender:
    def __init__(self, bus: Bus, peers: Peers) -> None:
        self._bus = bus
        self._peers = peers
        self._held: dict[asyncio.Task[None], ledger.Link] = {}

    async def close(self) -> None:
        await services.stop(self._held)

    def holds(self, key: str) -> bool:
        return any(link.key == key for link in self._held.values())

    async def push(self, agent: Agent, message: wire.Message) -> None:
        plan = await commit(self._bus, ledger.plan, agent, message["id"])
        if plan is None:
            return
        if sum(link.agent == agent.name for link in self._held.values()) >= MAX_HELD:
            raise PushFailed(f"the A2A server has yet to answer {MAX_HELD} earlier calls", retry_after=60)
        outgoing = await self._outgoing(agent, message, plan)
        written, seconds = asyncio.Event(), agent.settings.timeout_seconds
        call = asyncio.create_task(self._call(agent, plan, outgoing, written))
        try:
            await asyncio.wait([call], timeout=seconds)
            if not (call.done() or written.is_set()):
                raise PushFailed(f"the A2A server did not answer within {seconds:g}s")
        except BaseException:
            await services.stop([call])
            raise
        if call.done():
            await ledger.accepted(self._bus, plan, call.result())
            return
        recorded = asyncio.Event()
        holding = asyncio.create_task(self._hold(plan, call, recorded))
        self._held[holding] = plan.link
        holding.add_done_callback(self._held.pop)
        await recorded.wait()

    async def _outgoing(self, agent: Agent, message: wire.Message, plan: Plan) -> Message:
        """A remote agent has no token with which to fetch a file, so the bytes go with the message or it fails."""
        files = [file for file, _ in translation.files_of(message)]
        if (size := sum(file["size"] for file in files)) > INLINE_BYTES:
            raise PushFailed(f"its files come to {size:,} bytes, and A2A carries {INLINE_BYTES:,}", permanent=True)
        try:
            contents = {file["id"]: await bytes_of(self._bus, agent.name, file) for file in files}
        except (Conflict, RateLimited) as error:
            raise PushFailed(f"its files could not be read: {error.message}") from None
        if "inputs" in message:  # They may be many bodies' worth, and protobuf walks each value in Python.
            return await asyncio.to_thread(translation.outgoing, message, plan, contents)
        return translation.outgoing(message, plan, contents)

    async def _call(self, agent: Agent, plan: Plan, outgoing: Message, written: asyncio.Event) -> Report:
        send = partial(self._peers.send, agent, outgoing, ANSWER_SECONDS, written)
        try:
            return translation.report_of(await send())
        except Refused:
            if plan.task_id or not plan.context_id:
                raise
            written.clear()
            outgoing.context_id = ""  # The server may have forgotten the conversation, and can still do the work.
            return translation.report_of(await send())

    async def _hold(self, plan: Plan, call: asyncio.Task[Report], recorded: asyncio.Event) -> None:
        bus = self._bus
        try:
            await self._through_an_outage(partial(ledger.held, bus, plan))
            recorded.set()
            while not (await asyncio.wait([call], timeout=RENEW_SECONDS))[0]:
                with suppress(Unavailable):
                    if not await commit(bus, ledger.renew, plan.link.key):
                        return  # Hanging up is the only way to cancel a task whose id is not yet known.
            try:
                report = call.result()
            except PushFailed as failure:
                report = Report("lost", text=failure.detail if failure.permanent else ledger.not_resent(failure.detail))
            await self._through_an_outage(partial(ledger.accepted, bus, plan, report))
        except Exception:  # The tracker finds the call gone, and ends its message.
            log.exception("Waiting for an answer from %s hit a fault.", plan.link.agent)
        finally:
            recorded.set()
            await services.stop([call])

    async def _through_an_outage(self, save: Callable[[], Awaitable[None]]) -> None:
        """What the server said cannot be asked for again, so it waits for the database."""
        pauses = Backoff(0.5, RENEW_SECONDS)
        async with asyncio.timeout(ANSWER_SECONDS):
            while True:
                with suppress(Unavailable):
                    return await save()
                await asyncio.sleep(pauses.next())
