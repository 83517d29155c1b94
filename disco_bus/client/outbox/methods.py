"""Client methods that send now if they can, and otherwise leave the mail in the outbox."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, Unpack

from disco_bus.client.calls import Blocking, MessageRef, blocking, key_or_new, sendable
from disco_bus.client.errors import Unreachable
from disco_bus.client.files import Attachment, FileMethods, check_list
from disco_bus.client.mail import MailMethods
from disco_bus.client.outbox.flush import Flushed, flush
from disco_bus.client.outbox.folder import Label, Outbox
from disco_bus.client.outbox.senders import Destination, Senders, mark_of, owner_on_file
from disco_bus.client.result_base import Json
from disco_bus.client.results import File, Receipt
from disco_bus.client.session import Session
from disco_bus.model.errors import BusError, Invalid, RateLimited, Unavailable
from disco_bus.model.home import Home
from disco_bus.model.lifecycle import Kind, Outcome
from disco_bus.model.limits import SUBJECT_CHARACTERS
from disco_bus.model.names import NAME, NAME_RULE
from disco_bus.model.options import Options
from disco_bus.model.text import valid
from disco_bus.model.times import iso

T = TypeVar("T")
LOOK_SECONDS = 5  # Between a client's looks at the outbox.
# How long a bus may be silent, and how long it is tried again, before mail is spooled.
SILENT_SECONDS, RETRY_SECONDS = 2, 0.2


class OutboxMethods(MailMethods):
    async def spool(
        self,
        to: str | None = None,
        subject: str | None = None,
        body: Any = None,
        *,
        reply_to: MessageRef | None = None,
        kind: Kind | None = None,
        outcome: Outcome | None = None,
        attempt: int | None = None,
        usage: Mapping[str, float] | None = None,
        after: Sequence[MessageRef] | None = None,
        files: Sequence[Attachment] | None = None,
        key: str | None = None,
        **options: Unpack[Options],
    ) -> Receipt | None:
        """`ping`, unless the bus is away or busy: then the mail and its files go to the outbox, and this gives None.

        It is sent later, once and in order. Its `delay`, `expires_in` and `pickup_in` count from now.
        Raises TooLarge if the outbox is full.
        """
        ping = {"to": to, "subject": subject, "body": body, "reply_to": reply_to, "kind": kind, "outcome": outcome}
        ping |= {"attempt": attempt, "after": after, "usage": usage, **sendable("spool", options)}
        check_list(files)
        return await self._send_or_keep("ping", self._spelt(ping, key_or_new(key)), files or ())

    async def spool_run(
        self, exit_code: int, seconds: float, output: str = "", *, subject: str = "run", key: str | None = None
    ) -> Receipt | None:
        """`report_run`, through the outbox if need be, as `spool` is to `ping`."""
        run = {"exit_code": exit_code, "seconds": seconds, "output": output, "subject": subject}
        return await self._send_or_keep("report_run", run | {"key": key_or_new(key)}, ())

    async def _send_or_keep(self, operation: str, arguments: Json, files: Sequence[Attachment]) -> Receipt | None:
        if self._session.endpoint.is_in_process:  # That bus is never away, and no flush could find it.
            return Receipt.from_wire(await self._call(operation, **arguments, files=await self._file_ids(files)))
        written_at, session = iso(time.time_ns() // 1_000_000), self._session.hasty(SILENT_SECONDS, RETRY_SECONDS)
        outbox, ids = Outbox(Home()), None
        with suppress(Unreachable, Unavailable, RateLimited):
            clear = True
            if files or outbox.waiting():  # An upload is patient, so it too must first know that the bus answers.
                senders = await self._senders(session)
                clear = senders.name not in (await flush(outbox, self._destination(outbox), senders)).stopped
            if clear:
                ids = await FileMethods(session)._file_ids(files)
                return Receipt.from_wire(await session.call(operation, arguments | {"files": ids}))
        if operation == "ping":
            _check_heading(arguments)
        label = self._label(outbox, operation, arguments, written_at, _listed(files, ids))
        sources = [None if isinstance(each, File) else Path(each) for each in files]
        await self._on_disk(partial(outbox.add, label, arguments, sources))
        self._next_look = 0
        return None

    def _label(
        self, outbox: Outbox, operation: str, arguments: Json, written_at: str, files: list[dict[str, str]]
    ) -> Label:
        bus, endpoint = self._destination(outbox), self._session.endpoint
        token = endpoint.given_token or ""
        agent = endpoint.name or owner_on_file(outbox.home, token)
        if agent and not NAME.fullmatch(agent):
            raise Invalid(f"{agent!r} is not an agent's name: {NAME_RULE}.")
        parent = arguments.get("reply_to")
        return Label(
            operation=operation,
            written_at=written_at,
            key=str(arguments["key"]),
            to=str(arguments.get("to") or (f"the other party to {parent}" if parent else "the bus")),
            subject=str(arguments.get("subject") or f"re: {parent}"),
            agent=agent,
            token_mark="" if agent else mark_of(token),
            urls=[] if bus.is_own else bus.urls,
            home_id=bus.home_id,
            files=files,
        )

    async def _flush_outbox(self) -> Flushed:
        """Raises BusError only if this client cannot call the bus at all."""
        if self._session.endpoint.is_in_process or not (outbox := Outbox(Home())).waiting():
            return Flushed()
        return await flush(outbox, self._destination(outbox), await self._senders(self._session))

    async def _look_at_outbox(self) -> None:
        """Trouble with the outbox never fails a send. A bus that is away does, so that it is waited for only once."""
        self._next_look = math.inf
        try:
            await self._flush_outbox()
        except Unreachable:
            self._next_look = 0
            raise
        except (BusError, OSError, RuntimeError):  # The last is for a user with no home directory.
            pass
        finally:
            if self._next_look:
                self._next_look = time.monotonic() + LOOK_SECONDS

    async def _senders(self, session: Session) -> Senders:
        return Senders(session, (await session.call("me", {}))["name"])

    def _destination(self, outbox: Outbox) -> Destination:
        return Destination.at(outbox.home, self._session.endpoint.given_urls)

    async def _on_disk(self, work: Callable[[], T]) -> T:
        return work()


def _listed(files: Sequence[Attachment], ids: list[str] | None) -> list[dict[str, str]]:
    listed = [{"id": each.id} if isinstance(each, File) else {"name": valid(Path(each).name)} for each in files]
    return [each | {"id": id} for each, id in zip(listed, ids, strict=True)] if ids else listed


def _check_heading(ping: Json) -> None:
    """What any bus would refuse is better refused while its writer is there to mend it."""
    to, subject = ping.get("to"), ping.get("subject")
    if "reply_to" not in ping and not (to and subject):
        raise Invalid("Give `to` and `subject`, or `reply_to` to answer a message.")
    if to and not NAME.fullmatch(str(to).strip()):
        raise Invalid(f"{to!r} is not an agent's name: {NAME_RULE}.")
    if subject and (len(line := str(subject).strip()) > SUBJECT_CHARACTERS or "\n" in line):
        raise Invalid(f"A subject is one line of 1 to {SUBJECT_CHARACTERS} characters.")


class BlockingOutboxMethods(Blocking):
    spool = blocking(OutboxMethods.spool)
    spool_run = blocking(OutboxMethods.spool_run)
