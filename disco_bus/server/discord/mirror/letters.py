"""Mail to `operator`, posted in #alerts. A request is a question, which notifies; notes and replies are silent."""

from disco_bus.model.feed import Entry, Line, Theirs
from disco_bus.model.masking import MASK
from disco_bus.model.names import BUS, OPERATOR
from disco_bus.schema import requests, wire
from disco_bus.server.core.bus import Caller
from disco_bus.server.core.history import log
from disco_bus.server.discord.api.poster import Attachment, Button, Extras
from disco_bus.server.discord.mirror.controls import Control
from disco_bus.server.discord.mirror.follower import Follower, Step
from disco_bus.server.discord.mirror.markdown import (
    BODY_SIZE,
    POST_SIZE,
    WITHHELD,
    fence_whole,
    one_line,
    relative_time,
    render_bare,
    render_within,
)
from disco_bus.server.discord.mirror.memory import About
from disco_bus.server.discord.mirror.outbox import Draft, Setting
from disco_bus.server.discord.push import as_text
from disco_bus.server.entities.message import Message

# Discord takes files of 10 MiB.
_FILE_BYTES = 9 * 2**20
_MOST_MENTIONS = 10
_LABEL_SIZE = 80
_HEAD_SIZE = POST_SIZE - BODY_SIZE - 25 * _MOST_MENTIONS


class Letters(Follower):
    """One follower has the questions and another the rest, so that no question waits behind a pile of notes."""

    def __init__(self, setting: Setting, name: str, questions: bool) -> None:
        super().__init__(setting, name, setting.config.alerts_channel)
        self._questions = questions

    async def read(self, cursor: int) -> wire.Events:
        wanted = requests.Events(to=OPERATOR, type="delivered", after=cursor)
        return await log.events(self._bus, Caller(OPERATOR, OPERATOR), wanted)

    async def step(self, cursor: int, page: wire.Events) -> Step:
        if not page["events"]:
            return Step(page["next"])
        messages = await self._bus.messages.many({event["message_id"] or 0 for event in page["events"]})
        for event in page["events"]:
            message = messages.get(event["message_id"] or 0)
            # A notice repeats what an incident has said, and a delivery to another agent came before a reassignment.
            is_for_us = message and message.sender != BUS and event["data"].get("to", OPERATOR) == OPERATOR
            if message and is_for_us and (message.kind == "request") == self._questions:
                return Step(event["seq"], await letter(self._setting, message))
        return Step(page["next"])


def is_waiting(question: Message) -> bool:
    return question.recipient == OPERATOR and not question.has_ended


async def letter(setting: Setting, message: Message) -> Draft:
    """The post for a message to `operator`, as things stand."""
    waiting = message.kind == "request" and is_waiting(message)
    lines = _heading(message)
    extras, about = Extras(), About(messages=[message.id])
    if waiting:
        lines += _how_to_answer(message, setting.has_buttons)
        extras["mentions"] = setting.config.operators[:_MOST_MENTIONS]
        extras["rows"] = _buttons(message) if setting.has_buttons else []
        about["question"] = message.id
    elif message.kind == "request":
        lines.append(("Status: ", *await _ending(setting, message)))
    body = as_text(await setting.bus.messages.body(message.id))
    fence, whole = (
        await setting.bus.aside.if_long(OPERATOR, fence_whole, body) if setting.config.payload else ("", None)
    )
    if whole or MASK in fence or (body and not setting.config.payload):
        lines.append((f"In full: disco-bus show {message.tracking_id}",))
    if whole and message.size <= _FILE_BYTES:
        extras["file"] = Attachment(name=f"{message.tracking_id}.txt", text=whole)
    entry, mentions = Entry(tuple(lines)), " ".join(f"<@{user}>" for user in extras.get("mentions", []))
    forms = [(render_within(entry, _HEAD_SIZE), fence, mentions), (render_bare(entry), WITHHELD, mentions)]
    texts = ["\n".join(filter(None, form)) for form in forms]
    return Draft(texts=texts, silent=not waiting, extras=extras, about=about)


def _heading(message: Message) -> list[Line]:
    title = {"request": "❓ Question", "note": "📝 Note", "reply": "💬 Reply"}[message.kind]
    lines: list[Line] = [
        (f"{title} from ", Theirs(message.sender)),
        ("Subject: ", Theirs(message.subject)),
        ("Tracking: ", message.tracking_id),
    ]
    if message.kind == "reply" and message.outcome in ("declined", "error"):
        lines.append((f"Status: {message.outcome.upper()}",))
    if message.details.flags:
        lines.append(("Flagged: ", Theirs(", ".join(message.details.flags))))
    return lines


def _how_to_answer(question: Message, has_buttons: bool) -> list[Line]:
    lines: list[Line] = [(f"Expires: {relative_time(question.expires_at)}",)] if question.expires_at else []
    if has_buttons:
        return [*lines, ("Status: WAITING — tap a button, or reply to this post",)]
    if question.choices:
        lines.append(("Choices: ", Theirs(", ".join(question.choices))))
    if question.options.get("discord_only"):
        return [*lines, ("Status: WAITING — only someone in discord.operators can answer, through the bot",)]
    return [*lines, (f"Status: WAITING — disco-bus reply {question.id} TEXT --as operator",)]


def _buttons(question: Message) -> list[list[Button]]:
    choices = [
        Button(
            label=one_line(choice, _LABEL_SIZE), custom_id=Control("choice", question.id, index).custom_id, primary=True
        )
        for index, choice in enumerate(question.choices)
    ]
    reply = Button(label="Reply", custom_id=Control("reply", question.id).custom_id, primary=not choices)
    return [row for row in (choices, [reply]) if row]


async def _ending(setting: Setting, question: Message) -> Line:
    details = question.details
    if question.recipient != OPERATOR:
        return ("REASSIGNED to ", Theirs(question.recipient))
    if question.state == "CANCELLED":
        return ("CANCELLED — ", Theirs(details.remark)) if details.remark else ("CANCELLED",)
    if details.error:
        return ("EXPIRED",) if details.error.reason == "expired" else ("FAILED — ", Theirs(details.error.detail))
    reply = await setting.bus.messages.one(details.reply_id or 0)
    if reply is None:
        return ("ANSWERED",)
    person, answer = reply.details.written_by, as_text(await setting.bus.messages.body(reply.id))
    who: Line = ("ANSWERED by ", Theirs(person)) if person else ("ANSWERED ELSEWHERE",)
    outcome = "" if reply.outcome == "done" else f" ({reply.outcome})"
    shown = answer and (setting.config.payload or answer in question.choices)
    return (*who, outcome, ": ", Theirs(answer)) if shown else (*who, outcome)
