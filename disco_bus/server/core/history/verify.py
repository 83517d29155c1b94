"""Checking the record against itself: each message's state must be what its events add up to."""

import hashlib
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator

from disco_bus.model.lifecycle import MOVING_EVENTS, State, state_after
from disco_bus.schema import requests, wire
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.entities.event import Event
from disco_bus.server.entities.mailbox import Mailbox, Tally
from disco_bus.server.entities.message import Message, stamps
from disco_bus.server.store.reader import LAST, Reader

CHUNK = 500
DIFFERENCES_LISTED = 100


async def verify(bus: Bus, caller: Caller, request: requests.Nothing) -> wire.Verdict:
    """Rebuild each message's state from its events, recount the mailboxes, hash the files, and report what differs."""
    caller.must_be_operator("verify the record")
    verdict: wire.Verdict = {"messages": 0, "events": 0, "files": 0, "different": 0, "differences": []}

    def report(difference: str) -> None:
        verdict["different"] += 1
        if len(verdict["differences"]) < DIFFERENCES_LISTED:
            verdict["differences"].append(difference)

    tally = Tally()
    async with bus._store.snapshot() as reader:
        after = 0
        while after < LAST:
            messages = await reader.listing("every_message", after=after, limit=CHUNK)
            last = messages[-1].id if len(messages) == CHUNK else LAST
            histories: defaultdict[int | None, list[Event]] = defaultdict(list)
            for event in await reader.events_of(after + 1, last):
                histories[event.message_id].append(event)
                verdict["events"] += 1
            bodies = await reader.bodies(messages, 1)
            for message in messages:
                tally.count(message)
                if (ids := message.file_ids) and not await _has_its_files(reader, message, ids):
                    report(f"{message.tracking_id} has lost a file.")
                if difference := next(_differences(message, histories.pop(message.id, []), message.id in bodies), None):
                    report(f"{message.tracking_id} {difference}.")
            for number in histories:
                report(f"Message {number} has events, but is missing.")
            verdict["messages"] += len(messages)
            after = last
        async for difference in _file_differences(reader, verdict):
            report(difference)
        stored, recounted = await reader.mailboxes(), tally.totals()
    for agent in sorted(stored.keys() | recounted.keys()):
        kept, true = stored.get(agent, Mailbox()), recounted.get(agent, Mailbox())
        if wrong := [f"{name} {a}, not {b}" for name, a, b in zip(Mailbox._fields, kept, true, strict=True) if a != b]:
            report(f"The totals of {agent} say {'; '.join(wrong)}.")
    return verdict


async def _has_its_files(reader: Reader, message: Message, ids: list[str]) -> bool:
    attached = [await reader.files.is_attached(id, message.id) for id in ids]
    return all(attached) and (await reader.files.many(ids)).keys() == set(ids)


async def _file_differences(reader: Reader, verdict: wire.Verdict) -> AsyncIterator[str]:
    after, whole = "", set[str]()
    while uploads := await reader.files.page(after, CHUNK):
        for upload in (each for each in uploads if each.sha256 not in whole):
            digest = hashlib.sha256()
            async for chunk in reader.files.chunks(upload.sha256):
                digest.update(chunk)
            if digest.hexdigest() == upload.sha256:
                whole.add(upload.sha256)
            else:
                yield f"The bytes of {upload.id} are missing or damaged."
        after = uploads[-1].id
        verdict["files"] += len(uploads)
    if (kept := await reader.files.stored_bytes()) != (true := await reader.files.stored_bytes(recounted=True)):
        yield f"The total of stored files says {kept:,} bytes, not {true:,}."


def _differences(message: Message, history: list[Event], has_body: bool) -> Iterator[str]:
    state: State | None = None
    times: dict[str, int | None] = {}
    for event in history:
        following = state_after(state, event.type)
        if following is None:
            yield f"has '{event.type}' (seq {event.seq}) when it was {state or 'not yet sent'}"
            return
        if event.type in MOVING_EVENTS:
            times |= stamps(following, event.at)
        elif event.type == "sent":
            times = {"created_at": event.at, **stamps(following, event.at)}
        state = following
    if state != message.state:
        yield f"is {message.state}, but its events leave it {state or 'unsent'}"
    yield from (f"has a {name} that its events do not" for name, at in times.items() if getattr(message, name) != at)
    if not has_body:
        yield "has lost its body"
