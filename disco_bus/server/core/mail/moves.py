"""The steps of a message's life that more than one operation takes, each with the notice that it owes."""

from typing import Any, Literal

from msgspec.structs import replace

from disco_bus.model.names import ANONYMOUS, BUS
from disco_bus.model.times import millis
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.jobs import ledgers
from disco_bus.server.core.mail import gates, notices
from disco_bus.server.core.mail.explanations import Standing, standing_of
from disco_bus.server.entities.agent import Agent
from disco_bus.server.entities.message import READY, Cause, Details, Message
from disco_bus.server.store.transaction import Transaction

THE_BUS = Caller(BUS, BUS)
_ASKED_FOR = ("delay", "after")  # Holds that are no news to the sender.
_NOT_THE_AGENTS_FAULT = ("expired", "dependency")
_NOBODY = Agent(name="", created_at=0)


def offer(bus: Bus, tx: Transaction, message: Message, occasion: gates.Occasion = "again") -> Message:
    """Start a SENT message on its way, if the gates allow: into a mailbox at once, or into the line for a push."""
    recipient = tx.directory.recipient_of(message)
    objection = gates.objection(bus, tx, message, recipient or _NOBODY, occasion)
    if message.details.waiting and not (objection and objection.reason in ("guardian", "depth", *_ASKED_FOR)):
        message = tx.amend(message, details=message.noting(waiting=False, released_at=tx.now))
        message = tx.amend(message, **deadlines(message.details, tx.now))
    if objection:
        return hold(bus, tx, message, objection)
    if recipient is None:
        return fail_for_removal(bus, tx, message)
    if message.late == "deferred":
        message = tx.amend(message, late=None)
    if recipient.settings.pushed:
        alarm_at = message.alarm_at or alarm(bus, tx, message, "stale")
        return tx.amend(message, push_at=READY, claimed_until=None, available_at=None, alarm_at=alarm_at)
    return deliver(bus, tx, message)


def release(
    bus: Bus, tx: Transaction, message: Message, actor: str = BUS, occasion: gates.Occasion = "again"
) -> Message:
    return offer(bus, tx, tx.step(message, "released", actor, held=None), occasion)


def deadlines(details: Details, now: int) -> dict[str, Any]:
    """The fields of a message whose `lifetimes` start now."""
    lifetime, pickup = details.lifetimes
    expires_at = now + lifetime if lifetime else None
    details = replace(details, lifetimes=(0, 0), expiry_once_read=(expires_at or 0) if pickup else None)
    return {"expires_at": now + min(pickup, lifetime or pickup) if pickup else expires_at, "details": details}


def deadline(bus: Bus, tx: Transaction, message: Message, kind: Literal["stale", "overdue"]) -> float:
    """The recipient's own setting, else the bus's. 0 means none."""
    if (recipient := tx.directory.find(message.recipient)) is None:
        return 0
    own = recipient.settings.stale_seconds if kind == "stale" else recipient.settings.overdue_seconds
    return (bus.settings.stale_seconds if kind == "stale" else bus.settings.overdue_seconds) if own is None else own


def alarm(bus: Bus, tx: Transaction, message: Message, kind: Literal["stale", "overdue"]) -> int | None:
    seconds = 0 if message.late == kind or message.kind != "request" else deadline(bus, tx, message, kind)
    return tx.now + millis(seconds) if seconds else None


def deliver(bus: Bus, tx: Transaction, message: Message) -> Message:
    # Time spent waiting for a push counts as time unread.
    alarm_at = message.alarm_at or alarm(bus, tx, message, "stale")
    data, late = {"to": message.recipient}, "stale" if message.late == "stale" else None
    return tx.step(message, "delivered", BUS, data, alarm_at=alarm_at, late=late, held=None)


def pick_up(
    bus: Bus,
    tx: Transaction,
    message: Message,
    actor: str,
    read_key: str | None = None,
    lease: float | None = None,
    once: bool = False,
    ack: bool = False,
) -> Message:
    """A new claim on a message. It implies delivery, which is logged first if it has not been."""
    lease_ms = max(1, millis(lease)) if lease and (ack or message.kind == "request") else 0
    if message.details.once != (once := once and bool(lease_ms)):
        message = tx.amend(message, details=message.noting(once=once))
    message = _count_run(tx, message)
    attempt = message.attempt + (not message.details.same_attempt)
    return _picked_up(bus, tx, message, actor, attempt, lease_ms, read_key)


def take_up(bus: Bus, tx: Transaction, message: Message, actor: str) -> Message:
    """The pickup that a reply, progress or defer implies. An attempt whose lease ran out carries on as itself."""
    if message.state == "PICKED_UP":
        return message
    if not message.attempt:
        message = _count_run(tx, message)
    return _picked_up(bus, tx, message, actor, max(1, message.attempt), message.details.lease_ms, None)


def _count_run(tx: Transaction, message: Message) -> Message:
    """A push is counted when it is claimed."""
    worker = tx.directory.find(message.recipient) if message.kind == "request" else None
    return ledgers.count_run(tx, message, worker) if worker and not worker.settings.pushed else message


def _picked_up(
    bus: Bus, tx: Transaction, message: Message, actor: str, attempt: int, lease_ms: int, read_key: str | None
) -> Message:
    if message.state == "SENT":
        message = deliver(bus, tx, message)
    if (expiry := message.details.expiry_once_read) is not None:
        message = tx.amend(message, expires_at=expiry or None, details=message.noting(expiry_once_read=None))
    details = message.details
    if details.same_attempt or details.after_error or details.lease_ms != lease_ms:
        details = message.noting(same_attempt=False, after_error=False, stopped=False, lease_ms=lease_ms)
    return tx.step(
        message,
        "picked_up",
        actor,
        {"attempt": attempt},
        attempt=attempt,
        read_key=read_key,
        lease_until=tx.now + lease_ms if lease_ms else None,
        alarm_at=alarm(bus, tx, message, "overdue"),
        details=details,
    )


def hand_back(
    tx: Transaction, message: Message, event: str, actor: str, data: dict[str, Any], until: int, **details: Any
) -> Message:
    """Take a message from its reader, to be offered again later."""
    noted = message.noting(round=message.details.round + 1, failed_pushes=0, **details)
    return tx.step(message, event, actor, data, available_at=until, read_key=None, details=noted)


def hold(bus: Bus, tx: Transaction, message: Message, objection: gates.Objection) -> Message:
    reason, detail, quiet, until = objection
    data = {"reason": reason, "detail": detail, **({"quiet": True} if quiet else {})}
    message = tx.step(
        message, "held", BUS, data, held=reason, available_at=until, details=message.noting(held_because=detail)
    )
    if reason == "budget":
        ledgers.ration(tx, message.recipient)
    if reason == "after":
        tx.wake_step(message)
    if reason in _ASKED_FOR:
        return message
    if message.kind == "reply" and reason == "guardian":
        asked = tx.latest(message.reply_to or 0)
        text = f"{message.sender} answered {asked.tracking_id}, but the answer is held: {detail}."
        tell_asker(bus, tx, asked, "reply_held", text, standing_of(message, tx.now))
    return tell_sender(bus, tx, message, reason if reason in ("paused", "suspended", "budget") else "held")


def end(
    bus: Bus,
    tx: Transaction,
    message: Message,
    event: Literal["replied", "failed", "cancelled"],
    by: Caller,
    data: dict[str, Any],
    *,
    silent: bool = False,
    **details: Any,
) -> Message:
    """The one step by which a message is answered, fails or is cancelled, with the notices that this owes."""
    tell_reader = event == "cancelled" and message.kind == "request" and message.may_be_in_hand and not silent
    held = message.held if message.held == "guardian" else None  # What the Guardian held stays hidden.
    outcome = message.outcome or data.get("outcome")  # A reply that is answered in its turn keeps its own.
    message = tx.step(message, event, by.actor, data, held=held, outcome=outcome, details=message.noting(**details))
    tx.wake_steps_after(message)
    if tell_reader:
        tell(
            bus,
            tx,
            message,
            message.recipient,
            event,
            f"{standing_of(message, tx.now).sentence} Stop work on it.",
            stops_work=True,
        )
    # An agent that asked itself has just been told as the reader.
    knows = event == "replied" or by.name == message.sender or (tell_reader and message.recipient == message.sender)
    return message if knows else tell_sender(bus, tx, message, event)


def fail(bus: Bus, tx: Transaction, message: Message, reason: str, detail: str, *, quiet: bool = False) -> Message:
    data: dict[str, Any] = {"reason": reason, "detail": detail}
    # The timers move it, as that needs its body. What waits for the operator must not slip its hold that way.
    if reason not in _NOT_THE_AGENTS_FAULT and message.has_fallback and message.held not in ("guardian", "depth"):
        noted = message.noting(falling_from=Cause(reason, detail), held_because="it is moving to its next fallback")
        noted = replace(noted, round=noted.round + bool(message.delivered_at))  # This step forgets the delivery.
        return tx.step(message, "falling_back", BUS, data, held="fallback", available_at=tx.now, details=noted)
    return end(
        bus, tx, message, "failed", THE_BUS, data | ({"quiet": True} if quiet else {}), error=Cause(reason, detail)
    )


def withdraw(
    bus: Bus, tx: Transaction, message: Message, by: Caller, reason: str | None, *, silent: bool = False
) -> Message:
    return end(bus, tx, message, "cancelled", by, {"reason": reason}, silent=silent, remark=reason or "", error=None)


def fail_for_removal(bus: Bus, tx: Transaction, message: Message) -> Message:
    detail = f"{message.recipient} was removed from the bus"
    # A closed child's unread notes, like an unread notice or publication, need nobody's attention.
    child = (agent := tx.directory.on_file(message.recipient)) and agent.parent
    unimportant = message.sender == BUS or (message.kind != "request" and bool(child or message.details.publication))
    # Nor does the request of a child that was closed too, whichever of the two is wound up first.
    asker = tx.directory.on_file(message.sender) if message.kind == "request" else None
    if unimportant or (asker and asker.parent and asker.removed_at is not None):
        return end(bus, tx, message, "cancelled", THE_BUS, {"reason": detail, "quiet": True}, remark=detail)
    return fail(bus, tx, message, "agent_removed", detail)


def expire_if_due(bus: Bus, tx: Transaction, message: Message) -> Message:
    if not message.has_expired(tx.now):
        return message
    unfinished = "answered" if message.state == "PICKED_UP" else "read"
    # A note that expires has done what its sender asked of it.
    return fail(bus, tx, message, "expired", f"it expired before it was {unfinished}", quiet=message.kind == "note")


def tell_sender(bus: Bus, tx: Transaction, message: Message, cause: str, text: str | None = None) -> Message:
    """Tell a request's sender where it stands, once for each cause until an operator starts it again."""
    if message.kind != "request" or cause in message.details.told:
        return message
    standing = standing_of(message, tx.now)
    tell_asker(bus, tx, message, cause, text or standing.sentence, standing)
    return tx.amend(message, details=message.noting(told=(*message.details.told, cause)))


def tell_asker(bus: Bus, tx: Transaction, request: Message, cause: str, text: str, standing: Standing) -> None:
    """An assistant does what a notice says, so it names no step that is another's to take."""
    if asker := tx.directory.sender_of(request):
        step = standing.next_step
        if step and standing.step_by != asker.name:
            step = f"disco-bus why {request.tracking_id} --as {asker.name}"
        tell(bus, tx, request, asker.name, cause, text, step)


def tell(
    bus: Bus,
    tx: Transaction,
    about: Message,
    to: str,
    cause: str,
    text: str,
    next_step: str | None = None,
    *,
    stops_work: bool = False,
) -> None:
    # Nobody can read the anonymous mailbox: such a caller learns from its task.
    if to != ANONYMOUS and tx.directory.find(to):
        offer(bus, tx, notices.write(tx, about, to, cause, text, next_step, stops_work))
