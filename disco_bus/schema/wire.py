"""What operations answer with. These shapes are also the response schemas of `/openapi.json`.

After a change, run `tools/results.py`, which makes the clients' results of them.
Inside the watcher a `body` is its stored JSON text (`msgspec.Raw`).
"""

from typing import TYPE_CHECKING, Annotated, Any, Literal, NotRequired

from typing_extensions import TypedDict

from disco_bus.model.lifecycle import Kind, Outcome, State
from disco_bus.model.options import SHOWN_IF_GIVEN, TYPES, Options

Time = Annotated[str, "ISO 8601, in UTC"]
_Parties = TypedDict("_Parties", {"from": str, "to": str})
if TYPE_CHECKING:
    _Options = Options
else:
    _Options = TypedDict("_Options", {"priority": int, **{name: NotRequired[TYPES[name]] for name in SHOWN_IF_GIVEN}})


class Cause(TypedDict):
    reason: str
    detail: str


class Progress(TypedDict):
    at: Time
    text: str


class Usage(TypedDict):
    """`cost_usd` is null if no run said what it cost. `unknown_runs` ended before they could say anything."""

    input_tokens: int
    output_tokens: int
    cost_usd: float | None
    unknown_runs: int


class BudgetLeft(TypedDict):
    """Each is null if it has no cap."""

    usd: float | None
    tokens: int | None
    runs: int | None


class File(TypedDict):
    """`name` is its uploader's text, and is no path."""

    id: str
    name: str
    media_type: str
    size: int
    sha256: str


class Envelope(_Parties, _Options):
    """A message without its body.

    `flags` are what the Guardian's screen saw in it. `available_at` is when it will next be offered.
    `rank` is its sender's, unless that is the default. `one_shot` says that its sender's name stands for many callers.
    """

    id: int
    tracking_id: str
    subject: str
    kind: Kind
    outcome: Outcome | None
    state: State
    thread_id: int
    reply_to: int | None
    attempt: int
    held: Cause | None
    error: Cause | None
    created_at: Time
    delivered_at: Time | None
    picked_up_at: Time | None
    replied_at: Time | None
    delivery_failed_at: Time | None
    cancelled_at: Time | None
    body_bytes: int
    flags: list[str]
    rank: NotRequired[int]
    replay_of: NotRequired[int]
    reply_id: NotRequired[int]
    expires_at: NotRequired[Time]
    lease_until: NotRequired[Time]
    available_at: NotRequired[Time]
    late: NotRequired[Literal["stale", "overdue", "deferred"]]
    progress: NotRequired[Progress]
    files: NotRequired[list[File]]
    after: NotRequired[list[int]]
    released_at: NotRequired[Time]
    schedule: NotRequired[str]
    scheduled_for: NotRequired[Time]
    usage: NotRequired[Usage]
    written_at: NotRequired[Time]
    monitored: NotRequired[bool]
    dismissed: NotRequired[bool]
    one_shot: NotRequired[bool]
    written_by: NotRequired[str]
    publication: NotRequired[int]
    channel: NotRequired[str | None]
    round: NotRequired[int]


_From = TypedDict("_From", {"from": str})


class Input(_From):
    """One of the requests that a step came after, and its answer. `from` is the agent that it went to."""

    id: int
    subject: str
    outcome: Literal["done", "declined", "error", "failed", "cancelled"]
    body: Any
    files: list[File]


class Message(Envelope):
    inputs: NotRequired[list[Input]]
    budget_left: NotRequired[BudgetLeft]
    body: Any


class Summary(Envelope):
    """A message with the start of its body as text, ending in '…' when cut."""

    preview: str


class Receipt(Envelope):
    """Proof that a message is on disk. `duplicate` is true when its key had been used before."""

    duplicate: bool
    warnings: list[str]


class Receipts(TypedDict):
    receipts: list[Receipt]


class Published(Receipts):
    """`skipped` names the agents that matched but got no copy, and `warnings` says why."""

    skipped: list[str]
    warnings: list[str]


class Subscription(TypedDict):
    agent: str
    pattern: str | None
    filter: str | None


class Subscriptions(TypedDict):
    subscriptions: list[Subscription]
    next: str | None


class ReadMessage(Message):
    first_read: bool


class Event(TypedDict):
    """One step in the log. `message`, sent with `expand`, is the message as it is now."""

    seq: int
    at: Time
    type: str
    message_id: int | None
    tracking_id: str | None
    actor: str
    data: dict[str, Any]
    message: NotRequired[Summary]


class MessageWithEvents(Message):
    """`error_text` is the end of what its handler said, if that failed."""

    events: list[Event]
    error_text: NotRequired[str]


class Cancelled(Message):
    """`already_read` is true if its recipient had picked it up, and so may have acted on it."""

    already_read: bool
    warnings: list[str]


class Explained(Summary):
    """A message with where it stands, in a sentence, and the command that would move it."""

    why: str
    next_step: str | None


class Why(TypedDict):
    """`chain` is the message and those that it waits on. `cycle` names the agents that wait on each other, if any."""

    summary: str
    chain: list[Explained]
    next_step: str | None
    cycle: list[str]
    error_text: NotRequired[str]


Trouble = Literal["failed", "held", "suspended", "overdue", "stale", "deferred", "error", "paused"]


class Stuck(Explained):
    trouble: Trouble


class Mail(TypedDict):
    messages: list[ReadMessage]
    remaining: int


class Page(TypedDict):
    messages: list[Summary]
    next: str | None


class Inbox(Page):
    total: int


class Thread(TypedDict):
    messages: list[Message]
    next: str | None


class Ending(TypedDict):
    message: Message
    reply: Message | None


class Events(TypedDict):
    """`next` is the `after` of the next call; `more` is true when that call would not have to wait.

    Paging backwards, `next` is the next call's `before`, and `more` is true when there are earlier events.
    """

    events: list[Event]
    next: int
    more: bool


class Tally(TypedDict):
    """Requests, by how they stand now."""

    done: int
    declined: int
    error: int
    failed: int
    cancelled: int
    open: int


class Outcomes(TypedDict):
    """`hours` has the requests sent in each of 24 hours from `since`. `estimated` names what comes from a sample."""

    since: Time
    hours: list[Tally]
    totals: Tally
    median_answer_seconds: float | None
    estimated: list[str]


class TaskMetadata(_Parties):
    reply_to: str | None
    created_at: Time


class Task(TypedDict):
    id: str
    name: str
    input: Any
    state: str
    metadata: TaskMetadata


class Retried(TypedDict):
    retried: int


class Replayed(Page):
    """`skipped` says why each message that was named, or matched, is not sent again."""

    applied: bool
    skipped: list[str]


class Pruned(TypedDict):
    """One step. `before` is the cutoff as a time, for the steps that follow."""

    before: Time
    applied: bool
    threads: int
    messages: int
    next: str | None
    ids_left: int


class Verdict(TypedDict):
    """`differences` lists the first hundred of `different`."""

    messages: int
    events: int
    files: int
    different: int
    differences: list[str]


class Imported(TypedDict):
    agents: int
    messages: int
    events: int
    files: int
    warnings: list[str]


class Worker(TypedDict):
    """What last listened for an agent: `script`, `function`, `shell`, `claude` or `codex`, and its repos' names."""

    kind: str
    repos: list[str]
    goals: NotRequired[bool]


class Agent(TypedDict):
    """`backlog` is its unread mail and `owed` its open requests. `delivery` is shown to the operator alone.

    `suspended` is true while it is missing from the config or cards that declared it.
    `in_discord` is true of the operator while a listed person can answer in Discord.
    An update's answer has `changed`, the keys that now differ, and `warnings`.
    """

    name: str
    description: str
    skills: list[dict[str, Any]]
    backlog: int
    owed: int
    oldest_open_at: Time | None
    last_seen: Time | None
    online: bool
    status: str
    paused: bool
    stopped: NotRequired[bool]
    budget_left: NotRequired[BudgetLeft]
    suspended: NotRequired[bool]
    in_discord: NotRequired[bool]
    worker: NotRequired[Worker]
    parent: str | None
    delivery: NotRequired[dict[str, Any]]
    declared_in: NotRequired[str]
    changed: NotRequired[list[str]]
    warnings: NotRequired[list[str]]


class Agents(TypedDict):
    agents: list[Agent]
    next: str | None


class Schedule(TypedDict):
    """`meaning` says its times in words, and `upcoming` has the next three. `last` is what it sent most recently."""

    name: str
    owner: str
    cron: str | None
    every: float | None
    timezone: str
    meaning: str
    ping: dict[str, Any]
    overlap: Literal["skip", "allow"]
    catch_up: bool
    paused: bool
    declared: bool
    next_at: Time | None
    upcoming: list[Time]
    last: Envelope | None


class Schedules(TypedDict):
    schedules: list[Schedule]
    next: str | None


class Fault(TypedDict):
    """Trouble that is no message's, such as a broken config. `id` names it to `dismiss`."""

    id: str
    kind: str
    agent: str | None
    text: str
    since: Time


class Status(TypedDict):
    """`stuck` is worst first, and `counts` has the true number for each trouble. `faults` are for the operator."""

    agents: list[Agent]
    stuck: list[Stuck]
    counts: dict[str, int]
    faults: list[Fault]


class Account(Tally, Usage):
    """Requests that were sent in a period, and all that they have cost."""

    requests: int
    median_answer_seconds: float | None
    missed_runs: int


class AgentAccount(Account):
    name: str


class CostlyThread(Usage):
    """`id` is its first message's. Only its requests of the period are counted."""

    id: int
    subject: str


class Attention(TypedDict):
    """What needs the operator now. `questions` and `stuck` are the first few of `asking` and of `counts`."""

    faults: list[Fault]
    asking: int
    questions: list[Summary]
    counts: dict[str, int]
    stuck: list[Stuck]
    stopped: list[str]


class Report(TypedDict):
    """`agents` has those with trouble first, then the costliest. `other_usage` is on notes and replies."""

    since: Time
    until: Time
    attention: Attention
    totals: Account
    agents: list[AgentAccount]
    threads: list[CostlyThread]
    other_usage: NotRequired[Usage]


class PausedAll(TypedDict):
    """`agents` counts those that it changed, and `messages` what was held or released."""

    paused: bool
    agents: int
    messages: int


class Paused(TypedDict):
    """`messages` counts those that were held, or released."""

    name: str
    paused: bool
    messages: int


class Token(TypedDict):
    name: str
    token: str
    warnings: NotRequired[list[str]]


class Invite(TypedDict):
    name: str
    code: str
    url: str
    expires_at: Time


class Child(Token):
    parent: str


class SignedOut(TypedDict):
    sessions_ended: int


class WebhookSecret(TypedDict):
    """Until `overlap_until`, pushes are signed with an earlier secret as well."""

    name: str
    secret: str
    overlap_until: Time | None


class Removed(TypedDict):
    """`failed` counts the agent's unfinished mail, which is now FAILED."""

    name: str
    failed: int


class ErrorDetail(TypedDict):
    code: str
    message: str


class Error(TypedDict):
    error: ErrorDetail
