"""Commands that deal with trouble: send the same message again, or a copy, or let it be."""

import re
from typing import Any

import click

from disco_bus.cli.options import (
    json_output,
    key_option,
    kind_option,
    operator_client,
    paging,
    sender_option,
    state_and_times,
    this_command,
)
from disco_bus.cli.output import count, say, say_json, say_summaries, status, warn_from_bus


@click.command()
@click.argument("id", required=False)
@click.option("--to", metavar="AGENT", help="Retry every failed message to this agent.")
@json_output
def retry(id: str | None, to: str | None, as_json: bool) -> None:
    """Clear a failed or held message and deliver it again."""
    if id is not None and to is None:
        message = operator_client().retry(id)
        answer, line = message.raw, f"Retrying {message.tracking_id} to {message.to}: {status(message)}"
    elif to is not None and id is None:
        batch = operator_client().retry_all(to)
        answer, line = batch.raw, f"Retrying {count(batch.retried, 'message')} to {to}."
    else:
        raise click.UsageError("Give either an ID or --to AGENT.")
    if as_json:
        say_json(answer)
    else:
        say(line)


@click.command()
@click.argument("id")
@json_output
def dismiss(id: str, as_json: bool) -> None:
    """Take trouble that you have seen out of 'status'.

    ID is a message's or a fault's. It also leaves the page and its incident; new trouble with it shows again.
    """
    bus = operator_client()
    dismissed = bus.dismiss(id) if re.fullmatch(r"\s*(\d+|bus-.*)\s*", id, re.IGNORECASE) else bus.dismiss_fault(id)
    if as_json:
        say_json(dismissed.raw)
    else:
        say(f"Dismissed {dismissed.raw.get('tracking_id', id)}.")


@click.command()
@click.argument("ids", nargs=-1)
@click.option("-q", "--search", "q", metavar="WORDS", help="Holding all of these words.")
@sender_option
@click.option("--recipient", metavar="NAME", help="First sent to this agent.")
@kind_option
@state_and_times
@click.option("--include-answered", is_flag=True, help="Also answered requests; --outcome and --state imply it.")
@click.option("--to", metavar="NAME", help="Send the copies here, not to each one's recipient.")
@click.option("--apply", is_flag=True, help="Send them. Without this, only list them.")
@paging
@key_option
@json_output
def replay(ids: tuple[str, ...], as_json: bool, **choices: Any) -> None:
    """Send messages again as linked copies; a dry run unless --apply.

    Choose them by IDS or by filters, which skip mail that was cancelled or is still open. To play past events back
    instead, use 'log --since'.
    """
    if bool(ids) == any(
        choices[name] for name in ("q", "sender", "recipient", "kind", "state", "outcome", "since", "until")
    ):
        raise click.UsageError(
            "Choose the messages either by IDS or by --search, --from, --recipient, --kind, --state, --outcome, "
            "--since, --until."
        )
    page = operator_client().replay(ids or None, **choices)
    if as_json:
        say_json(page.raw)
        return
    say_summaries(page.messages)
    for reason in page.skipped:
        warn_from_bus(f"Skipped: {reason}")
    if not page.messages:
        say("Nothing to send again.")
    elif page.applied:
        say(f"Sent {count(len(page), 'message')} again.")
    else:
        say(f"Dry run: {count(len(page), 'message')} would be sent again. To send: {this_command(apply=True)}")
    if page.next:
        say(f"More match: {this_command(cursor=page.next, key=None)}")
