"""A message as the bus keeps it. Its body is kept apart, so that a change of state never rewrites one."""

import re
from collections.abc import Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Literal, cast

from msgspec import Struct, defstruct
from msgspec.structs import asdict, replace

from disco_bus.model.errors import Conflict
from disco_bus.model.lifecycle import MOVING_EVENTS, OPEN_STATES, Hold, Kind, Outcome, Sort, State, state_after
from disco_bus.model.names import BUS
from disco_bus.model.options import OPTIONS, SHOWN_IF_GIVEN, TYPES, Options
from disco_bus.model.text import pasted
from disco_bus.model.times import compact_second
from disco_bus.schema.approvals import is_approval
from disco_bus.server.entities.file import File
from disco_bus.server.entities.spend import Usage

# The `push_at` of a message whose push is due and that no watcher has claimed.
READY = 0
_REFERENCE = re.compile(r"(\d{1,18})|bus-(?:reply-)?(\d{1,18})-\d{8}T\d{6}", re.ASCII | re.IGNORECASE)
# A timer belongs to the state that set it.
_ON_MOVING: dict[str, Any] = dict.fromkeys(
    ("push_at", "claimed_until", "available_at", "lease_until", "alarm_at", "late")
)

Late = Literal["stale", "overdue", "deferred"]


class Cause(Struct, frozen=True):
    reason: str
    detail: str


class Progress(Struct, frozen=True):
    at: int
    text: str


class Input(Struct, frozen=True, forbid_unknown_fields=True):
    """How one of a step's inputs ended. The body is its reply's."""

    id: int
    agent: str
    subject: str
    outcome: Outcome | Literal["failed", "cancelled"]
    reply_id: int | None = None
    size: int = 0
    files: tuple[File, ...] = ()


class Try(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How one try at a message has gone. A retry or a reassignment starts all of it afresh."""

    progress: Progress | None = None
    remark: str = ""  # Why it was deferred or cancelled, or how its handler failed.
    lease_ms: int = 0
    same_attempt: bool = False  # It was deferred, so its next pickup spends no attempt.
    first_deferred_at: int = 0
    told: tuple[str, ...] = ()  # The causes that its sender has had a notice for.
    error: Cause | None = None
    held_because: str = ""
    failed_pushes: int = 0
    last_push_error: str = ""
    errors: int = 0  # The `error` answers that were tried again.
    after_error: bool = False  # It has not been picked up since the last of them.
    falling_from: Cause | None = None  # Why it fails, if no fallback takes it.
    broken_by: int = 0  # On a step that failed with its chain: the request at the root.
    stopped: bool = False  # The operator took it from its reader, and it has not been picked up since.
    dismissed: bool = False  # The operator has seen its present trouble.


class _Facts(Try, frozen=True):
    """What the bus has noted of a message for good."""

    depth: int = 0  # Replies below the first message, or below one that the operator released.
    publication: int | None = None  # On each copy: the id of the first.
    channel: str | None = None
    last_copy: int = 0  # This and `skipped` are on the first copy, for a repeated key.
    skipped: tuple[str, ...] = ()
    one_shot: bool = False  # Its sender's name stands for many callers, who must share no conversation.
    written_by: str = ""  # The person behind a message that the operator sent from Discord.
    flags: tuple[str, ...] = ()
    files: tuple[File, ...] = ()
    once: bool = False  # Its reader must not be replaced: a lost lease fails it.
    expiry_once_read: int | None = None  # With a deadline for the pickup: the expiry after it, or 0 for none.
    output_bytes: int = 0
    was_read: bool = False  # Before a retry or reassign counted its attempts from nothing.
    round: int = 0  # How often it has been taken back to be offered again.
    former_recipients: tuple[str, ...] = ()
    thread_too_deep: bool = False  # On a thread's first message, once its one alert has been raised.
    reply_id: int | None = None
    replay_of: int | None = None
    replayed_as: int | None = None  # Its latest copy.
    # The `first_id` of the agent that it is for, or "" for a removed one, where its own id would say otherwise.
    holder: str | None = None
    step_keys: tuple[str, ...] = ()  # The keys of the last few calls that steered it.
    warnings: tuple[str, ...] = ()  # Why a reply was kept as a note. Repeated in a duplicate's receipt.
    waiting: bool = False  # For its time or its inputs. Its deadlines start when it is released.
    lifetimes: tuple[int, int] = (0, 0)  # Meanwhile its `expires_in` and `pickup_in`, in milliseconds.
    not_until: int = 0
    released_at: int = 0
    after: tuple[int, ...] = ()
    inputs: tuple[Input, ...] = ()  # Once they have all ended.
    has_steps: bool = False  # Some wait on it or, if it is an answer, on its release.
    broke_chain: bool = False  # An alert has been raised for the steps behind it.
    fallen_back: int = 0  # How many of its fallbacks have been considered.
    schedule: str = ""
    scheduled_for: int = 0
    written_at: int = 0  # If it waited in an outbox.
    monitored: bool = False  # It reports a run that something else started.
    usage: Usage | None = None
    usage_due: bool = False  # A paid worker picked it up, and has yet to say what that run cost.
    unknown_runs: int = 0  # Earlier runs that never said.
    question: int = 0  # The last that its reader asked `for_run`.
    stops_work: bool = False  # On a notice.


# What few messages have and no query filters on: the above, and its sender's options. It is one JSON column, so it
# grows without a migration.
NOTED_OPTIONS = {name: OPTIONS[name].default for name in SHOWN_IF_GIVEN}
if TYPE_CHECKING:
    Details = _Facts
else:
    Details = defstruct("Details", [(n, TYPES[n] | None, v) for n, v in NOTED_OPTIONS.items()], bases=(_Facts,))

FRESH_TRY = asdict(Try())
NO_DETAILS = Details()
_noted_options = attrgetter(*NOTED_OPTIONS)
_NO_OPTIONS = _noted_options(NO_DETAILS)


class Message(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """The fields are the columns of `messages`, in order. Times are milliseconds since the epoch."""

    id: int
    sender: str
    recipient: str
    subject: str
    kind: Kind
    state: State
    priority: int
    rank: int
    thread_id: int
    size: int
    created_at: int
    attempt: int = 0
    reply_to: int | None = None
    outcome: Outcome | None = None
    held: Hold | None = None
    delivered_at: int | None = None
    picked_up_at: int | None = None
    ended_at: int | None = None
    key: str | None = None
    fingerprint: int | None = None
    read_key: str | None = None
    push_at: int | None = None
    claimed_until: int | None = None
    available_at: int | None = None
    lease_until: int | None = None
    alarm_at: int | None = None
    expires_at: int | None = None
    late: Late | None = None
    details: Details = NO_DETAILS

    @property
    def tracking_id(self) -> str:
        return tracking_id(self.id, self.kind, self.created_at)

    @property
    def options(self) -> Options:
        """Its sender's lasting options, but for its priority, where they are not at their defaults."""
        if _noted_options(self.details) == _NO_OPTIONS:
            return {}
        noted = ((name, getattr(self.details, name), default) for name, default in NOTED_OPTIONS.items())
        return cast(Options, {name: value for name, value, default in noted if value != default})

    @property
    def file_ids(self) -> list[str]:
        """Of the files that its parties may fetch because of it."""
        details = self.details
        if not (details.files or details.inputs):
            return []
        return list(
            {file.id: None for files in (details.files, *(each.files for each in details.inputs)) for file in files}
        )

    @property
    def bytes_when_read(self) -> int:
        return self.size + sum(each.size for each in self.details.inputs) if self.details.inputs else self.size

    @property
    def unknown_runs(self) -> int:
        return self.details.unknown_runs + (self.details.usage_due and self.state != "PICKED_UP")

    @property
    def has_fallback(self) -> bool:
        """Work that must run once goes nowhere else after it has been picked up."""
        return self.details.fallen_back < len(self.options.get("fallback") or ()) and not self.details.once

    @property
    def choices(self) -> Sequence[str]:
        return self.options.get("choices") or ()

    @property
    def is_approval(self) -> bool:
        return is_approval(self.recipient, self.choices)

    @property
    def sort(self) -> Sort:
        """The index `messages_unread_sorted` has the same rule."""
        if self.kind != "note" or self.reply_to is None:
            return self.kind
        if self.sender == BUS:
            return "stop" if self.details.stops_work else "notice"
        return "reply" if self.details.warnings else "note"

    @property
    def may_be_in_hand(self) -> bool:
        """A reader whose lease ran out may still be at work; one that deferred has stopped."""
        return self.attempt > 0 and not self.has_ended and not (self.details.same_attempt or self.details.after_error)

    @property
    def was_read(self) -> bool:
        return self.attempt > 0 or self.details.was_read

    @property
    def is_unread(self) -> bool:
        """On offer to its recipient. The index `messages_unread` has the same condition."""
        return (self.state == "DELIVERED" or self.state == "SENT") and self.held is None and self.available_at is None

    @property
    def has_ended(self) -> bool:
        """Nothing more is owed: what needs no reply ends when it is read."""
        return self.state not in OPEN_STATES or (self.state == "PICKED_UP" and self.kind != "request")

    def has_expired(self, now: int) -> bool:
        return self.expires_at is not None and self.expires_at <= now and not self.has_ended

    @property
    def due_at(self) -> int | None:
        """When the first of its timers runs out."""
        expires_at = None if self.expires_at is None or self.has_ended else self.expires_at
        timers = (self.push_at, self.claimed_until, self.available_at, self.lease_until, self.alarm_at, expires_at)
        return min(filter(None, timers), default=None)

    def after(self, event: str, now: int, changes: dict[str, Any]) -> "Message":
        """The message once `event` has happened. Raises Conflict if the lifecycle table rules that out."""
        state = state_after(self.state, event)
        if state is None:
            raise Conflict(f"{self.tracking_id} is {self.state}, so it cannot be {event.replace('_', ' ')}.")
        if self.details.dismissed and (event in MOVING_EVENTS or event in ("stale", "overdue")):  # That is news.
            changes = {**changes, "details": replace(changes.get("details", self.details), dismissed=False)}
        if event not in MOVING_EVENTS:
            return replace(self, **changes)
        return replace(self, **{**_ON_MOVING, "state": state, **stamps(state, now), **changes})

    def noting(self, **details: Any) -> Details:
        """Its details with some changed."""
        return replace(self.details, **details)


def stamps(state: State, now: int) -> dict[str, int | None]:
    """The time stamps that entering a state sets or clears."""
    if state == "SENT":
        return {"delivered_at": None, "picked_up_at": None, "ended_at": None}
    return {"delivered_at" if state == "DELIVERED" else "picked_up_at" if state == "PICKED_UP" else "ended_at": now}


def tracking_id(message_id: int, kind: str, created_at: int) -> str:
    return f"bus-{'reply-' if kind == 'reply' else ''}{message_id}-{compact_second(created_at)}"


def _bare(reference: int | str) -> str:
    """Without the marks that come along when an id is copied from a sentence."""
    return pasted(str(reference)).lstrip("#`'\"([").rstrip("`'\")].,;:")


def number_in(reference: int | str) -> int:
    """The message number in a number or tracking id; 0, which no message has, when there is none."""
    if type(reference) is int:
        return reference if 0 < reference < 10**18 else 0
    match = _REFERENCE.fullmatch(_bare(reference))
    return int(match[1] or match[2]) if match else 0


def refers_to(reference: int | str, message: Message) -> bool:
    """False for a tracking id with the right number but another time, which came from some other bus."""
    if type(reference) is int or reference == message.tracking_id:
        return True
    text = _bare(reference)
    return text.isdigit() or text.lower() == message.tracking_id.lower()
