"""Sending past messages again, as copies linked to their originals."""

from hashlib import blake2b

from disco_bus.bus import access, audit, guardian, paging, sending, views
from disco_bus.bus.core import Bus, Caller
from disco_bus.model import requests, wire
from disco_bus.model.body import Body
from disco_bus.model.message import Details, Message, number_in
from disco_bus.model.names import BUS
from disco_bus.store.transaction import Transaction

MAX_BYTES = 32 * 2**20


async def replay(bus: Bus, caller: Caller, request: requests.Replay) -> wire.Replayed:
    """List what would be sent again, oldest first; with `apply`, send it and list the copies."""
    caller.must_be_operator("replay mail")
    to = request.to and bus.directory.require(request.to).name
    after, newest = paging.place(request.cursor, 2) if request.cursor else (0, None)
    if newest is None:  # Later pages must not find the copies that this one makes.
        newest = (await bus.store.reader.counters()).message_id
    found = [message for message in await _chosen(bus, caller, request, after) if message.id <= newest]
    chosen = views.within_bytes(found[: request.limit], MAX_BYTES)
    obstacles = {message.id: _obstacle(bus, message, to, request) for message in chosen}
    messages = [message for message in chosen if not obstacles[message.id]]
    if request.apply:
        messages = await _send_copies(bus, caller, messages, to, request.key)
    return {
        "messages": await views.summaries(bus.store.reader, messages),
        "next": f"{chosen[-1].id}.{newest}" if len(found) > len(chosen) else None,
        "applied": request.apply,
        "skipped": [f"{message.tracking_id} {obstacles[message.id]}." for message in chosen if obstacles[message.id]],
    }


async def _chosen(bus: Bus, caller: Caller, request: requests.Replay, after: int) -> list[Message]:
    if request.ids:
        loaded = await bus.store.reader.messages(map(number_in, request.ids))
        for reference in request.ids:
            access.visible(caller, reference, loaded.get(number_in(reference)))
        return [message for number, message in sorted(loaded.items()) if number > after]
    only = audit.filter_from(bus, caller, request, recipient=request.recipient)
    return await bus.store.reader.search(request.q, only, beyond=after, limit=request.limit + 1, oldest_first=True)


def _obstacle(bus: Bus, message: Message, to: str | None, request: requests.Replay) -> str | None:
    if message.kind == "reply" or message.sender == BUS:
        return "is a reply or a notice, which makes no sense a second time"
    if message.details.publication and message.kind == "request":
        return "is a copy of a publication, and sent alone it would count as a direct request"
    if request.key and message.key == _copy_key(request.key, message.details.replay_of):
        return "is a copy that this same call made"
    if message.state == "REPLIED" and not request.include_answered:
        return "was answered, and answered mail is left out unless you include it"
    for name in (message.sender, to or message.recipient):
        if not bus.directory.find(name):
            return f"involves {name}, which was removed"
    return None


def _copy_key(key: str, original: int | None) -> str:
    return f"replay:{blake2b(key.encode(), digest_size=12).hexdigest()}:{original}"


async def _send_copies(
    bus: Bus, caller: Caller, originals: list[Message], to: str | None, key: str | None
) -> list[Message]:
    """A copy comes from the original's sender, who gets the answer; the log names the operator as its actor."""
    pings = [
        requests.Ping.model_construct(
            to=to or original.recipient,
            subject=original.subject,
            kind=original.kind,
            priority=original.priority,
            choices=list(original.details.choices) or None,
            discord_only=original.details.discord_only,
            key=key and _copy_key(key, original.id),
        )
        for original in originals
    ]

    async def decide(tx: Transaction) -> list[Message]:
        copies = []
        for original, ping, body in zip(originals, pings, await tx.bodies(originals), strict=True):
            sender, link = Caller(original.sender, caller.actor), Details(replay_of=original.id)
            receipt = await sending.send(bus, tx, sender, ping, Body(body, original.size), link)
            copies.append(tx.latest(receipt["id"]))
        return copies

    weight = len(pings) + sum(original.size for original in originals) // 1024
    return await guardian.gated(bus, caller, bus.store.writer.submit(decide, sending.needs_of(pings), weight))
