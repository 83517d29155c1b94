"""An approval's post. Allow stands only beside the whole call, exactly as it would run."""

from functools import partial
from typing import NamedTuple

from disco_bus.model.masking import masked
from disco_bus.model.names import OPERATOR
from disco_bus.schema.approvals import ALLOWING
from disco_bus.server.discord.api.poster import Button
from disco_bus.server.discord.console.table import call_id
from disco_bus.server.discord.mirror.bodies import Excerpt, as_text
from disco_bus.server.discord.mirror.controls import Control
from disco_bus.server.discord.mirror.markdown import fence_exactly, fence_start, one_line
from disco_bus.server.discord.mirror.outbox import Setting
from disco_bus.server.entities.message import Message

_LABEL_SIZE = 80
_IN_A_FILE = (
    "📎 That is only its start, or not exact. The whole call is in the attached file: read it before you allow."
)
_MASKED = "🔒 Part of this call is masked."
_HIDDEN = "🔒 The call is not shown here."


class Call(NamedTuple):
    body: Excerpt
    is_whole: bool


def exactly(text: str, room: int) -> Excerpt:
    """In the post if it can be, and otherwise as a file."""
    fenced = fence_exactly(text, room)
    return Excerpt(fenced) if fenced else Excerpt(f"{fence_start(text)}\n{_IN_A_FILE}", text, "txt")


async def call_of(setting: Setting, question: Message, room: int, most_bytes: int) -> Call:
    if not setting.config.payload or question.size > most_bytes:
        return Call(Excerpt(_HIDDEN), False)
    stored = await setting.bus.messages.body(question.id)
    return await setting.bus.aside.if_long(OPERATOR, partial(_for_everyone, room=room), stored)


def _for_everyone(stored: str, room: int) -> Call:
    if (shown := masked(text := as_text(stored))) == text:
        return Call(exactly(text, room), True)
    return Call(Excerpt(f"{fence_exactly(shown, room - len(_MASKED) - 2) or fence_start(shown)}\n{_MASKED}"), False)


def answers(question: Message, *, may_allow: bool) -> list[Button]:
    return [
        Button(
            label=one_line(choice, _LABEL_SIZE),
            custom_id=Control("choice", question.id, index).custom_id,
            primary=False,
        )
        for index, choice in enumerate(question.choices)
        if may_allow or choice not in ALLOWING
    ]


def rows(question: Message, *, may_allow: bool) -> list[list[Button]]:
    reason = Button(label="Deny with a reason", custom_id=Control("deny", question.id).custom_id, primary=False)
    details = Button(label="Details", custom_id=call_id("call", id=question.id), primary=not may_allow)
    return [answers(question, may_allow=may_allow), [reason, details]]
