"""Sending: new mail, and replies that close their request in the same commit."""

from zlib import crc32

from disco_bus.bus import access, moves, views
from disco_bus.bus.core import Bus, Caller
from disco_bus.model import requests, wire
from disco_bus.model.agent import Agent
from disco_bus.model.body import Body, encode_body, same_value
from disco_bus.model.errors import BusError, Conflict, Invalid, RateLimited, TooLarge
from disco_bus.model.lifecycle import OPEN_STATES, Kind
from disco_bus.model.message import NO_DETAILS, Details, Message, number_in
from disco_bus.model.names import BUS
from disco_bus.store.batch import Needs
from disco_bus.store.transaction import Transaction

SUBJECT_CHARACTERS = 200


async def ping(bus: Bus, caller: Caller, request: requests.Ping) -> wire.Receipt:
    """Send a message, or reply to one."""
    body = encode_body(request.body, bus.settings.limits.body_bytes)

    async def decide(tx: Transaction) -> wire.Receipt:
        receipt = await send(bus, tx, caller, request, body)
        if not receipt["duplicate"]:
            charge(bus, tx, caller, 1)
        return receipt

    return await bus.store.writer.submit(decide, needs_of([request]), weight(body))


async def pings(bus: Bus, caller: Caller, request: requests.Pings) -> wire.Receipts:
    """Send up to 1,000 messages in one commit: all of them, or none."""
    bodies: list[Body] = []
    try:
        for each in request.pings:
            bodies.append(encode_body(each.body, bus.settings.limits.body_bytes))
    except BusError as error:
        raise _about(len(bodies), error) from None

    async def decide(tx: Transaction) -> wire.Receipts:
        receipts: list[wire.Receipt] = []
        try:
            for each, body in zip(request.pings, bodies, strict=True):
                receipts.append(await send(bus, tx, caller, each, body))
        except BusError as error:
            raise _about(len(receipts), error) from None
        charge(bus, tx, caller, sum(not receipt["duplicate"] for receipt in receipts))
        return {"receipts": receipts}

    return await bus.store.writer.submit(decide, needs_of(request.pings), sum(map(weight, bodies)))


def _about(index: int, error: BusError) -> BusError:
    return type(error)(f"pings.{index}: {error.message} Nothing was sent.", retry_after=error.retry_after)


def needs_of(pings: list[requests.Ping]) -> Needs:
    parents = [number_in(each.reply_to) for each in pings if each.reply_to is not None]
    return Needs(parents, [each.key for each in pings if each.key])


def weight(body: Body) -> int:
    return 1 + body.size // 1024


def charge(bus: Bus, tx: Transaction, caller: Caller, sends: int) -> None:
    if seconds := bus.send_rate.take(caller.name, tx.now, sends):
        limit = f"{bus.send_rate.per_minute:,} sends a minute (limits.sends_per_minute)"
        if sends > bus.send_rate.per_minute:
            raise TooLarge(f"{sends:,} at once can never fit in {limit}. Send fewer.")
        raise RateLimited(f"{caller.name} is past its {limit}. Try again in {seconds:.1f}s.", retry_after=seconds)


async def send(
    bus: Bus, tx: Transaction, caller: Caller, request: requests.Ping, body: Body, details: Details = NO_DETAILS
) -> wire.Receipt:
    """Send inside a transaction that may do more. The caller charges the rate limit."""
    sender = caller.agent(tx.directory)
    fingerprint = None
    if request.key:
        fingerprint = _fingerprint(request)
        if first := await tx.sent_under(sender.name, request.key):
            if first.fingerprint != fingerprint or not same_value(body.json, *await tx.bodies([first])):
                raise Conflict(
                    f"The key {request.key!r} was used for {first.tracking_id}, which differs. Use a new key."
                )
            return views.receipt(first, duplicate=True)

    parent = None if request.reply_to is None else await access.load(tx, caller, request.reply_to)
    recipient = _recipient(tx, sender, request, parent)
    kind, warning = _kind(sender, recipient, request, parent)
    if parent:
        details = Details(depth=parent.details.depth + 1, warnings=(warning,) if warning else ())
    number = tx.next_id()
    message = Message(
        id=number,
        sender=sender.name,
        recipient=recipient.name,
        subject=request.subject or _subject_after(parent),
        kind=kind,
        state="SENT",
        priority=request.priority,
        rank=sender.settings.rank,
        thread_id=parent.thread_id if parent else number,
        size=body.size,
        created_at=tx.now,
        reply_to=parent.id if parent else None,
        outcome=(request.outcome or "done") if kind == "reply" else None,
        key=request.key,
        fingerprint=fingerprint,
        details=details,
    )
    data = {"kind": kind, "to": recipient.name}
    if parent and kind == "reply":
        _close(bus, tx, caller, parent, message)
        data |= {"closes": parent.tracking_id, "outcome": message.outcome or "done"}
    tx.send(message, body.json, caller.actor, data)
    return views.receipt(moves.dispatch(bus, tx, message), duplicate=False)


def _fingerprint(request: requests.Ping) -> int:
    """What must be equal, beside the body, for a repeated key to mean the same message. Stored, so fixed."""
    parent = None if request.reply_to is None else number_in(request.reply_to)
    to = request.to and request.to.lower()
    return crc32(f"{to}\n{request.subject}\n{parent}\n{request.kind}\n{request.outcome}\n{request.priority}".encode())


def _recipient(tx: Transaction, sender: Agent, request: requests.Ping, parent: Message | None) -> Agent:
    name = request.to or (parent and (parent.recipient if parent.sender == sender.name else parent.sender))
    if not name:
        raise Invalid("Give `to`, or `reply_to` to answer a message.")
    # An answer closes its request even if the asker has since been removed.
    asker = tx.directory.on_file(name) if parent and name.lower() == parent.sender.lower() else None
    recipient = asker or tx.directory.require(name)
    if recipient.name == BUS:
        raise Invalid("'bus' writes notices and reads no mail. Write to the agent that the notice is about.")
    return recipient


def _kind(sender: Agent, recipient: Agent, request: requests.Ping, parent: Message | None) -> tuple[Kind, str | None]:
    """The kind that the message gets and, for a reply that cannot close its parent, why it is only a note."""
    answers = parent is not None and sender.name == parent.recipient and recipient.name == parent.sender
    kind = request.kind or ("reply" if answers or (parent and request.outcome) else "request")
    if kind != "reply":
        if request.outcome:
            raise Invalid("Only a reply has an `outcome`. Give `reply_to`, or leave the outcome out.")
        return kind, None
    if parent is None:
        raise Invalid("A reply needs `reply_to`: the id of the message that it answers.")
    if sender.name != parent.recipient:
        obstacle = f"only its recipient, {parent.recipient}, can close {parent.tracking_id}"
    elif not answers:
        obstacle = f"only a reply to its sender, {parent.sender}, can close {parent.tracking_id}"
    elif parent.state not in OPEN_STATES:
        obstacle = f"{parent.tracking_id} is already {parent.state}"
    else:
        return "reply", None
    return "note", f"Kept as a note, not a reply: {obstacle}."


def _subject_after(parent: Message | None) -> str:
    if parent is None:
        raise Invalid("Give a `subject`: one line of 1 to 200 characters.")
    subject = parent.subject if parent.subject.lower().startswith("re: ") else f"re: {parent.subject}"
    return subject[:SUBJECT_CHARACTERS]


def _close(bus: Bus, tx: Transaction, caller: Caller, parent: Message, reply: Message) -> None:
    if parent.state != "PICKED_UP":
        parent = moves.pick_up(bus, tx, parent, caller.actor)
    data = {"reply_id": reply.id, "reply_tracking_id": reply.tracking_id, "outcome": reply.outcome}
    # A reply that is answered in its turn keeps the outcome that it reported.
    outcome = parent.outcome or reply.outcome
    tx.step(parent, "replied", caller.actor, data, outcome=outcome, details=parent.noting(reply_id=reply.id))
