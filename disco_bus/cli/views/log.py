"""The event log, as feed entries."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING, Any, cast

import click

from disco_bus.cli.options import as_viewer, json_output, parties, state_and_times, viewer_client
from disco_bus.cli.output import event_line, say, say_json, stamp, warn
from disco_bus.cli.views.bookmark import Bookmark
from disco_bus.client.blocking import Client
from disco_bus.client.errors import Unreachable
from disco_bus.client.hints import command
from disco_bus.client.results import Event, Events
from disco_bus.model.errors import Conflict, Unavailable
from disco_bus.model.feed import Theirs, entry_for, plain
from disco_bus.model.limits import MAX_PAGE

if TYPE_CHECKING:
    from disco_bus.schema import wire

DEFAULT_TAIL = 50
# Also how long an outage lasts before a follower mentions it.
FOLLOW_POLL_SECONDS = 20


@click.command()
@as_viewer
@click.option("-f", "--follow", is_flag=True, help="Keep printing as things happen.")
@click.option("-n", "--tail", type=click.IntRange(0, MAX_PAGE), metavar="N", help="Start N events from the end.")
@click.option("--after", type=click.IntRange(0), metavar="SEQ", help="Start after this event.")
@parties
@state_and_times
@click.option("--message", metavar="ID", help="About this message.")
@click.option("--thread", metavar="ID", help="About this message's thread.")
@click.option("--type", metavar="TYPES", help="Events of these types, with commas between. Implies --all.")
@click.option("--all", "everything", is_flag=True, help="Add a line for each event that has no feed entry.")
@click.option("--payload/--no-payload", default=True, help="Show the start of each body.")
@json_output
def log(
    name: str | None,
    follow: bool,
    tail: int | None,
    after: int | None,
    everything: bool,
    payload: bool,
    as_json: bool,
    **filters: Any,
) -> None:
    """Play events back in order, as feed entries.

    Starts 50 events from the end, unless --tail, --after, --since, --until, --message or --thread says otherwise.
    With --follow, --json prints one event a line.
    """
    if follow and filters["until"]:
        raise click.UsageError("--follow has no end, so it cannot go with --until.")
    if tail is not None and after is not None:
        raise click.UsageError("Give --tail or --after, not both.")
    if tail is None and after is None and not any(filters[bound] for bound in ("since", "until", "message", "thread")):
        tail = DEFAULT_TAIL
    pages = (_followed if follow else event_pages)(viewer_client(name), after, tail, filters)
    if as_json and not follow:
        _say_as_one_page(pages)
        return
    everything = everything or bool(filters["type"])
    shown = False
    for event in (event for page in pages for event in page):
        if as_json:
            say_json(event.raw)
        else:
            shown |= say_event(event, payload=payload, everything=everything)
    if not shown:
        warn("No events match." if everything else "No feed entries match; --all shows every kind of event.")


def say_event(event: Event, *, payload: bool = True, everything: bool = False) -> bool:
    """Print an event's feed entry, or with `everything` a line for one that has none. False if nothing was printed."""
    entry = entry_for(cast("wire.Event", event.raw))
    if entry is not None:
        entry = entry._replace(lines=tuple(tuple(map(_runnable, line)) for line in entry.lines))
        say(f"{stamp(event.at)}  #{event.seq}", dim=True)
        say(plain(entry, payload) + "\n")
    elif everything:
        say(event_line(event))
    return entry is not None or everything


def _runnable(piece: str | Theirs) -> str | Theirs:
    return piece.replace("disco-bus ", f"{command()} ") if isinstance(piece, str) else piece


def event_pages(bus: Client, after: int | None, tail: int | None, filters: dict[str, Any]) -> Iterator[Events]:
    yield (page := bus.events(after=after, tail=tail, limit=MAX_PAGE, expand=True, **filters))
    while page.more:
        yield (page := bus.events(after=page.next, limit=MAX_PAGE, expand=True, **filters))


def _followed(bus: Client, after: int | None, tail: int | None, filters: dict[str, Any]) -> Iterator[Events]:
    # After a restore, a number may be another message's.
    filters = filters | {name: bus.show(filters[name]).tracking_id for name in ("message", "thread") if filters[name]}
    page = bus.events(after=after, tail=tail, limit=MAX_PAGE, expand=True, **filters)
    place, away = Bookmark.after(page, bus), False
    yield page
    while True:
        try:
            page = _page_after(bus, place, filters)
            place = Bookmark.after(page, bus, place)
        except (Unreachable, Unavailable) as error:
            if not away:
                warn(f"{error} Still following; nothing will be missed.")
            away = True
            time.sleep(1)
        else:
            away = False
            yield page


def _page_after(bus: Client, place: Bookmark, filters: dict[str, Any]) -> Events:
    with suppress(Conflict):
        page = bus.events(after=place.seq, wait=FOLLOW_POLL_SECONDS, limit=MAX_PAGE, expand=True, **filters)
        if not place.is_lost(bus):
            return page
    warn(f"The bus was restored, so some events above may be gone. Going on with those since {stamp(place.at)}.")
    newer: dict[str, Any] = {**filters, "since": place.at}
    return bus.events(limit=MAX_PAGE, expand=True, **newer)


def _say_as_one_page(pages: Iterator[Events]) -> None:
    """One JSON document, however many pages it took, without holding them all."""
    first = next(pages)
    click.echo('{"events": [', nl=False)
    comma = ""
    for page in chain([first], pages):
        for event in page:
            click.echo(comma + json.dumps(event.raw), nl=False)
            comma = ", "
    click.echo(f'], "next": {page.next}, "more": false}}')
