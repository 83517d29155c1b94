"""From the log to NATS: events, publications and the answers to requests, behind one stored cursor."""

import asyncio
from contextlib import suppress
from typing import Any

from msgspec import Raw

from disco_bus.model.errors import NotFound, Unauthorized
from disco_bus.model.lifecycle import ENDING_EVENTS
from disco_bus.model.names import BUS
from disco_bus.schema import requests, wire
from disco_bus.schema.body import json_bytes
from disco_bus.schema.config import NatsConfig
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.followers import Leader
from disco_bus.server.core.history import log
from disco_bus.server.core.mail import reads
from disco_bus.server.nats import answers
from disco_bus.server.nats.link import Link, Packet

FOLLOWER = answers.REPLY_SUBJECTS  # A leader's records are in the space that is named after its role.
PAGE = 200
WAIT_SECONDS = 30
# The text in an event's data that the bus wrote itself. Any other, in today's events or tomorrow's, counts as a body.
_OWN_WORDS = (
    "to",
    "from",
    "agent",
    "kind",
    "channel",
    "closes",
    "reply_tracking_id",
    "outcome",
    "notice",
    "until",
    "schedule",
    "owner",
    "change",
)
_WITH_A_CODE_AS_REASON = ("failed", "falling_back", "held", "refused")
_OF_A_PUBLICATION = (
    "id",
    "channel",
    "from",
    "subject",
    "kind",
    "priority",
    "flags",
    "created_at",
    "body_bytes",
    "files",
)
_OF_A_BARE_FILE = ("id", "media_type", "size")


class Outbound:
    def __init__(self, bus: Bus, config: NatsConfig, link: Link) -> None:
        self._bus = bus
        self._config = config
        self._link = link

    async def run(self, leader: Leader) -> None:
        cursor = await leader.cursor(FOLLOWER)
        while True:
            page = await log.follow(self._bus, cursor, limit=PAGE, wait=WAIT_SECONDS)
            if page["next"] == cursor:
                continue
            if await leader.was_overtaken(FOLLOWER, cursor):
                cursor = await leader.cursor(FOLLOWER)
                continue
            leader.check()
            answered, passed_on = await self._answer(page["events"])
            for event in page["events"]:
                leader.check()
                await self._publish(event)
            await self._link.confirm()
            await asyncio.gather(*map(self._pick_up, passed_on + self._own_copies_and_notices(page["events"])))
            await leader.save(cursors={FOLLOWER: page["next"]}, delete=answered)
            cursor = page["next"]

    async def _answer(self, events: list[wire.Event]) -> tuple[list[str], list[int]]:
        """Answer the requests that ended. Returns their records' keys, and the ids of the replies that went out."""
        endings = (event for event in events if event["type"] in ENDING_EVENTS)
        ended = {str(each["message_id"]) for each in endings if self._is_own(each["message"]["from"])}
        answered, replies = [], []
        for key, subject in (await self._bus.records.many(answers.REPLY_SUBJECTS, list(ended))).items():
            request = (await self._bus.messages.many([int(key)]))[int(key)]
            if request.has_ended:  # The operator may have retried it since.
                answered.append(key)
                if reply := await answers.answer(self._bus, self._link, subject, request):
                    replies.append(reply.id)
        return answered, replies

    async def _publish(self, event: wire.Event) -> None:
        shown: dict[str, Any] = dict(event)
        message, subject, seq = event.get("message"), f"disco.events.{event['type']}", event["seq"]
        if not self._config.bodies:
            shown["data"] = _bare_data(event)
        if event["type"] == "sent" and event["data"].get("quiet"):  # An error that is tried again closes nothing.
            shown["data"] = {key: value for key, value in shown["data"].items() if key != "closes"}
        if message is None:
            await self._link.publish(_packet(subject, shown))
            return
        shown["message"] = envelope = {k: v for k, v in message.items() if k not in ("preview", "progress")}
        if not self._config.bodies:
            envelope.pop("choices", None)
            if files := message.get("files"):
                envelope["files"] = [{k: v for k, v in file.items() if k in _OF_A_BARE_FILE} for file in files]
            causes = {"held": message["held"], "error": message["error"]}
            envelope |= {key: {"reason": cause["reason"], "detail": ""} for key, cause in causes.items() if cause}
        choices = [shown, shown | {"data": {}, "too_large": True}]
        came_from_nats = self._is_own(message["from"])
        # A publication's body goes out once, on its channel, rather than with each copy.
        if event["type"] == "sent" and not came_from_nats and "publication" not in message:
            choices[:1] = [shown | {"message": each} for each in await self._with_body(envelope)]
        await self._link.publish(*(_packet(subject, each) for each in choices))
        if event["type"] == "published" and not came_from_nats:
            subject = f"disco.channel.{channel}" if (channel := message.get("channel")) else "disco.broadcast"
            facts = {name: envelope[name] for name in _OF_A_PUBLICATION if name in envelope} | {"seq": seq}
            await self._link.publish(*(_packet(subject, each) for each in await self._with_body(facts)))

    async def _with_body(self, view: dict[str, Any]) -> list[dict[str, Any]]:
        """The ways to show a message, the fullest first."""
        if not self._config.bodies:
            return [view]
        too_large = view | {"too_large": True}
        if view["body_bytes"] > self._link.max_payload:
            return [too_large]
        return [view | {"body": Raw(await self._bus.messages.body(view["id"]))}, too_large]

    def _own_copies_and_notices(self, events: list[wire.Event]) -> list[int]:
        """The bridge's own mail that NATS has now been told of, which would otherwise pile up unread."""
        arrived = [event["message"] for event in events if event["type"] == "delivered"]
        return [
            m["id"]
            for m in arrived
            if self._is_own(m["to"]) and m["kind"] == "note" and (m["from"] == BUS or "publication" in m)
        ]

    async def _pick_up(self, number: int) -> None:
        if agent := self._bus.directory.find(self._config.agent):
            with suppress(NotFound, Unauthorized):
                await reads.ping_read(self._bus, Caller(agent.name, agent.name), requests.PingRead(id=number))

    def _is_own(self, name: str) -> bool:
        return name.lower() == self._config.agent.lower()


def _bare_data(event: wire.Event) -> dict[str, Any]:
    own = (*_OWN_WORDS, "reason") if event["type"] in _WITH_A_CODE_AS_REASON else _OWN_WORDS
    return {key: value for key, value in event["data"].items() if key in own or isinstance(value, int | float)}


def _packet(subject: str, value: dict[str, Any]) -> Packet:
    return Packet(subject, json_bytes(value), answers.JSON)
