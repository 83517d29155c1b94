"""Commands for an agent at work: saying how it is going, and handing work back."""

import time
from typing import Any

import click

from disco_bus.cli.options import (
    agent_client,
    as_agent,
    attempt_option,
    duration,
    json_output,
    key_option,
    usage_options,
)
from disco_bus.cli.output import one_line, say_result, stamp, status
from disco_bus.model.times import parse_age, parse_iso


def delay(text: str) -> float:
    """The seconds in a length of time, or from now until an ISO time."""
    if (seconds := parse_age(text)) is not None:  # Its refusal of a unit says more than the one below.
        return seconds
    try:
        return duration(text)
    except ValueError:
        pass
    try:
        seconds = parse_iso(text) / 1000 - time.time()
    except ValueError:
        raise ValueError(f"{text!r} is not seconds, a length such as 3h, or an ISO time") from None
    if seconds < 0:
        raise ValueError(f"{text!r} has passed; a time with no zone is UTC")
    return seconds


@click.command()
@click.argument("id")
@click.argument("text", required=False)
@as_agent
@attempt_option
@usage_options
@key_option
@json_output
def progress(name: str | None, as_json: bool, **rest: Any) -> None:
    """Say that you are still working on a request.

    Renews its lease and resets its overdue clock; TEXT is shown to its sender. Exits 1, saying why, when the request
    is no longer yours to work on. With a cost and no TEXT it only adds that cost, even once the request has ended.
    """
    message = agent_client(name).progress(**rest)
    lease = f", leased until {stamp(message.lease_until)}" if message.lease_until else ""
    say_result(message, as_json, f"Noted. {message.tracking_id} is {status(message)}{lease}.")


@click.command()
@click.argument("id")
@click.argument("seconds", metavar="WHEN", type=delay)
@as_agent
@click.option("--reason", help="Shown to its sender.")
@attempt_option
@key_option
@json_output
def defer(name: str | None, as_json: bool, **rest: Any) -> None:
    """Hand a request back until later, spending no attempt.

    WHEN is seconds, a length such as 3h, or an ISO time (UTC unless it has a zone).
    """
    message = agent_client(name).defer(**rest)
    when = f"at {stamp(message.available_at)}" if message.available_at else "now"
    say_result(message, as_json, f"Deferred {message.tracking_id}. It is offered again {when}.")


@click.command()
@click.argument("line", metavar="[STATUS]", required=False)
@as_agent
@json_output
def heartbeat(line: str | None, name: str | None, as_json: bool) -> None:
    """Say that you are online, and what you are doing.

    STATUS is one line, shown by 'status' and 'agent list'. An empty one clears it.
    """
    me = agent_client(name).heartbeat(line)
    say_result(me, as_json, f"{me.name} is online" + (f": {one_line(me.status)}" if me.status else "."))
