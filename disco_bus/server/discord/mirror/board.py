"""The board: one silent post in #dispatch that shows the fleet, edited in place."""

import asyncio
import logging
from collections.abc import Mapping

from disco_bus.model.feed import Entry, Theirs, troubles
from disco_bus.model.names import OPERATOR
from disco_bus.model.times import parse_iso
from disco_bus.schema import requests, wire
from disco_bus.server.core.agents import profiles
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail import diagnosis
from disco_bus.server.discord.api.trouble import Trouble
from disco_bus.server.discord.mirror.markdown import POST_SIZE, relative_time, render, size
from disco_bus.server.discord.mirror.outbox import Draft, Outbox, Setting

log = logging.getLogger(__name__)

LOOK_SECONDS = 15.0
# With nothing new, only the time is changed, and only this often.
HEARTBEAT_SECONDS = 60
_CLOSING_LINES_SIZE = 120


class Board:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._channel = setting.config.dispatch_channel
        self._outbox = Outbox(setting, "discord.board", self._channel)

    async def run(self) -> None:
        shown, shown_at = "", 0
        while True:
            bus, pause = self._setting.bus, LOOK_SECONDS
            status = await diagnosis.status(bus, Caller(OPERATOR, OPERATOR), requests.Status(limit=1))
            fleet, now = fleet_text(await every_agent(bus), status["counts"]), bus.clock.now()
            if fleet != shown or not 0 <= now - shown_at < HEARTBEAT_SECONDS * 1000:
                try:
                    await self._show(f"{fleet}\nUpdated {relative_time(now)}")
                    shown, shown_at = fleet, now
                except Trouble as trouble:
                    # The feed shares this channel, and tells the operator.
                    log.debug("The board is waiting: %s.", trouble.detail)
                    pause = max(pause, trouble.retry_after or 0)
            await asyncio.sleep(pause)

    async def _show(self, text: str) -> None:
        leader = self._setting.leader
        if unconfirmed := await self._outbox.unconfirmed():
            await self._outbox.send(unconfirmed)
        post_id = await self._outbox.last_post()
        if post_id and await self._setting.poster.edit(self._channel, post_id, text, rows=[], check=leader.check):
            return
        # If Discord refuses a name, the board is still posted once, and edits are tried on that.
        post = self._outbox.freeze(Draft(texts=[text, "📋 Fleet"], silent=True, extras={}, about={}))
        await leader.save(put={self._outbox.key: post})
        await self._outbox.send(post)


async def every_agent(bus: Bus) -> list[wire.Agent]:
    found: list[wire.Agent] = []
    cursor = None
    while True:
        page = await profiles.list_agents(bus, Caller(OPERATOR, OPERATOR), requests.ListAgents(cursor=cursor))
        found += page["agents"]
        if not (cursor := page["next"]):
            return found


def fleet_text(fleet: list[wire.Agent], counts: Mapping[str, int]) -> str:
    """Those who have kept someone waiting longest come first, since a large fleet does not fit."""
    lines = [f"📋 Fleet: {stuck}" if (stuck := troubles(counts)) else "📋 Fleet"]
    ordered = sorted(fleet, key=lambda agent: (agent["oldest_open_at"] or "~", -agent["backlog"]))
    for count, agent in enumerate(ordered):
        line = _line(agent)
        if size("\n".join([*lines, line])) > POST_SIZE - _CLOSING_LINES_SIZE:
            lines.append(f"…and {len(ordered) - count:,} more: disco-bus status")
            break
        lines.append(line)
    return "\n".join(lines)


def presence(agent: wire.Agent) -> tuple[str, str]:
    """A mark, and the same in words."""
    if agent.get("suspended"):
        return "🔒", "suspended"
    if agent["paused"]:
        return "⏸️", "paused"
    if agent["online"]:
        return "🟢", "online"
    return "⚪", f"seen {relative_time(parse_iso(agent['last_seen']))}" if agent["last_seen"] else "never seen"


def _line(agent: wire.Agent) -> str:
    mark, words = presence(agent)
    facts = [words, f"{agent['backlog']:,} unread"]
    if oldest := agent["oldest_open_at"]:
        facts.append(f"{agent['owed']:,} open, oldest {relative_time(parse_iso(oldest))}")
    return render(Entry(((f"{mark} ", Theirs(agent["name"]), f": {' · '.join(facts)}"),)), payload=False)
