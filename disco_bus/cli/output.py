"""Everything printed goes through here, so that others' text cannot drive the terminal or forge a line."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

import click

from disco_bus.client.invocation import command
from disco_bus.client.results import Envelope, Event, Message, Summary
from disco_bus.feed import cut, harmless
from disco_bus.model.times import span

_STATE_COLOURS = {"SENT": "yellow", "DELIVERED": "blue", "PICKED UP": "cyan", "REPLIED": "green", "FAILED": "red"}
_PREVIEW_CHARACTERS = 60


def say(text: str = "", **style: Any) -> None:
    text = harmless(text)
    click.echo(click.style(text, **style) if style else text)


def warn(text: str) -> None:
    click.echo(harmless(text), err=True)


def warn_from_bus(text: str) -> None:
    """The bus names commands as `disco-bus …`, which may not be on this PATH."""
    warn(re.sub(r"(?<=[` ])disco-bus(?= [a-z])", lambda _: command(), text))


def warn_all(warnings: Iterable[str]) -> None:
    for warning in warnings:
        warn_from_bus(f"Warning: {warning}")


def say_json(document: Any) -> None:
    click.echo(json.dumps(document))


def one_line(text: str) -> str:
    return " ".join(harmless(text).split())


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def stamp(moment: datetime) -> str:
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ")


def status(message: Envelope) -> str:
    state = message.state.replace("_", " ")
    return f"{state} ({message.outcome})" if message.outcome not in (None, "done") else state


def body_text(body: Any) -> str:
    """Text as it is, no body as nothing, and any other value as JSON."""
    if body is None or isinstance(body, str):
        return body or ""
    return json.dumps(body, ensure_ascii=False, indent=2)


def say_message(message: Message) -> None:
    say(f"{message.tracking_id}  {message.sender} → {message.to}  {message.kind}, {status(message)}", bold=True)
    say(f"Subject: {one_line(message.subject)}")
    say(f"Sent: {stamp(message.created_at)}" + (f", in reply to {message.reply_to}" if message.reply_to else ""))
    if message.replay_of:
        say(f"Replay of: {message.replay_of}")
    for label, cause in (("Held", message.held), ("Failed", message.error)):
        if cause:
            say(f"{label}: {one_line(cause.reason)}: {one_line(cause.detail)}")
    # Indented, so that no line of a body can pass for the start of another message.
    if lines := harmless(body_text(message.body)).splitlines():
        say("\n".join(f"    {line}" if line else "" for line in lines))


def say_messages(messages: Iterable[Message]) -> None:
    for position, message in enumerate(messages):
        if position:
            say()
        say_message(message)


def event_line(event: Event, *, tracking_id: bool = True) -> str:
    words = [stamp(event.at), f"#{event.seq}", event.type]
    if tracking_id and event.tracking_id:
        words.append(event.tracking_id)
    words.append(f"by {event.actor}")
    words += (f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in event.data.items())
    return "  ".join(map(one_line, words))


def say_summaries(messages: Sequence[Summary]) -> None:
    now = datetime.now(UTC)
    rows = [
        [
            str(message.id),
            span((now - message.created_at).total_seconds()),
            message.sender,
            message.to,
            message.kind,
            status(message),
            message.subject,
            cut(message.preview, _PREVIEW_CHARACTERS),
        ]
        for message in messages
    ]
    say_table(["ID", "AGE", "FROM", "TO", "KIND", "STATE", "SUBJECT", "BODY"], rows, wrapping=2)


def say_table(headings: Sequence[str], rows: Sequence[Sequence[str]], *, wrapping: int) -> None:
    """On a terminal the last `wrapping` columns fold to fit. Into a pipe, a row is always one line."""
    if not rows:
        return
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    for position, heading in enumerate(headings):
        table.add_column(heading, no_wrap=position < len(headings) - wrapping, overflow="fold")
    for row in rows:
        # As Text, a cell is never read as rich's markup or emoji codes.
        cells = (Text(one_line(cell)) for cell in row)
        table.add_row(*map(_coloured, headings, cells))
    console = Console(width=None if sys.stdout.isatty() else 100_000)
    with console.capture() as captured:
        console.print(table)
    click.echo("\n".join(line.rstrip() for line in captured.get().splitlines()))


def _coloured(heading: str, cell: Any) -> Any:
    if heading == "STATE":
        cell.stylize(_STATE_COLOURS.get(cell.plain, ""))
    return cell
