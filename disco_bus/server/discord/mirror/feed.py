"""The mirror: everything that the bot posts and edits of its own accord.

Each part has its own cursor and outbox, so a broken channel or a long backlog holds up only itself.
"""

import asyncio

from disco_bus.schema.config import DiscordConfig
from disco_bus.server.core import services
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.followers import Leader
from disco_bus.server.discord.api.poster import Poster
from disco_bus.server.discord.mirror import reports
from disco_bus.server.discord.mirror.board import Board
from disco_bus.server.discord.mirror.compact import Compact
from disco_bus.server.discord.mirror.editor import Editor
from disco_bus.server.discord.mirror.entries import Entries
from disco_bus.server.discord.mirror.incidents import Incidents
from disco_bus.server.discord.mirror.letters import Letters
from disco_bus.server.discord.mirror.outbox import Setting, outbox_key

DISPATCH, ALERTS, QUESTIONS, NOTES = "discord.dispatch", "discord.alerts", "discord.questions", "discord.notes"
URGENT = "discord.urgent"
# Each needs a cursor before the mirror runs.
FOLLOWERS = (DISPATCH, ALERTS, QUESTIONS, URGENT, NOTES)
PASS_SECONDS, _PARK_SECONDS = 1.0, 60.0


async def mirror(bus: Bus, config: DiscordConfig, poster: Poster, leader: Leader) -> None:
    setting = Setting(bus, config, poster, leader)
    questions, incidents = Letters(setting, QUESTIONS, "questions"), Incidents(setting, ALERTS)
    urgent, notes = Letters(setting, URGENT, "urgent"), Letters(setting, NOTES, "quiet")
    parts: dict[str, services.Work] = {
        "Posting questions": questions.run,
        "Posting incidents": incidents.run,
        "Posting the operator's mail": notes.run,
        "Editing the operator's mail": notes.revise,
        "Posting urgent mail": urgent.run,
        "Editing urgent mail": urgent.revise,
        "Editing posts": Editor(setting).run,
        "Posting the report": lambda: reports.post_when_due(setting),
    }
    place = (setting, DISPATCH, config.dispatch_channel, [questions, incidents, urgent])
    if config.feed == "compact":
        compact = Compact(*place)
        parts |= {"The feed to #dispatch": compact.run, "Editing the feed": compact.revise}
    else:
        parts["The feed to #dispatch"] = (
            Entries(*place).run if config.feed == "entries" else lambda: _pass_over(setting)
        )
    if poster.is_bot:
        parts["The board"] = Board(setting).run
    async with services.running(parts):
        await asyncio.Event().wait()


async def _pass_over(setting: Setting) -> None:
    """With the feed off its cursor still moves, so that turning it on posts no history."""
    bus, leader = setting.bus, setting.leader
    cursor = await leader.cursor(DISPATCH)
    while True:
        if (end := await bus.log.end()) > cursor:
            await leader.save(cursors={DISPATCH: (cursor := end)}, delete=[outbox_key(DISPATCH)])
            leader.reached(DISPATCH, cursor)
        await asyncio.sleep(PASS_SECONDS)
        await bus.log.beyond(cursor, _PARK_SECONDS)
