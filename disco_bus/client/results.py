"""The bus's answers as objects. `tools/results.py` writes this from `schema.wire`, which explains them."""

from datetime import datetime
from typing import Any, Literal

from disco_bus.client.result_base import Json, Listing, Result, WithBody
from disco_bus.model.lifecycle import Kind, Outcome, State


class Cause(Result):
    reason: str
    detail: str


class Progress(Result):
    at: datetime
    text: str


class Usage(Result):
    input_tokens: int
    output_tokens: int
    cost_usd: float | None
    unknown_runs: int


class BudgetLeft(Result):
    usd: float | None
    tokens: int | None
    runs: int | None


class File(Result):
    id: str
    name: str
    media_type: str
    size: int
    sha256: str


class Envelope(Result):
    id: int
    sender: str
    to: str
    priority: int
    always: bool | None
    retries: int | None
    fallback: list[str] | None
    choices: list[str] | None
    discord_only: bool | None
    notify: bool | None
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
    created_at: datetime
    delivered_at: datetime | None
    picked_up_at: datetime | None
    replied_at: datetime | None
    delivery_failed_at: datetime | None
    cancelled_at: datetime | None
    body_bytes: int
    flags: list[str]
    rank: int | None
    replay_of: int | None
    reply_id: int | None
    expires_at: datetime | None
    lease_until: datetime | None
    available_at: datetime | None
    late: Literal["stale", "overdue", "deferred"] | None
    progress: Progress | None
    files: list[File] | None
    after: list[int] | None
    released_at: datetime | None
    schedule: str | None
    scheduled_for: datetime | None
    usage: Usage | None
    written_at: datetime | None
    monitored: bool | None
    dismissed: bool | None
    one_shot: bool | None
    written_by: str | None
    publication: int | None
    channel: str | None
    round: int | None


class Input(Result, WithBody):
    id: int
    sender: str
    subject: str
    outcome: Literal["done", "declined", "error", "failed", "cancelled"]
    body: Any
    files: list[File]


class Summary(Envelope):
    preview: str


class Event(Result):
    seq: int
    at: datetime
    type: str
    message_id: int | None
    tracking_id: str | None
    actor: str
    data: Json
    message: Summary | None


class Message(Envelope, WithBody):
    inputs: list[Input] | None
    budget_left: BudgetLeft | None
    body: Any
    first_read: bool | None
    events: list[Event] | None
    error_text: str | None


class Receipt(Envelope):
    duplicate: bool
    warnings: list[str]


class Published(Result):
    receipts: list[Receipt]
    skipped: list[str]
    warnings: list[str]


class Subscription(Result):
    agent: str
    pattern: str | None
    filter: str | None


class Cancelled(Message):
    already_read: bool
    warnings: list[str]


class Explained(Summary):
    why: str
    next_step: str | None


class Why(Result):
    summary: str
    chain: list[Explained]
    next_step: str | None
    cycle: list[str]
    error_text: str | None


class Stuck(Explained):
    trouble: Literal["failed", "held", "suspended", "overdue", "stale", "deferred", "error", "paused"]


class Page(Result, Listing[Summary]):
    messages: list[Summary]
    next: str | None


class Inbox(Page):
    total: int


class EndingFields(Result):
    message: Message
    reply: Message | None


class Events(Result, Listing[Event]):
    events: list[Event]
    next: int
    more: bool


class Tally(Result):
    done: int
    declined: int
    error: int
    failed: int
    cancelled: int
    open: int


class Outcomes(Result):
    since: datetime
    hours: list[Tally]
    totals: Tally
    median_answer_seconds: float | None
    estimated: list[str]


class Task(Result):
    id: str
    name: str
    input: Any
    state: str
    metadata: Json


class Retried(Result):
    retried: int


class Replayed(Page):
    applied: bool
    skipped: list[str]


class Pruned(Result):
    before: datetime
    applied: bool
    threads: int
    messages: int


class Verdict(Result):
    messages: int
    events: int
    files: int
    different: int
    differences: list[str]


class Imported(Result):
    agents: int
    messages: int
    events: int
    files: int
    warnings: list[str]


class Worker(Result):
    kind: str
    repos: list[str]
    goals: bool | None


class Agent(Result):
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
    stopped: bool | None
    budget_left: BudgetLeft | None
    suspended: bool | None
    in_discord: bool | None
    worker: Worker | None
    parent: str | None
    delivery: Json | None
    declared_in: str | None
    changed: list[str] | None
    warnings: list[str] | None


class Schedule(Result):
    name: str
    owner: str
    cron: str | None
    every: float | None
    timezone: str
    meaning: str
    ping: Json
    overlap: Literal["skip", "allow"]
    catch_up: bool
    paused: bool
    declared: bool
    next_at: datetime | None
    upcoming: list[datetime]
    last: Envelope | None


class Fault(Result):
    id: str
    kind: str
    agent: str | None
    text: str
    since: datetime


class Status(Result):
    agents: list[Agent]
    stuck: list[Stuck]
    counts: dict[str, int]
    faults: list[Fault]


class Account(Tally):
    input_tokens: int
    output_tokens: int
    cost_usd: float | None
    unknown_runs: int
    requests: int
    median_answer_seconds: float | None
    missed_runs: int


class AgentAccount(Account):
    name: str


class CostlyThread(Usage):
    id: int
    subject: str


class Attention(Result):
    faults: list[Fault]
    asking: int
    questions: list[Summary]
    counts: dict[str, int]
    stuck: list[Stuck]
    stopped: list[str]


class Report(Result):
    since: datetime
    until: datetime
    attention: Attention
    totals: Account
    agents: list[AgentAccount]
    threads: list[CostlyThread]
    other_usage: Usage | None


class PausedAll(Result):
    paused: bool
    agents: int
    messages: int


class Paused(Result):
    name: str
    paused: bool
    messages: int


class Token(Result):
    name: str
    token: str
    warnings: list[str] | None


class Invite(Result):
    name: str
    code: str
    url: str
    expires_at: datetime


class WebhookSecret(Result):
    name: str
    secret: str
    overlap_until: datetime | None


class Removed(Result):
    name: str
    failed: int
