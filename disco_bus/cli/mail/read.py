"""Commands that take or list an agent's mail."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

import click

from disco_bus.cli.options import (
    LIMIT,
    agent_client,
    as_agent,
    command_as,
    duration,
    json_output,
    key_option,
    paging,
    period,
    this_command,
    viewer_client,
)
from disco_bus.cli.output import (
    body_text,
    count,
    file_lines,
    if_unprinted,
    one_line,
    say,
    say_json,
    say_messages,
    say_summaries,
    warn,
)
from disco_bus.client.calls import key_or_new
from disco_bus.client.history import InboxFilter
from disco_bus.client.mail import Mail
from disco_bus.model.lifecycle import Sort
from disco_bus.model.text import encoded
from disco_bus.schema.approvals import is_approval

_WORDS = {"unread": "unread", "owed": "owed a reply", "awaiting": "awaiting a reply", "all": "in all"}


@click.command()
@click.argument("id", required=False)
@as_agent
@click.option("-n", "--limit", type=LIMIT, metavar="N", help="Pick up at most this many.  [default: 20]")
@click.option("--wait", type=duration, default="0", help="With no mail, wait this long: seconds, 2h, or inf.")
@click.option("--lease", type=period, help="Offer a request again if it gets no reply or progress for this long.")
@click.option(
    "--kind", "kinds", type=click.Choice(get_args(Sort)), multiple=True, help="Leave other mail unread. Repeat it."
)
@click.option("--raw", is_flag=True, help="Pick up one message, and print only its body, exactly.")
@key_option
@json_output
def read(
    id: str | None,
    name: str | None,
    limit: int | None,
    wait: float,
    lease: float | None,
    kinds: tuple[Sort, ...],
    raw: bool,
    key: str | None,
    as_json: bool,
) -> None:
    """Pick up unread mail, or the message ID."""
    if raw and (as_json or (limit or 1) > 1):
        raise click.UsageError("--raw prints one body, so it goes with neither --json nor a --limit above 1.")
    bus, key = agent_client(name), key_or_new(key)
    if id is None:
        mail = bus.ping_read(limit=1 if raw else limit, wait=wait, lease=lease, kinds=kinds or None, key=key)
    else:
        message = bus.ping_read(id, lease=lease, key=key)
        mail = Mail({"messages": [message.raw], "remaining": bus.inbox(limit=1).total})
    if mail:
        which = ("--key", key) if id is None and not raw else (mail[0].tracking_id,)
        again = (*which, *(("--json",) if as_json else ("--raw",) if raw else ()))
        lost = f"Picked up {count(len(mail), 'message')}, but could not print. To see the mail:"
        with if_unprinted(lambda: f"{lost} {command_as(name, 'read', *again)}"):
            if as_json:
                say_json(mail.raw)
            elif raw:
                click.echo(encoded(body_text(mail[0].body)), nl=False)
                warn(f"{mail[0].tracking_id} from {mail[0].sender}: {one_line(mail[0].subject)}")
                for line in file_lines(mail[0]):
                    warn(line)
                _say_next_steps(mail, name, warn)
            else:
                say_messages(mail)
                _say_next_steps(mail, name, partial(say, dim=True))
    elif as_json:
        say_json(mail.raw)
    else:
        tell = warn if raw else say
        tell("No unread mail of that kind." if kinds else "No unread mail.")
        if owed := bus.inbox("owed", limit=1).total:
            tell(f"{count(owed, 'request')} still owed a reply: {command_as(name, 'inbox', '--filter', 'owed')}")


def _say_next_steps(mail: Mail, name: str | None, tell: Callable[[str], None]) -> None:
    owed = [each for each in mail if each.kind == "request" and each.state == "PICKED_UP" and each.first_read]
    owed = [each for each in owed if not (each.discord_only or is_approval(each.to, each.choices))]
    if owed or mail.remaining:
        tell("")
    for request in owed:
        words = (request.tracking_id, "TEXT", *(("--attempt", request.attempt) if request.attempt > 1 else ()))
        tell(f"To answer {request.sender}: {command_as(name, 'reply', *words)}")
        if request.lease_until:
            tell(f"To keep the lease: {command_as(name, 'progress', *words)}")
    if mail.remaining:
        tell(f"{mail.remaining} more unread: {command_as(name, 'read')}")


@click.command()
@as_agent
@click.option(
    "--filter",
    type=click.Choice(get_args(InboxFilter), case_sensitive=False),
    default="unread",
    show_default=True,
    help="'owed' is open requests to you, and 'awaiting' is your own.",
)
@click.option("--agent", metavar="NAME", help="For the operator: look into this agent's mailbox.")
@paging
@json_output
def inbox(name: str | None, filter: InboxFilter, as_json: bool, **rest: Any) -> None:
    """List mail without picking it up."""
    page = (viewer_client if rest["agent"] else agent_client)(name).inbox(filter, **rest)
    if as_json:
        say_json(page.raw)
        return
    say_summaries(page.messages)
    say(f"{len(page)} of {page.total} {_WORDS[filter]}")
    if page.next:
        say(f"More: {this_command(cursor=page.next)}")
