"""The bus's answers as typed objects. Fields that this version does not know are left in `raw`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields
from datetime import datetime
from types import UnionType
from typing import Any, Literal, Self, dataclass_transform, get_args, get_origin

from disco_bus.client.errors import (
    ReplyHeld,
    RequestCancelled,
    RequestDeclined,
    RequestErrored,
    RequestFailed,
    TimedOut,
)
from disco_bus.client.hints import command
from disco_bus.model.errors import Invalid
from disco_bus.model.lifecycle import OPEN_STATES, Kind, Outcome, State
from disco_bus.model.numbers import json_text

Json = dict[str, Any]
_Reader = Callable[[Any], Any]
_WIRE_NAMES = {"sender": "from"}


class _OnFirstUse:
    """A field that is read from `raw` when first asked for. Most callers want one or two of a receipt's thirty."""

    def __init__(self, name: str, read: _Reader | None) -> None:
        self._name, self._wire_name, self._read = name, _WIRE_NAMES.get(name, name), read

    def __get__(self, result: "Result | None", owner: type) -> Any:
        if result is None:
            raise AttributeError(self._name)  # A subclass would take anything else for the field's default.
        value = result.raw.get(self._wire_name)
        if self._read is not None and value is not None:
            value = self._read(value)
        setattr(result, self._name, value)
        return value


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
class _Dataclass:
    """Makes each subclass a dataclass that shares one `==` and `repr`: generating them all would slow start-up."""

    def __init_subclass__(cls) -> None:
        dataclass(cls, kw_only=True, eq=False, repr=False)
        for each in fields(cls):  # type: ignore[arg-type]
            if each.name != "raw" and each.name in cls.__annotations__:
                setattr(cls, each.name, _OnFirstUse(each.name, _reader(each.type)))


class Result(_Dataclass):
    """`raw` is the JSON that the bus sent."""

    raw: Json = field(repr=False)

    @classmethod
    def from_wire(cls, raw: Json) -> Self:
        result = object.__new__(cls)
        result.raw = raw
        return result

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and type(other) is type(self) and other.raw == self.raw

    def __repr__(self) -> str:
        shown = ((each.name, getattr(self, each.name)) for each in fields(self) if each.repr)
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in shown if value is not None)})"


def _reader(annotation: Any) -> _Reader | None:
    """What turns a JSON value into this type, or None if it is one already."""
    if annotation is datetime:
        return datetime.fromisoformat
    if get_origin(annotation) is UnionType:
        return _reader(get_args(annotation)[0])
    if get_origin(annotation) is list and (read := _reader(get_args(annotation)[0])):
        return lambda items: [read(item) for item in items]
    return getattr(annotation, "from_wire", None)


class Cause(Result):
    reason: str
    detail: str


class Progress(Result):
    at: datetime
    text: str


class Envelope(Result):
    """A message without its body. `sender` is `from` on the wire; times are in UTC.

    `flags` are what the Guardian's screen saw in it. `available_at` is when it will next be offered.
    `rank` is its sender's, or None for the default. `one_shot` says that its sender's name stands for many callers.
    """

    id: int
    tracking_id: str
    sender: str
    to: str
    subject: str
    kind: Kind
    outcome: Outcome | None
    state: State
    priority: int
    rank: int | None
    thread_id: int
    reply_to: int | None
    reply_id: int | None
    replay_of: int | None
    attempt: int
    held: Cause | None
    error: Cause | None
    created_at: datetime
    delivered_at: datetime | None
    picked_up_at: datetime | None
    replied_at: datetime | None
    delivery_failed_at: datetime | None
    cancelled_at: datetime | None
    body_bytes: int
    flags: list[str]
    expires_at: datetime | None
    lease_until: datetime | None
    available_at: datetime | None
    late: Literal["stale", "overdue", "deferred"] | None
    progress: Progress | None
    round: int | None
    choices: list[str] | None
    discord_only: bool | None
    one_shot: bool | None
    written_by: str | None
    publication: int | None
    channel: str | None


class Receipt(Envelope):
    """Proof that a message is on disk. `duplicate` is true when its key had been used before."""

    duplicate: bool
    warnings: list[str]


class Summary(Envelope):
    """A message in a list, with the start of its body as text."""

    preview: str


class Event(Result):
    """One step in the log. `message` comes with `expand=True`, and is the message as it is now."""

    seq: int
    at: datetime
    type: str
    message_id: int | None
    tracking_id: str | None
    actor: str
    data: Json
    message: Summary | None


class Message(Envelope):
    """A whole message. `first_read` comes from `ping_read`, and `events` from `show`."""

    body: Any
    first_read: bool | None
    events: list[Event] | None

    @property
    def body_json(self) -> str:
        """The body as JSON text, with each number as its sender wrote it."""
        return json_text(self.body)


class Cancelled(Message):
    """`already_read` is true if its recipient had picked it up, and so may have acted on it."""

    already_read: bool
    warnings: list[str]


class Explained(Summary):
    """A message with where it stands, in a sentence, and the command that would move it."""

    why: str
    next_step: str | None


class Stuck(Explained):
    trouble: Literal["failed", "held", "overdue", "stale", "error", "paused", "suspended", "deferred"]


class Why(Result):
    """`chain` is the message and those that it waits on. `cycle` names the agents that wait on each other, if any."""

    summary: str
    chain: list[Explained]
    next_step: str | None
    cycle: list[str]


class Mail(list[Message]):
    """The messages that one `ping_read` picked up. `remaining` more are still unread."""

    def __init__(self, raw: Json) -> None:
        super().__init__(map(Message.from_wire, raw["messages"]))
        self.remaining: int = raw["remaining"]
        self.raw = raw


class Page(Result):
    """Pass `next` as `cursor` for the following page; it is None on the last."""

    messages: list[Summary]
    next: str | None

    def __iter__(self) -> Iterator[Summary]:
        return iter(self.messages)

    def __len__(self) -> int:
        return len(self.messages)


class Inbox(Page):
    """`total` counts every page."""

    total: int


class Replayed(Page):
    """The copies if `applied`, else what would be copied. `skipped` says why others are not."""

    applied: bool
    skipped: list[str]


class Events(Result):
    """Pass `next` as `after` to go on; `more` is true when that call would not have to wait."""

    events: list[Event]
    next: int
    more: bool

    def __iter__(self) -> Iterator[Event]:
        return iter(self.events)

    def __len__(self) -> int:
        return len(self.events)


class Ending(Result):
    """Where a message stood when a wait returned."""

    message: Message
    reply: Message | None

    @property
    def ended(self) -> bool:
        """False when time ran out first. A message that owes no reply has ended once it is read."""
        message = self.message
        return message.state not in OPEN_STATES or (message.state == "PICKED_UP" and message.kind != "request")

    def result(self) -> Message:
        """The reply, if the request was done. Otherwise raises TimedOut or a RequestNotDone, as `ask` does."""
        request, reply = self.message, self.reply
        name = request.tracking_id
        if not self.ended:
            verb, state = "answered" if request.kind == "request" else "read", request.state.replace("_", " ")
            raise TimedOut(f"{request.to} has not {verb} {name} yet; it is {state} and stays open.", request)
        if reply is None and request.state == "PICKED_UP":
            raise Invalid(f"{name} has been read. It is a {request.kind}, so it owes no reply.")
        if request.state == "CANCELLED":
            raise RequestCancelled(f"{name} was cancelled.", request)
        if request.state == "REPLIED" and reply is None:
            raise ReplyHeld(
                f"{request.to} answered {name}, but the Guardian holds the answer. `{command('why', name)}` says "
                "whether the operator may still release it; if so, wait again then.",
                request,
            )
        if request.error or reply is None:
            cause = request.error.detail or request.error.reason if request.error else "no cause was given"
            raise RequestFailed(f"{name} to {request.to} failed: {cause.rstrip('.')}.", request)
        if reply.outcome == "declined":
            raise RequestDeclined(f"{reply.sender} declined {name}.", request, reply)
        if reply.outcome == "error":
            raise RequestErrored(f"{reply.sender} answered {name} with an error.", request, reply)
        return reply


class Subscription(Result):
    """It has a `pattern` or a `filter`."""

    agent: str
    pattern: str | None
    filter: str | None


class Published(Result):
    """A receipt for each copy. `skipped` names the agents that matched but got none, and `warnings` says why."""

    receipts: list[Receipt]
    skipped: list[str]
    warnings: list[str]


class Gathered(Result):
    """`replies` are of any outcome. `missing` names the agents that gave none in time, or got no copy."""

    replies: list[Message]
    missing: list[str]
    warnings: list[str]


class Task(Result):
    """A message as an A2A task."""

    id: str
    name: str
    input: Any
    state: str
    metadata: Json


class Agent(Result):
    """`backlog` counts its unread mail and `owed` its open requests. `delivery` is shown to the operator alone.

    `suspended` is true while it is missing from the config or cards that declared it.
    """

    name: str
    description: str
    skills: list[Json]
    backlog: int
    owed: int
    oldest_open_at: datetime | None
    last_seen: datetime | None
    online: bool
    status: str
    paused: bool
    suspended: bool | None
    parent: str | None
    delivery: Json | None


class Status(Result):
    """`stuck` is worst first, and `counts` has the true number for each trouble."""

    agents: list[Agent]
    stuck: list[Stuck]
    counts: dict[str, int]


class Paused(Result):
    """`messages` counts those that were held, or released."""

    name: str
    paused: bool
    messages: int


class Token(Result):
    name: str
    token: str = field(repr=False)


class Invite(Result):
    """`url` is the bus's address as the watcher knows it."""

    name: str
    code: str = field(repr=False)
    url: str
    expires_at: datetime


class WebhookSecret(Result):
    name: str
    secret: str = field(repr=False)


class Removed(Result):
    """`failed` counts the agent's unfinished mail, which is now FAILED."""

    name: str
    failed: int


class Retried(Result):
    retried: int


class Verdict(Result):
    """`differences` lists the first hundred of `different`."""

    messages: int
    events: int
    different: int
    differences: list[str]


class Imported(Result):
    agents: int
    messages: int
    events: int
    warnings: list[str]


class Pruned(Result):
    """What was removed if `applied`, else what would be: threads that had ended by `before`."""

    before: datetime
    applied: bool
    threads: int
    messages: int
