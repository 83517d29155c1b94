"""Commands for schedules."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

import click

from disco_bus.cli.bodies import body_input, take_body
from disco_bus.cli.mail.files import attach_option, uploaded
from disco_bus.cli.options import (
    agent_client,
    as_agent,
    command_as,
    json_output,
    key_option,
    period,
    schedule_options,
    together,
    viewer_client,
)
from disco_bus.cli.output import age, outlook, say, say_json, say_result, say_table, status, until
from disco_bus.cli.zones import local_zone
from disco_bus.client.results import Schedule
from disco_bus.model.names import OPERATOR

_as_owner = click.option(
    "--as", "name", metavar="NAME", help="Act as this agent.  [default: $DISCO_BUS_AGENT, else the operator]"
)
_one_schedule: Callable[[Callable[..., None]], Callable[..., None]] = together(
    click.argument("called", metavar="NAME"),
    click.option("--owner", metavar="NAME", help="For the operator: whose, if two agents use that name."),
    _as_owner,
    json_output,
)


@click.group()
def schedule() -> None:
    """Send a message by a cron line, or every so often."""


@schedule.command()
@click.argument("called", metavar="NAME")
@click.argument("to")
@click.argument("subject")
@body_input
@click.option("--cron", metavar="LINE", help="Five fields in quotes, as in '30 2 * * *', or such as @daily.")
@click.option("--every", type=period, help="Seconds, or such as 15m. The first run is that long from now.")
@click.option("--timezone", metavar="ZONE", help="With --cron: such as Europe/Berlin.  [default: this machine's]")
@click.option(
    "--overlap",
    type=click.Choice(["skip", "allow"], case_sensitive=False),
    default="skip",
    show_default=True,
    help="What to do while the last run is still open.",
)
@click.option("--catch-up/--no-catch-up", default=True, help="After downtime, send the latest run that was missed.")
@click.option("--note", is_flag=True, help="It owes no reply.")
@attach_option
@as_agent
@schedule_options
@json_output
def add(called: str, note: bool, name: str | None, as_json: bool, **rest: Any) -> None:
    """Add a schedule, and print its next three times.

    It sends as you. BODY is text; '-' reads it from standard input. Adding the same schedule again changes nothing.
    """
    if (rest["cron"] is None) == (rest["every"] is None):
        raise click.UsageError("Say when, with either --cron or --every.")
    if rest["every"] and rest["timezone"]:
        raise click.UsageError("--timezone goes with --cron.")
    if rest["cron"] is not None and rest["timezone"] is None:
        rest["timezone"] = local_zone()
    bus, body = agent_client(name), take_body(rest)
    rest["files"] = uploaded(bus, rest["files"])
    added = bus.add_schedule(called, body=body, kind="note" if note else "request", **rest)
    now = datetime.now(UTC)
    times = [f"  {_at(added, each)}, in {until(each, now)}" for each in added.upcoming]
    if added.paused:
        times = [f"It is paused. To resume: {_hint('resume', added, name)}"]
    heading = f"Scheduled {added.name}, from {added.owner} to {added.ping['to']}: {added.meaning}"
    say_result(added, as_json, "\n".join([heading, *times]))


@schedule.command("list")
@_as_owner
@json_output
def list_(name: str | None, as_json: bool) -> None:
    """List schedules, with each one's next time and last result."""
    bus = viewer_client(name)
    found, now = bus.schedules(), datetime.now(UTC)
    if as_json:
        say_json({"schedules": [each.raw for each in found], "next": None})
        return
    stopped = {agent.name for agent in bus.agents() if agent.stopped}

    def next_run(of: Schedule) -> str:
        if not of.next_at:
            return "paused"
        return "stopped" if stopped & {of.owner, of.ping["to"]} else f"in {until(of.next_at, now)}"

    rows = [
        [
            *(each.name, each.owner, each.ping["to"]),
            next_run(each),
            f"{each.last.id}: {status(each.last)}, {age(each.last.created_at, now)} ago" if each.last else "none",
            *(each.meaning, each.ping["subject"]),
        ]
        for each in found
    ]
    say_table(["NAME", "FROM", "TO", "NEXT", "LAST", "WHEN", "SUBJECT"], rows, wrapping=3)
    if not found:
        say("No schedules.")


@schedule.command()
@_one_schedule
def remove(called: str, owner: str | None, name: str | None, as_json: bool) -> None:
    """End a schedule. What it has sent stays."""
    removed = viewer_client(name).remove_schedule(called, owner=owner)
    say_result(removed, as_json, f"Removed the schedule {removed.name} of {removed.owner}.")


@schedule.command()
@_one_schedule
def pause(called: str, owner: str | None, name: str | None, as_json: bool) -> None:
    """Send nothing until it is resumed."""
    paused = viewer_client(name).pause_schedule(called, owner=owner)
    say_result(paused, as_json, f"Paused {paused.name}. To resume: {_hint('resume', paused, name)}")


@schedule.command()
@_one_schedule
def resume(called: str, owner: str | None, name: str | None, as_json: bool) -> None:
    """Carry on from its next time. Runs between are not made up."""
    resumed = viewer_client(name).resume_schedule(called, owner=owner)
    assert resumed.next_at
    when = f"{_at(resumed, resumed.next_at)}, in {until(resumed.next_at, datetime.now(UTC))}"
    say_result(resumed, as_json, f"Resumed {resumed.name}. Its next run is on {when}.")


@schedule.command()
@_one_schedule
@key_option
def run(called: str, owner: str | None, name: str | None, key: str | None, as_json: bool) -> None:
    """Send its message now. Its times stay as they are."""
    ran = viewer_client(name).run_schedule(called, owner=owner, key=key)
    assert ran.last
    say_result(ran, as_json, f"Sent {ran.last.kind} {ran.last.tracking_id} to {ran.last.to}: {outlook(ran.last)}")


def _at(of: Schedule, moment: datetime) -> str:
    """In the schedule's own zone, so that it can be checked against the cron line."""
    return moment.astimezone(ZoneInfo(of.timezone)).strftime(f"%a %Y-%m-%d %H:%M{':%S' if of.every else ''} %Z")


def _hint(verb: str, of: Schedule, name: str | None) -> str:
    is_theirs = of.owner.lower() == (name or OPERATOR).lower()
    return command_as(name, "schedule", verb, of.name, *(() if is_theirs else ("--owner", of.owner)))
