"""What each tool gives, and how mail is cut to fit a model's context."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel, Field, create_model

from disco_bus.client.files import safe_name
from disco_bus.client.results import Envelope, File, Message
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
_POINTER_BYTES = 200  # For saying where the inputs go on.


class Result(BaseModel):
    def as_json(self) -> str:
        return _json(self.model_dump(by_alias=True, exclude_defaults=True))

    def size_as_json(self) -> int:
        return len(self.as_json().encode()) + 1  # And a comma.


if TYPE_CHECKING:
    _Options = Result
else:
    _Options = create_model("Options", __base__=Result, **{name: (TYPES[name] | None, None) for name in SHOWN_IF_GIVEN})


class FileNote(Result):
    id: str
    name: str
    media_type: str
    size: int


class _Contents(Result):
    files: list[FileNote] = []
    body: Any = None
    body_length: int | None = None  # If `body` is only a piece: the whole, in characters.
    next_offset: int | None = None
    more: str | None = None


class _Source(Result):
    id: int
    sender: str = Field(alias="from")
    subject: str
    outcome: str


class Input(_Contents, _Source):
    """How a request that a step comes after has ended."""


class _Header(_Options):
    id: int
    tracking_id: str
    sender: str = Field(alias="from")
    to: str
    subject: str
    kind: str
    state: str
    created_at: str
    written_at: str | None = None
    outcome: str | None = None
    reply_to: int | None = None
    flags: list[str] = []
    schedule: str | None = None
    problem: str | None = None  # Why it failed, is held, or does not count.
    available_at: str | None = None
    progress: str | None = None
    first_read: bool | None = None
    preview: str | None = None


class Letter(_Contents, _Header):
    inputs: list[Input] = []
    next_input: int | None = None
    more_inputs: str | None = None


_C = TypeVar("_C", bound=_Contents)
_R = TypeVar("_R", bound=Result)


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


class Ended(Result):
    id: int
    status: str
    problem: str | None = None
    reply: Letter | None = None


class Standings(Result):
    status: str
    requests: list[Ended]
    next_step: str | None = None


def file_note(file: File) -> FileNote:
    return FileNote(id=file.id, name=safe_name(file.name), media_type=cut(file.media_type, 80), size=file.size)


def header(message: Envelope) -> dict[str, Any]:
    """A letter's fields but for its body and its inputs."""
    cause, progress = message.error or message.held, message.progress
    problem = cause and cut(f"{cause.reason}: {cause.detail}", _REMARK_CHARACTERS)
    if (message.kind, message.state) == ("reply", "CANCELLED"):
        problem = "set aside: this is not the answer to its request"
    return {
        **message.raw,
        "body": None,
        "inputs": [],
        "files": list(map(file_note, message.files or ())),
        "problem": problem,
        "progress": progress and cut(progress.text, _REMARK_CHARACTERS),
    }


def summary(message: Envelope) -> Letter:
    return Letter.model_validate(header(message))


def letter(message: Message, room: int, offset: int = 0) -> Letter:
    """The message in `room` bytes. A step's body takes at most half, and its inputs the rest."""
    bare, again = summary(message), f'id="{message.tracking_id}"'
    if offset or not message.inputs:
        return _filled(bare, message.body, room, offset, again)
    return with_inputs(_filled(bare, message.body, (room + bare.size_as_json()) // 2, 0, again), message, room)


def with_inputs(shown: Letter, step: Message, room: int, first: int = 1, offset: int = 0) -> Letter:
    """As many whole inputs as fit, from the `first`. Only that one is ever cut, so each call gets further."""
    room -= shown.size_as_json() + _POINTER_BYTES
    inputs: list[Input] = []
    for number, each in enumerate((step.inputs or [])[first - 1 :], first):
        again = f'id="{step.tracking_id}", input={number}'
        bare = Input.model_validate({**each.raw, "body": None, "files": list(map(file_note, each.files))})
        filled = _filled(bare, each.body, room, 0 if inputs else offset, again)
        if (room := room - filled.size_as_json()) < 0 or (inputs and filled.more):
            rest = f"It has {len(step.inputs or ())} inputs. For the rest, ping_read({again})."
            return shown.model_copy(update={"inputs": inputs, "next_input": number, "more_inputs": rest})
        inputs.append(filled)
    return shown.model_copy(update={"inputs": inputs})


def _filled(bare: _C, body: Any, room: int, offset: int, again: str) -> _C:
    """A body that does not fit is given as a piece of its text, or of its JSON."""
    whole = bare.model_copy(update={"body": json_value(_json(body))})
    if not offset and whole.size_as_json() <= room:
        return whole
    text = whole.body if isinstance(whole.body, str) else _json(whole.body)

    def piece(end: int) -> _C:
        rest = {"next_offset": end, "more": f"The body is cut. For more, ping_read({again}, offset={end})."}
        fields = {"body": text[offset:end], "body_length": len(text)}
        return bare.model_copy(update=fields | rest if end < len(text) else fields)

    ends = range(offset, max(min(len(text), offset + room), offset) + 1)
    return piece(ends[max(bisect_right(ends, room, key=lambda end: piece(end).size_as_json()) - 1, 0)])


def fitting(results: Iterable[_R]) -> list[_R]:
    """The first of them, and as many more as one result has room for."""
    kept: list[_R] = []
    room = ROOM
    for each in results:
        room -= each.size_as_json()
        if kept and room < 0:
            break
        kept.append(each)
    return kept


def _json(value: Any) -> str:
    """Half a surrogate pair is valid in a body, but MCP's UTF-8 cannot carry it."""
    return valid(json_text(value))
