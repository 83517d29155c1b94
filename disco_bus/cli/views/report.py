"""The morning report, on one screen."""

from datetime import UTC, datetime

import click

from disco_bus.cli.options import command_as, json_output, moment, operator_client
from disco_bus.cli.output import age, one_line, prose_width, say, say_json, say_table
from disco_bus.client.results import AgentAccount, Attention, Report
from disco_bus.model import feed
from disco_bus.model.text import cut
from disco_bus.schema import amounts

_AGENTS_SHOWN, _TROUBLES_SHOWN = 8, 5


@click.command()
@click.option(
    "--since", type=moment, metavar="TIME", help="An ISO date or time (UTC), or an age such as 12h.  [default: 24h]"
)
@click.option("--until", type=moment, metavar="TIME", help="Likewise.  [default: now]")
@json_output
def report(since: str | None, until: str | None, as_json: bool) -> None:
    """Sum up a period: what needs you, outcomes and spend.

    It counts the requests that were sent in the period, as they stand now.
    """
    found = operator_client().report(since, until)
    if as_json:
        say_json(found.raw)
        return
    _say_attention(found.attention)
    say()
    _say_totals(found)
    if found.agents:
        say()
        headings = ["AGENT", "REQUESTS", "OUTCOMES", "MEDIAN", "MISSED", "SPEND"]
        say_table(headings, list(map(_row, found.agents[:_AGENTS_SHOWN])), wrapping=4, width=prose_width())
    if more := len(found.agents[_AGENTS_SHOWN:]):
        say(f"…and {more:,} more, which --json lists.")
    if found.threads:
        say()
        say("Costliest threads", bold=True)
    for thread in found.threads:
        _say_line(f"{amounts.spent(thread.raw)}: thread {thread.id}, {thread.subject}")


def _say_line(text: str) -> None:
    say("  " + cut(one_line(text), prose_width() - 2))


def _say_attention(attention: Attention) -> None:
    if not (needs := feed.needs(attention.raw)):
        say("Nothing needs you.", bold=True)
        return
    say(f"Needs you: {needs}", bold=True, fg="yellow")
    now, asked = datetime.now(UTC), {each.id for each in attention.questions}
    lines = [
        *([f"STOPPED {', '.join(attention.stopped)}"] if attention.stopped else []),
        *(f"FAULT {each.text}" for each in attention.faults),
        *(f"ASKS {m.id} from {m.sender}, {age(m.created_at, now)} ago: {m.subject}" for m in attention.questions),
        *(f"{m.trouble.upper()} {m.id} to {m.to}: {m.subject}" for m in attention.stuck if m.id not in asked),
    ]
    for line in lines[:_TROUBLES_SHOWN]:
        _say_line(line)
    say(f"  In full: {command_as(None, 'status')}")
    if attention.asking:
        say(f"  Questions: {command_as('operator', 'inbox', '--filter', 'owed')}")


def _say_totals(found: Report) -> None:
    totals = found.totals.raw
    say(f"From {found.since:%Y-%m-%d %H:%M} to {found.until:%Y-%m-%d %H:%M} UTC", bold=True)
    say(amounts.headline(totals))
    facts = {
        "Median time to an answer": amounts.answer_time(totals),
        "Missed runs": totals["missed_runs"],
        "Spend": amounts.spent(totals) or (totals["requests"] and "none reported"),
        "Spend on notes and replies": amounts.spent(found.raw.get("other_usage")),
    }
    for label, text in facts.items():
        if text:
            say(f"{label}: {text}")


def _row(agent: AgentAccount) -> list[str]:
    figures = amounts.endings(agent.raw), amounts.answer_time(agent.raw), str(agent.missed_runs or "")
    return [agent.name, f"{agent.requests:,}", *figures, amounts.spent(agent.raw)]
