"""Commands for channels."""

from typing import Any

import click

from disco_bus.cli.bodies import body_input, take_body
from disco_bus.cli.exits import NOT_DONE, TIMED_OUT
from disco_bus.cli.mail.files import attach_option, uploaded
from disco_bus.cli.options import (
    agent_client,
    as_agent,
    command_as,
    duration,
    json_output,
    key_option,
    publication_options,
)
from disco_bus.cli.output import count, if_unprinted, say, say_json, say_messages, say_result, warn, warn_all
from disco_bus.client.channels import Gathered
from disco_bus.client.results import Published

NAMES_SHOWN = 10


@click.command()
@click.argument("channel")
@click.argument("subject", required=False)
@body_input
@attach_option
@as_agent
@click.option("--all", "to_all", is_flag=True, help="Send it to every agent; leave CHANNEL out.")
@click.option("--gather", type=duration, metavar="TIME", help="Send a request, and wait this long for the replies.")
@publication_options
@key_option
@json_output
def publish(
    channel: str, subject: str | None, name: str | None, to_all: bool, gather: float | None, as_json: bool, **rest: Any
) -> None:
    """Send a note to a channel's subscribers, or gather their replies.

    BODY is text; '-' reads it from standard input. With --gather, what is unanswered in time is cancelled; it
    exits 3 if anyone is missing, else 4 if any answer is 'declined' or 'error'.
    """
    if to_all and rest["body"] is None:
        subject, rest["body"] = channel, subject
    elif to_all or subject is None:
        raise click.UsageError("Give CHANNEL SUBJECT [BODY], or --all SUBJECT [BODY].")
    bus = agent_client(name)
    publication = None if to_all else channel, subject, take_body(rest)
    rest["files"] = uploaded(bus, rest["files"])
    if gather is None:
        published = bus.publish(*publication, **rest)
        with if_unprinted(lambda: "It was published, though the receipts could not be printed."):
            _say_published(published, as_json)
    else:
        _say_gathered(bus.gather(*publication, timeout=gather, **rest), name, as_json)


def _say_published(published: Published, as_json: bool) -> None:
    if as_json:
        say_json(published.raw)
        return
    if copies := published.receipts:
        verb = "Already published" if copies[0].duplicate else "Published"
        names = ", ".join(copy.to for copy in copies[:NAMES_SHOWN]) + (", …" if len(copies) > NAMES_SHOWN else "")
        say(f"{verb} {copies[0].tracking_id} to {count(len(copies), 'agent')}: {names}")
    warn_all(published.warnings)


def _say_gathered(gathered: Gathered, name: str | None, as_json: bool) -> None:
    def advice() -> str:
        commands = (command_as(name, "show", reply.tracking_id) for reply in gathered.replies)
        return "\n".join(["The replies could not be printed. To see them:", *commands])

    with if_unprinted(advice):
        if as_json:
            say_json(gathered.raw)
        else:
            say_messages(gathered.replies)
            warn_all(gathered.warnings)
    if gathered.missing:
        warn(f"Error: No reply from {', '.join(gathered.missing)}.")
        raise click.exceptions.Exit(TIMED_OUT)
    if unwilling := [reply.sender for reply in gathered.replies if reply.outcome != "done"]:
        warn(f"Error: Not done by {', '.join(unwilling)}.")
        raise click.exceptions.Exit(NOT_DONE)


@click.command()
@click.argument("pattern", required=False)
@as_agent
@click.option("--filter", metavar="FILTER", help="In place of PATTERN: from:NAME, or id:RANK.")
@click.option("--remove", is_flag=True, help="End this subscription.")
@click.option("--list", "listing", is_flag=True, help="List your subscriptions.")
@click.option("--agent", metavar="NAME", help="For the operator: list or remove this agent's.")
@json_output
def subscribe(
    pattern: str | None,
    name: str | None,
    filter: str | None,
    remove: bool,
    listing: bool,
    agent: str | None,
    as_json: bool,
) -> None:
    """Get a copy of each matching publication in your mailbox.

    In PATTERN, '*' is one part of a channel and '>' is one or more at its end. Quote it: 'event.*.done'.
    """
    if [pattern is not None, filter is not None, listing].count(True) != 1 or (listing and remove):
        raise click.UsageError("Give one of PATTERN, --filter and --list. --remove goes with the first two.")
    if agent and not (listing or remove):
        raise click.UsageError("--agent goes with --list or --remove. To subscribe as an agent, use --as.")
    bus = agent_client(name)
    if listing:
        found = bus.subscriptions(agent=agent)
        if as_json:
            say_json({"subscriptions": [each.raw for each in found], "next": None})
        else:
            say("\n".join(str(each.pattern or each.filter) for each in found) or "No subscriptions.")
        return
    changed = bus.unsubscribe(pattern, filter=filter, agent=agent) if remove else bus.subscribe(pattern, filter=filter)
    verb = "is no longer" if remove else "is"
    say_result(changed, as_json, f"{changed.agent} {verb} subscribed to {changed.pattern or changed.filter}")
