"""`goal`: give a listener a goal, and show its rounds as they come."""

import time
from typing import Any

import click

from disco_bus.cli.bodies import read_body
from disco_bus.cli.mail.files import attach_option, uploaded
from disco_bus.cli.mail.send import see_through
from disco_bus.cli.options import (
    after_option,
    agent_client,
    as_agent,
    duration,
    json_output,
    key_option,
    message_options,
)
from disco_bus.cli.output import one_line, warn, warn_all
from disco_bus.client.blocking import Client
from disco_bus.client.results import Receipt
from disco_bus.model.errors import Invalid
from disco_bus.model.lifecycle import ENDING_EVENTS
from disco_bus.model.limits import MAX_WAIT_SECONDS
from disco_bus.schema.goals import is_round, subject_for, takes_none

OUTAGE_SECONDS = 120


@click.command()
@click.argument("to")
@click.argument("text")
@click.option("--repo", metavar="NAME", help="One of the listener's repos.  [default: its first]")
@click.option("--rounds", type=click.IntRange(1), metavar="N", help="Fewer rounds than the listener allows.")
@attach_option
@as_agent
@after_option
@message_options
@key_option
@click.option("--timeout", type=duration, default="inf", help="Stop waiting after this long. The goal goes on.")
@json_output
def goal(
    to: str,
    text: str,
    repo: str | None,
    rounds: int | None,
    name: str | None,
    timeout: float,
    as_json: bool,
    **rest: Any,
) -> None:
    """Have 'listen --check' work in rounds until its check passes.

    TEXT is the goal; '-' reads it from standard input. Each round is shown on standard error. Prints and exits as
    'ask' does: 0 if the goal is reached, and 4 if not.
    """
    if not (text := read_body(text, None, False, "send it with --attach")).strip():
        raise click.UsageError("TEXT is empty.")
    bus = agent_client(name)
    if (worker := bus.show_agent(to).worker) and not worker.goals:
        raise Invalid(takes_none(to))
    body = {key: value for key, value in {"goal": text, "repo": repo, "rounds": rounds}.items() if value is not None}
    rest["files"], until = uploaded(bus, rest["files"]), time.monotonic() + timeout
    sent = bus.ping(to, subject_for(text), body, kind="request", **rest)
    warn(f"Sent the goal {sent.tracking_id} to {sent.to}.")
    warn_all(sent.warnings)
    with Client(name, retry_for=OUTAGE_SECONDS) as follower:
        see_through(
            bus,
            name,
            sent.tracking_id,
            timeout,
            False,
            as_json,
            sent=True,
            follow=lambda: _follow(follower, sent, until),
        )


def _follow(bus: Client, sent: Receipt, until: float) -> float:
    """Show its rounds until it ends. Returns the time that is left."""
    after, types = 0, ",".join(("progress", "deferred", *ENDING_EVENTS))
    while (left := until - time.monotonic()) > 0:
        page = bus.events(message=sent, type=types, after=after, wait=min(left, MAX_WAIT_SECONDS))
        for event in page:
            if event.type in ENDING_EVENTS:
                return left
            if event.type == "deferred":
                warn(one_line(f"Put off until {event.data['until']}. {event.data.get('reason') or ''}"))
            elif is_round(event.data["text"]):
                warn(event.data["text"])
        after = page.next
    return 0
