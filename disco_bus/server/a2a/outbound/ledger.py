"""What the bus remembers of remote tasks, and what their news does to its messages.

A task's record changes in the same commit as its message, so news that is heard twice has its effect once.
"""

import uuid
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from disco_bus.model.errors import BusError, Invalid, TooLarge
from disco_bus.model.lifecycle import Outcome
from disco_bus.model.names import BUS
from disco_bus.model.times import millis
from disco_bus.schema import requests
from disco_bus.schema.body import Body
from disco_bus.server.a2a.inbound.parts import Blob
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail import sends
from disco_bus.server.core.units import Unit, commit, store_files
from disco_bus.server.entities.agent import Agent
from disco_bus.server.entities.message import Message

TASKS = "a2a.remote-task"
CONTEXTS = "a2a.remote-context.message"  # On a thread's first message: the context of each sender with each agent.
HOLD_SECONDS = 30  # A watcher that holds a call open says so again within this time.
_HELD = "The A2A server has the call, and may answer only when its work is done."
_KEY = "a2a-remote-"
_OUTCOMES: dict[str, Outcome] = {"done": "done", "declined": "declined", "error": "error"}

Phase = Literal["waiting", "working", "asking", "done", "declined", "error", "lost"]


class Report(NamedTuple):
    """A remote task's news. `text` is its progress, or why it is lost; `mark` tells one status from the next."""

    phase: Phase
    body: Any = None
    text: str = ""
    mark: str = ""
    task_id: str = ""
    context_id: str = ""
    files: tuple[Blob, ...] = ()
    file_ids: list[str] | None = None  # Once they are stored.

    def unkept(self, error: BusError) -> "Report":
        text = f"the A2A server's answer cannot be kept: {error.message.split('. ')[0]}"
        return self._replace(phase="lost", body=None, files=(), text=text)


class Link(NamedTuple):
    """The record of an open remote task. `key` is the `messageId` that began it."""

    key: str
    agent: str
    message: int
    round: int
    task_id: str = ""
    context_id: str = ""
    question: int | None = None  # The question whose answer the server has yet to get.
    asked: str | None = None  # The mark of the last question.
    questions: int = 0
    held_until: int = 0  # Set while a watcher waits for the answer to a send. There may be no `task_id` yet.

    def is_wanted(self, message: Message) -> bool:
        return not message.has_ended and (message.recipient, message.details.round) == (self.agent, self.round)


class Plan(NamedTuple):
    """One send. With a `task_id` it answers that task's question."""

    number: int
    message_id: str
    link: Link
    task_id: str
    context_id: str


def _message_id(agent: Agent, message: Message) -> str:
    """The same for a resend; new for each retry, since an ended task stays ended."""
    name = f"disco-bus:{agent.name}/{agent.created_at}/{message.tracking_id}/{message.details.round}"
    return str(uuid.uuid5(uuid.NAMESPACE_URL, name))


async def _link(unit: Unit, key: str) -> Link | None:
    found = await unit.record(TASKS, key)
    return Link(**found) if found else None


async def plan(unit: Unit, agent: Agent, number: int) -> Plan | None:
    """How to send a message, or None if the server has no need of it."""
    message = await unit.message(number)
    if message is None or message.has_ended or message.recipient != agent.name:
        return None
    key = _message_id(agent, message)
    parent = await unit.message(message.reply_to) if message.reply_to else None
    if message.kind == "reply" and parent and parent.reply_to and (parent.key or "").startswith(_KEY):
        request = await unit.message(parent.reply_to)
        link = request and await _link(unit, _message_id(agent, request))
        if link and link.question == parent.id:
            return Plan(number, key, link, link.task_id, link.context_id)
        return None  # The task has ended, and its sender has heard how.
    if message.sender == BUS:  # A notice would start a new task there. The tracker acts on its cause instead.
        unit.take_up(message, agent.name)
        return None
    if await _link(unit, key):  # It was sent before a pause.
        return None
    contexts = await unit.record(CONTEXTS, str(message.thread_id)) or {}
    link = Link(key, agent.name, number, message.details.round)
    return Plan(number, key, link, "", contexts.get(f"{message.sender} {agent.name}", ""))


async def accepted(bus: Bus, plan: Plan, report: Report, is_held: bool = False) -> None:
    """Store the task's id in the commit that delivers the message."""
    report, body = await _with_body(bus, await _with_files(bus, plan.link.agent, report))

    async def decide(unit: Unit) -> None:
        link, sent = await _link(unit, plan.link.key), await unit.message(plan.number)
        if plan.task_id:
            if sent and not sent.has_ended:
                unit.take_up(sent, plan.link.agent)
            link = link and link._replace(question=None)
        else:
            if not (link and link.task_id):
                link = plan.link._replace(task_id=report.task_id, context_id=report.context_id)
            if sent and sent.state == "SENT" and link.is_wanted(sent):
                unit.deliver(sent)
            if sent and report.context_id:
                contexts = await unit.record(CONTEXTS, thread := str(sent.thread_id)) or {}
                unit.save_records(CONTEXTS, {thread: contexts | {f"{sent.sender} {link.agent}": report.context_id}})
        if link:
            await _apply(unit, _renewed(unit, link) if is_held else link._replace(held_until=0), report, body)

    await commit(bus, decide)


async def held(bus: Bus, plan: Plan) -> None:
    """The server has the send and has not answered. The message is delivered, so that no one pushes it again."""
    message = await bus.messages.one(plan.link.message)
    # A note would end at its pickup, and its call with it.
    report = Report("working", text=_HELD) if message and message.kind == "request" else Report("waiting")
    await accepted(bus, plan, report, is_held=True)


async def renew(unit: Unit, key: str) -> bool:
    """Whether the answer to a held call is still of use."""
    if link := await _link(unit, key):
        unit.save_records(TASKS, {key: _renewed(unit, link)._asdict()})
    return link is not None


def _renewed(unit: Unit, link: Link) -> Link:
    return link._replace(held_until=unit.now + millis(HOLD_SECONDS))


async def orphaned(bus: Bus, key: str, is_orphan: Callable[[Link], bool]) -> None:
    """The watcher that held a call is gone. A task with an id can still be polled; one without is out of reach."""
    lost, body = await _with_body(bus, Report("lost", text=not_resent("the watcher stopped before the answer came")))

    async def decide(unit: Unit) -> None:
        if (link := await _link(unit, key)) and is_orphan(link):
            await _apply(unit, link._replace(held_until=0), Report("waiting") if link.task_id else lost, body)

    await commit(bus, decide)


def not_resent(cause: str) -> str:
    return f"{cause}; the server had the call and may have done the work, so it is not sent again without `retry`"


async def heard(bus: Bus, about: Link, report: Report) -> None:
    report, body = await _with_body(bus, await _with_files(bus, about.agent, report))

    async def decide(unit: Unit) -> None:
        if link := await _link(unit, about.key):
            await _apply(unit, link, report, body)

    await commit(bus, decide)


async def forget(unit: Unit, key: str) -> None:
    if link := await _link(unit, key):
        await _withdraw_question(unit, link)
        unit.delete_records(TASKS, [key])


async def _with_body(bus: Bus, report: Report) -> tuple[Report, Body]:
    try:
        return report, await sends.prepared(bus, report.body)
    except (Invalid, TooLarge) as error:
        return report.unkept(error), await sends.prepared(bus, None)


async def _with_files(bus: Bus, agent: str, report: Report) -> Report:
    if not (report.files and bus.directory.find(agent)):
        return report
    try:
        return report._replace(file_ids=await store_files(bus, Caller(agent, agent), report.files))
    except (Invalid, TooLarge) as error:
        return report.unkept(error)


async def _apply(unit: Unit, link: Link, report: Report, body: Body) -> None:
    message = await unit.message(link.message)
    message = message and unit.expire_if_due(message)
    finished = report.phase in _OUTCOMES
    if message and link.is_wanted(message) and unit.directory.find(link.agent):
        if report.phase == "lost":
            unit.fail(message, "abandoned", " ".join(report.text.replace("\0", " ").split())[:300].rstrip("."))
        elif message.kind == "request":
            link = await _advance(unit, link, message, report, body)
        elif report.phase != "waiting":  # A note ends when it is read.
            unit.take_up(message, link.agent)
            finished = True
    if finished or not (link.task_id or link.held_until):
        await _withdraw_question(unit, link)
        unit.delete_records(TASKS, [link.key])
    else:  # Even if it is no longer wanted: the tracker then cancels it.
        unit.save_records(TASKS, {link.key: link._asdict()})


async def _advance(unit: Unit, link: Link, message: Message, report: Report, body: Body) -> Link:
    if report.phase == "waiting":
        return link
    caller = Caller(link.agent, link.agent)
    message = unit.take_up(message, link.agent)
    if outcome := _OUTCOMES.get(report.phase):
        key = f"{_KEY}{link.key}"
        reply = requests.Ping(
            reply_to=message.id, kind="reply", outcome=outcome, attempt=message.attempt, key=key, files=report.file_ids
        )
        await unit.send(caller, reply, body, limited=False)
    elif report.phase == "working":
        last = message.details.progress
        if report.text and report.text != (last and last.text):
            unit.note_progress(caller, message, report.text)
    # A server may still show its old question for a moment after it has taken the answer.
    elif link.question is None and (link.asked is None or report.mark not in ("", link.asked)):
        key = f"{_KEY}{link.key}-{link.questions}"
        question = requests.Ping(
            reply_to=message.id, kind="request", priority=message.priority, key=key, files=report.file_ids
        )
        receipt = await unit.send(caller, question, body, limited=False)
        return link._replace(question=receipt["id"], asked=report.mark, questions=link.questions + 1)
    return link


async def _withdraw_question(unit: Unit, link: Link) -> None:
    if link.question and (question := await unit.message(link.question)) and not question.has_ended:
        reason = "its task has ended"
        unit.withdraw(question, Caller(link.agent, link.agent), reason, silent=True)
