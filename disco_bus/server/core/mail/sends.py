"""Sending: new mail, and replies that close their request in the same commit."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar
from zlib import crc32

from msgspec.structs import replace

from disco_bus.model.errors import BusError, Conflict, Forbidden, Invalid, RateLimited, TooLarge
from disco_bus.model.lifecycle import Kind
from disco_bus.model.limits import SUBJECT_CHARACTERS, YEAR
from disco_bus.model.names import BUS, OPERATOR
from disco_bus.model.options import Options
from disco_bus.model.times import millis, parse_iso, span
from disco_bus.schema import requests, wire
from disco_bus.schema.body import Body, encode_body, is_light
from disco_bus.server.core import access, files, views
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.jobs import chains, expectations, ledgers, questions, tries
from disco_bus.server.core.mail import gates, guardian, moves, packing, verdicts, work
from disco_bus.server.entities.agent import Agent
from disco_bus.server.entities.message import NO_DETAILS, NOTED_OPTIONS, Details, Message, number_in
from disco_bus.server.store.batch import Needs, weight_of
from disco_bus.server.store.transaction import Transaction

T = TypeVar("T")
AWAY_SECONDS = 3600
# An option that is not given adds nothing to a fingerprint, so a new one changes none that is stored.
_NEWER_OPTIONS = NOTED_OPTIONS.keys() - {"choices", "discord_only"}


async def ping(bus: Bus, caller: Caller, request: requests.Ping) -> wire.Receipt:
    """Send a message, or reply to one."""
    return await submit(
        bus, caller, request.body, needs_of([request]), lambda tx, body: send(bus, tx, caller, request, body)
    )


async def submit(
    bus: Bus, caller: Caller, value: Any, needs: Needs, decide: Callable[[Transaction, Body], Awaitable[T]]
) -> T:
    """The steps around a send, by whichever way it came: prepare its body, commit, and log a refusal."""
    body = await prepared(bus, value, caller)
    return await guardian.commit(bus, caller, lambda tx: decide(tx, body), needs, weight(body))


async def pings(bus: Bus, caller: Caller, request: requests.Pings) -> wire.Receipts:
    """Send up to 1,000 messages in one commit: all of them, or none."""
    bodies: list[Body] = []
    try:
        for each in request.pings:
            bodies.append(await prepared(bus, each.body, caller))
    except BusError as error:
        raise _about(len(bodies), error) from None

    async def decide(tx: Transaction) -> wire.Receipts:
        receipts: list[wire.Receipt] = []
        sender = caller.agent(tx.directory).name
        fresh = {each.key or n for n, each in enumerate(request.pings) if not await _has_used(tx, sender, each.key)}
        charge(bus, tx, caller, len(fresh), dry_run=True)  # A batch that cannot fit must not hold the writer first.
        try:
            for each, body in zip(request.pings, bodies, strict=True):
                receipts.append(await send(bus, tx, caller, each, body, limited=False))
                await tx.breathe()
        except BusError as error:
            raise _about(len(receipts), error) from None
        except guardian.Refusal as refusal:
            refusal.error = _about(len(receipts), refusal.error)
            raise
        charge(bus, tx, caller, sum(not receipt["duplicate"] for receipt in receipts))
        return {"receipts": receipts}

    return await guardian.commit(bus, caller, decide, needs_of(request.pings), sum(map(weight, bodies)))


async def _has_used(tx: Transaction, sender: str, key: str | None) -> bool:
    return key is not None and await tx.sent_under(sender, key) is not None


async def prepared(bus: Bus, value: Any, caller: Caller = moves.THE_BUS) -> Body:
    """A body, with the work done that need not wait for the transaction. Raises Invalid or TooLarge."""
    if type(value) is packing.Packed:
        return value.body()
    body = encode_body(value, bus.settings.limits.body_bytes)
    # A large one is screened now, so that the writer does not keep everyone waiting for it.
    return body if is_light(body.json) else await bus.aside.run(bus.payer(caller.name), packing.screened, body)


def _about(index: int, error: BusError) -> BusError:
    return type(error)(f"pings.{index}: {error.message} Nothing was sent.", retry_after=error.retry_after)


def needs_of(pings: list[requests.Ping]) -> Needs:
    parents = [number_in(each.reply_to) for each in pings if each.reply_to is not None]
    return Needs(parents, [each.key for each in pings if each.key])


def weight(body: Body) -> int:
    return weight_of(body.size)


def charge(bus: Bus, tx: Transaction, caller: Caller, sends: int, *, dry_run: bool = False) -> None:
    """A whole tree shares its root's allowance."""
    verdicts.insist()
    root = tx.directory.root_of(caller.agent(tx.directory)).name
    if seconds := bus.send_rate.take(root, tx.now, sends, dry_run=dry_run):
        limit = f"{bus.send_rate.per_minute:,} sends a minute (limits.sends_per_minute)"
        if sends > bus.send_rate.per_minute:
            raise TooLarge(f"{sends:,} at once can never fit in {limit}. Send fewer.")
        raise RateLimited(f"{caller.name} is past its {limit}. Try again in {seconds:.1f}s.", retry_after=seconds)


async def send(
    bus: Bus,
    tx: Transaction,
    caller: Caller,
    request: requests.Ping,
    body: Body,
    details: Details = NO_DETAILS,
    *,
    limited: bool = True,
) -> wire.Receipt:
    """The one way to send, inside a transaction that may do more. Only if `limited` does it spend the rate limit."""
    sender, options = caller.agent(tx.directory), request.options
    fingerprint = None
    if request.key:
        fingerprint = _fingerprint(request, options)
        if first := await sent_before(tx, sender, request.key):
            if (
                first.details.publication
                or first.fingerprint != fingerprint
                or not guardian.is_same(body.json, *await tx.bodies([first]))
            ):
                raise Conflict(
                    f"The key {request.key!r} was used for {first.tracking_id}, which differs. Use a new key."
                )
            return views.receipt(first, duplicate=True)

    parent = None if request.reply_to is None else await access.load(bus, tx, caller, request.reply_to)
    recipient = _recipient(tx, sender, request, parent)
    kind, warning = _kind(sender, recipient, request, parent)
    subject = request.subject or _subject_after(parent)
    if not details.monitored and not (
        parent and _answers_own_request(sender, recipient, parent, kind == "reply" or bool(warning))
    ):
        guardian.admit(tx.directory, sender, recipient, subject, body.json)
    if options:
        check_options(tx, options, kind, recipient)
        if noted := {name: value for name, value in options.items() if name in NOTED_OPTIONS}:
            details = replace(details, **noted)
    if caller.in_discord:
        details = replace(details, written_by=caller.actor)
    if request.written_at:  # A clock that is ahead must not put its deadlines off.
        details = replace(details, written_at=min(parse_iso(request.written_at), tx.now))
    if request.files and not details.files:
        details = replace(details, files=await files.to_attach(tx, caller, request.files))
    headings = subject
    if options or details.files:
        headings = " ".join((subject, *(options.get("choices") or ()), *(file.name for file in details.files)))
    if flags := guardian.screen(recipient, headings, body):
        details = replace(details, flags=flags)
    if parent:
        depth = 0 if caller.in_discord else parent.details.depth + 1  # A talk with a person is no loop.
        details = replace(details, depth=depth, warnings=(warning,) if warning else ())
        if recipient.first_id and _is_for_a_predecessor(recipient, request, parent, bool(kind == "reply" or warning)):
            details = replace(details, holder="")
    inputs = await chains.inputs_named(bus, tx, caller, request, kind) if request.after or "always" in options else []
    expires_at = None
    if options or inputs:
        timing = _timing(tx, options, details, inputs)
        details, expires_at = timing["details"], timing.get("expires_at")
    if parent and kind == "reply" and parent.options.get("discord_only") and not caller.in_discord:
        raise Forbidden(f"{parent.tracking_id} can be answered only in Discord. Tap a button on its post in #alerts.")
    if request.usage:
        ledgers.check_usage(caller, parent)
    if request.for_run:
        questions.check(caller, parent, kind, request.attempt)
    if limited:
        charge(bus, tx, caller, 1)
    if request.usage and parent:
        parent = moves.take_up(bus, tx, parent, caller.actor) if kind == "reply" else parent
        parent = ledgers.count_usage(tx, caller, parent, request.usage, request.attempt)
    if inputs:
        chains.mark(tx, inputs)

    number = tx.next_id()
    message = Message(
        id=number,
        sender=sender.name,
        recipient=recipient.name,
        subject=subject,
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
        expires_at=expires_at,
        details=details,
    )
    data: dict[str, Any] = {"kind": kind, "to": recipient.name}
    if parent and kind == "reply":
        data |= {"closes": parent.tracking_id, "outcome": message.outcome or "done"}
        if sender.settings.expect:
            await expectations.note_run(tx, sender)
        if message.outcome == "error" and (sequel := await tries.go_on(bus, tx, caller, parent, message)):
            return views.receipt(tries.set_aside(bus, tx, caller, message, body, data, sequel), False)
        _close(bus, tx, caller, tx.latest(parent.id), message)
    tx.send(message, body.json, caller.actor, data)
    if parent:
        if request.for_run:
            await questions.tie(bus, tx, parent, message)
        await gates.prepare(bus, tx, message)
    if details.written_at and message.has_expired(tx.now):
        expired = moves.expire_if_due(bus, tx, message)
        return views.receipt(expired, False, ["It expired while it waited for the bus, and was not delivered."])
    message = moves.offer(bus, tx, message, "sent")
    return views.receipt(message, False, await _warnings(bus, tx, message, recipient))


def _timing(tx: Transaction, options: Options, details: Details, inputs: list[Message]) -> dict[str, Any]:
    """A new message's details and expiry. For one that waits, the deadlines start when it is released."""
    details = replace(details, lifetimes=(_millis(options.get("expires_in")), _millis(options.get("pickup_in"))))
    since = details.written_at or tx.now
    not_until = since + millis(delay) if (delay := options.get("delay")) else 0
    if (not_before := options.get("not_before")) is not None:
        try:
            not_until = max(1, parse_iso(str(not_before)))
        except ValueError:
            raise Invalid("not_before: give an ISO date or time, such as 2026-04-22T07:00Z.") from None
        if delay or not_until > tx.now + YEAR * 1000:
            raise Invalid("Give either `delay` or `not_before`, and at most a year ahead.")
    if not (not_until or inputs):
        return moves.deadlines(details, since)
    if details.written_at and not inputs and not_until <= tx.now:  # Its time came while it was in the outbox.
        released_at = max(since, not_until)
        return moves.deadlines(replace(details, not_until=not_until, released_at=released_at), released_at)
    return {"details": replace(details, waiting=True, not_until=not_until, after=tuple(each.id for each in inputs))}


def _millis(seconds: float | None) -> int:
    return max(1, millis(seconds)) if seconds else 0


async def sent_before(tx: Transaction, sender: Agent, key: str) -> Message | None:
    """What this agent has sent under a key. A key that a removed agent of its name used is freed."""
    first = await tx.sent_under(sender.name, key)
    if first and first.id < sender.first_id:
        tx.free_key(first)
        return None
    return first


async def _warnings(bus: Bus, tx: Transaction, message: Message, recipient: Agent) -> list[str]:
    if message.held in ("delay", "after"):
        return []
    if message.held:
        return [f"Stored, but held: {message.details.held_because}."]
    seen = bus.presence.last_seen.get(recipient.name)
    away = (tx.now - (seen or recipient.created_at)) / 1000
    # A webhook or a person needs no calls of its own to get its mail.
    if (
        away < AWAY_SECONDS
        or recipient.settings.pushed
        or recipient.name == OPERATOR
        or bus.presence.is_online(recipient.name)
    ):
        return []
    waiting = (await tx.mailbox(recipient.name)).unread
    absence = f"was last seen {span(away)} ago" if seen else f"has not been seen since it was added {span(away)} ago"
    return [f"{recipient.name} {absence}, and has {waiting:,} waiting."]


def check_options(tx: Transaction, options: Options, kind: Kind, recipient: Agent) -> None:
    if kind != "request" and ("choices" in options or "discord_only" in options):
        raise Invalid("Only a request has `choices` or `discord_only`.")
    if "discord_only" in options and recipient.name != OPERATOR:
        raise Invalid("`discord_only` is for a request to the operator.")
    if kind != "request" and (unfit := options.keys() & {"retries", "fallback", "always"}):
        raise Invalid(f"Only a request has `{min(unfit)}`.")
    if kind == "reply" and ("delay" in options or "not_before" in options):
        raise Invalid("A reply cannot be delayed. To answer later, `defer` the request.")
    for name in options.get("fallback") or ():
        if tx.directory.require(name).name == BUS or "discord_only" in options:
            raise Invalid(f"'{name}' cannot be a fallback for this request.")
    if "notify" in options and recipient.name != OPERATOR:
        raise Invalid("`notify` is for mail to the operator.")
    if kind == "reply" and ("expires_in" in options or "pickup_in" in options):
        raise Invalid("A reply cannot expire, since its request would then end with nothing for its asker.")


def _answers_own_request(sender: Agent, recipient: Agent, parent: Message, is_answer: bool) -> bool:
    """Whether this is an answer, even a late one, or a question back about a request that is still open."""
    asked = parent.kind == "request" and _goes_back(sender, recipient, parent)
    return asked and (is_answer or not parent.has_ended)


def _is_for_a_predecessor(recipient: Agent, request: requests.Ping, parent: Message, is_answer: bool) -> bool:
    """Whether it goes back to a party of its parent that was removed, and whose name this recipient has now."""
    if request.to and not is_answer:
        return False
    if recipient.name == parent.sender:
        return parent.id < recipient.first_id
    return recipient.name == parent.recipient and not recipient.is_addressed(parent)


def _goes_back(sender: Agent, recipient: Agent, parent: Message) -> bool:
    return recipient.name == parent.sender and sender.name in (parent.recipient, *parent.details.former_recipients)


def _fingerprint(request: requests.Ping, options: Options) -> int:
    """What must be equal, beside the body, for a repeated key to mean the same message. Stored, so fixed."""
    parent = None if request.reply_to is None else number_in(request.reply_to)
    to = request.to and request.to.lower()
    envelope = f"{to}\n{request.subject}\n{parent}\n{request.kind}\n{request.outcome}\n{request.priority}"
    if request.files or request.after:
        envelope = "\n".join(
            (envelope, *(request.files or ()), *(str(number_in(each)) for each in request.after or ()))
        )
    if not options:
        return crc32(f"{envelope}\nFalse".encode())
    question = str("discord_only" in options), *(options.get("choices") or ())
    newer = sorted(f"{name}={value!r}" for name, value in options.items() if name in _NEWER_OPTIONS)
    return crc32("\n".join((envelope, *question, *newer)).encode())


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
    answers = parent is not None and _goes_back(sender, recipient, parent)
    kind = request.kind or ("reply" if answers or (parent and request.outcome) else "request")
    if kind != "reply":
        if request.outcome:
            raise Invalid("Only a reply has an `outcome`. Give `reply_to`, or leave the outcome out.")
        return kind, None
    if parent is None:
        raise Invalid("A reply needs `reply_to`: the id of the message that it answers.")
    obstacle = work.obstacle(parent, sender.name, request.attempt)
    if not obstacle and not answers:
        obstacle = f"only a reply to its sender, {parent.sender}, can close {parent.tracking_id}"
    return ("note", f"Kept as a note, not a reply: {obstacle}.") if obstacle else ("reply", None)


def _subject_after(parent: Message | None) -> str:
    if parent is None:
        raise Invalid("Give a `subject`: one line of 1 to 200 characters.")
    subject = parent.subject if parent.subject.lower().startswith("re: ") else f"re: {parent.subject}"
    return subject[:SUBJECT_CHARACTERS]


def _close(bus: Bus, tx: Transaction, caller: Caller, parent: Message, reply: Message) -> None:
    data = {"reply_id": reply.id, "reply_tracking_id": reply.tracking_id, "outcome": reply.outcome}
    moves.end(bus, tx, moves.take_up(bus, tx, parent, caller.actor), "replied", caller, data, reply_id=reply.id)
