"""Everything printed goes through here, so that others' text cannot drive the terminal or forge a line."""

import errno
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

import click

from disco_bus.cli.options import command_as
from disco_bus.client.hints import command
from disco_bus.client.result_base import Result
from disco_bus.client.results import Agent, Envelope, Event, File, Message, Summary
from disco_bus.client.transfer import OnProgress
from disco_bus.model.lifecycle import OPEN_STATES
from disco_bus.model.names import BUS
from disco_bus.model.numbers import json_text
from disco_bus.model.options import SHOWN_IF_GIVEN
from disco_bus.model.text import cut, harmless
from disco_bus.model.times import span
from disco_bus.schema import amounts
from disco_bus.schema.approvals import ALLOW, DENY, is_approval

_STATE_COLOURS = {"SENT": "yellow", "DELIVERED": "blue", "PICKED UP": "cyan", "REPLIED": "green", "FAILED": "red"}
_PREVIEW_CHARACTERS = 60
_INPUTS_LISTED = 5
_FOR_THE_BUDGET = "waits for the budget"
_WIDEST_PROSE = 100
_NARROWEST_PROSE = 40
_ONE_LINE = json.JSONEncoder()
_INDENTED = json.JSONEncoder(ensure_ascii=False, indent=2)


def say(text: str = "", **style: Any) -> None:
    text = harmless(text)
    click.echo(click.style(text, **style) if style else text)


def warn(text: str) -> None:
    click.echo(harmless(text), err=True)


def runnable(text: str) -> str:
    """The bus names commands as `disco-bus …`, which may not be on this PATH."""
    return re.sub(r"(?<![^` ])disco-bus(?= [a-z])", lambda _: command(), text)


def warn_from_bus(text: str) -> None:
    warn(runnable(text))


def warn_all(warnings: Iterable[str]) -> None:
    for warning in warnings:
        warn_from_bus(f"Warning: {warning}")


def say_json(document: Any) -> None:
    click.echo(json_text(document, _ONE_LINE))


def say_result(result: Result, as_json: bool, text: str) -> None:
    click.echo(json_text(result.raw, _ONE_LINE) if as_json else harmless(text))


@contextmanager
def if_unprinted(advice: Callable[[], str]) -> Iterator[None]:
    """For printing what the bus has already done: should that fail, the advice goes to standard error."""
    try:
        if sys.stdout is None:  # It was closed, and click would say nothing.
            raise OSError(errno.EBADF, "Standard output is closed")
        yield
    except (OSError, KeyboardInterrupt):
        warn(advice())
        raise


@contextmanager
def meter(doing: str, *, in_bytes: bool = False, shown: bool = True) -> Iterator[OnProgress | None]:
    """Progress of a long job, drawn on standard error when that is a terminal."""
    if not (shown and sys.stderr.isatty()):
        yield None
        return
    from rich import progress
    from rich.console import Console

    amount = progress.DownloadColumn() if in_bytes else progress.TaskProgressColumn()
    columns = progress.SpinnerColumn(), doing, progress.BarColumn(), amount, progress.TimeElapsedColumn()
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as display:
        task = display.add_task(doing, total=None)
        # A finished bar stops its clock, and the bus may still be at work on what it was sent.
        yield lambda done, total: display.update(task, completed=done, total=total and max(total, done + 1))


def prose_width() -> int:
    import shutil

    return min(max(shutil.get_terminal_size().columns, _NARROWEST_PROSE), _WIDEST_PROSE)


def say_prose(text: str, *, indent: str = "") -> None:
    """Folded to the terminal, but never inside a tracking id."""
    import textwrap

    indents: dict[str, Any] = {"initial_indent": indent, "subsequent_indent": indent}
    say(textwrap.fill(one_line(text), prose_width(), break_on_hyphens=False, break_long_words=False, **indents))


def say_next_step(step: str | None, *, indent: str = "") -> None:
    """Never folded, so that it can be copied."""
    if step:
        say(f"{indent}Next: {runnable(one_line(step))}")


def one_line(text: str) -> str:
    return " ".join(harmless(text).split())


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def stamp(moment: datetime) -> str:
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ")


def age(moment: datetime, now: datetime) -> str:
    return span((now - moment).total_seconds())


def presence(agent: Agent, now: datetime) -> str:
    seen = "online" if agent.online else f"{age(agent.last_seen, now)} ago" if agent.last_seen else "never"
    halted = ", stopped" if agent.stopped else ", paused" if agent.paused else ""
    return seen + halted + (", suspended" if agent.suspended else "")


def status(message: Envelope) -> str:
    state = message.state.replace("_", " ")
    return f"{state} ({message.outcome})" if message.outcome not in (None, "done") else state


def outlook(message: Envelope) -> str:
    """Its state, and what its sender has asked the bus to do with it."""
    retries, at = message.retries, message.available_at
    parts = (
        status(message),
        at and f"to be offered at {stamp(at)}, in {until(at, datetime.now(UTC))}",
        _is_held_for(message, "after") and _waits_for(message),
        _is_held_for(message, "budget") and _FOR_THE_BUDGET,
        retries and f"up to {retries} further {'try' if retries == 1 else 'tries'} after an error",
        message.fallback and f"falls back to {', then '.join(message.fallback)}",
    )
    return "; ".join(str(part) for part in parts if part)


def until(moment: datetime, now: datetime) -> str:
    """To the nearest unit, or what was just delayed by two hours would read as one."""
    seconds = (moment - now).total_seconds()
    unit = next((size for size in (86400, 3600, 60) if seconds >= size), 1)
    return span(round(seconds / unit) * unit)


def _is_held_for(message: Envelope, *reasons: str) -> bool:
    return message.held is not None and message.held.reason in reasons


def _waits_for(step: Envelope) -> str:
    ids = step.after or []
    more = f" and {len(ids) - _INPUTS_LISTED} more" if len(ids) > _INPUTS_LISTED else ""
    return f"waits for {', '.join(map(str, ids[:_INPUTS_LISTED]))}{more}" + (" to end" if step.always else "")


def body_text(body: Any) -> str:
    """Text as it is, no body as nothing, and any other value as JSON."""
    if body is None or isinstance(body, str):
        return body or ""
    return json_text(body, _INDENTED)


def say_message(message: Message) -> None:
    say(f"{message.tracking_id}  {message.sender} → {message.to}  {_kind(message)}, {status(message)}", bold=True)
    say(f"Subject: {one_line(message.subject)}")
    say(f"Sent: {stamp(message.created_at)}" + (f", in reply to {message.reply_to}" if message.reply_to else ""))
    for label, text in _particulars(message).items():
        if text:
            say(f"{label}: {one_line(str(text))}")
    for line in file_lines(message):
        say(line)
    if _kind(message) == "notice" and isinstance(message.body, dict) and "text" in message.body:
        say_prose(message.body["text"], indent="    ")
        say_next_step(message.body.get("next_step"), indent="    ")
        return
    say_indented(body_text(message.body))
    for each in message.inputs or ():
        say(f"Input {each.id} from {each.sender} ({each.outcome}): {one_line(each.subject)}")
        for file in each.files:
            say(_file_line(file))
        say_indented(body_text(each.body))


def file_lines(message: Message) -> list[str]:
    """Its files, and the command that saves them and its inputs' as whoever is looking."""
    lines = [_file_line(file) for file in message.files or ()]
    if lines or any(each.files for each in message.inputs or ()):
        name = click.get_current_context().params.get("name")
        lines.append(f"To save the files: {command_as(name, 'get', message.tracking_id)}")
    return lines


def _file_line(file: File) -> str:
    unit, scale = ("MiB", 2**20) if file.size >= 2**20 else ("KiB", 2**10)
    size = f"{file.size / scale:,.1f} {unit}" if file.size >= scale else count(file.size, "byte")
    return f"File: {one_line(file.name)} ({one_line(file.media_type)}, {size})"


def say_error_text(text: str | None) -> None:
    if text:
        say("The error:")
        say_indented(text)


def say_indented(text: str) -> None:
    """So that no line of another's text can pass for one of ours."""
    if lines := harmless(text).splitlines():
        say("\n".join(f"    {line}" if line else "" for line in lines))


def _kind(message: Envelope) -> str:
    """The sender decides, since anyone can write a body that looks like a notice's."""
    return "notice" if message.sender == BUS else message.kind


def _particulars(message: Envelope) -> dict[str, object]:
    """The lines of a message's header that most messages lack."""
    progress = message.progress
    offered = "Offered at" if _is_held_for(message, "delay") else "Offered again"
    options = {name: message.raw[name] for name in SHOWN_IF_GIVEN if name in message.raw and name != "discord_only"}
    return {
        "Channel": message.publication and (message.channel or "(every agent)"),
        "Written by": message.written_by,
        "Written": message.written_at and f"{stamp(message.written_at)} (it waited in an outbox)",
        **{name.replace("_", " ").capitalize(): _option_text(value) for name, value in options.items()},
        "Answer": message.discord_only and "in Discord only",
        **_how_to_approve(message),
        "After": message.after and ", ".join(map(str, message.after)),
        "Schedule": message.scheduled_for and f"{message.schedule}, for {stamp(message.scheduled_for)}",
        "Replay of": message.replay_of,
        "Flagged": message.flags and f"{', '.join(message.flags)} (it may be a prompt injection)",
        "Held": message.held and f"{message.held.reason}: {message.held.detail}",
        "Failed": message.error and f"{message.error.reason}: {message.error.detail}",
        "Late": message.late,
        "Attempt": message.attempt > 1 and message.attempt,
        "Cost": amounts.spent(message.raw.get("usage")),
        "Progress": progress and f"{progress.text} (at {stamp(progress.at)})",
        "Leased until": message.lease_until and stamp(message.lease_until),
        offered: message.available_at and stamp(message.available_at),
        "Expires": message.expires_at and stamp(message.expires_at),
    }


def _how_to_approve(message: Envelope) -> dict[str, object]:
    if not is_approval(message.to, message.choices) or message.discord_only or message.state not in OPEN_STATES:
        return {}
    answers = {"To allow": ALLOW, "To deny": f"{DENY}: REASON"}
    return {label: command("reply", message.tracking_id, text, "--as", message.to) for label, text in answers.items()}


def _option_text(value: Any) -> str:
    return ", ".join(map(json_text, value)) if isinstance(value, list) else body_text(value)


def _remarks(message: Envelope, now: datetime) -> str:
    """The particulars that matter in a list."""
    offered = "delayed, offered" if _is_held_for(message, "delay") else "again"
    remarks = (
        message.publication and f"channel: {message.channel or '(every agent)'}",
        message.files and count(len(message.files), "file"),
        message.flags and f"flagged: {', '.join(message.flags)}",
        message.schedule and f"schedule: {message.schedule}",
        _is_held_for(message, "after") and _waits_for(message),
        _is_held_for(message, "budget") and _FOR_THE_BUDGET,
        message.held and not _is_held_for(message, "after", "delay", "budget") and f"held: {message.held.reason}",
        message.error and message.error.reason,
        message.late,
        message.attempt > 1 and f"attempt {message.attempt}",
        message.available_at and f"{offered} in {until(message.available_at, now)}",
        message.progress and f"progress: {cut(message.progress.text, _PREVIEW_CHARACTERS)}",
    )
    return "; ".join(str(remark) for remark in remarks if remark)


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
            age(message.created_at, now),
            message.sender,
            message.to,
            _kind(message),
            status(message),
            message.subject,
            "" if _kind(message) == "notice" else cut(message.preview, _PREVIEW_CHARACTERS),
            _remarks(message, now),
        ]
        for message in messages
    ]
    say_table(["ID", "AGE", "FROM", "TO", "KIND", "STATE", "SUBJECT", "BODY", "NOTES"], rows, wrapping=3)


class Drawn(str):
    """A table cell of our own making, whose spaces are kept."""


def say_table(
    headings: Sequence[str], rows: Sequence[Sequence[str]], *, wrapping: int, width: int | None = None
) -> None:
    """The last `wrapping` columns fold to fit the terminal or `width`, and are left out when they are empty.

    Into a pipe and with no `width`, a row is always one line.
    """
    if not rows:
        return
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    fixed = len(headings) - wrapping
    shown = [position for position in range(len(headings)) if position < fixed or any(row[position] for row in rows)]
    for position in shown:
        table.add_column(headings[position], no_wrap=position < fixed, overflow="fold")
    for row in rows:
        # As Text, a cell is never read as rich's markup or emoji codes.
        table.add_row(*(_coloured(headings[position], Text(_cell(row[position]))) for position in shown))
    console = Console(width=width or (None if sys.stdout.isatty() else 100_000))
    with console.capture() as captured:
        console.print(table)
    click.echo("\n".join(line.rstrip() for line in captured.get().splitlines()))


def _cell(text: str) -> str:
    return text if isinstance(text, Drawn) else one_line(text)


def _coloured(heading: str, cell: Any) -> Any:
    if heading == "STATE":
        cell.stylize(_STATE_COLOURS.get(cell.plain, ""))
    return cell
