"""What happens when one of a message's timers runs out."""

from typing import Literal

from disco_bus.model.names import BUS
from disco_bus.model.times import millis
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.jobs import tries
from disco_bus.server.core.mail import moves
from disco_bus.server.entities.message import Message
from disco_bus.server.store.transaction import Transaction

BYTES_AT_ONCE = 2**18


async def run_out(bus: Bus, tx: Transaction, limit: int, awake_since: int) -> None:
    size = 0
    for message in await tx.select("due", now=tx.now, limit=limit):
        await _act(bus, tx, tx.latest(message.id), awake_since)
        if message.has_fallback:  # Moving it reads and screens its body.
            await tx.breathe()
            if (size := size + message.bytes_when_read) > BYTES_AT_ONCE:
                break


async def _act(bus: Bus, tx: Transaction, message: Message, awake_since: int) -> None:
    """Act on the most final of the timers that are due. If another is still due, the message comes round again."""

    def is_due(at: int | None) -> bool:
        return bool(at and at <= tx.now)

    if message.has_expired(tx.now):
        moves.expire_if_due(bus, tx, message)
    elif is_due(message.lease_until):
        _end_lease(bus, tx, message, awake_since)
    elif is_due(message.alarm_at):
        if not (message.state != "PICKED_UP" and message.has_fallback and await tries.fall_back(bus, tx, message)):
            _raise_alarm(bus, tx, tx.latest(message.id))
    elif cause := message.held == "fallback" and message.details.falling_from:
        if not await tries.fall_back(bus, tx, message):
            moves.fail(bus, tx, tx.latest(message.id), cause.reason, cause.detail)
    elif message.held:
        moves.release(bus, tx, message)
    else:  # A backoff or a deferral is over, or the watcher that claimed its push has gone.
        moves.offer(bus, tx, message)


def _end_lease(bus: Bus, tx: Transaction, message: Message, awake_since: int) -> None:
    retry, attempt = bus.settings.retry, message.attempt
    if (spared_until := awake_since + message.details.lease_ms) > tx.now:
        # The bus was down or asleep during this lease, so its reader may have had no chance to renew it.
        tx.amend(message, lease_until=spared_until)
    elif attempt - message.details.errors >= retry.attempts or message.details.once:
        times = "once" if attempt == 1 else f"{attempt} times"
        moves.fail(bus, tx, message, "abandoned", f"{message.recipient} picked it up {times} and let its lease run out")
    else:
        pause = retry.backoff(max(1, attempt - message.details.errors))
        data = {"attempt": attempt, "retry_in": round(pause, 3)}
        moves.hand_back(tx, message, "lease_expired", BUS, data, tx.now + millis(pause))


def _raise_alarm(bus: Bus, tx: Transaction, message: Message) -> None:
    kind: Literal["stale", "overdue"] = "overdue" if message.state == "PICKED_UP" else "stale"
    seconds = moves.deadline(bus, tx, message, kind)  # It may have been turned off since the timer was set.
    message = tx.amend(message, alarm_at=None, late=kind if seconds else None)
    if seconds and kind not in message.details.told:
        moves.tell_sender(bus, tx, tx.step(message, kind, BUS, {"seconds": seconds}), kind)
