"""Commands that say what is stuck, why, and what would move it."""

from collections.abc import Sequence
from datetime import UTC, datetime

import click

from disco_bus.cli.mail import outbox
from disco_bus.cli.options import LIMIT, as_viewer, json_output, this_command, viewer_client
from disco_bus.cli.output import (
    age,
    count,
    one_line,
    presence,
    prose_width,
    say,
    say_error_text,
    say_json,
    say_next_step,
    say_prose,
    say_table,
    warn,
)
from disco_bus.cli.output import status as state_of
from disco_bus.client.hints import command, operator_command
from disco_bus.client.results import Agent, Explained, Fault, Status
from disco_bus.model.limits import MAX_PAGE
from disco_bus.model.names import OPERATOR
from disco_bus.model.text import cut
from disco_bus.schema import amounts

_TROUBLE_COLOURS = {"failed": "red", "error": "red", "suspended": "red", "paused": "blue"}
_LEAST_SUBJECT = 20


@click.command()
@click.argument("id")
@as_viewer
@json_output
def why(id: str, name: str | None, as_json: bool) -> None:
    """Say who holds a request, and what would move it."""
    answer = viewer_client(name).why(id)
    if as_json:
        say_json(answer.raw)
        return
    say_prose(answer.summary)
    if len(answer.chain) > 1:
        say()
        for link in answer.chain:
            say(_headline(f"  {state_of(link):<9}", link))
        say()
    if cost := amounts.spent(answer.chain[0].raw.get("usage")):
        say(f"Cost: {cost}")
    say_error_text(answer.error_text)
    say_next_step(answer.next_step)


@click.command()
@as_viewer
@click.option("-n", "--limit", type=LIMIT, metavar="N", default=20, show_default=True, help="Most stuck mail to show.")
@json_output
def status(name: str | None, limit: int, as_json: bool) -> None:
    """Show the fleet and everything stuck, worst first."""
    if spooled := outbox.mention():  # First, since it matters most when the bus does not answer.
        (warn if as_json else say)(f"{spooled[0]} To see: {command('outbox', 'list')}\n")
    answer = viewer_client(name).status(limit=limit)
    if as_json:
        say_json(answer.raw)
        return
    now = datetime.now(UTC)
    headings = ["AGENT", "SEEN", "UNREAD", "OWED", "OLDEST", "STATUS"]
    say_table(headings, [_fleet_row(each, now) for each in answer.agents], wrapping=1, width=prose_width())
    say()
    for fault in answer.faults:
        say(f"FAULT  {fault.id}, for {age(fault.since, now)}", bold=True, fg="red")
        say_prose(fault.text, indent="  ")
        say_next_step(step_for(fault, answer.agents), indent="  ")
        say()
    if asked := sum(each.owed for each in answer.agents if each.name == OPERATOR):
        listing = operator_command("inbox", "--agent", OPERATOR, "--filter", "owed")
        say(f"The operator has {count(asked, 'question')} to answer. To see: {listing}\n")
    _say_stuck(answer, limit)


def step_for(fault: Fault, agents: Sequence[Agent]) -> str | None:
    if fault.kind == "schedule" and any(each.suspended and each.name == fault.agent for each in agents):
        return f"disco-bus agent add {fault.agent} --restore"  # Until then, a run by hand is refused too.
    return {
        "budget": f"disco-bus agent allow {fault.agent}",
        "missed": f"disco-bus agent show {fault.agent}",
        "schedule": f"disco-bus schedule run {fault.id.rpartition(':')[2]} --owner {fault.agent}",
    }.get(fault.kind)


def _fleet_row(agent: Agent, now: datetime) -> list[str]:
    oldest = age(agent.oldest_open_at, now) if agent.oldest_open_at else ""
    return [agent.name, presence(agent, now), str(agent.backlog), str(agent.owed), oldest, agent.status]


def _say_stuck(answer: Status, limit: int) -> None:
    total = sum(answer.counts.values())
    if not total and not answer.stuck:
        say("No mail is stuck." if answer.faults else "Nothing is stuck.")
        return
    say_prose("Stuck: " + ", ".join(f"{number:,} {trouble}" for trouble, number in answer.counts.items() if number))
    for message in answer.stuck:
        say()
        say(_headline(message.trouble.upper(), message), bold=True, fg=_TROUBLE_COLOURS.get(message.trouble, "yellow"))
        say_prose(message.why, indent="  ")
        say_next_step(message.next_step, indent="  ")
    if total > len(answer.stuck):
        more = f" More: {this_command(limit=min(total, MAX_PAGE))}" if limit < MAX_PAGE else ""
        say(f"\nThe worst {len(answer.stuck)} of {total:,}.{more}")


def _headline(label: str, message: Explained) -> str:
    start = f"{label}  {message.id}  {message.sender} → {message.to}  "
    return start + cut(one_line(message.subject), max(prose_width() - len(start), _LEAST_SUBJECT))
