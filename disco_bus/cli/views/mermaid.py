"""A thread as a Mermaid sequence diagram, with the lanes, arrows and marks of the web page's."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import cache
from itertools import chain

from disco_bus.cli.output import one_line, status
from disco_bus.cli.views.log import event_pages
from disco_bus.client.blocking import Client
from disco_bus.client.mail import Ending
from disco_bus.client.results import Envelope, Event
from disco_bus.model.errors import NotFound
from disco_bus.model.events import DRAWN, EVENTS
from disco_bus.model.feed import Entry, worded
from disco_bus.model.names import BUS
from disco_bus.model.text import cut
from disco_bus.model.times import span

_ARROWS = {"request": "->>", "reply": "-->>"}
_OTHER_ARROW = "-)"
_EXPLAINED = 10
_INPUTS_NAMED = 10
_MOST_LOOKUPS = 100
_LABEL_CHARACTERS = 200
_MOST_CHARACTERS = 50_000  # Mermaid's default `maxTextSize`, past which it draws only an error.
_ALIAS = re.compile(r"p[0-9]+")
_MAY_BE_SYNTAX = re.compile(r"[^\w ,.'()/?!-]")


def diagram(client: Client, id: str) -> Iterator[str]:
    events = list(chain.from_iterable(event_pages(client, 0, None, {"thread": id, "type": ",".join(DRAWN)})))
    lanes: dict[str, str] = {}  # An agent's name may be one of Mermaid's keywords, so lanes go by number.

    def lane(name: str) -> str:
        return lanes.setdefault(name, f"p{len(lanes) + 1}")

    drawn = {event.message.id: event.message for event in events if event.message}
    lookups = iter(range(_MOST_LOOKUPS))

    @cache
    def named(id: int) -> str:
        """An input is often in another thread, which the step's reader may not see."""
        found: Envelope | None = drawn.get(id)
        if found is None and next(lookups, None) is not None:
            with suppress(NotFound):
                found = client.show(id)
        return f"{id}, {found.subject} ({found.to}, {status(found).lower()})" if found else f"request {id}"

    last = {event.message_id: event for event in events}
    explained = [event.seq for event in last.values() if _is_stuck(event)][-_EXPLAINED:]
    holder: dict[int, str] = {}
    since: dict[int, datetime] = {}
    rows = []
    for event in events:
        message, data = event.message, event.data
        if message is None:
            continue
        if event.type in ("sent", "reassigned"):
            holder[message.id] = data["to"]
        held_by = holder.get(message.id, message.to)
        if event.type == "sent":
            label = f"{message.subject} ({status(message).lower()})" if message.kind == "request" else message.subject
            arrow = _ARROWS.get(message.kind, _OTHER_ARROW)
            rows.append(f"{lane(message.sender)}{arrow}{lane(held_by)}: {_inert(label)}")
        elif event.type == "reassigned":
            rows.append(f"{lane(data['from'])}{_OTHER_ARROW}{lane(held_by)}: reassigned")
        elif event.type == "held" and data["reason"] == "after":
            after = message.after or []
            lines = [f"waits for {named(id)}" for id in after[:_INPUTS_NAMED]]
            lines += [f"and {len(after) - _INPUTS_NAMED} more"] if len(after) > _INPUTS_NAMED else []
            rows.append(f"Note over {lane(held_by)}: {'<br/>'.join(map(_inert, lines))}")
        else:
            actor = event.actor if event.actor in lanes and event.actor != BUS else held_by
            rows.append(f"Note over {lane(actor)}: {_inert(_saying(event, since.get(message.id)))}")
        if event.type in ("sent", "picked_up", "retried", "reassigned"):
            since[message.id] = event.at
        if event.seq in explained:
            rows.append(f"Note over {lane(held_by)}: {_inert(client.why(message.id).summary)}")
    yield from _fitted({alias: f"    participant {alias} as {_inert(name)}" for name, alias in lanes.items()}, rows)


def _fitted(lanes: dict[str, str], rows: list[str]) -> list[str]:
    """The diagram's lines. If it is too long, the first step stays, and as many of the latest as fit."""

    def leaving_out(count: int) -> list[str]:
        note = f"Note over p1: {count:,} of {len(rows):,} steps left out here, to fit Mermaid's size limit"
        kept = [rows[0], note, *rows[count + 1 :]] if count else rows
        used = {alias for row in kept for alias in _ALIAS.findall(row.partition(":")[0])}
        heads = (line for alias, line in lanes.items() if alias in used)
        return ["sequenceDiagram", *heads, *(f"    {row}" for row in kept)]

    def fits(count: int) -> bool:
        # JavaScript counts in UTF-16 units, and a line may be saved with CRLF.
        return sum(len(line.encode("utf-16-le")) // 2 + 2 for line in leaving_out(count)) <= _MOST_CHARACTERS

    return leaving_out(0 if fits(0) else bisect_left(range(len(rows)), True, lo=1, key=fits))


def _is_stuck(event: Event) -> bool:
    message = event.message
    return message is not None and (message.state == "FAILED" or not Ending.from_wire({"message": message.raw}).ended)


def _saying(event: Event, since: datetime | None) -> str:
    saying = EVENTS[event.type].saying.replace(": ", " - ")  # A colon would have to be an entity.
    words = Entry((worded(saying, event.data),)).text()
    if since and event.type in ("picked_up", "replied") and (waited := (event.at - since).total_seconds()) >= 1:
        words += f" after {span(waited)}"
    return words


def _inert(text: str) -> str:
    """All but letters, digits and plain punctuation become Mermaid's numeric entities."""
    return _MAY_BE_SYNTAX.sub(lambda mark: f"#{ord(mark[0])};", cut(one_line(text), _LABEL_CHARACTERS))
