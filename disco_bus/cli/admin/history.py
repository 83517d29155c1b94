"""Commands that move, check or prune the whole history."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from disco_bus.cli.exits import REFUSED
from disco_bus.cli.options import cutoff, json_output, operator_client, this_command
from disco_bus.cli.output import count, meter, say, say_json, stamp, warn, warn_all

_FILE = click.Path(dir_okay=False, allow_dash=True)
_NAMED_FILE = click.Path(dir_okay=False, path_type=Path)


@contextmanager
def _writing(file: str | Path, consequence: str = "") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        problem = f"Cannot write {click.format_filename(file)}: {error.strerror}."
        raise click.ClickException(f"{problem} {consequence}".strip()) from None


def _named(context: click.Context, parameter: click.Parameter, file: Path | None) -> Path | None:
    if str(file) == "-":
        raise click.BadParameter("name a file; this is not written to standard output.")
    return file


@click.command()
@click.argument("file", type=_FILE, default="-")
@click.option("--secrets", is_flag=True, help="Include webhook secrets, and agents' addresses and commands.")
def export(file: str, secrets: bool) -> None:
    """Write agents, messages and events as JSON Lines.

    To FILE, which only you can read, or else to standard output.
    """
    if file == "-":
        with meter("Exporting", in_bytes=True, shown=not sys.stdout.isatty()) as advance:
            operator_client().export_to(sys.stdout.buffer, secrets=secrets, on_progress=advance)
        return
    with _writing(file), meter("Exporting", in_bytes=True) as advance:
        operator_client().export_to(file, secrets=secrets, on_progress=advance)
    warn(f"Exported to {Path(file).absolute()}.")


@click.command("import")
@click.argument("file", type=_FILE)
@json_output
def import_(file: str, as_json: bool) -> None:
    """Restore an export into an empty bus.

    FILE may be '-' for standard input.
    """
    with meter("Importing", in_bytes=True) as advance:
        done = operator_client().import_from(sys.stdin.buffer if file == "-" else file, on_progress=advance)
    if as_json:
        say_json(done.raw)
        return
    say(f"Imported {count(done.agents, 'agent')}, {count(done.messages, 'message')} and {count(done.events, 'event')}.")
    warn_all(done.warnings)


@click.command()
@json_output
def verify(as_json: bool) -> None:
    """Check each message's state against its events.

    Exits 1 if any differs.
    """
    with meter("Verifying"):
        verdict = operator_client().verify()
    if as_json:
        say_json(verdict.raw)
    else:
        for difference in verdict.differences:
            say(difference)
        checked = f"{count(verdict.messages, 'message')} and {count(verdict.events, 'event')}"
        checked += f", with {count(verdict.files, 'file')}" if verdict.files else ""
        say(f"Checked {checked}: {count(verdict.different, 'difference') if verdict.different else 'all agree'}.")
    if verdict.different:
        raise click.exceptions.Exit(REFUSED)


@click.command()
@click.argument("path", type=_NAMED_FILE, callback=_named)
def backup(path: Path) -> None:
    """Copy the SQLite database while the bus runs.

    PATH is replaced only by a whole copy, which only you can read. On PostgreSQL, use pg_dump.
    """
    with _writing(path), meter("Backing up", in_bytes=True) as advance:
        operator_client().backup_to(path, on_progress=advance)
    warn(f"Backed up to {path.absolute()}.")


@click.command()
@click.option("--before", type=cutoff, required=True, metavar="TIME", help="An age such as 90d, or an ISO date (UTC).")
@click.option("--apply", is_flag=True, help="Remove them. Without this, they are only counted.")
@click.option("--export", type=_NAMED_FILE, callback=_named, help="With --apply, first write them to this new file.")
@json_output
def prune(before: str, apply: bool, export: Path | None, as_json: bool) -> None:
    """Remove old threads that have wholly ended.

    A thread with anything open or unread stays. This is a dry run unless you give --apply.
    """
    with _writing(export or "", "Nothing was pruned."), meter("Pruning" if apply else "Counting") as advance:
        pruned = operator_client().prune(before, apply=apply, export=export, on_progress=advance)
    if as_json:
        say_json(pruned.raw)
        return
    what = f"{count(pruned.threads, 'thread')} ({count(pruned.messages, 'message')})"
    say(f"{'Removed' if apply else 'Would remove'} {what} that ended before {stamp(pruned.before)}.")
    if apply and export:
        say(f"Exported to {export.absolute()}.")
    elif pruned.threads and not apply:
        say(f"Nothing was changed. To do it: {this_command(apply=True)}")
