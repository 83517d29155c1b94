"""The bookkeeping of a push: claim a message, try it outside any transaction, and record how that went."""

from typing import NamedTuple

from disco_bus.model.names import BUS
from disco_bus.model.text import valid
from disco_bus.model.times import millis
from disco_bus.schema import wire
from disco_bus.schema.settings import Retry
from disco_bus.server.core import views
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.jobs import ledgers
from disco_bus.server.core.mail import gates, moves
from disco_bus.server.entities.agent import Agent
from disco_bus.server.entities.message import Message
from disco_bus.server.store.batch import Needs
from disco_bus.server.store.transaction import Transaction
from disco_bus.server.store.writer import Wait

# A claim outlasts its try by this much, so that only a watcher that has died or frozen loses one.
CLAIM_MARGIN_SECONDS = 10
MAX_RETRY_AFTER_SECONDS = 3600


class PushFailed(Exception):
    """One try failed. `detail` goes into the log, so it must hold no secret. `permanent` ends the tries."""

    def __init__(self, detail: str, retry_after: float | None = None, permanent: bool = False) -> None:
        super().__init__(detail)
        self.detail = detail
        self.retry_after = retry_after
        self.permanent = permanent

    def pause(self, retry: Retry, failures: int) -> float:
        """Seconds until the next try."""
        return max(retry.backoff(failures), min(self.retry_after or 0, MAX_RETRY_AFTER_SECONDS))


class Claim(NamedTuple):
    agent: Agent
    message: wire.Message
    until: int


async def claim(bus: Bus, name: str, wait: float) -> Claim | None:
    """The next push that is due for an agent, waiting for one. No other watcher gets it while the claim lasts."""

    async def decide(tx: Transaction) -> Claim | None:
        agent = tx.directory.find(name)
        if (
            agent is None
            or not agent.settings.pushed
            or not (found := await tx.select("pushable", agent=name, now=tx.now, limit=1))
        ):
            return None
        message = found[0]
        if not message.details.failed_pushes:
            if objection := gates.at_pickup(tx, message, agent):
                moves.hold(bus, tx, message, objection)
                return None
            if message.kind == "request":
                message = ledgers.count_run(tx, message, agent)
        until = tx.now + millis(agent.settings.timeout_seconds + CLAIM_MARGIN_SECONDS)
        message = tx.amend(message, push_at=None, claimed_until=until)
        return Claim(agent, (await views.as_read(tx, [message], agent))[0], until)

    claimed: Claim | None = await bus._store.writer.submit_waiting(Wait(decide, None, Needs(), ("push", name), wait))
    return claimed


async def settle(bus: Bus, claimed: Claim, failure: PushFailed | None) -> None:
    number = claimed.message["id"]

    async def decide(tx: Transaction) -> None:
        message = await tx.message(number)
        # It may have moved on meanwhile: a webhook can read or reply before it answers.
        if message is None or message.claimed_until != claimed.until:
            return
        if failure is None:
            moves.deliver(bus, tx, message)
        else:
            _count_failure(bus, tx, message, failure)

    await bus._store.writer.submit(decide, Needs(ids=[number]))


def _count_failure(bus: Bus, tx: Transaction, message: Message, failure: PushFailed) -> None:
    retry, tries = bus.settings.retry, message.details.failed_pushes + 1
    detail = " ".join(valid(failure.detail).replace("\0", " ").split())[:300]
    last = failure.permanent or tries >= retry.attempts
    pause = None if last else failure.pause(retry, tries)
    message = tx.step(
        message,
        "attempt_failed",
        BUS,
        {"try": tries, "detail": detail, "retry_in": pause and round(pause, 3)},
        claimed_until=None,
        push_at=None if pause is None else tx.now + millis(pause),
        details=message.noting(failed_pushes=tries, last_push_error=detail),
    )
    if last:
        moves.fail(bus, tx, message, "undeliverable", f"{detail} (after {tries} {'try' if tries == 1 else 'tries'})")


async def release_claims(bus: Bus) -> None:
    """At start-up with no other watcher: whoever claimed these is gone, so there is no need to wait."""

    async def decide(tx: Transaction) -> None:
        for message in await tx.select("claimed"):
            tx.amend(message, claimed_until=tx.now)  # The timers take it from here, and respect a pause.

    await bus._store.writer.submit(decide)
