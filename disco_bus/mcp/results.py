"""What each tool gives, and how mail is cut to fit a model's context."""

from bisect import bisect_right
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, Field, create_model

from disco_bus.client.results import Envelope, Message
from disco_bus.model.numbers import json_text, json_value
from disco_bus.model.options import SHOWN_IF_GIVEN, TYPES
from disco_bus.model.text import cut, valid

# Bytes of JSON in one result. Claude Code refuses one of over 25,000 tokens, and a token is at least a byte.
BUDGET = 20_000
# What is left for messages, after a result's totals, warnings and next step.
ROOM = BUDGET - 2_000
# One message's share where there are several, so that a long one hides no others. Any header fits in it.
SHARE = 8_000
_REMARK_CHARACTERS = 200


class Result(BaseModel):
    def as_json(self) -> str:
        return _json(self.model_dump(by_alias=True, exclude_defaults=True))

    def size(self) -> int:
        return len(self.as_json().encode()) + 1  # And a comma.


if TYPE_CHECKING:
    _Options = Result
else:
    _Options = create_model("Options", __base__=Result, **{name: (TYPES[name] | None, None) for name in SHOWN_IF_GIVEN})


class Letter(_Options):
    id: int
    tracking_id: str
    sender: str = Field(alias="from")
    to: str
    subject: str
    kind: str
    state: str
    created_at: str
    outcome: str | None = None
    reply_to: int | None = None
    flags: list[str] = []
    problem: str | None = None  # Why it failed or is held.
    progress: str | None = None
    first_read: bool | None = None
    preview: str | None = None
    body: Any = None
    body_length: int | None = None  # If `body` is only a piece: the whole, in characters.
    next_offset: int | None = None
    more: str | None = None


class Mail(Result):
    messages: list[Letter]
    remaining: int
    next_step: str | None = None


class Page(Result):
    messages: list[Letter]
    total: int | None = None
    next: str | None


class Standing(Letter):
    """A sent message, and its answer if it has one."""

    status: str
    duplicate: bool = False
    warnings: list[str] = []
    reply: Letter | None = None
    next_step: str | None = None


def header(message: Envelope) -> dict[str, Any]:
    """A letter's fields but for its body."""
    cause, progress = message.error or message.held, message.progress
    return {
        **message.raw,
        "body": None,
        "problem": cause and cut(f"{cause.reason}: {cause.detail}", _REMARK_CHARACTERS),
        "progress": progress and cut(progress.text, _REMARK_CHARACTERS),
    }


def summary(message: Envelope) -> Letter:
    return Letter.model_validate(header(message))


def letter(message: Message, room: int, offset: int = 0) -> Letter:
    """The message in `room` bytes. A body that does not fit is given as a piece of its text, or of its JSON."""
    bare = summary(message)
    whole = bare.model_copy(update={"body": json_value(_json(message.body))})
    if not offset and whole.size() <= room:
        return whole
    text = whole.body if isinstance(whole.body, str) else _json(whole.body)

    def piece(end: int) -> Letter:
        more = f'The body is cut. For more, ping_read(id="{message.tracking_id}", offset={end}).'
        rest = {"next_offset": end, "more": more}
        fields = {"body": text[offset:end], "body_length": len(text)}
        return bare.model_copy(update=fields | rest if end < len(text) else fields)

    ends = range(offset, max(min(len(text), offset + room), offset) + 1)
    return piece(ends[max(bisect_right(ends, room, key=lambda end: piece(end).size()) - 1, 0)])


def _json(value: Any) -> str:
    """Half a surrogate pair is valid in a body, but MCP's UTF-8 cannot carry it."""
    return valid(json_text(value))
