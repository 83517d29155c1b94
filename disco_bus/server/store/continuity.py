"""Keeping ids and timers true when the database or the clock goes back under the bus.

Both are mended at the start of a batch, before any operation can act on the wrong values.
"""

import logging
from typing import NamedTuple

from disco_bus.model.names import BUS
from disco_bus.server.entities.clock import Clock
from disco_bus.server.store.transaction import Transaction
from disco_bus.server.store.watermark import Issued, Watermark

log = logging.getLogger(__name__)

SPACE = "bus"
STEP_MS = 1000
# Between starts there is no steady clock to go by, and another watcher's clock may differ a little.
STEP_WHILE_DOWN_MS = 60_000
# Watchers on one machine all see the same step, and only the first must act on it.
SAME_STEP_MS = 10_000
# More than any bus can issue in a millisecond.
FASTEST = Issued(message_id=20, seq=100)
TIMERS = ("push_at", "claimed_until", "available_at", "lease_until", "alarm_at", "expires_at")


class Jump(NamedTuple):
    """The wall clock's last step forward: the machine slept, or the clock is wrong and will be set back."""

    at: int
    size: int


class Continuity:
    def __init__(self, clock: Clock, watermark: Watermark | None) -> None:
        self._clock = clock
        self._watermark = watermark
        self._issued = watermark.read() if watermark else Issued()
        self._lead = self._mended_lead = self._wall_lead()
        self._started = False
        self._jump = Jump(0, 0)

    def _wall_lead(self) -> int:
        # The middle of three, since a process that is frozen between two readings would see a step.
        return sorted(self._clock.now() - self._clock.steady() for _ in range(3))[1]

    def set_back(self) -> int:
        """By how many milliseconds the wall clock has stepped back since the timers last moved with it."""
        lead = self._wall_lead()
        if self._lead - lead > STEP_MS:
            return self._lead - lead
        if lead - self._lead > STEP_MS:
            self._jump = Jump(self._clock.steady() + self._lead, lead - self._lead)
        self._lead = lead
        return 0

    async def mend(self, tx: Transaction) -> None:
        step = self.set_back()
        self._mended_lead = self._lead - step
        if step:
            tx.now = self._clock.now()  # The step may have come since the batch read the clock.
        if not self._started:
            await self._allow_for_a_backup(tx)
            if not step and (behind := await tx.last_logged_at() - tx.now) > STEP_WHILE_DOWN_MS:
                step = behind
        await self.skip_issued(tx)
        if step:
            await _move_timers(tx, step, self._jump)

    def saved(self, issued: Issued) -> None:
        """Call it when a batch has ended well, and before anyone is answered."""
        if self._mended_lead < self._lead - STEP_MS:
            self._jump = Jump(0, 0)
        self._started, self._lead = True, min(self._lead, self._mended_lead)
        if issued != self._issued:
            self._issued = issued
            if self._watermark:
                self._watermark.write(issued)

    def close(self) -> None:
        if self._watermark:
            self._watermark.close()

    async def _allow_for_a_backup(self, tx: Transaction) -> None:
        """Away from its home, nothing says how far a bus went on after its backup, so assume the most."""
        if (copied_at := await tx.record(SPACE, "copied_at")) is None:
            return
        tx.delete_records(SPACE, ["copied_at"])
        if self._issued.seq < tx.seq:
            elapsed = max(tx.now - copied_at, STEP_WHILE_DOWN_MS)
            self._issued = Issued(tx.message_id + elapsed * FASTEST.message_id, tx.seq + elapsed * FASTEST.seq)

    async def skip_issued(self, tx: Transaction) -> None:
        """Go past every id and `seq` that was ever handed out, so that none can come to mean something else."""
        if tx.message_id >= self._issued.message_id and tx.seq >= self._issued.seq:
            return
        lost = {"lost_from": tx.message_id + 1, "lost_to": self._issued.message_id}
        tx.skip_to(*self._issued)
        if await tx.has_history():
            tx.log("restored", BUS, lost)
        else:  # Most likely an import is about to bring them back.
            log.warning("The database is empty, but this home has issued %d messages. Ids go on.", tx.message_id)


async def _move_timers(tx: Transaction, step: int, jump: Jump) -> None:
    last = await tx.record(SPACE, "clock_set_back")
    if last and abs(last["at"] - tx.now) < SAME_STEP_MS and abs(last["step"] - step) < STEP_MS:
        return
    tx.save_records(SPACE, {"clock_set_back": {"at": tx.now, "step": step}})

    def moved(holder: object, by: int, *names: str) -> dict[str, int]:
        return {name: at - by for name in names if (at := getattr(holder, name))}

    tx.wake_records()
    timed = await tx.select("timed")
    for message in timed:
        # An expiry that was set before the clock went wrong is right again, and to fail mail early would lose it.
        expiry_step = max(0, step - jump.size) if message.created_at <= jump.at else step
        details = moved(message.details, expiry_step, "expiry_once_read") | moved(
            message.details, step, "first_deferred_at"
        )
        timers = moved(message, step, *TIMERS) | moved(message, expiry_step, "expires_at")
        tx.amend(message, details=message.noting(**details), **timers)
    if timed:
        tx.log("clock_set_back", BUS, {"seconds": round(step / 1000)})
