"""Commands that send mail and wait for its answer."""

import sys
import time
from collections.abc import Callable
from typing import Any

import click

from disco_bus.cli.bodies import body_input, take_body
from disco_bus.cli.exits import NOT_DONE, exit_code
from disco_bus.cli.mail.approval import ask_or_withdraw, expiry
from disco_bus.cli.mail.files import attach_option, uploaded
from disco_bus.cli.mail.outbox import say_spooled, spool_option
from disco_bus.cli.mail.several import wait_for_several
from disco_bus.cli.options import (
    OUTCOME,
    after_option,
    agent_client,
    as_agent,
    attempt_option,
    command_as,
    duration,
    json_output,
    key_option,
    message_options,
    notify_option,
    together,
    usage_options,
)
from disco_bus.cli.output import (
    body_text,
    file_lines,
    if_unprinted,
    one_line,
    outlook,
    say,
    say_json,
    say_result,
    warn,
    warn_all,
)
from disco_bus.client.blocking import Client
from disco_bus.client.calls import key_or_new
from disco_bus.client.errors import TimedOut, Unreachable
from disco_bus.client.mail import Ending
from disco_bus.client.results import Receipt
from disco_bus.model.names import OPERATOR
from disco_bus.model.text import encoded
from disco_bus.schema.goals import summary_in

_new_message = together(
    click.argument("to"),
    click.argument("subject"),
    body_input,
    attach_option,
    as_agent,
    click.option("--reply-to", metavar="ID", help="Put it in this message's thread."),
    after_option,
    message_options,
    key_option,
)
_waiting = together(
    click.option(
        "--timeout", type=duration, default="5m", show_default=True, help="Seconds, or a length such as 2h, or inf."
    ),
    click.option("--raw", is_flag=True, help="Print the body exactly: control characters kept, no newline added."),
    json_output,
)


@click.command()
@_new_message
@click.option("--note", is_flag=True, help="It owes no reply.")
@attempt_option
@spool_option
@json_output
def ping(name: str | None, note: bool, spool: bool, as_json: bool, **rest: Any) -> None:
    """Send a request, or a note.

    BODY is text; '-' reads it from standard input.
    """
    _send(name, spool, as_json, rest | {"kind": "note" if note else None})


@click.command()
@click.argument("id")
@body_input
@attach_option
@as_agent
@click.option("--outcome", type=OUTCOME, help="[default: done]")
@attempt_option
@usage_options
@notify_option
@key_option
@spool_option
@json_output
def reply(id: str, name: str | None, spool: bool, as_json: bool, **rest: Any) -> None:
    """Answer a request, which closes it.

    BODY is text; '-' reads it from standard input.
    """
    _send(name, spool, as_json, rest | {"reply_to": id, "kind": "reply"})


def _send(name: str | None, spool: bool, as_json: bool, given: dict[str, Any]) -> None:
    bus, body = agent_client(name), take_body(given)
    given["key"] = key_or_new(given["key"])
    if not spool:
        given["files"] = uploaded(bus, given["files"])
    if receipt := (bus.spool if spool else bus.ping)(body=body, **given):
        _say_receipt(receipt, as_json)
    else:
        say_spooled(given["key"], as_json)


@click.command()
@_new_message
@click.option("--require", metavar="CHOICE", help="Exit 0 for this answer alone; cancel on a timeout or a signal.")
@_waiting
def ask(name: str | None, require: str | None, timeout: float, raw: bool, as_json: bool, **rest: Any) -> None:
    """Send a request, wait, and print the reply's body.

    BODY is text; '-' reads it from standard input. Nothing but the reply's body goes to standard output. Exits 3
    when time runs out, and 4 when the request fails or is answered 'declined' or 'error'.
    """
    bus, content = agent_client(name), take_body(rest)
    rest["files"] = uploaded(bus, rest["files"])
    if require is not None:
        if require not in (choices := rest["choices"] or (require,)):
            raise click.UsageError(f"--require {require!r} is not among the --choice values.")
        rest |= {"choices": choices, "expires_in": rest["expires_in"] or expiry(timeout)}
        ending = ask_or_withdraw(bus, name, lambda: bus.ping(body=content, kind="request", **rest), timeout)
        _say_ending(ending, name, raw, as_json)
        if ending.result().body != require:
            warn(f"Error: The answer is not {require!r}.")
            raise click.exceptions.Exit(NOT_DONE)
        return
    until = time.monotonic() + timeout
    receipt = bus.ping(body=content, kind="request", **rest)
    warn_all(receipt.warnings)
    see_through(bus, name, receipt.tracking_id, max(until - time.monotonic(), 0), raw, as_json, sent=True)


@click.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@as_agent
@_waiting
def wait(ids: tuple[str, ...], name: str | None, timeout: float, raw: bool, as_json: bool) -> None:
    """Wait for a request already sent, and print the reply's body.

    Exits as 'ask' does. For a note, waits until it has been read. For several, prints each answer under a
    heading, or with --json on a line, and exits 0 only if all were done.
    """
    if len(ids) == 1:
        see_through(agent_client(name), name, ids[0], timeout, raw, as_json, sent=False)
    elif raw:
        raise click.UsageError("--raw prints one body, so it goes with one ID.")
    else:
        wait_for_several(agent_client(name), name, ids, timeout, as_json)


def see_through(
    bus: Client,
    name: str | None,
    id: str,
    timeout: float,
    raw: bool,
    as_json: bool,
    *,
    sent: bool,
    follow: Callable[[], float] | None = None,
) -> None:
    """`follow` shows the work as it goes, and returns the time that is left."""
    try:
        ending = bus.wait(id, timeout=follow() if follow else timeout)
        _say_ending(ending, name, raw, as_json)
        if ending.message.state != "PICKED_UP" or ending.message.kind == "request":
            ending.result()
    except (TimedOut, Unreachable) as error:
        warn(f"Error: {error}\nTo go on waiting: {command_as(name, 'wait', id)}")
        if isinstance(error, TimedOut):
            warn(f"To see what it waits on: {command_as(name, 'why', id)}")
        raise click.exceptions.Exit(exit_code(error)) from None
    except KeyboardInterrupt:
        if sent:
            warn(f"\nThe request stays open. To go on waiting: {command_as(name, 'wait', id)}")
        raise


def _say_ending(ending: Ending, name: str | None, raw: bool, as_json: bool) -> None:
    text = body_text(ending.reply.body) if ending.reply else ""
    if ending.reply and not raw and sys.stdout and sys.stdout.isatty():
        text = summary_in(ending.reply.body) or text
    if (answer := ending.reply) and (answer.sender == OPERATOR or ending.message.choices):
        warn(f"Answered by {answer.sender}" + (f" ({one_line(answer.written_by)})." if answer.written_by else "."))
    again = (ending.message.tracking_id, *(("--json",) if as_json else ("--raw",) if raw else ()))
    with if_unprinted(lambda: f"The answer could not be printed. To see it: {command_as(name, 'wait', *again)}"):
        if as_json:
            say_json(ending.raw)
        elif raw:
            click.echo(encoded(text), nl=False)
        elif text:
            say(text.removesuffix("\r\n") if text.endswith("\r\n") else text.removesuffix("\n"))
    for line in file_lines(answer) if answer and not as_json else ():
        warn(line)


def _say_receipt(receipt: Receipt, as_json: bool) -> None:
    with if_unprinted(lambda: f"{receipt.tracking_id} was sent, though its receipt could not be printed."):
        verb = "Already sent" if receipt.duplicate else "Sent"
        say_result(receipt, as_json, f"{verb} {receipt.kind} {receipt.tracking_id} to {receipt.to}: {outlook(receipt)}")
    warn_all(receipt.warnings)
