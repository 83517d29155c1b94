"""Commands that move or check the whole history."""

import sys
from pathlib import Path

import click

from disco_bus.cli.exits import REFUSED
from disco_bus.cli.options import json_output, operator_client
from disco_bus.cli.output import count, say, say_json, warn, warn_all

_FILE = click.Path(dir_okay=False, allow_dash=True)


@click.command()
@click.argument("file", type=_FILE, default="-")
@click.option("--secrets", is_flag=True, help="Include the secrets that sign webhooks.")
def export(file: str, secrets: bool) -> None:
    """Write agents, messages and events as JSON Lines.

    To FILE, which only you can read, or else to standard output.
    """
    if file == "-":
        operator_client().export_to(sys.stdout.buffer, secrets=secrets)
        return
    try:
        operator_client().export_to(file, secrets=secrets)
    except OSError as error:
        raise click.ClickException(f"Cannot write {click.format_filename(file)}: {error.strerror}.") from None
    warn(f"Exported to {Path(file).absolute()}.")


@click.command("import")
@click.argument("file", type=_FILE)
@json_output
def import_(file: str, as_json: bool) -> None:
    """Restore an export into an empty bus.

    FILE may be '-' for standard input.
    """
    done = operator_client().import_from(sys.stdin.buffer if file == "-" else file)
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
    verdict = operator_client().verify()
    if as_json:
        say_json(verdict.raw)
    else:
        for difference in verdict.differences:
            say(difference)
        checked = f"{count(verdict.messages, 'message')} and {count(verdict.events, 'event')}"
        say(f"Checked {checked}: {count(verdict.different, 'difference') if verdict.different else 'all agree'}.")
    if verdict.different:
        raise click.exceptions.Exit(REFUSED)
