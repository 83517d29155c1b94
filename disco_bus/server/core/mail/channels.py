"""Channels: durable subscriptions, and publications that leave an ordinary message in each matching mailbox."""

from msgspec.structs import replace

from disco_bus.model.errors import Conflict, Forbidden, NotFound, TooLarge
from disco_bus.model.names import BUILT_IN, BUS, patterns_matching
from disco_bus.schema import requests, wire
from disco_bus.schema.body import Body
from disco_bus.server.core import files, views
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail import guardian, sends, verdicts
from disco_bus.server.entities.agent import Agent
from disco_bus.server.entities.message import Details, Message
from disco_bus.server.store.batch import Needs
from disco_bus.server.store.transaction import Transaction

MAX_SUBSCRIPTIONS = 20_000
MAX_RECIPIENTS = 10_000
MAX_COPIED_BYTES = 2**26
WARNINGS_LISTED = 20


async def subscribe(bus: Bus, caller: Caller, request: requests.Subscription) -> wire.Subscription:
    """Take a copy of each matching publication from now on. Subscribing again changes nothing."""

    async def decide(tx: Transaction) -> wire.Subscription:
        name, interest = caller.agent(tx.directory).name, _interest(request)
        if name not in await tx.subscribers([interest]):
            if await tx.count_subscriptions(name) >= MAX_SUBSCRIPTIONS:
                raise Conflict(f"{name} has {MAX_SUBSCRIPTIONS:,} subscriptions. Remove some, or use wildcards.")
            tx.subscribe(name, interest)
        return _view(name, interest)

    return await bus._store.writer.submit(decide)


async def unsubscribe(bus: Bus, caller: Caller, request: requests.Unsubscribe) -> wire.Subscription:
    """End a subscription. Copies that it has already brought stay in the mailbox."""
    name = _whose(bus, caller, request.agent)

    async def decide(tx: Transaction) -> wire.Subscription:
        interest = _interest(request)
        if name not in await tx.subscribers([interest]):
            raise NotFound(f"{name} has no subscription to {interest!r}. `disco-bus subscribe --list` shows them.")
        tx.unsubscribe(name, interest)
        return _view(name, interest)

    return await bus._store.writer.submit(decide)


async def subscriptions(bus: Bus, caller: Caller, request: requests.ListSubscriptions) -> wire.Subscriptions:
    """The caller's subscriptions, in order."""
    name = _whose(bus, caller, request.agent)
    found = await bus._store.reader.interests(name, request.cursor or "", request.limit + 1)
    shown = found[: request.limit]
    return {"subscriptions": [_view(name, each) for each in shown], "next": shown[-1] if found != shown else None}


def _whose(bus: Bus, caller: Caller, agent: str | None) -> str:
    if agent and agent.lower() != caller.name.lower():
        caller.must_be_operator("look at or end another agent's subscriptions")
    return bus.directory.require(agent or caller.name).name


def _interest(request: requests.Subscription) -> str:
    """A pattern or a filter, as it is stored. No pattern has a ':', so they share a column."""
    interest = request.pattern or request.filter or ""
    return interest.lower() if interest.startswith("from:") else interest


def _view(agent: str, interest: str) -> wire.Subscription:
    is_filter = ":" in interest
    return {"agent": agent, "pattern": None if is_filter else interest, "filter": interest if is_filter else None}


async def publish(bus: Bus, caller: Caller, request: requests.Publish) -> wire.Published:
    """Leave one copy in each matching mailbox, in one commit. With no channel, in that of every agent."""
    if request.channel and request.channel.partition(".")[0] == BUS:
        raise Forbidden(f"The channels under '{BUS}' are the bus's own. Choose another.")
    body = await sends.prepared(bus, request.body, caller)

    async def decide(tx: Transaction) -> wire.Published:
        if request.key and (first := await sends.sent_before(tx, caller.agent(tx.directory), request.key)):
            return await _as_before(tx, first, request, body)
        published = await fan_out(bus, tx, caller, request, body)
        # Each copy counts as a send, but no audience is too large to reach once a minute.
        sends.charge(bus, tx, caller, max(1, min(len(published["receipts"]), bus.send_rate.per_minute)))
        return published

    return await guardian.commit(
        bus, caller, decide, Needs(keys=[request.key] if request.key else []), sends.weight(body)
    )


async def fan_out(bus: Bus, tx: Transaction, caller: Caller, request: requests.Publish, body: Body) -> wire.Published:
    audience = await _audience(tx, caller.agent(tx.directory), request.channel)
    if len(audience) > MAX_RECIPIENTS or len(audience) * body.size > MAX_COPIED_BYTES:
        limits = f"{MAX_RECIPIENTS:,} copies and {MAX_COPIED_BYTES // 2**20} MiB in all"
        raise TooLarge(f"This would make {len(audience):,} copies; a publication is limited to {limits}.")
    mailboxes, cap = await tx.mailboxes(audience), bus.settings.limits.subscriber_backlog
    body = guardian.screened(body)
    copy = requests.Ping.model_construct(subject=request.subject, kind=request.kind, key=request.key, **request.options)
    details = Details(publication=tx.message_id + 1, channel=request.channel)
    if request.files:
        details = replace(details, files=await files.to_attach(tx, caller, request.files))
    receipts: list[wire.Receipt] = []
    skipped: dict[str, str] = {}
    refusals: list[guardian.Refusal] = []
    for name in audience:
        await tx.breathe()
        if 0 < cap <= mailboxes[name].sent + mailboxes[name].delivered:
            skipped[name] = f"{name} has {cap:,} messages waiting (limits.subscriber_backlog), so it got no copy."
            continue
        try:
            copy.to = name
            receipts.append(await sends.send(bus, tx, caller, copy, body, details, limited=False))
            copy.key = None  # The first copy carries the key for them all.
        except guardian.Refusal as refusal:
            skipped[name] = refusal.error.message
            refusals.append(refusal)
    verdicts.insist()
    for refused in refusals:
        if (unlogged := guardian.may_log(bus, caller)) is not None:
            guardian.log_refusal(tx, caller, refused, unlogged)
    warnings = (
        list(skipped.values())[:WARNINGS_LISTED]
        if audience
        else ["No agent is subscribed to this, so nothing was stored."]
    )
    if receipts:
        first = tx.latest(receipts[0]["id"])
        data = {"channel": request.channel, "recipients": len(receipts), "to": [each["to"] for each in receipts[:10]]}
        noted = replace(first.details, last_copy=receipts[-1]["id"], skipped=tuple(skipped))
        tx.step(first, "published", caller.actor, data, details=noted)
    return {"receipts": receipts, "skipped": list(skipped), "warnings": warnings}


async def _audience(tx: Transaction, publisher: Agent, channel: str | None) -> list[str]:
    if channel is None:
        names = [agent.name for agent in tx.directory if agent.name not in BUILT_IN]
    else:
        filters = [] if publisher.name == BUS else [f"from:{publisher.name.lower()}", f"id:{publisher.settings.rank}"]
        names = [name for name in await tx.subscribers(patterns_matching(channel) + filters) if tx.directory.find(name)]
    return sorted(name for name in names if name != publisher.name)


async def _as_before(tx: Transaction, first: Message, request: requests.Publish, body: Body) -> wire.Published:
    asked = request.channel, request.subject, request.kind, request.priority, first.id, set(request.files or ())
    stored = (
        first.details.channel,
        first.subject,
        first.kind,
        first.priority,
        first.details.publication,
        set(first.file_ids),
    )
    if asked != stored or not guardian.is_same(body.json, *await tx.bodies([first])):
        raise Conflict(f"The key {request.key!r} was used for {first.tracking_id}, which differs. Use a new key.")
    copies = [
        m for m in await tx.messages(range(first.id, first.details.last_copy + 1)) if m.details.publication == first.id
    ]
    skipped = list(first.details.skipped)
    warnings = [f"{name} got no copy." for name in skipped[:WARNINGS_LISTED]]
    return {
        "receipts": [views.receipt(copy, duplicate=True) for copy in copies],
        "skipped": skipped,
        "warnings": warnings,
    }
