"""A task's steps, worked out from the log. The log only grows, so no step changes and the first ending is final."""

import json
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from disco_bus.model.lifecycle import ENDING_EVENTS, MOVING_EVENTS
from disco_bus.server.a2a.inbound.states import (
    CANCELED,
    COMPLETED,
    FAILED,
    INPUT_REQUIRED,
    REJECTED,
    SUBMITTED,
    TERMINAL,
    WORKING,
)
from disco_bus.server.core.bus import Bus
from disco_bus.server.entities.event import Event
from disco_bus.server.entities.message import Message

MAX_EVENTS = 10_000
MAX_QUESTIONS = 200
_MOVES = ("sent", *sorted(MOVING_EVENTS - {"delivered"}))
EVENT_TYPES = (*_MOVES, "progress")
_BY_OUTCOME = {"done": COMPLETED, "declined": REJECTED, "error": FAILED}
# Why the Guardian holds it is not said, or a caller could try wordings until one passed.
_HELD = "Held until the operator releases it."
_BY_HOLD = {
    "delay": "Waiting for its time.",
    "after": "Waiting for the requests that it comes after.",
    "budget": "Waiting for the agent's budget.",
}
_SETBACKS = {
    "errored": "The agent had an error, so it will be tried again.",
    "falling_back": "The agent did not take it or finish it, so a fallback is being tried.",
}
# A question that is held for one of these has not been put yet.
_NOT_YET_ASKED = ("guardian", "delay", "after")
_ASKING = ("sent", "retried", "released")


class Step(NamedTuple):
    seq: int
    at: int
    state: str
    text: str = ""  # A line of progress, or a reason.
    mail: Message | None = None  # The question, the caller's answer to it, or the reply.


async def steps(bus: Bus, request: Message, upto: int, after: int | None = None) -> list[Step]:
    """The steps up to the `seq` that ends a commit. Of the progress lines: those past `after`, else only the last."""
    moves = await _moves(bus, request.id, upto)
    most = 1 if after is None else MAX_EVENTS
    progress = await bus.log.of_message(request.id, ["progress"], after or 0, upto, most, newest_first=True)
    found = [step for event in (*moves, *progress) for step in await _own_steps(bus, event, upto)]
    for question in await bus.messages.questions_about(request, MAX_QUESTIONS):
        found += await _question_steps(bus, question, upto)
    seen = list(_as_the_caller_sees(sorted(found, key=lambda step: step.seq)))
    return seen or [Step(0, request.created_at, SUBMITTED)]  # An import may have left out its events.


async def last_changes(bus: Bus, requests: list[Message], upto: int) -> dict[int, tuple[int, int]]:
    """For each request, a `seq` that moves whenever its steps may have changed, and a time that none is later than."""
    own = await bus.log.last_changes([each.id for each in requests], EVENT_TYPES, (*_ASKING, *ENDING_EVENTS), upto)
    reply_ids = [each.details.reply_id for each in requests if each.details.reply_id]
    released = await bus.log.last_changes(reply_ids, ("retried", "cancelled"), (), upto) if reply_ids else {}
    found = {}
    for each in requests:
        marks = [own.get(each.id, (0, each.created_at)), released.get(each.details.reply_id or 0, (0, 0))]
        found[each.id] = (max(seq for seq, _ in marks), max(each.created_at, *(at for _, at in marks)))
    return found


def _as_the_caller_sees(found: list[Step]) -> Iterator[Step]:
    """While a question is open the task waits for input, whatever else happens to its message."""
    questions: dict[int, Step] = {}
    working = SUBMITTED
    last = None
    for step in found:
        if step.state in TERMINAL:
            yield step
            return
        if step.mail and step.state == INPUT_REQUIRED:
            questions[step.mail.id] = step
        elif step.mail:  # A question has closed: this is its answer, or the question itself if it got none.
            answer = step.mail if step.mail.kind == "reply" else None
            if questions.pop((answer and answer.reply_to) or step.mail.id, None):
                yield (last := step._replace(state=working, mail=answer))
                if questions:
                    yield (last := next(reversed(questions.values()))._replace(seq=step.seq, at=step.at))
            continue
        else:
            working = step.state
            if questions or (last and not step.text and (last.state, last.text) == (step.state, "")):
                continue
        yield (last := step)


async def _own_steps(bus: Bus, event: Event, upto: int) -> list[Step]:
    data = _data(event)
    if event.type == "replied":
        return await _reply_steps(bus, event, upto)
    if event.type == "failed":
        return [Step(event.seq, event.at, FAILED, f"{data['reason']}: {data['detail']}")]
    if event.type == "cancelled":
        return [Step(event.seq, event.at, CANCELED, data.get("reason") or "")]
    if event.type in ("picked_up", "progress"):
        return [Step(event.seq, event.at, WORKING, data.get("text", ""))]
    text = _BY_HOLD.get(data["reason"], _HELD) if event.type == "held" else _SETBACKS.get(event.type, "")
    return [Step(event.seq, event.at, SUBMITTED, text)]


async def _reply_steps(bus: Bus, replied: Event, upto: int) -> list[Step]:
    reply = await _reply_in(bus, replied)
    state = _BY_OUTCOME[_data(replied)["outcome"]]
    moves = await _moves(bus, reply.id, upto) if reply else []
    if not _was_held(moves):
        return [Step(replied.seq, replied.at, state, mail=reply)]
    found = [Step(replied.seq, replied.at, WORKING, "The answer is held until the operator releases it.")]
    for event in moves:
        if event.type == "retried":
            found.append(Step(event.seq, event.at, state, mail=reply))
        elif event.type == "cancelled":
            found.append(Step(event.seq, event.at, FAILED, "The operator withheld the answer."))
    return found


async def _question_steps(bus: Bus, question: Message, upto: int) -> list[Step]:
    moves = await _moves(bus, question.id, upto)
    found: list[Step] = []
    for event, following in zip_longest(moves, moves[1:]):
        if event.type in _ASKING:
            is_held = following and following.type == "held" and _data(following)["reason"] in _NOT_YET_ASKED
            if not is_held and not (found and found[-1].state == INPUT_REQUIRED):
                found.append(Step(event.seq, event.at, INPUT_REQUIRED, mail=question))
        elif event.type in ENDING_EVENTS:
            answer = await _reply_in(bus, event) if event.type == "replied" else None
            found.append(Step(event.seq, event.at, WORKING, mail=answer or question))
    return found


async def _moves(bus: Bus, number: int, upto: int) -> list[Event]:
    return await bus.log.of_message(number, _MOVES, after=0, upto=upto, limit=MAX_EVENTS)


async def _reply_in(bus: Bus, replied: Event) -> Message | None:
    return await bus.messages.one(_data(replied)["reply_id"])


def _was_held(moves: list[Event]) -> bool:
    """By the Guardian, as it was sent."""
    return any(event.type == "held" and _data(event)["reason"] == "guardian" for event in moves[:2])


def _data(event: Event) -> dict[str, Any]:
    return json.loads(event.data) if event.data else {}
