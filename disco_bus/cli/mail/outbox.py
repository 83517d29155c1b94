"""Commands for the mail that waits under the home for its bus."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import click

from disco_bus.cli.exits import REFUSED, exit_code
from disco_bus.cli.options import json_output
from disco_bus.cli.output import age, count, one_line, say, say_json, say_table, warn, warn_from_bus
from disco_bus.client.blocking import Client
from disco_bus.client.calls import to_completion
from disco_bus.client.endpoint import setting
from disco_bus.client.errors import Unreachable
from disco_bus.client.hints import command
from disco_bus.client.outbox.flush import Flushed
from disco_bus.client.outbox.folder import Damaged, Entry, Outbox
from disco_bus.model.errors import BusError
from disco_bus.model.home import Home

spool_option = click.option("--spool", is_flag=True, help="If the bus is away, leave it in the outbox and exit 0.")


def say_spooled(key: str, as_json: bool) -> None:
    text = f"The bus cannot take it now, so it waits in the outbox. To see it: {command('outbox', 'list')}"
    if as_json:
        say_json({"spooled": True, "key": key})
    (warn if as_json else say)(text)


def mention() -> tuple[str, bool] | None:
    """A sentence about an outbox that is not empty, and whether a person is needed."""
    box = Outbox(Home())
    try:
        waiting, refused = len(box.waiting()), len(box.refused())
    except OSError as error:
        return f"The outbox cannot be read: {error.strerror}.", True
    parts = [f"{count(waiting, 'message')} waiting for the bus"] * bool(waiting)
    parts += [f"{count(refused, 'message')} that the bus refused"] * bool(refused)
    return (f"The outbox holds {' and '.join(parts)}.", bool(refused)) if parts else None


@click.group()
def outbox() -> None:
    """See and send the mail that was spooled while the bus was away."""


@outbox.command("list")
@json_output
def list_(as_json: bool) -> None:
    """List what waits, and what the bus refused. It needs no bus."""
    box = Outbox(Home())
    waiting, refused = list(_views(box.waiting(), False)), list(_views(box.refused(), True))
    if as_json:
        say_json({"waiting": waiting, "refused": refused})
        return
    if not waiting and not refused:
        say("The outbox is empty.")
    now = datetime.now(UTC)
    rows = [_row(each, now) for each in (*waiting, *refused)]
    say_table(["ID", "AGE", "FROM", "TO", "SUBJECT", "NOTES"], rows, wrapping=2)
    if refused:
        say(f"To try it again: {command('outbox', 'retry', refused[0]['id'])}")
        say(f"To delete it: {command('outbox', 'drop', refused[0]['id'])}")


def _views(entries: list[Entry], refused: bool) -> Iterator[dict[str, Any]]:
    for entry in entries:
        view: dict[str, Any] = {"id": entry.id, "path": str(entry.path), "bytes": entry.size()}
        with suppress(FileNotFoundError):
            try:
                label = entry.label()
            except Damaged as damage:
                yield view | {"error": str(damage)}
                continue
            view |= {"from": label.agent or None, "to": label.to, "subject": label.subject, "key": label.key}
            view |= {"written_at": label.written_at, "bus": ",".join(label.urls) or None, "files": len(label.files)}
            yield view | {"error": entry.refusal() or "No cause was kept."} if refused else view


def _row(view: dict[str, Any], now: datetime) -> list[str]:
    notes = (
        view.get("files") and count(view["files"], "file"),
        view.get("bus") and f"for {view['bus']}",
        view.get("error") and f"refused: {view['error']}",
    )
    written = age(datetime.fromisoformat(view["written_at"]), now) if "written_at" in view else ""
    heading = (view.get(name) or "?" for name in ("from", "to", "subject"))
    return [view["id"], written, *heading, "; ".join(filter(None, notes))]


@outbox.command()
@click.option("--as", "name", metavar="NAME", help="Whose DISCO_BUS_TOKEN it is. The home's tokens need no name.")
@json_output
def flush(name: str | None, as_json: bool) -> None:
    """Send what waits. It suits a timer.

    Exits 0 when all has gone, 5 while the bus is away, and 1 if anything was refused or cannot be sent from here.
    """
    box = Outbox(Home())
    flushed, failure = _flush(box, name)
    left = len(box.waiting())
    if as_json:
        refused = [{"id": id, "error": why} for id, why in flushed.refused.items()]
        say_json({"sent": flushed.sent, "refused": refused, "waiting": left})
    else:
        say(f"Sent {len(flushed.sent)}, refused {len(flushed.refused)}, still waiting {left}.")
    for id, why in flushed.refused.items():
        warn_from_bus(f"Error: {id} was refused, and is kept aside. {one_line(why)}")
    errors = [failure] if failure else list(dict.fromkeys(flushed.stopped.values()))
    for error in errors:
        warn_from_bus(f"Error: {error}")
    if left and not errors:
        warn(f"What waits is for another bus, or is new. To see it: {command('outbox', 'list')}")
    if errors or left or flushed.refused:
        raise click.exceptions.Exit(exit_code(errors[0]) if errors else REFUSED)


def _flush(box: Outbox, name: str | None) -> tuple[Flushed, BusError | None]:
    """With no identity, it calls as the first sender whose token the bus takes."""
    names: list[str | None] = [name]
    if not (name or setting("DISCO_BUS_AGENT") or setting("DISCO_BUS_TOKEN")):
        senders = (view.get("from") for view in _views(box.waiting(), False))
        names = [*dict.fromkeys(filter(None, senders))] or [None]
    failure = None
    for each in names if box.waiting() else []:
        try:
            with Client(each) as client:
                return to_completion(client._methods._flush_outbox()), None
        except BusError as error:
            failure = error
            if isinstance(error, Unreachable):
                break
    return Flushed(), failure


@outbox.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
def retry(ids: tuple[str, ...]) -> None:
    """Put refused mail back among what waits."""
    box = Outbox(Home())
    for entry in list(map(box.find, dict.fromkeys(ids))):
        box.put_back(entry)
        say(f"{entry.id} waits again. To send it now: {command('outbox', 'flush')}")


@outbox.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
def drop(ids: tuple[str, ...]) -> None:
    """Delete entries, with their files."""
    box = Outbox(Home())
    for entry in list(map(box.find, dict.fromkeys(ids))):
        box.remove(entry)
        say(f"Dropped {entry.id}.")
