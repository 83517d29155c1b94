"""What a way in or out may change: its own records, in one commit with a send or with a remote worker's step."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar, TypeVarTuple

from disco_bus.model.names import ANONYMOUS
from disco_bus.schema import wire
from disco_bus.schema.body import Body
from disco_bus.schema.settings import AgentSettings
from disco_bus.server.core import access, files
from disco_bus.server.core.agents import registry
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail import moves, sends, verdicts, work
from disco_bus.server.store.batch import Needs
from disco_bus.server.store.transaction import Transaction

T = TypeVar("T")
P = ParamSpec("P")
Args = TypeVarTuple("Args")


class Unit:
    """All of it is committed, or none. Every other write waits meanwhile, so it must await nothing but its own."""

    def __init__(self, bus: Bus, tx: Transaction) -> None:
        def bound(step: Callable[Concatenate[Bus, Transaction, P], T]) -> Callable[P, T]:
            return partial(step, bus, tx)

        self.now, self.seq, self.directory = tx.now, tx.seq, tx.directory  # As they were when it began.
        self.message, self.latest, self.bodies, self.load = tx.message, tx.latest, tx.bodies, bound(access.load)
        self.record, self.save_records, self.delete_records = tx.record, tx.save_records, tx.delete_records
        self.enrol, self.log = tx.enrol, tx.log
        self.send, self.sent_before = bound(sends.send), partial(sends.sent_before, tx)
        self.deliver, self.take_up = bound(moves.deliver), bound(moves.take_up)
        self.note_progress, self.expire_if_due = bound(work.note_progress), bound(moves.expire_if_due)
        self.fail, self.withdraw = bound(moves.fail), bound(moves.withdraw)


async def commit(bus: Bus, decide: Callable[[Unit, *Args], Awaitable[T]], *args: *Args) -> T:
    return await verdicts.commit(bus, moves.THE_BUS, lambda tx: decide(Unit(bus, tx), *args), Needs(), 1)


async def commit_send(
    bus: Bus, caller: Caller, value: object, key: str | None, decide: Callable[[Unit, Body], Awaitable[T]]
) -> T:
    """`commit`, for a unit that sends `value` under `key`. It is given the body to pass to `Unit.send`."""

    def in_a_unit(tx: Transaction, body: Body) -> Awaitable[T]:
        _enlist_if_anonymous(tx, caller)
        return decide(Unit(bus, tx), body)

    return await sends.submit(bus, caller, value, Needs(keys=[key] if key else []), in_a_unit)


async def store_files(bus: Bus, caller: Caller, given: Sequence[tuple[str, str, bytes]]) -> list[str]:
    """Keep files, each a name, a media type and its bytes, ahead of the send that takes their ids."""

    async def enlist(tx: Transaction) -> None:
        _enlist_if_anonymous(tx, caller)

    if given and not bus.directory.find(caller.name):
        await bus._store.writer.submit(enlist)
    return [(await files.store_bytes(bus, caller, *each))["id"] for each in given]


async def bytes_of(bus: Bus, reader: str, file: wire.File) -> bytes:
    """The whole of a file on a message that `reader` may see, for a way out that has bounded its size."""
    return b"".join([piece async for piece in files.content(bus, Caller(reader, reader), file, 0, file["size"])])


def _enlist_if_anonymous(tx: Transaction, caller: Caller) -> None:
    if caller.name == ANONYMOUS and not tx.directory.find(ANONYMOUS):
        settings = AgentSettings(description="A2A callers without a token.")
        tx.save_agents([registry.enlisted(tx, ANONYMOUS, settings)])
