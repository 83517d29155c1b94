"""The commands that only look, five items to a page. A page's buttons hold its whole query, so they never go stale."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

import discord

from disco_bus.model.feed import troubles
from disco_bus.model.masking import masked
from disco_bus.model.names import OPERATOR
from disco_bus.model.times import parse_iso
from disco_bus.schema import requests, wire
from disco_bus.schema.body import preview
from disco_bus.schema.fields import validated
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail import diagnosis, listings
from disco_bus.server.discord.console.screens import Screen, counted, quoted
from disco_bus.server.discord.mirror.board import presence
from disco_bus.server.discord.mirror.markdown import fence_whole, relative_time
from disco_bus.server.discord.push import as_text

PAGE = 5
PAGE_BUTTON = "bus>"
# With the rest of a page button's `custom_id`, this fits Discord's 100 characters.
SEARCH_CHARACTERS = 60
_AGENTS_TO_A_PAGE = 10
_EVENTS_SHOWN = 5


class Viewer(NamedTuple):
    """`payload` is false when no body may reach Discord."""

    bus: Bus
    caller: Caller
    payload: bool


def paged(lines: Sequence[str], name: str, query: Sequence[str], cursor: str, following: str | None) -> Screen:
    def button(label: str, place: str) -> discord.ui.Button[discord.ui.View]:
        return discord.ui.Button(label=label, custom_id=f"{PAGE_BUTTON}:{name}:{place}:{':'.join(query)}")

    buttons = [button("First", "")] if cursor else []
    return Screen("\n".join(lines), [*buttons, button("Next", following)] if following else buttons)


def item(message: wire.Envelope, remark: str = "") -> str:
    """Under 360 characters, so that five fit one answer."""
    parties = f"{quoted(message['from'], 32)} → {quoted(message['to'], 32)}"
    late = "DEFERRED" if message.get("late") == "deferred" else None
    state = "HELD" if message["held"] else late or message["state"].replace("_", " ")
    head = f"\n**{message['id']}** {parties}\n{state} · {relative_time(parse_iso(message['created_at']))}"
    return f"{head}\n✉ {quoted(message['subject'], 80)}" + (f"\n↳ {quoted(remark, 150)}" if remark.strip() else "")


def _items(viewer: Viewer, messages: list[wire.Summary]) -> list[str]:
    return [item(message, message["preview"] if viewer.payload else "") for message in messages]


async def status(viewer: Viewer, cursor: str = "") -> Screen:
    """What is stuck, worst first, and then the fleet."""
    found = await diagnosis.status(viewer.bus, viewer.caller, requests.Status())
    stuck = [item(message, message["why"]) for message in found["stuck"]]
    fleet = [_agent(agent) for agent in found["agents"] if agent["name"] != OPERATOR]
    pages = [stuck[start : start + PAGE] for start in range(0, len(stuck), PAGE)]
    pages += [fleet[start : start + _AGENTS_TO_A_PAGE] for start in range(0, len(fleet), _AGENTS_TO_A_PAGE)]
    pages = pages or [[]]
    number = min(int(cursor or 0), len(pages) - 1)
    head = f"**{counted(len(fleet), 'agent')}** · {troubles(found['counts']) or 'nothing is stuck'}"
    if sum(found["counts"].values()) > len(stuck):
        head += f" (the worst {len(stuck)} are listed)"
    return paged([head, *pages[number]], "status", (), cursor, str(number + 1) if number + 1 < len(pages) else None)


def _agent(agent: wire.Agent) -> str:
    mark, words = presence(agent)
    return f"{mark} {quoted(agent['name'], 64)} · {words}\n↳ {agent['backlog']:,} unread, {agent['owed']:,} open"


async def inbox(viewer: Viewer, agent: str = OPERATOR, filter: str = "unread", cursor: str = "") -> Screen:
    request = validated(requests.Inbox, {"agent": agent, "filter": filter, "limit": PAGE, "cursor": cursor or None})
    found = await listings.inbox(viewer.bus, viewer.caller, request)
    head = f"**Inbox** of {quoted(agent, 64)} · {filter}: {found['total']:,}"
    return paged([head, *_items(viewer, found["messages"])], "inbox", (agent, filter), cursor, found["next"])


async def search(viewer: Viewer, state: str = "", text: str = "", cursor: str = "") -> Screen:
    query = {"q": text or None, "state": state or None, "limit": PAGE, "cursor": cursor or None}
    found = await listings.search(viewer.bus, viewer.caller, validated(requests.Search, query))
    lines = _items(viewer, found["messages"]) or ["Nothing matches."]
    return paged([f"**Search** {quoted(text, 70)} {state}", *lines], "search", (state, text), cursor, found["next"])


async def thread(viewer: Viewer, id: str, cursor: str = "") -> Screen:
    request = validated(requests.Thread, {"id": id, "limit": PAGE, "cursor": cursor or None})
    found = await listings.thread(viewer.bus, viewer.caller, request)
    lines = [item(message, _start_of(message) if viewer.payload else "") for message in found["messages"]]
    return paged([f"**Thread** of `{id}`", *lines], "thread", (id,), cursor, found["next"])


def _start_of(message: wire.Message) -> str:
    return preview(bytes(message["body"]).decode(), message["body_bytes"])


async def show(viewer: Viewer, id: str) -> Screen:
    message = await listings.show(viewer.bus, viewer.caller, validated(requests.AboutMessage, {"id": id}))
    cause = message["error"] or message["held"]
    lines = [f"`{message['tracking_id']}` · {message['kind']}", item(message, cause["detail"] if cause else "")]
    file = None
    if viewer.payload and (stored := bytes(message["body"]).decode()) != "null":
        shown, whole = await viewer.bus.aside.if_long(viewer.caller.name, fence_whole, as_text(stored))
        lines.append(shown)
        if whole:
            safe = await viewer.bus.aside.if_long(viewer.caller.name, masked, stored)
            file = (f"{message['tracking_id']}.json", safe.encode())
    if earlier := len(message["events"][:-_EVENTS_SHOWN]):
        lines.append(f"… {counted(earlier, 'earlier event')}")
    for event in message["events"][-_EVENTS_SHOWN:]:
        when = relative_time(parse_iso(event["at"]))
        lines.append(f"{when} {event['type'].replace('_', ' ')} · {quoted(event['actor'], 70)}")
    return Screen("\n".join(lines), file=file)


async def why(viewer: Viewer, id: str, cursor: str = "") -> Screen:
    found = await diagnosis.why(viewer.bus, viewer.caller, validated(requests.AboutMessage, {"id": id}))
    if cursor:
        start = int(cursor) - 1
        lines = ["**The chain**", *(item(link, link["why"]) for link in found["chain"][start : start + PAGE])]
        return paged(lines, "why", (id,), cursor, str(start + PAGE + 1) if found["chain"][start + PAGE :] else None)
    lines = [f"**Why** {quoted(found['summary'], 1400)}"]
    if found["next_step"]:
        lines.append(f"**Next** `{found['next_step']}`")
    return paged(lines, "why", (id,), cursor, "1" if len(found["chain"]) > 1 else None)


LISTINGS: dict[str, Callable[..., Awaitable[Screen]]] = {
    listing.__name__: listing for listing in (status, inbox, search, thread, why)
}
