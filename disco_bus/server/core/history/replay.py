"""Sending past messages again, as copies linked to their originals."""

from hashlib import blake2b

from disco_bus.model.names import BUS
from disco_bus.schema import requests, wire
from disco_bus.schema.body import Body
from disco_bus.server.core import access, cursors, views
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail import guardian, listings, sends
from disco_bus.server.entities.message import Details, Message, number_in
from disco_bus.server.store.batch import Needs
from disco_bus.server.store.transaction import Transaction

MAX_BYTES = 32 * 2**20


async def replay(bus: Bus, caller: Caller, request: requests.Replay) -> wire.Replayed:
    """List what would be sent again, oldest first; with `apply`, send it and list the copies."""
    caller.must_be_operator("replay mail")
    to = request.to and bus.directory.require(request.to).name
    after, newest = cursors.place(request.cursor, 2) if request.cursor else (0, None)
    if newest is None:  # Later pages must not find the copies that this one makes.
        newest = (await bus._store.reader.counters()).message_id
    found = [message for message in await _chosen(bus, caller, request, after) if message.id <= newest]
    chosen = views.within_bytes(found[: request.limit], MAX_BYTES)
    sent, skipped = await _send_copies(bus, caller, chosen, to, request)
    return {
        "messages": await views.summaries(bus._store.reader, sent),
        "next": f"{chosen[-1].id}.{newest}" if len(found) > len(chosen) else None,
        "applied": request.apply,
        "skipped": skipped,
    }


async def _chosen(bus: Bus, caller: Caller, request: requests.Replay, after: int) -> list[Message]:
    if request.ids:
        loaded = await bus._store.reader.messages(map(number_in, request.ids))
        for reference in request.ids:
            access.visible(bus.directory, caller, reference, loaded.get(number_in(reference)))
        return [message for number, message in sorted(loaded.items()) if number > after]
    only = listings.filter_from(bus, caller, request, recipient=request.recipient)
    return await bus._store.reader.search(request.q, only, beyond=after, limit=request.limit + 1, oldest_first=True)


async def _obstacle(tx: Transaction, message: Message, to: str | None, request: requests.Replay) -> str | None:
    if message.kind == "reply" or message.sender == BUS:
        return "is a reply or a notice, which makes no sense a second time"
    if message.details.monitored:
        return "reports a run that the bus did not start"
    if len(await tx.messages(message.details.after)) < len(message.details.after):
        return "is a step whose inputs have been pruned"
    if message.details.publication and message.kind == "request":
        return "is a copy of a publication, and sent alone it would count as a direct request"
    if request.key and message.key == _copy_key(request.key, message.details.replay_of):
        return "is a copy that this same call made"
    if message.state == "REPLIED" and not (request.include_answered or request.outcome or request.state):
        return "was answered, and answered mail is left out unless you include it"
    if not tx.directory.sender_of(message):
        return f"involves {message.sender}, which was removed"
    if not (to or tx.directory.recipient_of(message)):
        return f"involves {message.recipient}, which was removed"
    return None if request.ids else await _needs_naming(tx, message, request.key)


async def _needs_naming(tx: Transaction, message: Message, key: str | None) -> str | None:
    """What a filter must not send again, since its author may not know that it matches."""
    if message.state == "CANCELLED":
        return "was cancelled; name it by its id to send it all the same"
    if not message.has_ended:
        return "is still open, and a copy would double it; name it by its id to send it all the same"
    copy = await tx.message(message.details.replayed_as) if message.details.replayed_as else None
    if copy and not copy.has_ended and not (key and copy.key == _copy_key(key, message.id)):
        return f"was sent again as {copy.tracking_id}, which is still open"
    return None


def _copy_key(key: str, original: int | None) -> str:
    return f"replay:{blake2b(key.encode(), digest_size=12).hexdigest()}:{original}"


class _DryRun(Exception):
    """Raised with the verdicts, so that the transaction which reached them changes nothing."""


async def _send_copies(
    bus: Bus, caller: Caller, chosen: list[Message], to: str | None, request: requests.Replay
) -> tuple[list[Message], list[str]]:
    """The copies, or in a dry run their originals; and why each of the others was skipped."""

    async def decide(tx: Transaction) -> tuple[list[Message], list[str]]:
        sent, skipped = [], []
        originals = await tx.messages([message.id for message in chosen])
        for original, body in zip(originals, await tx.bodies(originals), strict=True):
            try:
                if not (obstacle := await _obstacle(tx, original, to, request)):
                    copy = await _send_copy(bus, tx, caller, original, body, to, request.key)
                    sent.append(copy if request.apply else original)
                    continue
            except guardian.Refusal as refusal:
                if request.ids:
                    raise refusal if request.apply else refusal.error from None
                obstacle = f"is refused: {refusal.error.message.rstrip('.')}"
            skipped.append(f"{original.tracking_id} {obstacle}.")
        if not request.apply:
            raise _DryRun(sent, skipped)
        return sent, skipped

    keys = [_copy_key(request.key, message.id) for message in chosen] if request.key else []
    needs = Needs([message.id for message in chosen], keys)
    weight = 1 + len(chosen) + sum(message.size for message in chosen) // 1024
    try:
        return await guardian.commit(bus, caller, decide, needs, weight)
    except _DryRun as verdicts:
        return verdicts.args[0], verdicts.args[1]


async def _send_copy(
    bus: Bus, tx: Transaction, caller: Caller, original: Message, body: str, to: str | None, key: str | None
) -> Message:
    """A copy comes from the original's sender, who gets the answer; the log names the operator as its actor."""
    ping = requests.Ping.model_construct(
        to=to or original.recipient,
        subject=original.subject,
        kind=original.kind,
        priority=original.priority,
        after=list(original.details.after),
        key=key and _copy_key(key, original.id),
        **original.options,
    )
    sender = Caller(original.sender, caller.actor, in_discord=caller.in_discord and original.sender == caller.name)
    link = Details(replay_of=original.id, one_shot=original.details.one_shot, files=original.details.files)
    receipt = await sends.send(bus, tx, sender, ping, Body(body, original.size), link, limited=False)
    tx.amend(original := tx.latest(original.id), details=original.noting(replayed_as=receipt["id"]))
    tx.wake_steps_after(original)
    return tx.latest(receipt["id"])
