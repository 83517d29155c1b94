"""Looking at mail without touching it: inboxes, single messages, threads and search."""

from dataclasses import replace
from typing import cast

from msgspec import Raw

from disco_bus.model.lifecycle import a2a_state
from disco_bus.model.times import iso, parse_moment
from disco_bus.schema import requests, wire
from disco_bus.server.core import access, cursors, views
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail.diagnosis import error_text
from disco_bus.server.entities.message import Message
from disco_bus.server.store.reader import Filter

EVENTS_SHOWN = 500


async def inbox(bus: Bus, caller: Caller, request: requests.Inbox) -> wire.Inbox:
    """List a mailbox. Unread mail comes in the order it would be handed out, and `all` newest first."""
    agent = caller.name
    if request.agent and request.agent.lower() != agent.lower():
        caller.must_be_operator("look into another agent's mailbox")
        agent = bus.directory.spelling(request.agent)
    reader, limit = bus._store.reader, request.limit + 1
    first_id = (bus.directory.on_file(agent) or bus.directory.require(agent)).first_id
    received = Filter(inbox=agent, first_id=first_id or None)
    if request.filter == "unread":
        priority, rank, number = cursors.place(request.cursor, 3) if request.cursor else (-1, 0, 0)
        found = await reader.listing(
            "unread", agent=agent, priority=priority, rank=rank, id=number, now=bus.clock.now(), limit=limit
        )
    elif request.filter == "all":
        found = await reader.search(None, received, beyond=cursors.last_id(request.cursor), limit=limit)
    else:
        after = max(cursors.last_id(request.cursor) or 0, first_id - 1 if request.filter == "awaiting" else 0)
        found = await reader.listing(request.filter, agent=agent, after=after, limit=limit)
    listed = await page(bus, found, request.limit)
    if listed["next"] and request.filter == "unread":
        last = found[request.limit - 1]
        listed["next"] = f"{last.priority}.{last.rank}.{last.id}"
    # A mailbox's totals go by name, so they count what an earlier agent of the name left.
    if first_id and request.filter == "all":
        return {**listed, "total": await reader.count_inbox(received)}
    if first_id and request.filter == "awaiting":
        return {**listed, "total": await reader.count_awaiting(agent, first_id - 1)}
    mailbox = (await reader.mailboxes([agent]))[agent]
    return {**listed, "total": getattr(mailbox, "received" if request.filter == "all" else request.filter)}


async def page(bus: Bus, found: list[Message], limit: int) -> wire.Page:
    """A page from a query that asked for one more than `limit`."""
    shown = await views.summaries(bus._store.reader, found[:limit])
    return {"messages": shown, "next": str(found[limit - 1].id) if len(found) > limit else None}


async def show(bus: Bus, caller: Caller, request: requests.AboutMessage) -> wire.MessageWithEvents:
    """One message, with its last 500 events, not counting streamed output."""
    message = await access.look_up(bus, caller, request.id)
    (view,) = await views.wholes(bus._store.reader, [message])
    events = await bus._store.reader.latest_events_of(message.id, EVENTS_SHOWN)
    shown = cast(wire.MessageWithEvents, {**view, "events": [views.event(event, message) for event in events]})
    if message.details.inputs:
        replies = await bus._store.reader.messages(each.reply_id or 0 for each in message.details.inputs)
        shown["inputs"] = views.inputs(message, await bus._store.reader.bodies(replies.values()))
    if text := await error_text(bus, caller, message):
        shown["error_text"] = text
    return shown


async def thread(bus: Bus, caller: Caller, request: requests.Thread) -> wire.Thread:
    """The messages of a thread that the caller may see, oldest first."""
    message = await access.look_up(bus, caller, request.id)
    only = replace(access.seen_by(bus.directory, caller), thread_id=message.thread_id)
    found = await bus._store.reader.thread(only, after=cursors.last_id(request.cursor) or 0, limit=request.limit + 1)
    shown = views.within_bytes(found[: request.limit])
    more = len(found) > len(shown)
    return {"messages": await views.wholes(bus._store.reader, shown), "next": str(shown[-1].id) if more else None}


async def task(bus: Bus, caller: Caller, request: requests.AboutMessage) -> wire.Task:
    """A message as an A2A task."""
    message = await access.look_up(bus, caller, request.id)
    parent = None
    if message.reply_to:
        parent = (await bus._store.reader.messages([message.reply_to])).get(message.reply_to)
    return {
        "id": message.tracking_id,
        "name": message.subject,
        "input": Raw((await bus._store.reader.bodies([message])).get(message.id, "null")),
        "state": a2a_state(message.state, message.kind, message.outcome),
        "metadata": {
            "from": message.sender,
            "to": message.recipient,
            "reply_to": parent.tracking_id if parent else None,
            "created_at": iso(message.created_at),
        },
    }


async def search(bus: Bus, caller: Caller, request: requests.Search) -> wire.Page:
    """Find messages by their words, parties, state or time, newest first."""
    only = replace(filter_from(bus, caller, request, recipient=request.to, party=request.agent), held=request.held)
    beyond = cursors.last_id(request.cursor)
    found = await bus._store.reader.search(request.q, only, beyond=beyond, limit=request.limit + 1)
    return await page(bus, found, request.limit)


def filter_from(
    bus: Bus, caller: Caller, request: requests.MailFilter, *, recipient: str | None, party: str | None = None
) -> Filter:
    """A mistyped name is an error here, since an empty answer would look like the truth."""
    spelling, now = bus.directory.spelling, bus.clock.now()
    return replace(
        access.seen_by(bus.directory, caller),
        party=party and spelling(party),
        sender=request.sender and spelling(request.sender),
        recipient=recipient and spelling(recipient),
        state=request.state,
        kind=request.kind,
        outcome=request.outcome,
        since=None if request.since is None else parse_moment(request.since, now),
        until=None if request.until is None else parse_moment(request.until, now),
    )
