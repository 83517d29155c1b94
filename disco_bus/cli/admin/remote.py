"""Commands for other machines: inviting one, joining from it, and running a command on it."""

import sys
import time
from base64 import b64decode
from codecs import IncrementalDecoder, getincrementaldecoder
from shlex import join as shell_line

import click

from disco_bus.cli.exits import NOT_DONE
from disco_bus.cli.mail.approval import ask_or_withdraw, expiry
from disco_bus.cli.options import agent_client, as_agent, duration, json_output, operator_client, period
from disco_bus.cli.output import body_text, one_line, say, say_json, stamp, warn
from disco_bus.client import enrolment
from disco_bus.client.blocking import Client
from disco_bus.client.endpoint import check_encrypted, checked_url, setting
from disco_bus.client.hints import command
from disco_bus.client.mail import Ending
from disco_bus.client.result_base import Json
from disco_bus.client.results import Receipt
from disco_bus.model.addresses import is_exposed, is_loopback_url
from disco_bus.model.errors import Invalid
from disco_bus.model.home import Home
from disco_bus.model.lifecycle import ENDING_EVENTS
from disco_bus.model.limits import MAX_WAIT_SECONDS, RUN_PICKUP_SECONDS
from disco_bus.model.text import cut, harmless

OUTAGE_SECONDS = 120

restore_option = click.option("--restore", is_flag=True, help="Give it the history of the earlier agent of this name.")


@click.command()
@click.argument("name")
@click.option("--url", help="The bus's address as that machine sees it.  [default: public_url, else the watcher's]")
@click.option("--expires-in", type=period, help="How long the code lasts, up to a day.  [default: 10m]")
@restore_option
@json_output
def invite(name: str, url: str | None, expires_in: float | None, restore: bool, as_json: bool) -> None:
    """Print the line that joins another machine as this agent."""
    if url:  # First, so that a refusal adds no agent and spends no earlier code.
        check_encrypted(url := checked_url(url))
    made = operator_client().invite(name, expires_in=expires_in, restore=restore)
    check_encrypted(url := url or made.url)
    if as_json:
        say_json(made.raw | {"url": url})
        return
    warn(f"Run this on {made.name}'s machine. It works once, until {stamp(made.expires_at)}:")
    say(shell_line(["disco-bus", "join", url, made.code, *(["--allow-http"] if is_exposed(url) else [])]))
    if is_loopback_url(url):
        warn("That address works only on this machine, or through `ssh -R`. For another, give --url or set public_url.")


@click.command()
@click.argument("url")
@click.argument("code")
@click.option("--replace", is_flag=True, help="Forget the bus that this home had joined, and its tokens.")
def join(url: str, code: str, replace: bool) -> None:
    """Join a bus from this machine, with a code from 'agent invite'."""
    home = Home()
    name = enrolment.join(home, url, code, replace=replace)
    say(f"Joined {home.url()} as {name}; the address and token are in {home.path}.")
    say(f"Try: {command('inbox', '--as', name)}")
    if setting("DISCO_BUS_URL") not in (None, home.url()):
        warn("Warning: DISCO_BUS_URL names another address, and wins over this one. Unset it.")


@click.command()
@click.argument("to")
@click.argument("line", metavar="COMMAND")
@as_agent
@click.option("--cwd", metavar="FOLDER", help="Run it in this one of the listener's folders.  [default: its first]")
@click.option("--timeout", type=duration, default="inf", help="Cancel it after this long, and exit 3.")
@click.option(
    "--pickup-in", type=period, default=str(RUN_PICKUP_SECONDS), help="Fail unless taken by then.  [default: 3m]"
)
@click.option("--raw", is_flag=True, help="Let control characters through to a terminal, as they are to a pipe.")
def run(to: str, line: str, name: str | None, cwd: str | None, timeout: float, pickup_in: float, raw: bool) -> None:
    """Run a shell command where 'listen --shell' is up.

    Its output arrives as it is written, and its exit code is passed through. Ctrl-C cancels it. Exits 4, saying why
    on standard error, when the command was declined, expired or lost.
    """
    if not line.strip():
        raise click.UsageError("COMMAND is empty.")
    bus = agent_client(name)
    follower = click.get_current_context().with_resource(Client(name, retry_for=OUTAGE_SECONDS))
    start = bus.events(tail=0).next
    body = {"shell": line} | ({"cwd": cwd} if cwd else {})

    def send() -> Receipt:
        subject = cut(f"$ {one_line(line)}", 100)
        return bus.ping(to, subject, body, kind="request", pickup_in=pickup_in, expires_in=expiry(timeout))

    ending = ask_or_withdraw(bus, name, send, timeout, lambda sent: _follow(follower, sent, start, timeout, raw))
    raise click.exceptions.Exit(_exit_code(ending))


def _follow(bus: Client, sent: Receipt, after: int, timeout: float, raw: bool) -> Ending:
    """Print output until the request ends or time is up. In the log, all the output comes before the ending."""
    until = time.monotonic() + timeout
    types = ",".join(("output", *ENDING_EVENTS))
    # A terminal gets text, and a character may be split between two pieces.
    terminals = [name for name in ("stdout", "stderr") if not raw and getattr(sys, name).isatty()]
    decoders = {name: getincrementaldecoder("utf-8")("replace") for name in terminals}
    while (left := until - time.monotonic()) > 0:
        page = bus.events(message=sent, type=types, after=after, limit=32, wait=min(left, MAX_WAIT_SECONDS))
        for event in page:
            if event.type in ENDING_EVENTS:
                return bus.wait(sent, timeout=0)
            for piece in event.data["output"]:
                _write(piece, decoders.get(piece["stream"]))
        after = page.next
    return Ending.from_wire({"message": sent.raw, "reply": None})


def _write(piece: Json, decoder: IncrementalDecoder | None) -> None:
    stream = sys.stdout if piece["stream"] == "stdout" else sys.stderr
    try:
        content = piece.get("text", "").encode() + b64decode(piece.get("base64", ""))
    except ValueError:
        raise Invalid("The listener sent output that is not base64.") from None
    if decoder:
        content = harmless(decoder.decode(content)).encode()
    stream.buffer.write(content)
    stream.buffer.flush()


def _exit_code(ending: Ending) -> int:
    reply = ending.reply or ending.result()
    match reply.body:
        case {"exit_code": int(code)} if 0 <= code <= 255 and (code == 0) == (reply.outcome == "done"):
            if warning := reply.body.get("warning"):
                warn(f"Warning: {warning}")
            return code
    verb = {"declined": "declined it", "error": "could not finish it"}.get(reply.outcome or "", "gave no exit code")
    warn(f"Error: {reply.sender} {verb}: {body_text(reply.body)}")
    return NOT_DONE
