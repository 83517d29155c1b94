"""Chains: a step is a request that is held until its inputs have ended, and is then read with their answers.

A change to an input only marks its steps. The timers look at those, a few at a time, so no chain is too long.
"""

from typing import Any

from msgspec.structs import replace

from disco_bus.model.errors import Invalid
from disco_bus.model.lifecycle import Kind
from disco_bus.model.limits import MAX_BODY_BYTES
from disco_bus.schema import requests
from disco_bus.server.core import access
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail import course, guardian, moves
from disco_bus.server.entities.message import Cause, Input, Message, number_in
from disco_bus.server.store.transaction import Transaction

STEPS_AT_ONCE = 50
BYTES_AT_ONCE = 2**18
MOST_COPIES_FOLLOWED = 100
_ENDINGS = {
    "declined": "was declined",
    "error": "ended in an error",
    "failed": "failed",
    "cancelled": "was cancelled",
}


async def inputs_named(bus: Bus, tx: Transaction, caller: Caller, request: requests.Ping, kind: Kind) -> list[Message]:
    """Raises Invalid or NotFound."""
    if kind != "request" or not request.after:
        raise Invalid("`after` is for a request, and `always` goes with `after`.")
    await tx.messages([number_in(each) for each in request.after])
    inputs = [await access.load(bus, tx, caller, each) for each in request.after]
    for each in inputs:
        if each.kind != "request" or tx.directory.sender_of(each) is not caller.agent(tx.directory):
            raise Invalid(f"after: {each.tracking_id} is not a request that {caller.name} sent.")
    if len({each.id for each in inputs}) < len(inputs):
        raise Invalid("after: a request is named twice. Name each once.")
    return inputs


def mark(tx: Transaction, inputs: list[Message]) -> None:
    for each in (tx.latest(each.id) for each in inputs):
        if not each.details.has_steps:
            tx.amend(each, details=each.noting(has_steps=True))


async def run_out(bus: Bus, tx: Transaction, limit: int, awake_since: int) -> None:
    steps, size = await tx.steps_due(STEPS_AT_ONCE), 0
    for count, step in enumerate(steps, 1):
        await _look_at(bus, tx, tx.latest(step.id))
        await tx.breathe()
        if (size := size + tx.latest(step.id).bytes_when_read) > BYTES_AT_ONCE:
            steps = steps[:count]
            break
    tx.settle_steps(steps)


async def _look_at(bus: Bus, tx: Transaction, step: Message) -> None:
    is_broken = step.state == "FAILED" and step.details.broken_by
    if not (is_broken or (step.state == "SENT" and step.held == "after")):
        return
    inputs = [await _latest_try(tx, each, step) for each in await tx.messages(step.details.after)]
    endings = [await _ending(tx, each) for each in inputs]
    bad = next((pair for pair in zip(inputs, endings, strict=True) if pair[1] and pair[1].outcome != "done"), None)
    if bad and bad[1] and not step.options.get("always"):
        if not is_broken:
            _break(bus, tx, step, bad[0], bad[1])
        elif (blame := _blame(bad[0], bad[1]))["broken_by"] != step.details.broken_by:  # Its first cause was mended.
            tx.wake_steps_after(tx.amend(step, details=step.noting(**blame)))
    elif is_broken:
        if tx.directory.recipient_of(step) and not step.details.replayed_as:  # Its copy runs in its place.
            moves.offer(bus, tx, course.afresh(tx, moves.THE_BUS, step, "retried", None))
    elif len(inputs) < len(step.details.after):
        moves.fail(bus, tx, step, "dependency", "one of its inputs is no longer on record")
    elif all(endings):
        await _release(bus, tx, step, tuple(filter(None, endings)))


async def _latest_try(tx: Transaction, request: Message, step: Message) -> Message:
    """An input that was not done gives way to the copy that was sent in its place."""
    for _ in range(MOST_COPIES_FOLLOWED):
        again = request.has_ended and request.outcome != "done" and request.details.replayed_as
        if not again or (copy := await tx.message(again)) is None:
            break
        tx.link_step(request := copy, step)
        mark(tx, [copy])
    return tx.latest(request.id)


async def _ending(tx: Transaction, request: Message) -> Input | None:
    """None while it is open, or the Guardian holds its answer."""
    if not request.has_ended:
        return None
    ending = Input(
        request.id, request.recipient, request.subject, "failed" if request.state == "FAILED" else "cancelled"
    )
    if (reply := await tx.message(request.details.reply_id) if request.details.reply_id else None) is None:
        return ending
    if reply.held == "guardian":
        mark(tx, [reply])
        return ending if reply.state == "CANCELLED" else None
    return replace(
        ending, outcome=request.outcome or "done", reply_id=reply.id, size=reply.size, files=reply.details.files
    )


def _blame(input: Message, ending: Input) -> dict[str, Any]:
    cause = input.details.error if input.details.broken_by else None
    detail = cause.detail if cause else f"{input.tracking_id}, which it comes after, {_ENDINGS[ending.outcome]}"
    return {"error": Cause("dependency", detail), "broken_by": input.details.broken_by or input.id}


def _break(bus: Bus, tx: Transaction, step: Message, input: Message, ending: Input) -> None:
    """The root's own failure or error has raised the alert. A refusal has not, so its first step does.

    A cancel was somebody's choice, so its first step shows in `status` and raises no alert.
    """
    blame = _blame(input, ending)
    shows = ending.outcome in ("declined", "cancelled") and not input.details.broke_chain
    alerts = shows and ending.outcome == "declined"
    if shows:
        tx.amend(input, details=input.noting(broke_chain=True))
    data = {"reason": "dependency", "detail": blame["error"].detail, **({} if alerts else {"quiet": True})}
    step = moves.end(bus, tx, step, "failed", moves.THE_BUS, data, **blame)
    tx.amend(step, details=step.noting(dismissed=not shows))


async def _release(bus: Bus, tx: Transaction, step: Message, inputs: tuple[Input, ...]) -> None:
    if sum(each.size for each in inputs) > MAX_BODY_BYTES:
        detail = f"its inputs come to over {MAX_BODY_BYTES // 2**20} MiB; have them answer with files"
        moves.fail(bus, tx, step, "dependency", detail)
        return
    recipient = tx.directory.recipient_of(step)
    flags = await guardian.screen_inputs(tx, recipient, inputs) if recipient else set()
    step = tx.amend(step, details=step.noting(inputs=inputs, flags=tuple(sorted({*flags, *step.details.flags}))))
    tx.attach_files(step)
    moves.release(bus, tx, step, occasion="flagged" if flags else "again")
