"""The command behind Claude Code's hooks.

Exit code 2 throws away the user's prompt, or keeps a turn from ending. So nothing here may fail aloud, not even
the parsing of arguments, and 2 is kept for `--wake` with mail to announce.
"""

import json
import os
import select
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NoReturn

import click

from disco_bus.cli.assistants import permissions
from disco_bus.cli.assistants.briefing import OWED, UNREAD, Briefing
from disco_bus.cli.assistants.mailbox import assistant_identity, assume_identity
from disco_bus.cli.output import warn
from disco_bus.client.blocking import Client
from disco_bus.client.endpoint import setting
from disco_bus.model.backoff import backoff
from disco_bus.model.errors import Conflict
from disco_bus.model.home import read_line, write_private

EVENTS = ("SessionStart", "UserPromptSubmit", "Stop")
FAILED = "StopFailure"  # Fired in place of Stop when an API error ends the turn.
PATIENCE_SECONDS = 3
PARKED_SECONDS = 86400
_WAKE = 2
_TRY_SECONDS = 1.5
_POLL_SECONDS = 20
_RESTART_SECONDS = 60
# After failed turns. Together they outlast a usage limit of five hours.
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS, MOST_RETELLINGS = 30, 1800, 20
# Long enough for a `wait` in progress to take its own reply, and for a burst to become one announcement.
_SETTLE_SECONDS = 0.25


class _NeverFails(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _quietly():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _quietly():
            woken = super().invoke(ctx)
        ctx.exit(_WAKE if woken else 0)


@contextmanager
def _quietly() -> Iterator[None]:
    try:
        yield
    except click.exceptions.Exit:
        raise
    except (Exception, KeyboardInterrupt) as error:
        if os.isatty(2):  # Someone is trying it by hand.
            warn(f"Error: {error}")
        _give_up()


@click.command(cls=_NeverFails)
@assistant_identity
@click.option("--url", help="The bus's address. $DISCO_BUS_TOKEN alone then says who acts.")
@click.option("--wake", is_flag=True, help="Wait for new mail, then announce it on standard error and exit 2.")
@click.option("--approve", is_flag=True, help="Put a permission prompt to the operator, and print the decision.")
def hook(wake: bool, approve: bool, url: str | None, **identity: str | None) -> bool:
    """Tell Claude Code about new mail and replies owed."""
    if setting("DISCO_BUS_NO_HOOK"):
        return False
    patience = _give_up_after(PATIENCE_SECONDS)
    event = _event()
    if event.get("stop_hook_active") and not wake:
        return False
    name = assume_identity(**identity)
    client = partial(Client, url=url, token=setting("DISCO_BUS_TOKEN") or "") if url else partial(Client, name)
    bus = client(timeout=_TRY_SECONDS, retry_for=0)
    me = bus.me()
    conversation = str(event.get("session_id", ""))
    if approve:
        patience.cancel()
        permissions.ask(bus, Briefing(bus, me.name, conversation), event, _is_abandoned)
        return False
    permissions.note_turn(Briefing(bus, me.name, conversation))
    if wake:
        patience.cancel()
        _give_up_after(PARKED_SECONDS)
        failed = event.get("hook_event_name") == FAILED
        return _park(client(retry_for=_RESTART_SECONDS), me.name, conversation, failed)
    if me.backlog or me.owed:
        briefing = Briefing(bus, me.name, conversation)
        if event.get("source") in ("clear", "compact"):  # What it was told has left its context.
            briefing.forget()
        briefing.give(lambda text: _add_context(event.get("hook_event_name"), text), UNREAD, OWED)
    patience.cancel()
    return False


def _give_up_after(seconds: float) -> threading.Timer:
    timer = threading.Timer(seconds, _give_up)
    timer.daemon = True
    timer.start()
    return timer


def _give_up() -> NoReturn:
    """At once, since Python's own exit reports a pipe that it cannot flush."""
    os._exit(0)


def _event() -> dict[str, Any]:
    """What Claude Code says of the occasion; nothing when run by hand."""
    given = b"" if sys.stdin.isatty() else sys.stdin.buffer.read()
    return dict(json.loads(given)) if given.strip() else {}


def _add_context(event_name: str | None, text: str) -> None:
    output = {"hookSpecificOutput": {"hookEventName": event_name, "additionalContext": text}}
    click.echo(json.dumps(output) if event_name else text)


def _park(bus: Client, agent: str, conversation: str, failed: bool) -> bool:
    """Wait until there is news to tell. Every turn's end starts one of these, and the newest takes over."""
    briefing = Briefing(bus, agent, conversation)
    on_duty, claim = briefing.file("waker"), str(os.getpid())
    in_a_row = briefing.file("failures")
    failures = int(read_line(in_a_row) or 0) + 1 if failed else 0
    write_private(in_a_row, str(failures))
    write_private(on_duty, claim)

    def is_wanted() -> bool:
        return read_line(on_duty) == claim and not _is_abandoned()

    topics = [UNREAD]
    if failures:  # A turn that started at once would meet the same error.
        until = time.monotonic() + backoff(failures, FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS)
        while is_wanted() and time.monotonic() < until:
            time.sleep(_SETTLE_SECONDS)
        if failures <= MOST_RETELLINGS and is_wanted():  # The failed turn may have done nothing about its mail.
            briefing.forget()
            topics.append(OWED)
    while is_wanted():
        after = briefing.log_end()
        if briefing.give(warn, *topics):
            return True
        with suppress(Conflict):  # The log was restored, which the next briefing sees.
            if bus.events(after=after, to=agent, type=UNREAD.event, limit=1, wait=_POLL_SECONDS):
                time.sleep(_SETTLE_SECONDS)
    return False


def _is_abandoned() -> bool:
    """Whether the program that would read the announcement has gone. Windows cannot tell."""
    if not hasattr(select, "poll"):
        return False
    poll = select.poll()
    poll.register(2, select.POLLOUT)
    return any(state & (select.POLLERR | select.POLLHUP) for _, state in poll.poll(0))
