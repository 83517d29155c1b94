"""The report as a post, and posting it at the times of `discord.report_cron`.

The time that a post reaches is stored in the commit that freezes it, so each due time is posted once.
"""

import asyncio
import logging
from typing import cast

from disco_bus.model import feed
from disco_bus.model.feed import Entry, Line, Theirs
from disco_bus.model.names import OPERATOR
from disco_bus.model.times import iso, parse_iso
from disco_bus.schema import amounts, requests, wire
from disco_bus.schema.cadence import Cadence
from disco_bus.server.core import faults
from disco_bus.server.core.bus import Caller
from disco_bus.server.core.history.report import report
from disco_bus.server.discord.api.poster import Button, Extras
from disco_bus.server.discord.api.trouble import Trouble
from disco_bus.server.discord.console.table import call_id
from disco_bus.server.discord.mirror.markdown import POST_SIZE, clock_time, escape, render_bare, size
from disco_bus.server.discord.mirror.outbox import Draft, Outbox, Setting

log = logging.getLogger(__name__)

NAME = "discord.report"
UPTO = f"{NAME}.upto"
LOOK_SECONDS = 5.0
_FIELD_CHARACTERS = 40
_TROUBLES_SHOWN, _THREADS_SHOWN, _AGENTS_SHOWN = 4, 3, 12
_DAY = 86_400_000


def texts(found: wire.Report) -> list[str]:
    """With as many agents as fit a post; and the same for when Discord refuses someone's words."""
    entries = (_entry(found, agents) for agents in range(_AGENTS_SHOWN, -1, -1))
    entry = next((each for each in entries if size(_text(each)) <= POST_SIZE), None) or _entry(found, 0)
    return [_text(entry), render_bare(entry)]


def buttons(found: wire.Report) -> list[Button]:
    attention, row = found["attention"], []
    if attention["asking"]:
        row.append(Button(label="Questions", custom_id=call_id("inbox", filter="owed"), primary=True))
    if attention["faults"] or attention["stuck"] or attention["stopped"]:
        row.append(Button(label="Status", custom_id=call_id("status"), primary=True))
    for thread in found["threads"][:_THREADS_SHOWN]:
        row.append(Button(label=f"Thread {thread['id']}", custom_id=call_id("thread", id=thread["id"]), primary=False))
    return row


def _text(entry: Entry) -> str:
    return entry.text(escape, _FIELD_CHARACTERS)


def _entry(found: wire.Report, agents: int) -> Entry:
    totals = found["totals"]
    lines: list[Line] = [
        (f"🌅 Report: {clock_time(parse_iso(found['since']))} to {clock_time(parse_iso(found['until']))}",),
        *_attention(found["attention"]),
        (),
        (f"**{amounts.headline(totals)}**",),
        *([(facts,)] if (facts := _facts(totals)) else []),
        *([(f"On notes and replies: {cost}",)] if (cost := amounts.spent(found.get("other_usage"))) else []),
    ]
    for agent in found["agents"][:agents]:
        lines.append(("• ", Theirs(agent["name"]), f": {amounts.endings(agent) or 'no requests'}"))
        lines += [(f"↳ {facts}",)] if (facts := _facts(agent)) else []
    if more := len(found["agents"][agents:]):
        lines.append((f"…and {more:,} more",))
    if found["threads"]:
        lines += [(), ("**Costliest threads**",)]
    for thread in found["threads"][:_THREADS_SHOWN]:
        lines.append((f"• {thread['id']} ", Theirs(thread["subject"]), f": {amounts.spent(thread)}"))
    return Entry(tuple(lines))


def _facts(account: wire.Account) -> str:
    median, missed = amounts.answer_time(account), account["missed_runs"]
    facts = amounts.spent(account), median and f"median {median}", f"{missed:,} missed" if missed else ""
    return " · ".join(filter(None, facts))


def _attention(attention: wire.Attention) -> list[Line]:
    if not (needs := feed.needs(attention)):
        return [("Nothing needs you.",)]
    asked = {each["id"] for each in attention["questions"]}
    lines: list[Line] = []
    for fault in attention["faults"][:_TROUBLES_SHOWN]:
        title = f"🛑 {faults.TITLES[cast(faults.Kind, fault['kind'])]}"
        lines.append((f"{title}: ", Theirs(fault["id"].rpartition(":")[2])) if fault["agent"] else (title,))
    lines += [(f"❓ {each['id']} ", Theirs(each["subject"])) for each in attention["questions"]]
    stuck = (each for each in attention["stuck"] if each["id"] not in asked)
    lines += [(f"⚠️ {each['id']} {each['trouble']}: ", Theirs(each["subject"])) for each in stuck]
    return [(f"**Needs you:** {needs}",), *lines[:_TROUBLES_SHOWN]]


async def post_when_due(setting: Setting) -> None:
    config, outbox = setting.config, Outbox(setting, NAME, setting.config.alerts_channel)
    if not config.report_cron:
        if await setting.leader.recall(UPTO):  # Or turning it on again would report on all the time between.
            await setting.leader.save(delete=[UPTO, outbox.key])
        await asyncio.Event().wait()
    cadence, told = Cadence(cron=config.report_cron, timezone=config.report_timezone), ""
    while True:
        pause = LOOK_SECONDS
        if not await outbox.unconfirmed():
            await _freeze_if_due(setting, outbox, cadence)
        if post := await outbox.unconfirmed():
            try:
                await outbox.send(post)
                told = ""
            except Trouble as trouble:
                if trouble.detail != told:
                    log.warning("The report is waiting: %s.", told := trouble.detail)
                pause = max(pause, trouble.retry_after or 0)
        await asyncio.sleep(pause)


async def _freeze_if_due(setting: Setting, outbox: Outbox, cadence: Cadence) -> None:
    now, upto = setting.bus.clock.now(), await setting.leader.recall(UPTO)
    if upto is None or upto > now + _DAY:  # A clock that was far ahead must not silence it until then.
        await setting.leader.save(put={UPTO: now})
    elif (first := cadence.next_after(upto)) <= now:
        due, _ = cadence.latest(first, now)
        period = requests.Report(since=iso(upto + 1), until=iso(due))
        found = await report(setting.bus, Caller(OPERATOR, OPERATOR), period)
        extras = Extras(rows=[row]) if setting.has_buttons and (row := buttons(found)) else Extras()
        draft = Draft(texts=texts(found), silent=not feed.needs(found["attention"]), extras=extras, about={})
        await setting.leader.save(put={UPTO: due, outbox.key: outbox.freeze(draft)})
