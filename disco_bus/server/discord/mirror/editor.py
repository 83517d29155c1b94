"""Keeping the posts of incidents and questions true. Each has a card, which is kept for as long as it can change.

An edit is worked out afresh from what is stored, so one that fails or is cut short is simply made later.
"""

import asyncio
import logging
from typing import NamedTuple

from disco_bus.model.backoff import Backoff
from disco_bus.server.discord.api.poster import Button
from disco_bus.server.discord.api.trouble import Refused, Trouble
from disco_bus.server.discord.mirror import alerts, files, incidents, letters
from disco_bus.server.discord.mirror.memory import CARD, GONE, INCIDENT, MUTE
from disco_bus.server.discord.mirror.outbox import Card, Setting, fingerprint
from disco_bus.server.entities.message import Message

log = logging.getLogger(__name__)

LOOK_SECONDS = 1.0
_MOST_CARDS = 1000
_LONGEST_PAUSE_SECONDS = 30


class _Look(NamedTuple):
    texts: list[str]
    rows: list[list[Button]]
    is_final: bool


class Editor:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._leader = setting.leader

    async def run(self) -> None:
        pauses = Backoff(2 * LOOK_SECONDS, _LONGEST_PAUSE_SECONDS)
        while True:
            self._setting.card_posted.clear()
            cards: dict[str, Card] = await self._leader.recall_all(CARD)
            if not cards:
                await self._setting.card_posted.wait()
                continue
            try:
                await self._bring_up_to_date(cards)
                pauses.reset()
                await asyncio.sleep(LOOK_SECONDS)
            except Trouble as trouble:
                if not pauses.failures:
                    log.warning("Edits to posts are waiting: %s.", trouble.detail)
                await asyncio.sleep(pauses.next(trouble.retry_after))

    async def _bring_up_to_date(self, cards: dict[str, Card]) -> None:
        newest_first = sorted(cards, key=lambda key: cards[key]["post_id"], reverse=True)
        if surplus := newest_first[_MOST_CARDS:]:
            await self._leader.save(delete=surplus)
        asked = [card["about"]["question"] for card in cards.values() if "question" in card["about"]]
        questions = await self._setting.bus.messages.many(asked) if asked else {}
        newer: set[int | None] = set()
        for key in newest_first[:_MOST_CARDS]:
            about = cards[key]["about"]
            if "incident" in about:
                look = await self._incident(about["incident"])
            elif (question := questions.get(about["question"])) and letters.is_waiting(question):
                continue
            else:
                look = await self._question(question)
            await self._show(key, cards[key], look, is_latest="incident" in about and about["incident"] not in newer)
            newer.add(about.get("incident"))

    async def _incident(self, number: int) -> _Look | None:
        record = await self._leader.recall(f"{INCIDENT}{number}")
        if record is None:
            return None
        now, mute = self._setting.bus.clock.now(), await self._leader.recall(f"{MUTE}{number}")
        texts, rows = alerts.appearance(record, mute if mute and mute["until"] > now else None, self._setting)
        return _Look(texts, rows, is_final=not incidents.is_live(record, mute, now))

    async def _question(self, question: Message | None) -> _Look | None:
        return _Look((await letters.letter(self._setting, question))["texts"], [], True) if question else None

    async def _show(self, key: str, card: Card, look: _Look | None, is_latest: bool) -> None:
        """If the latest post of an incident has been deleted, `Incidents` is asked for another."""
        if look is None:
            await self._leader.save(delete=[key])
            return
        shown = fingerprint(look.texts[0], look.rows)
        exists = shown == card["shown"] or await self._edit(card, look)
        if look.is_final:
            await self._leader.save(delete=[key])
        elif not exists:
            await self._leader.save(put={f"{GONE}{card['about']['incident']}": True} if is_latest else {}, delete=[key])
        elif shown != card["shown"]:
            await self._leader.save(put={key: {**card, "shown": shown}})

    async def _edit(self, card: Card, look: _Look) -> bool:
        """False if the post is gone."""
        for text in files.as_posted(look.texts, card["about"]):
            try:
                return await self._setting.poster.edit(
                    self._setting.config.alerts_channel, card["post_id"], text, rows=look.rows, check=self._leader.check
                )
            except Refused as refusal:
                log.warning("%s.", refusal.detail)
        return True
