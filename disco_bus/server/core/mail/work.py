"""What a reader does with mail in hand, besides answering it: report progress, hand it back, or acknowledge it."""

from disco_bus.model.errors import Conflict, Forbidden, TooLarge
from disco_bus.model.lifecycle import OPEN_STATES
from disco_bus.model.text import valid
from disco_bus.model.times import iso, millis
from disco_bus.schema import requests, wire
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.jobs import ledgers
from disco_bus.server.core.mail import course, moves
from disco_bus.server.entities.message import Message, Progress
from disco_bus.server.store.transaction import Transaction

MAX_OUTPUT_BYTES = 2**24
MAX_OUTPUT_BYTES_A_CALL = 2**17
PIECE_OVERHEAD = 32


def obstacle(message: Message, worker: str, attempt: int | None) -> str | None:
    """Why this worker's reply, progress or defer can change nothing in the message, if it cannot."""
    name = message.tracking_id
    if worker != message.recipient:
        if worker in message.details.former_recipients:
            return f"{name} was reassigned to {message.recipient}"
        return f"only its recipient, {message.recipient}, can close {name}"
    if message.state not in OPEN_STATES:
        cause = f" ({message.details.error.reason})" if message.details.error else ""
        return f"{name} was cancelled" if message.state == "CANCELLED" else f"{name} is already {message.state}{cause}"
    if message.attempt and (attempt or 1) != message.attempt:
        return f"attempt {message.attempt} has claimed {name}, and this is attempt {attempt or 1}"
    return None


def _in_hand(bus: Bus, tx: Transaction, caller: Caller, message: Message, attempt: int | None) -> Message:
    if caller.name not in (message.recipient, *message.details.former_recipients):
        raise Forbidden(f"Only its recipient, {message.recipient}, works on {message.tracking_id}.")
    if message.kind != "request" and not message.details.lease_ms:
        raise Conflict(f"{message.tracking_id} is a {message.kind} under no lease, and needs no work.")
    if reason := obstacle(message, caller.name, attempt):
        raise Conflict(f"Stop work on it: {reason}.")
    # One whose lease ran out was not in hand when the stop came, and must not be taken up again now.
    worker = caller.agent(tx.directory)
    if message.details.stopped or (worker.stopped and not worker.settings.pushed and message.state != "PICKED_UP"):
        raise Conflict(f"Stop work on it: the operator has stopped {caller.name}.")
    if message.held and not message.attempt:
        raise Conflict(f"{message.tracking_id} is held: {message.details.held_because}.")
    return moves.take_up(bus, tx, message, caller.actor)


async def progress(bus: Bus, caller: Caller, request: requests.Progress) -> wire.Message:
    """Record a line of progress, renew the lease and reset the overdue clock."""

    async def change(tx: Transaction, message: Message) -> Message:
        only_usage = request.usage and not (request.text or request.output)
        if not (only_usage and message.was_read):
            message = _in_hand(bus, tx, caller, message, request.attempt)
        if request.usage:
            message = ledgers.count_usage(
                tx, caller, ledgers.check_usage(caller, message), request.usage, request.attempt
            )
        if only_usage:
            return message
        if request.output:
            message = _log_output(tx, caller, message, request.output)
        return note_progress(bus, tx, caller, message, request.text)

    return await course.steer(bus, caller, request, change)


def note_progress(bus: Bus, tx: Transaction, caller: Caller, message: Message, text: str | None) -> Message:
    """For a request that is in its recipient's hands."""
    message = tx.amend(message, late=None)
    lease_ms = message.details.lease_ms
    clocks = {
        "lease_until": tx.now + lease_ms if lease_ms else None,
        "alarm_at": moves.alarm(bus, tx, message, "overdue"),
    }
    if not text:
        return tx.amend(message, **clocks)
    details = message.noting(progress=Progress(tx.now, text))
    return tx.step(message, "progress", caller.actor, {"text": text}, details=details, **clocks)


def _log_output(tx: Transaction, caller: Caller, message: Message, output: list[requests.Output]) -> Message:
    size = sum(len(piece.text.encode()) + len(piece.base64) + PIECE_OVERHEAD for piece in output)
    if size > MAX_OUTPUT_BYTES_A_CALL or message.details.output_bytes + size > MAX_OUTPUT_BYTES:
        limits = f"{MAX_OUTPUT_BYTES_A_CALL // 1024} KiB a call and {MAX_OUTPUT_BYTES // 2**20} MiB a message"
        raise TooLarge(f"Output is limited to {limits}. Keep the rest in a file.")
    data = {"output": [piece.model_dump(exclude_defaults=True) for piece in output]}
    return tx.step(
        message, "output", caller.actor, data, details=message.noting(output_bytes=message.details.output_bytes + size)
    )


async def ack(bus: Bus, caller: Caller, request: requests.Ack) -> wire.Message:
    """End the lease on mail that needs no reply: it is handled or, with `error`, it has failed."""

    async def change(tx: Transaction, message: Message) -> Message:
        if message.kind == "request":
            raise Conflict(f"{message.tracking_id} is a request, so a reply ends it.")
        if message.state == "REPLIED" and caller.name == message.recipient:
            return message
        message = _in_hand(bus, tx, caller, message, request.attempt)
        if request.error:  # The text stays out of the event, since the feed may be set to show no payload.
            message = tx.amend(message, details=message.noting(remark=valid(request.error)))
            return moves.fail(bus, tx, message, "handler", f"{message.recipient}'s handler failed on it")
        return tx.step(message, "acknowledged", caller.actor, lease_until=None, details=message.noting(lease_ms=0))

    return await course.steer(bus, caller, request, change)


async def defer(bus: Bus, caller: Caller, request: requests.Defer) -> wire.Message:
    """Hand a request or a leased note back, to be offered again later. No attempt is spent."""

    async def change(tx: Transaction, message: Message) -> Message:
        message = _in_hand(bus, tx, caller, message, request.attempt)
        until = tx.now + millis(request.seconds)
        data = {"until": iso(until), "reason": request.reason}
        since = message.details.first_deferred_at or tx.now
        noted = {"same_attempt": True, "remark": request.reason or "", "first_deferred_at": since}
        message = moves.hand_back(tx, message, "deferred", caller.actor, data, until, **noted)
        # Each deferral stops the clocks, so a long one, or one after another, could keep its sender waiting for ever.
        if 0 < (limit := millis(moves.deadline(bus, tx, message, "overdue"))) <= until - since:
            if limit <= until - tx.now:  # An earlier notice named an earlier time.
                message = tx.amend(message, details=message.noting(told=tuple({*message.details.told} - {"deferred"})))
            message = moves.tell_sender(bus, tx, tx.amend(message, late="deferred"), "deferred")
        return message if until > tx.now else moves.offer(bus, tx, message)

    return await course.steer(bus, caller, request, change)
