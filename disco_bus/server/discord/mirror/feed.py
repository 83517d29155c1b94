"""The mirror: everything that the bot posts and edits of its own accord.

Each part has its own cursor and outbox, so a broken channel or a long backlog holds up only itself.
"""

import asyncio

from disco_bus.model import feed
from disco_bus.schema import wire
from disco_bus.schema.config import DiscordConfig
from disco_bus.server.core import services
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.followers import Leader
from disco_bus.server.core.history.log import count, follow
from disco_bus.server.discord.api.poster import Poster
from disco_bus.server.discord.mirror.board import Board
from disco_bus.server.discord.mirror.editor import Editor
from disco_bus.server.discord.mirror.follower import Follower, Step
from disco_bus.server.discord.mirror.incidents import Incidents
from disco_bus.server.discord.mirror.letters import Letters
from disco_bus.server.discord.mirror.markdown import POST_SIZE, WITHHELD, render, render_bare, size
from disco_bus.server.discord.mirror.outbox import Draft, Setting

DISPATCH, ALERTS, QUESTIONS, NOTES = "discord.dispatch", "discord.alerts", "discord.questions", "discord.notes"
# Each needs a cursor before the mirror runs.
FOLLOWERS = (DISPATCH, ALERTS, QUESTIONS, NOTES)

# A channel takes a post a second, so a backlog this long is shown within a minute. A longer one is only counted.
DIGEST_OVER = 50
_TYPES = feed.FEED_TYPES - feed.ALERT_TYPES
_BETWEEN_ENTRIES = "\n\n"


async def mirror(bus: Bus, config: DiscordConfig, poster: Poster, leader: Leader) -> None:
    setting = Setting(bus, config, poster, leader)
    questions, incidents = Letters(setting, QUESTIONS, questions=True), Incidents(setting, ALERTS)
    parts: dict[str, services.Work] = {
        "Posting questions": questions.run,
        "Posting incidents": incidents.run,
        "Posting the operator's mail": Letters(setting, NOTES, questions=False).run,
        "Editing posts": Editor(setting).run,
        "The feed to #dispatch": _Feed(setting, DISPATCH, config.dispatch_channel, behind=[questions, incidents]).run,
    }
    if poster.is_bot:
        parts["The board"] = Board(setting).run
    async with services.running(parts):
        await asyncio.Event().wait()


class _Feed(Follower):
    async def read(self, cursor: int) -> wire.Events:
        return await follow(self._bus, cursor, types=_TYPES)

    async def step(self, cursor: int, page: wire.Events) -> Step:
        entries = [(event, entry) for event in page["events"] if (entry := feed.entry_for(event))]
        if page["more"] or len(entries) > DIGEST_OVER:
            waiting = await count(self._bus, cursor, _TYPES)
            if feed.entries_among(waiting.by_type) > DIGEST_OVER:
                digest = feed.digest(waiting.by_type, cursor + 1, waiting.last_seq)
                return Step(waiting.last_seq, _draft([digest], [event for event, _ in entries]))
        full: list[str] = []
        bare: list[str] = []
        cursor = page["next"]
        for event, entry in entries:
            text = render(entry, self._setting.config.payload)
            if full and size(_BETWEEN_ENTRIES.join([*full, text])) > POST_SIZE:
                cursor = event["seq"] - 1
                break
            full.append(text)
            bare.append(render_bare(entry))
        texts = [_BETWEEN_ENTRIES.join(full), _BETWEEN_ENTRIES.join([*bare, WITHHELD])]
        return Step(cursor, _draft(texts, [event for event, _ in entries[: len(full)]]) if full else None)


def _draft(texts: list[str], events: list[wire.Event]) -> Draft:
    about = sorted({event["message_id"] for event in events if event["message_id"]})
    return Draft(texts=texts, silent=True, extras={}, about={"messages": about})
