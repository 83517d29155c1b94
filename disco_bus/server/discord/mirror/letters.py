"""Mail to `operator`, posted in #alerts. Questions and urgent mail notify, and the rest is silent."""

import json
from functools import partial
from typing import Literal

from disco_bus.model.feed import Entry, Line, Theirs
from disco_bus.model.names import BUS, OPERATOR
from disco_bus.schema import amounts, requests, wire
from disco_bus.server.core import views
from disco_bus.server.core.bus import Caller
from disco_bus.server.core.history import log
from disco_bus.server.discord.api.poster import Attachment, Button, Extras
from disco_bus.server.discord.console.table import call_id
from disco_bus.server.discord.mirror import approvals, files
from disco_bus.server.discord.mirror.bodies import Excerpt, as_text, excerpt
from disco_bus.server.discord.mirror.controls import Control
from disco_bus.server.discord.mirror.follower import Step
from disco_bus.server.discord.mirror.markdown import (
    POST_SIZE,
    WITHHELD,
    clock_time,
    one_line,
    relative_time,
    render_bare,
    render_within,
    size,
)
from disco_bus.server.discord.mirror.memory import About
from disco_bus.server.discord.mirror.outbox import Draft, Setting, Stage
from disco_bus.server.discord.mirror.revisions import Reviser
from disco_bus.server.entities.message import Message

Pile = Literal["questions", "urgent", "quiet"]

WAITING = "Status: WAITING"
# Discord takes files of 10 MiB.
_FILE_BYTES = 9 * 2**20
_MOST_MENTIONS = 10
_LABEL_SIZE = 80
_HEAD_SIZE, _STATUS_SIZE = 700, 300


class Letters(Reviser):
    """Each pile has its own follower, so that nothing waits behind a heap of what matters less."""

    def __init__(self, setting: Setting, name: str, pile: Pile) -> None:
        super().__init__(setting, name, setting.config.alerts_channel)
        self._pile = pile

    async def read(self, cursor: int) -> wire.Events:
        wanted = requests.Events(to=OPERATOR, type="delivered,picked_up,cancelled,failed", after=cursor)
        return await log.events(self._bus, Caller(OPERATOR, OPERATOR), wanted)

    async def step(self, cursor: int, page: wire.Events) -> Step:
        if not page["events"]:
            return Step(page["next"])
        messages = await self._bus.messages.many({event["message_id"] or 0 for event in page["events"]})
        parents = await self._bus.messages.many({each.reply_to or 0 for each in messages.values()})
        step, moved = Step(page["next"]), set()
        for event in page["events"]:
            if (message := messages.get(event["message_id"] or 0)) is None:
                continue
            if event["type"] != "delivered":
                moved.add(message.id)
            # A delivery to another agent came before a reassignment.
            elif event["data"].get("to", OPERATOR) == OPERATOR and await self._takes(message, parents):
                step = Step(event["seq"], await self.write(message))
                break
        return await self.marking(step, await self.posted(moved))

    async def _takes(self, message: Message, parents: dict[int, Message]) -> bool:
        if message.details.monitored:
            return False
        parent = parents.get(message.reply_to or 0)
        if message.sender != BUS:
            urgent = "urgent" if _is_urgent(message, parent) else "quiet"
            return self._pile == ("questions" if message.kind == "request" else urgent)
        if self._pile != "urgent" or not _asker(parent):
            return False
        # Any other notice repeats what an incident has said.
        return bool(json.loads(await self._bus.messages.body(message.id))["notice"] == "deferred")

    def stage(self, message: Message) -> Stage:
        return _stage(message)

    async def write(self, message: Message) -> Draft:
        return await letter(self._setting, message)


def is_waiting(question: Message) -> bool:
    return question.recipient == OPERATOR and not question.has_ended


async def letter(setting: Setting, message: Message) -> Draft:
    """The post for a message to `operator`, as things stand."""
    parent = await setting.bus.messages.one(message.reply_to) if message.reply_to else None
    is_question, waiting = message.kind == "request", is_waiting(message)
    heading = _deferral(parent, setting) if message.sender == BUS and parent else _heading(message, setting)
    if parent and message.kind == "reply" and (cost := amounts.spent(views.envelope(parent).get("usage"))):
        heading = Entry((*heading.lines, (f"Cost: {cost}",)))
    people = _whom_to_tell(setting, message, parent)
    head, mentions = render_within(heading, _HEAD_SIZE), " ".join(f"<@{user}>" for user in people or [])
    # The room is the same before and after a question ends, since an edit cannot add the file for a cut.
    carried, payload = message.details.files, setting.config.payload
    room = POST_SIZE - size(head + mentions) - _STATUS_SIZE * is_question - files.ROOM * bool(carried)
    call = await approvals.call_of(setting, message, room, _FILE_BYTES) if message.is_approval else None
    body, body_bytes = call.body if call else await _body(setting, message, room), 0
    notifies = waiting if is_question else people is not None
    extras = Extras(mentions=people) if notifies and people else Extras()
    if body.whole and message.size <= _FILE_BYTES:
        extras["file"] = Attachment(name=f"{message.tracking_id}.{body.suffix}", text=body.whole)
        body_bytes = message.size
    attached = files.fitting(carried, body_bytes) if payload else []
    if setting.has_buttons and (waiting or not is_question):
        extras["rows"] = _buttons(message) if is_question else _letter_buttons(setting, message, parent)
    about, status = About(messages=[parent.id if message.sender == BUS and parent else message.id]), Entry(())
    if is_question and waiting:
        about["question"], status = message.id, _how_to_answer(message, setting.has_buttons)
    elif is_question:
        mentions, status = "", Entry((("Status: ", *await _ending(setting, message)),))
    forms = [
        (head, render_within(status, _STATUS_SIZE), body.shown, files.summary(carried, attached, payload), mentions),
        (render_bare(heading), render_bare(status), WITHHELD, mentions),
    ]
    texts = ["\n".join(filter(None, form)) for form in forms]
    draft = Draft(texts=texts, silent=not notifies, extras=extras, about=about)
    if call and "rows" in extras:
        extras["rows"] = approvals.rows(message, may_allow=call.is_whole)
        draft["rows_if_cut"] = approvals.rows(message, may_allow=False)
    if attached:
        draft["files"] = [file.id for file in attached]
    if setting.has_buttons and waiting and not is_question:
        draft["follows"] = _stage(message)
    return draft


def _stage(message: Message) -> Stage:
    waiting = is_waiting(message)
    return Stage(message_id=message.id, stage="unread" if waiting else "read", is_final=not waiting)


def _asker(request: Message | None) -> str:
    """The person who sent this request from Discord, as the log names them, if one did."""
    return request.details.written_by if request and request.kind == "request" else ""


def _is_for_everyone(message: Message) -> bool:
    return bool(message.options.get("notify")) or (message.sort == "note" and message.priority == 0)


def _is_urgent(message: Message, parent: Message | None) -> bool:
    return _is_for_everyone(message) or (message.sort == "reply" and bool(_asker(parent)))


def _whom_to_tell(setting: Setting, message: Message, parent: Message | None) -> list[str] | None:
    """The operators to mention, or None if the post is silent."""
    operators = setting.config.operators
    if message.kind == "request" or _is_for_everyone(message):
        return operators[:_MOST_MENTIONS]
    if _is_urgent(message, parent) or (message.sender == BUS and parent and parent.late == "deferred"):
        return [user for user in operators if _asker(parent).partition(" ")[0] == f"discord:{user}"][:1]
    return None


async def _body(setting: Setting, message: Message, room: int) -> Excerpt:
    """A notice's is left out: it is written for programs, and its next step is a shell command."""
    if message.sender == BUS:
        return Excerpt("")
    stored = await setting.bus.messages.body(message.id)
    if setting.config.payload:
        return await setting.bus.aside.if_long(OPERATOR, partial(excerpt, room=room), stored)
    return Excerpt("" if stored in ("null", '""') else f"In full: disco-bus show {message.tracking_id}")


def _heading(message: Message, setting: Setting) -> Entry:
    title = {"request": "❓ Question", "note": "📝 Note", "reply": "💬 Reply"}[message.kind]
    title = "🔐 Approval request" if message.is_approval else title
    went_badly = message.kind == "reply" and message.outcome in ("declined", "error")
    lines: list[Line] = [
        (f"{title} from ", Theirs(message.sender), f": {message.outcome}".upper() if went_badly else ""),
        ("Subject: ", Theirs(message.subject)),
        ("Tracking: ", message.tracking_id),
    ]
    if message.details.flags:
        lines.append(("Flagged: ", Theirs(", ".join(message.details.flags))))
    if message.choices and not setting.has_buttons:
        lines.append(("Choices: ", Theirs(", ".join(message.choices))))
    return Entry(tuple(lines))


def _deferral(request: Message, setting: Setting) -> Entry:
    lines: list[Line] = [
        ("💤 ", Theirs(request.recipient), " put off your request"),
        ("Subject: ", Theirs(request.subject)),
        ("Tracking: ", request.tracking_id),
    ]
    if request.late != "deferred" or not request.available_at:
        return Entry((*lines, ("Status: NO LONGER DEFERRED",)))
    lines.append((f"Until: {clock_time(request.available_at)}",))
    if request.details.remark:
        lines.append(("Cause: ", Theirs(request.details.remark)))
    if setting.has_buttons:
        lines.append((f"To try now: /bus retry id:{request.id}",))
    return Entry(tuple(lines))


def _how_to_answer(question: Message, has_buttons: bool) -> Entry:
    lines: list[Line] = [(f"Expires: {relative_time(question.expires_at)}",)] if question.expires_at else []
    if has_buttons and question.is_approval:
        how = "tap a button; Details shows the whole call to you alone. A reply denies it, with your words"
    elif has_buttons:
        how = "tap a button, or reply to this post"
    elif question.options.get("discord_only"):
        how = "only someone in discord.operators can answer, through the bot"
    else:
        how = "answering here needs a bot and discord.operators"
    return Entry((*lines, (f"{WAITING} — {how}",)))


def _letter_buttons(setting: Setting, message: Message, parent: Message | None) -> list[list[Button]]:
    reply = Button(label="Reply", custom_id=Control("reply", message.id).custom_id, primary=False)
    read = Button(label="Mark read", custom_id=call_id("read", id=message.id), primary=False)
    row = [reply] * (message.sender != BUS) + [read] * is_waiting(message)
    if parent and parent.details.output_bytes and setting.config.payload:  # A shell's reply holds none of it.
        row.insert(0, Button(label="Output", custom_id=call_id("output", id=parent.id), primary=True))
    return [row] if row else []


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
