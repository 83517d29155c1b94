"""Trying again: a request with `retries` or `fallback` goes on under its own id, and its asker gets one answer."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from disco_bus.model.times import millis, span
from disco_bus.schema.body import Body
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail import course, guardian, moves
from disco_bus.server.entities.agent import Agent
from disco_bus.server.entities.message import Message
from disco_bus.server.store.transaction import Transaction


async def go_on(bus: Bus, tx: Transaction, caller: Caller, request: Message, reply: Message) -> str | None:
    """After an `error` answer: what becomes of the request instead of closing, or None if that answer is final."""
    errors, retries = request.details.errors + 1, request.options.get("retries") or 0
    if request.details.once or request.details.monitored:
        return None
    successor = await _successor(tx, request) if errors > retries and request.has_fallback else None
    if errors > retries and successor is None:
        return None
    pause = 0 if successor else bus.settings.retry.backoff(errors)
    data = {"try": errors, "reply_id": reply.id, "retry_in": round(pause, 3) or None}
    request = moves.take_up(bus, tx, tx.latest(request.id), caller.actor)
    request = moves.hand_back(
        tx, request, "errored", caller.actor, data, tx.now + millis(pause), errors=errors, after_error=True
    )
    if successor:
        await course.hand_to(bus, tx, moves.THE_BUS, request, successor)
    return f"goes to {successor.name} next" if successor else f"is tried again in {span(pause)}"


def set_aside(
    bus: Bus, tx: Transaction, caller: Caller, reply: Message, body: Body, data: dict[str, Any], sequel: str
) -> Message:
    """An answer that is not final stays in the thread and the log, and reaches no mailbox."""
    reason = f"its request {sequel}"
    reply = replace(reply, details=reply.noting(warnings=(f"This error is on record, and {reason}.",)))
    tx.send(reply, body.json, caller.actor, data | {"quiet": True})
    return moves.end(bus, tx, reply, "cancelled", moves.THE_BUS, {"reason": reason, "quiet": True}, remark=reason)


async def fall_back(bus: Bus, tx: Transaction, request: Message) -> bool:
    """Move a request to the next of its fallbacks that takes it, if any does."""
    if successor := await _successor(tx, request):
        await course.hand_to(bus, tx, moves.THE_BUS, tx.latest(request.id), successor)
    return successor is not None


async def _successor(tx: Transaction, request: Message) -> Agent | None:
    """Those that are gone, or whose Guardian refuses it, are passed over for good."""
    (body,) = await tx.bodies([request])
    sender, fit = tx.directory.on_file(request.sender), []
    names, considered = request.options.get("fallback") or (), request.details.fallen_back
    # All are asked, so that the verdicts of their schemas are found in one go.
    for place, agent in enumerate(map(tx.directory.find, names[considered:]), considered + 1):
        if sender and agent and not agent.suspended and agent.name != request.recipient:
            with suppress(guardian.Refusal):
                guardian.admit(tx.directory, sender, agent, request.subject, body)
                fit.append((place, agent))
    tx.amend(request, details=request.noting(fallen_back=fit[0][0] if fit else len(names)))
    return fit[0][1] if fit else None
