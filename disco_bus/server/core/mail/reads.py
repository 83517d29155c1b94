"""Picking up mail, and waiting for an answer. Nothing else counts as a pickup."""

from typing import cast

from disco_bus.schema import requests, wire
from disco_bus.server.core import access, views
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail import gates, guardian, moves, sends
from disco_bus.server.entities.message import Message, number_in
from disco_bus.server.store.batch import Needs
from disco_bus.server.store.transaction import Transaction
from disco_bus.server.store.writer import Wait

# An ask keeps its body in memory, so it counts as one more wait for each of these.
BYTES_A_WAIT = 2**14


async def ping_read(bus: Bus, caller: Caller, request: requests.PingRead) -> wire.Mail:
    """Pick up unread mail, waiting for some if asked to; or read one message by its id."""
    if request.id is not None:
        return await _read_one(bus, caller, request.id, request)
    sorts = frozenset(request.kinds or ())
    if "notice" in sorts:
        sorts |= {"stop"}

    async def decide(tx: Transaction) -> wire.Mail | None:
        agent = caller.agent(tx.directory)
        messages = list(filter(agent.is_addressed, await tx.read_under(agent.name, request.key))) if request.key else []
        remaining = (await tx.mailbox(caller.name)).unread
        if not messages:
            offered = views.within_bytes(await tx.unread(caller.name, request.limit, sorts))
            claimed = [_claim(bus, tx, caller, message, request) for message in offered]
            messages, remaining = [message for message in claimed if not message.held], remaining - len(claimed)
        return await _mail(tx, caller, messages, True, remaining) if messages else None

    needs = Needs(read_keys=[request.key] if request.key else [], mailboxes=[caller.name])
    with bus.quotas.waits.holding(bus.payer(caller.name), bool(request.wait)):
        mail: wire.Mail | None = await bus._store.writer.submit_waiting(
            Wait(decide, None, needs, ("mail", caller.name), request.wait, sorts)
        )
    return mail or {"messages": [], "remaining": 0}


async def _read_one(bus: Bus, caller: Caller, reference: int | str, request: requests.PingRead) -> wire.Mail:
    async def decide(tx: Transaction) -> wire.Mail:
        message = await access.load(bus, tx, caller, reference)
        remaining = (await tx.mailbox(caller.name)).unread
        if message.recipient != caller.name:
            return await _mail(tx, caller, [message], False, remaining)
        if _can_be_fetched(message):
            remaining -= message.is_unread
            message = _claim(bus, tx, caller, message, request)
            return await _mail(tx, caller, [message], not message.held, remaining)
        return await _mail(
            tx, caller, [message], request.key is not None and message.read_key == request.key, remaining
        )

    return await bus._store.writer.submit(decide, Needs(ids=[number_in(reference)], mailboxes=[caller.name]))


def _claim(bus: Bus, tx: Transaction, caller: Caller, message: Message, request: requests.PingRead) -> Message:
    """Or hold it after all."""
    if message.is_unread and (objection := gates.at_pickup(tx, message, caller.agent(tx.directory))):
        return moves.hold(bus, tx, message, objection)
    return moves.pick_up(bus, tx, message, caller.actor, request.key, request.lease, request.once, request.ack)


def _can_be_fetched(message: Message) -> bool:
    """An asker that comes for its answer gets it, even if a hold keeps it out of the mailbox."""
    return message.is_unread or (message.kind == "reply" and message.state == "SENT")


async def _mail(
    tx: Transaction, caller: Caller, messages: list[Message], first_read: bool, remaining: int
) -> wire.Mail:
    read = cast(list[wire.ReadMessage], await views.as_read(tx, messages, caller.agent(tx.directory)))
    for view in read:
        view["first_read"] = first_read
    return {"messages": read, "remaining": remaining}


async def wait(bus: Bus, caller: Caller, request: requests.WaitForEnding) -> wire.Ending:
    """Wait until a message has ended or time is up. When its sender gets the reply here, that picks the reply up."""
    with bus.quotas.waits.holding(bus.payer(caller.name), bool(request.timeout)):
        ending: wire.Ending = await bus._store.writer.submit_waiting(
            _for_end(bus, caller, request.id, request.timeout, request.in_hand)
        )
    return ending


async def ask(bus: Bus, caller: Caller, request: requests.Ask) -> wire.Ending:
    """Send a request and `wait` for it, in one call. Repeat it with the same key to go on waiting."""
    body = await sends.prepared(bus, request.body, caller)

    async def decide(tx: Transaction) -> Wait:
        return _for_end(bus, caller, (await sends.send(bus, tx, caller, request, body))["id"], request.timeout)

    with bus.quotas.waits.holding(bus.payer(caller.name), 1 + body.size // BYTES_A_WAIT):
        ending = await guardian.commit(bus, caller, decide, sends.needs_of([request]), sends.weight(body))
    return cast(wire.Ending, ending)


def _for_end(bus: Bus, caller: Caller, reference: int | str, seconds: float, in_hand: bool = False) -> Wait:
    async def as_it_stands(tx: Transaction) -> wire.Ending:
        message = await access.load(bus, tx, caller, reference)
        return {"message": views.whole(message, *await tx.bodies([message])), "reply": None}

    async def decide(tx: Transaction) -> wire.Ending | None:
        message = await access.load(bus, tx, caller, reference)
        if in_hand:
            is_held = message.state == "PICKED_UP" and (message.kind == "request" or message.lease_until)
            return None if is_held else await as_it_stands(tx)
        if not message.has_ended:
            return None
        reply = await tx.message(message.details.reply_id) if message.details.reply_id else None
        if reply is None or not access.may_see(tx.directory, caller, reply):
            return await as_it_stands(tx)
        if reply.recipient == caller.name and _can_be_fetched(reply) and not reply.has_expired(tx.now):
            reply = moves.pick_up(bus, tx, reply, caller.actor)
        asked, answered = await tx.bodies([message, reply])
        return {"message": views.whole(message, asked), "reply": views.whole(reply, answered)}

    number = number_in(reference)
    return Wait(decide, as_it_stands, Needs(ids=[number]), ("end", number), seconds)
