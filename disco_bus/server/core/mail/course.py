"""Changing the course of mail that has been sent."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any

from disco_bus.model.errors import Conflict, Invalid
from disco_bus.model.lifecycle import Hold, State
from disco_bus.model.names import BUS
from disco_bus.schema import requests, wire
from disco_bus.schema.body import Body
from disco_bus.server.core import access, views
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail import gates, guardian, moves
from disco_bus.server.core.mail.explanations import standing_of
from disco_bus.server.entities.agent import Agent
from disco_bus.server.entities.message import FRESH_TRY, Message, number_in
from disco_bus.server.store.batch import Needs
from disco_bus.server.store.transaction import Transaction

CHUNK = 500
FIRST_CHUNK = 8  # Most agents have next to nothing, and must not weigh on the writer as if they had.
_Change = Callable[[Transaction, Message], Awaitable[Message]]


async def retry(bus: Bus, caller: Caller, request: requests.Step) -> wire.Message:
    """Clear a failure, a hold or a deferral, and start delivery again."""
    caller.must_be_operator("retry mail")

    async def change(tx: Transaction, message: Message) -> Message:
        is_deferred = message.available_at and (message.details.same_attempt or message.details.after_error)
        if message.state != "FAILED" and not (message.state == "SENT" and (message.held or is_deferred)):
            raise Conflict(f"{message.tracking_id} is {message.state}, not failed or held. `replay` sends a copy.")
        if message.held == "suspended":
            raise Conflict(f"{message.details.held_because}. Declare it again, or `reassign` the request.")
        if message.held == "budget":
            raise Conflict(
                f"{message.details.held_because}. `disco-bus agent allow {message.recipient}` gives it more."
            )
        if message.held == "after" or message.details.broken_by:
            raise Conflict(f"{standing_of(message, tx.now).sentence} It runs by itself once its inputs are done.")
        if message.held == "depth" and (first := await tx.message(message.thread_id)):
            tx.amend(first, details=first.noting(thread_too_deep=False))
            message = tx.amend(message, details=message.noting(depth=0))
        return _start_again(bus, tx, caller, message)

    return await steer(bus, caller, request, change)


async def retry_all(bus: Bus, caller: Caller, request: requests.RetryAll) -> wire.Retried:
    """Retry all the failed mail to one agent, except what expired, must run only once, is held or was another's."""
    caller.must_be_operator("retry mail")
    agent = bus.directory.require(request.to).name

    def change(tx: Transaction, message: Message) -> Message | None:
        # Each of those needs a decision of its own.
        expired = (message.expires_at or tx.now + 1) <= tx.now
        if (
            message.held
            or message.details.once
            or message.details.broken_by
            or expired
            or not tx.directory.recipient_of(message)
        ):
            return None
        return _start_again(bus, tx, caller, message)

    return {"retried": await for_each(bus, agent, ["FAILED"], change)}


def _start_again(bus: Bus, tx: Transaction, caller: Caller, message: Message) -> Message:
    if not (recipient := tx.directory.require(message.recipient)).is_addressed(message):
        raise Conflict(
            f"{message.tracking_id} was for an earlier {recipient.name}, which was removed. Cancel or reassign it, or "
            f"hand over all of that agent's mail with `disco-bus agent add {recipient.name} --restore`."
        )
    occasion: gates.Occasion = "forced" if message.held in ("paused", "delay") else "again"
    return moves.offer(bus, tx, afresh(tx, caller, message, "retried", None), occasion)


def afresh(
    tx: Transaction, caller: Caller, message: Message, event: str, data: dict[str, Any] | None, **changes: Any
) -> Message:
    """Back to SENT, with its tries, attempts and notices counted from nothing. An expiry that has passed is lifted."""
    expires_at = message.expires_at if (message.expires_at or 0) > tx.now else None
    recipient = tx.directory.require(changes.get("recipient", message.recipient))
    details = message.noting(
        **FRESH_TRY,
        holder=str(recipient.first_id) if message.id < recipient.first_id else None,
        was_read=message.was_read,
        expiry_once_read=message.details.expiry_once_read if expires_at else None,
        round=message.details.round + bool(message.delivered_at),
    )
    cleared = {"attempt": 0, "read_key": None, "held": None, "expires_at": expires_at, "details": details}
    tx.wake_steps_after(message)
    return tx.step(message, event, caller.actor, data, **cleared, **changes)


async def reassign(bus: Bus, caller: Caller, request: requests.Reassign) -> wire.Message:
    """Move an open or failed request to another agent. Its id, thread and waiters stay."""
    caller.must_be_operator("reassign mail")

    async def change(tx: Transaction, message: Message) -> Message:
        recipient, former = tx.directory.require(request.to), message.recipient
        if recipient.name == BUS:
            raise Invalid("'bus' writes notices and reads no mail. Choose another agent.")
        if message.kind != "request":
            raise Conflict(f"{message.tracking_id} is a {message.kind}, and only a request can be reassigned.")
        if message.has_ended and message.state != "FAILED":
            raise Conflict(f"{message.tracking_id} is {message.state}, so it cannot be reassigned.")
        if message.options.get("discord_only"):
            raise Conflict(f"{message.tracking_id} can be answered only by a person in Discord.")
        if recipient.name == former and recipient.is_addressed(message):
            raise Conflict(f"{message.tracking_id} is already with {former}. `retry` starts a failed one again.")
        return await hand_to(bus, tx, caller, message, recipient)

    return await steer(bus, caller, request, change)


async def hand_to(bus: Bus, tx: Transaction, caller: Caller, message: Message, recipient: Agent) -> Message:
    """Raises guardian.Refusal, having changed nothing."""
    former, was_working = message.recipient, message.may_be_in_hand
    (body,) = await tx.bodies([message])
    guardian.admit(tx.directory, tx.directory.on_file(message.sender) or recipient, recipient, message.subject, body)
    found = await guardian.screen_inputs(tx, recipient, message.details.inputs)
    found.update(guardian.screen(recipient, message.subject, Body(body, message.size)))
    flags = tuple(sorted({*found, *message.details.flags}))
    # What the Guardian holds, its first recipient never saw.
    guarded, seen_by = (
        message.held == "guardian" and message.details.held_because,
        message.details.former_recipients,
    )
    seen_by = seen_by if guarded else tuple(dict.fromkeys((*seen_by, former)))
    message = tx.amend(message, details=message.noting(flags=flags, former_recipients=seen_by))
    data = {"from": former, "to": recipient.name}
    message = afresh(tx, caller, message, "reassigned", data, recipient=recipient.name)
    tx.index_recipient(message)
    if was_working:
        text = f"{message.tracking_id} was reassigned to {recipient.name}. Stop work on it."
        moves.tell(bus, tx, message, former, "reassigned", text, stops_work=True)
    return moves.offer(bus, tx, tx.amend(message, details=message.noting(held_because=guarded or "")), "reassigned")


async def cancel(bus: Bus, caller: Caller, request: requests.Cancel) -> wire.Cancelled:
    """Withdraw a message. If it was read, its reader gets a notice, and a refusal at its next progress."""

    async def change(tx: Transaction, message: Message) -> Message:
        if caller.name != message.sender:
            caller.must_be_operator("cancel another agent's mail")
        if message.state == "CANCELLED":
            return message
        if message.has_ended and message.state != "FAILED":
            raise Conflict(f"It is too late to cancel: {standing_of(message, tx.now).sentence}")
        stuck = message.state == "FAILED" or message.held in ("guardian", "depth")
        if message.kind == "reply" and not (stuck and caller.is_operator):
            raise Conflict(
                f"{message.tracking_id} has closed its request, and cannot be withdrawn. Send a note instead."
            )
        return moves.withdraw(bus, tx, message, caller, request.reason)

    cancelled, view = await _steered(bus, caller, request, change)
    reader = view["to"] if view["attempt"] else "Before it was retried or reassigned, its recipient"
    read = [f"{reader} had already read it, and may have acted on it."] if cancelled.was_read else []
    return {**view, "already_read": bool(read), "warnings": read}


async def dismiss(bus: Bus, caller: Caller, request: requests.Step) -> wire.Message:
    """Take a message's present trouble out of `status`, the page and its incident. Nothing else about it changes."""
    caller.must_be_operator("dismiss trouble")

    async def change(tx: Transaction, message: Message) -> Message:
        if message.details.dismissed:
            return message
        errored = message.kind == "request" and message.outcome == "error"
        if not (errored or message.state == "FAILED" or message.late or message.held not in (None, "delay", "after")):
            raise Conflict(f"There is nothing to dismiss: {standing_of(message, tx.now).sentence}")
        return tx.step(message, "dismissed", caller.actor, details=message.noting(dismissed=True))

    return await steer(bus, caller, request, change)


async def steer(bus: Bus, caller: Caller, request: requests.Step, change: _Change) -> wire.Message:
    """Apply a change to one message, once for each key."""
    return (await _steered(bus, caller, request, change))[1]


async def _steered(bus: Bus, caller: Caller, request: requests.Step, change: _Change) -> tuple[Message, wire.Message]:
    async def decide(tx: Transaction) -> tuple[Message, wire.Message]:
        message = await access.load(bus, tx, caller, request.id)
        if request.key is None:
            message = await change(tx, message)
        elif request.key not in message.details.step_keys:
            message = await change(tx, message)
            message = tx.amend(message, details=message.noting(step_keys=(request.key, *message.details.step_keys[:3])))
        return message, views.whole(message, *await tx.bodies([message]))

    return await guardian.commit(bus, caller, decide, Needs(ids=[number_in(request.id)]))


async def for_each_held(bus: Bus, agent: str, held: Hold, change: Callable[[Transaction, Message], object]) -> int:
    """`for_each`, for the mail under one of an agent's own holds."""

    async def decide(tx: Transaction, after: int) -> tuple[int, int | None]:
        found = await tx.select("held_for", agent=agent, held=held, after=after, limit=CHUNK)
        count = sum(change(tx, tx.latest(message.id)) is not None for message in found)
        return count, found[-1].id if len(found) == CHUNK else None

    changed, after = await bus._store.writer.submit(partial(decide, after=0))
    while after:
        count, after = await bus._store.writer.submit(partial(decide, after=after), weight=CHUNK)
        changed += count
    return changed


async def for_each(
    bus: Bus, agent: str, states: Iterable[State], change: Callable[[Transaction, Message], Message | None]
) -> int:
    """Apply a change to an agent's mail in these states, oldest first, and count those that it did not pass over.

    It commits a chunk at a time, so that a long backlog does not hold up other mail.
    """
    changed = 0
    for state in states:
        after: int | None = 0
        limit = FIRST_CHUNK
        while after is not None:

            async def decide(
                tx: Transaction, state: State = state, after: int = after, limit: int = limit
            ) -> tuple[int, int | None]:
                # The query walks everyone's mail in this state, so it is told how much there is to find.
                if not (most := min(limit, getattr(await tx.mailbox(agent), state.lower()))):
                    return 0, None
                found = await tx.select("in_state", state=state, agent=agent, after=after, limit=most)
                count = sum(change(tx, tx.latest(message.id)) is not None for message in found)
                return count, found[-1].id if len(found) == limit else None

            count, after = await bus._store.writer.submit(decide, Needs(mailboxes=[agent]), limit)
            changed, limit = changed + count, CHUNK
    return changed
