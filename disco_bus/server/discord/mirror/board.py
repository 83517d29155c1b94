"""The board: one silent post in #dispatch that shows the fleet, edited in place."""

import asyncio
import logging
import time
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, cast, get_args

from disco_bus.model.errors import Unavailable
from disco_bus.model.feed import Entry, Line, Theirs, troubles
from disco_bus.model.names import BUILT_IN, OPERATOR
from disco_bus.model.times import parse_iso
from disco_bus.schema import amounts, requests, wire
from disco_bus.server.core import faults
from disco_bus.server.core.agents import profiles
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.history.report import spend_since
from disco_bus.server.discord.api.poster import Button, Extras
from disco_bus.server.discord.api.trouble import Trouble
from disco_bus.server.discord.console.table import call_id
from disco_bus.server.discord.mirror.markdown import POST_SIZE, escape, relative_time, size
from disco_bus.server.discord.mirror.memory import errors_since
from disco_bus.server.discord.mirror.outbox import Draft, Outbox, Setting
from disco_bus.server.entities.message import Message

log = logging.getLogger(__name__)

LOOK_SECONDS = 15.0
# With nothing new, only the time is changed, and only this often.
HEARTBEAT_SECONDS = 60
# The longest that a stopping watcher waits for Discord.
_FAREWELL_SECONDS = 3
_CLOSING_LINES_SIZE = 120
_FIELD_CHARACTERS = 64
_JOBS_SHOWN = 2
_DAY = 86_400_000
# Adding up a day's spend reads the day's mail, so on a busy bus it is done less often: this many times as long apart.
_SPEND_REST = 100
_MOST_ROWS = 100  # More than fit.
# The troubles that keep an agent from being green, worst first.
_MARKS = {"fault": "🔴", "failed": "🔴", "error": "🔴", "held": "🟡", "overdue": "🟡", "stale": "🟡", "deferred": "🟡"}


class Row(NamedTuple):
    agent: wire.Agent
    trouble: Mapping[str, int] = {}
    in_hand: Sequence[Message] = ()


class Board:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._channel = setting.config.dispatch_channel
        self._outbox = Outbox(setting, "discord.board", self._channel)
        self._spend, self._spend_good_until = "", 0.0

    async def run(self) -> None:
        try:
            await self._keep_true()
        except asyncio.CancelledError:
            if self._setting.bus.closing:  # And not just a lease that has passed to another watcher.
                with suppress(Trouble, Unavailable, TimeoutError):
                    async with asyncio.timeout(_FAREWELL_SECONDS):
                        await self._show(_stopped_text(self._setting.bus), [])
            raise

    async def _keep_true(self) -> None:
        shown: tuple[str, list[list[Button]]] = "", []
        shown_at = 0
        while True:
            bus, pause = self._setting.bus, LOOK_SECONDS
            fleet, rows, now = await _look(bus, await self._days_spend()), self._buttons(), bus.clock.now()
            if (fleet, rows) != shown or not 0 <= now - shown_at < HEARTBEAT_SECONDS * 1000:
                try:
                    await self._show(f"{fleet}\nUpdated {relative_time(now)}", rows)
                    shown, shown_at = (fleet, rows), now
                except Trouble as trouble:
                    # The feed shares this channel, and tells the operator.
                    log.debug("The board is waiting: %s.", trouble.detail)
                    pause = max(pause, trouble.retry_after or 0)
            await asyncio.sleep(pause)

    async def _days_spend(self) -> str:
        if (began := time.monotonic()) >= self._spend_good_until:
            bus = self._setting.bus
            self._spend = amounts.spent(await spend_since(bus, bus.clock.now() - _DAY))
            self._spend_good_until = began + min(_SPEND_REST * (time.monotonic() - began), 20 * LOOK_SECONDS)
        return self._spend

    def _buttons(self) -> list[list[Button]]:
        agents = [agent for agent in self._setting.bus.directory if agent.name not in BUILT_IN]
        offered = {
            "stop": not all(agent.stopped for agent in agents),
            "resume": any(agent.paused_with_all or agent.stopped_with_all for agent in agents),
        }
        row = [
            Button(label=verb.capitalize(), custom_id=call_id(f"confirm-{verb}"), primary=False)
            for verb, applies in offered.items()
            if applies and self._setting.has_buttons
        ]
        return [row] if row else []

    async def _show(self, text: str, rows: list[list[Button]]) -> None:
        leader = self._setting.leader
        if unconfirmed := await self._outbox.unconfirmed():
            await self._outbox.send(unconfirmed)
        post_id = await self._outbox.last_post()
        if post_id and await self._setting.poster.edit(self._channel, post_id, text, rows=rows, check=leader.check):
            return
        # If Discord refuses a name, the board is still posted once, and edits are tried on that.
        extras = Extras(rows=rows) if rows else Extras()
        post = self._outbox.freeze(Draft(texts=[text, "📋 Fleet"], silent=True, extras=extras, about={}))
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


async def trouble_by_agent(bus: Bus, broken: Sequence[wire.Fault]) -> defaultdict[str, Counter[str]]:
    by_agent: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for trouble in get_args(wire.Trouble):
        for name, count in (await bus.messages.troubled_recipients(trouble, errors_since(bus))).items():
            by_agent[name][trouble] = count
    for fault in broken:
        by_agent[fault["agent"] or ""]["fault"] += 1
    return by_agent


async def _look(bus: Bus, spend: str) -> str:
    by_agent = await trouble_by_agent(bus, broken := await faults.shown(bus))
    counts = {trouble: sum(each[trouble] for each in by_agent.values()) for trouble in get_args(wire.Trouble)}
    rows = sorted((Row(agent, by_agent[agent["name"]]) for agent in await every_agent(bus)), key=_urgency)
    for place, row in enumerate(rows[:_MOST_ROWS]):
        if row.agent["owed"]:
            rows[place] = row._replace(in_hand=await bus.messages.in_hand(row.agent["name"], _JOBS_SHOWN))
    return fleet_text(rows, counts, broken, spend)


def _stopped_text(bus: Bus) -> str:
    """It lists no agents, since nothing would keep that true."""
    until = "a watcher takes over" if bus.database.shared else "it starts again"
    return (
        f"📋 Fleet: ⏹️ the watcher was stopped {relative_time(bus.clock.now())}\nAlerts and buttons wait until {until}."
    )


def fleet_text(
    rows: Sequence[Row], counts: Mapping[str, int], broken: Sequence[wire.Fault] = (), spend: str = ""
) -> str:
    lines = [f"📋 Fleet: {stuck}" if (stuck := troubles(counts)) else "📋 Fleet"]
    titles = Counter(faults.TITLES[cast(faults.Kind, fault["kind"])] for fault in broken)
    lines += [f"🛑 {title}" + f" ×{count:,}" * (count > 1) for title, count in titles.items()]
    lines += [f"💳 Last 24 hours: {spend}"] if spend else []
    for count, row in enumerate(sorted(rows, key=_urgency)):
        text = Entry(_lines(row)).text(escape, _FIELD_CHARACTERS)
        if size("\n".join([*lines, text])) > POST_SIZE - _CLOSING_LINES_SIZE:
            lines.append(f"…and {len(rows) - count:,} more: /bus status")
            break
        lines.append(text)
    return "\n".join(lines)


def _urgency(row: Row) -> tuple[bool, str, int]:
    """Those in trouble come first, then those who have kept someone waiting longest: a large fleet does not fit."""
    return not _MARKS.keys() & row.trouble.keys(), row.agent["oldest_open_at"] or "~", -row.agent["backlog"]


def _presence(agent: wire.Agent) -> tuple[str, str]:
    if agent.get("suspended"):
        return "🔒", "suspended"
    if agent.get("stopped"):
        return "⏹️", "stopped"
    if agent["paused"]:
        return "⏸️", "paused"
    if agent["online"]:
        return "🟢", "online"
    return "⚪", f"seen {relative_time(parse_iso(agent['last_seen']))}" if agent["last_seen"] else "never seen"


def health(agent: wire.Agent, counts: Mapping[str, int]) -> tuple[str, str]:
    """A mark that is green only if it has no trouble, and the same in words."""
    trouble = {name: counts[name] for name in _MARKS if counts.get(name)}
    mark, words = _presence(agent)
    if trouble and not (agent["paused"] or agent.get("suspended")):
        mark = _MARKS[next(iter(trouble))]
    left = amounts.left(agent.get("budget_left"))
    return mark, " · ".join(filter(None, (troubles(trouble), words, left and f"{left} left")))


def _lines(row: Row) -> tuple[Line, ...]:
    agent = row.agent
    mark, words = health(agent, row.trouble)
    facts = [words, f"{agent['backlog']:,} unread" if agent["backlog"] else ""]
    lines: list[Line] = [(f"{mark} ", Theirs(agent["name"]), f": {' · '.join(filter(None, facts))}")]
    for job in row.in_hand:
        lines.append(('↳ on "', Theirs(job.subject), f'", begun {relative_time(job.picked_up_at or 0)}'))
    if agent["owed"] > len(row.in_hand) and (oldest := agent["oldest_open_at"]):
        lines.append((f"↳ {agent['owed']:,} open, oldest {relative_time(parse_iso(oldest))}",))
    return tuple(lines)
