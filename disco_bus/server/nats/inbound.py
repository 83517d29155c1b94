"""From NATS to the bus: mail for `agent.<name>.inbox`, and publications from the configured subjects."""

import asyncio
import logging
import re
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import partial
from typing import Any
from urllib.parse import unquote

from nats.aio.msg import Msg

from disco_bus.model.errors import BusError, Forbidden, Invalid, Unavailable
from disco_bus.model.names import OPERATOR
from disco_bus.schema import requests
from disco_bus.schema.body import Body
from disco_bus.schema.config import NatsConfig
from disco_bus.schema.fields import validated
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail import arrivals, channels
from disco_bus.server.core.rate import RateLimiter
from disco_bus.server.core.units import Unit, commit_send, store_files
from disco_bus.server.entities.message import Details, Message
from disco_bus.server.nats import answers
from disco_bus.server.nats.link import Link, LinkLost

log = logging.getLogger(__name__)
MAX_WAITING = 10_000
MAX_WAITING_BYTES = 2**26
AT_ONCE = 32
DROPS_LOGGED_PER_MINUTE = 10
_INBOX = re.compile(r"agent\.([^.]+)\.inbox")
# One that the server would hang up on must never be stored, and a caller may not have the bridge forge its own output.
_REPLY_SUBJECT = re.compile(r"(?!disco\.)[^\s.*>]+(\.[^\s.*>]+)*")
MAX_REPLY_SUBJECT = 512
_FROM_A_STRANGER = Details(one_shot=True)  # All NATS clients share one name.


class Inbound:
    def __init__(self, bus: Bus, config: NatsConfig) -> None:
        self._bus = bus
        self._config = config
        self._waiting: asyncio.Queue[tuple[Link, Msg]] = asyncio.Queue(MAX_WAITING)
        self._waiting_bytes = 0
        self._drops = RateLimiter(DROPS_LOGGED_PER_MINUTE)

    async def subscribe(self, link: Link) -> None:
        for subject in ("agent.*.inbox", *self._config.subjects):
            await link.subscribe(subject, partial(self._take, link))

    async def work(self) -> None:
        """Several of these run at once, so that messages share commits. What was taken outlives its connection."""
        while True:
            link, message = await self._waiting.get()
            self._waiting_bytes -= _size(message)
            try:
                await self._admit(link, message)
            except BusError as error:
                await self._refuse(link, message, error)

    async def _take(self, link: Link, message: Msg) -> None:
        if self._waiting.full() or self._waiting_bytes + _size(message) > MAX_WAITING_BYTES:
            await self._refuse(link, message, Unavailable("The bridge has too much waiting. Try again shortly."))
            return
        self._waiting_bytes += _size(message)
        self._waiting.put_nowait((link, message))

    async def _admit(self, link: Link, message: Msg) -> None:
        if message.reply and not _reply_subject(message):
            raise Invalid("Its reply subject is too long, has a wildcard, or is under 'disco'.")
        name = self._bus.directory.require(self._config.agent).name
        caller, headers = Caller(name, name), message.headers or {}
        if inbox := _INBOX.fullmatch(message.subject):
            self._check_reach(inbox[1])
        given = {
            "subject": headers.get("Disco-Subject") or message.subject,
            "key": headers.get("Nats-Msg-Id"),
            **await self._content(caller, message),
        }
        if inbox:
            asking = {"expires_in": self._config.expires_in} if message.reply else {"kind": "note"}
            ping = validated(requests.Ping, given | asking | {"to": inbox[1]})
            if ended := await self._send(caller, ping, message.reply):
                await answers.answer(self._bus, link, message.reply, ended)
            return
        publication = validated(requests.Publish, given | {"channel": message.subject})
        await channels.publish(self._bus, caller, publication)

    async def _content(self, caller: Caller, message: Msg) -> dict[str, Any]:
        """Only a payload that says so is a file, or a stream of binary readings would fill the store."""
        headers = message.headers or {}
        if name := headers.get(answers.FILE):
            file = (unquote(name), headers.get("Content-Type", ""), message.data)
            return {"files": await store_files(self._bus, caller, [file])}
        return {"body": await arrivals.body(self._bus, caller, _text(message.data))}

    def _check_reach(self, name: str) -> None:
        name, patterns = name.lower(), [pattern.lower() for pattern in self._config.reach]
        # A pattern never stands for the operator, whose mail goes to a person's phone.
        if not (
            name in patterns
            if name == OPERATOR
            else any(fnmatchcase(name, each.replace("[", "[[]")) for each in patterns)
        ):
            raise Forbidden(f"NATS clients may not write to {name[:64]!r}. The operator can add it to `nats.reach`.")

    async def _send(self, caller: Caller, ping: requests.Ping, reply_subject: str) -> Message | None:
        """Store it with its reply subject in one commit. Returns a repeated request that has ended already."""

        async def decide(unit: Unit, body: Body) -> Message | None:
            number = (await unit.send(caller, ping, body, _FROM_A_STRANGER))["id"]
            if reply_subject:
                if (stored := unit.latest(number)).has_ended:
                    return stored
                unit.save_records(answers.REPLY_SUBJECTS, {str(number): reply_subject})
            return None

        return await commit_send(self._bus, caller, ping.body, ping.key, decide)

    async def _refuse(self, link: Link, message: Msg, error: BusError) -> None:
        if subject := _reply_subject(message):
            with suppress(LinkLost):
                await link.publish(answers.refusal(subject, error))
        elif not self._drops.take("", self._bus.clock.now()):
            log.warning("Dropped a NATS message on %r: %s", message.subject[:200], error)


def _reply_subject(message: Msg) -> str | None:
    usable = len(message.reply) <= MAX_REPLY_SUBJECT and _REPLY_SUBJECT.fullmatch(message.reply)
    return message.reply if usable else None


def _size(message: Msg) -> int:
    return len(message.data) + sum(len(name) + len(value) for name, value in (message.headers or {}).items())


def _text(payload: bytes) -> str:
    try:
        return payload.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Invalid(
            f"The payload is not UTF-8. To send it as a file, name it in the header {answers.FILE}."
        ) from None
