"""A thread as a Mermaid sequence diagram, with the lanes, arrows and marks of the web page's."""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import chain

from disco_bus.cli.output import one_line, status
from disco_bus.cli.views.log import event_pages
from disco_bus.client.blocking import Client
from disco_bus.client.mail import Ending
from disco_bus.client.results import Event
from disco_bus.model.events import DRAWN, EVENTS
from disco_bus.model.feed import Entry, worded
from disco_bus.model.names import BUS
from disco_bus.model.text import cut
from disco_bus.model.times import span

_ARROWS = {"request": "->>", "reply": "-->>"}
_OTHER_ARROW = "-)"
_EXPLAINED = 10
_LABEL_CHARACTERS = 200
_MAY_BE_SYNTAX = re.compile(r"[^\w ,.'()/?!-]")


def diagram(client: Client, id: str) -> Iterator[str]:
    events = list(chain.from_iterable(event_pages(client, 0, None, {"thread": id, "type": ",".join(DRAWN)})))
    lanes: dict[str, str] = {}  # An agent's name may be one of Mermaid's keywords, so lanes go by number.

    def lane(name: str) -> str:
        return lanes.setdefault(name, f"p{len(lanes) + 1}")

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
        else:
            actor = event.actor if event.actor in lanes and event.actor != BUS else held_by
            rows.append(f"Note over {lane(actor)}: {_inert(_saying(event, since.get(message.id)))}")
        if event.type in ("sent", "picked_up", "retried", "reassigned"):
            since[message.id] = event.at
        if event.seq in explained:
            rows.append(f"Note over {lane(held_by)}: {_inert(client.why(message.id).summary)}")
    yield "sequenceDiagram"
    yield from (f"    participant {alias} as {_inert(name)}" for name, alias in lanes.items())
    yield from (f"    {row}" for row in rows)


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
