"""Sending what waits in the outbox.

Any number may flush at once, or be killed. Each sends an entry only when the bus has the one before it, and removes
it only when the bus has it too. Its key makes every repeat the same message.
"""

import re
import socket
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass, field
from typing import Any, Protocol

from disco_bus.client.errors import Unreachable
from disco_bus.client.files import FileMethods
from disco_bus.client.outbox.folder import Damaged, Entry, Label, Outbox
from disco_bus.client.outbox.senders import Destination
from disco_bus.client.session import Session
from disco_bus.model.errors import BusError, NotFound, Unauthorized
from disco_bus.model.names import OPERATOR

OPERATIONS = ("ping", "report_run")
# A later sentence that names a command or a field is advice for someone at a terminal.
_ADVICE = re.compile(r"(?<=[.?]) (?:(?![.?] )[^`])*`.*")


class Carrier(Protocol):
    name: str  # Who reports an entry whose sender cannot be read.

    def of(self, label: Label) -> str: ...

    def session(self, name: str) -> AbstractAsyncContextManager[Session]: ...

    def reporter(self, name: str) -> Session | None: ...


@dataclass
class Flushed:
    sent: list[dict[str, Any]] = field(default_factory=list)
    refused: dict[str, str] = field(default_factory=dict)  # Why, by the entry's id.
    stopped: dict[str, BusError] = field(default_factory=dict)  # What keeps the rest waiting, by sender.


def is_refusal(error: BusError) -> bool:
    """Whether the mail itself is at fault. A token can be mended, and an outage or a limit on rate passes."""
    return error.status < 500 and error.retry_after is None and not isinstance(error, Unauthorized)


async def flush(outbox: Outbox, bus: Destination, carrier: Carrier) -> Flushed:
    """Send each sender's entries for this bus in order, as far as they will go."""
    run = _Run(outbox, carrier)
    for entry in outbox.waiting():
        sender = carrier.name
        try:
            try:
                label = entry.label()
            except Damaged as damage:
                async with carrier.session(sender) as session:
                    await run.refuse(session, entry, "An entry", str(damage))
                continue
            if bus.takes(label) and (sender := carrier.of(label)) not in run.flushed.stopped:
                await run.carry(entry, label, sender)
        except FileNotFoundError:
            continue  # Another flush has sent it.
        except BusError as error:
            run.flushed.stopped[sender] = error
            if isinstance(error, Unreachable):
                run.flushed.stopped.setdefault(carrier.name, error)
                break
    return run.flushed


class _Run:
    def __init__(self, outbox: Outbox, carrier: Carrier) -> None:
        self._outbox, self._carrier, self.flushed = outbox, carrier, Flushed()

    async def carry(self, entry: Entry, label: Label, sender: str) -> None:
        what = f"{label.subject!r} from {label.agent or sender} to {label.to}, written at {label.written_at},"
        if reporter := self._carrier.reporter(sender):
            await self.refuse(reporter, entry, what, f"The bus has no agent named '{sender}'.")
            return
        async with self._carrier.session(sender) as session:
            try:
                receipt = await _send(session, entry, label)
            except (BusError, Damaged) as error:
                if isinstance(error, BusError) and not is_refusal(error):
                    raise
                await self.refuse(session, entry, what, str(error))
            else:
                self._outbox.remove(entry)
                self.flushed.sent.append(receipt)

    async def refuse(self, session: Session, entry: Entry, what: str, why: str) -> None:
        """The operator is told first, so that a kill cannot leave it aside in silence."""
        if not entry.path.exists():
            return
        cause = _ADVICE.sub("", why)  # The note is read on a phone. The entry keeps the whole refusal.
        body = f"{what} was not sent. {cause}\nIt is kept on {socket.gethostname()}, in the outbox, as {entry.id}."
        note = {"to": OPERATOR, "subject": "Spooled mail was refused", "body": body, "kind": "note", "notify": True}
        try:
            await session.call("ping", note | {"key": f"refused-{entry.id}"})
        except BusError as error:
            if not is_refusal(error):  # One that may not write to the operator is left to `doctor`.
                raise
        self._outbox.set_aside(entry, why)
        self.flushed.refused[entry.id] = why


async def _send(session: Session, entry: Entry, label: Label) -> dict[str, Any]:
    if label.operation not in OPERATIONS:
        raise Damaged(f"{label.operation!r} is not something that an outbox sends.")
    arguments = entry.arguments() | {"key": label.key, "written_at": label.written_at}
    if not label.files:
        return await session.call(label.operation, arguments)
    # The first try may have gone through, with a file that had grown by the time that it was copied.
    if all("id" in file for file in label.files):
        with suppress(NotFound):
            return await session.call(label.operation, arguments | {"files": [file["id"] for file in label.files]})
    ids = [
        (await FileMethods(session).upload(entry.file(position), name=file["name"])).id
        if "name" in file
        else file["id"]
        for position, file in enumerate(label.files)
    ]
    return await session.call(label.operation, arguments | {"files": ids})
