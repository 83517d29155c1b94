"""What each operation takes. These models validate every request and are the request schemas of `/openapi.json`."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, WrapValidator, model_validator

from disco_bus.model.lifecycle import Hold, Kind, Outcome, Sort, State
from disco_bus.model.limits import ERROR_CHARACTERS, MAX_FILES, MAX_INPUTS, MAX_PAGE, MAX_WAIT_SECONDS, YEAR
from disco_bus.model.names import FILE_ID, check_channel, check_filter, check_pattern, suggestion
from disco_bus.model.times import parse_cutoff, parse_iso, parse_moment
from disco_bus.schema.cadence import Cadence
from disco_bus.schema.fields import Duration, Line, Name, Strict, Text, validated
from disco_bus.schema.options import WithOptions, WithPublicationOptions
from disco_bus.schema.settings import (
    FILE_ONLY_KEYS,
    LOCAL_METHODS,
    TOKEN_FILE_NAME,
    TOKEN_FOLDER,
    AgentSettings,
    Skill,
    SomeSettings,
)


def _id_or_tracking_id(value: Any, validate: Any) -> Any:
    try:
        return validate(value)
    except ValidationError:
        raise ValueError("must be a message's number or its tracking id") from None


def _moment(text: str) -> str:
    parse_moment(text, 0)
    return text


def _written(text: str) -> str:
    try:
        is_sound = parse_iso(text) > 0
    except ValueError:
        is_sound = False
    if not is_sound:
        raise ValueError("give an ISO time after 1970, such as 2026-04-22T07:00Z")
    return text


def _cutoff(text: str) -> str:
    parse_cutoff(text, 0)
    return text


def _as_on_the_wire(state: Any) -> Any:
    return state.upper().replace(" ", "_").replace("-", "_") if isinstance(state, str) else state


MessageRef = Annotated[int | Annotated[str, Field(max_length=64)], WrapValidator(_id_or_tracking_id)]
Key = Annotated[Line, Field(description="Repeating a call with the same key repeats its answer, not its effect.")]
Limit = Annotated[int, Field(ge=1, le=MAX_PAGE)]
Cursor = Annotated[Line, Field(description="The `next` of the previous page.")]
Wait = Annotated[float, Field(ge=0, le=MAX_WAIT_SECONDS, description="Seconds.")]
Attempt = Annotated[int, Field(ge=1, le=10**6, description="The `attempt` that was picked up; 1 if left out.")]
Restore = Annotated[bool, Field(description="Give a removed or suspended agent of this name its history back.")]
FileId = Annotated[str, Field(pattern=f"^{FILE_ID}$")]
FileIds = Annotated[list[FileId], Field(max_length=MAX_FILES, description="From `POST /v1/files`.")]
Sha256 = Annotated[str, Field(pattern=r"^[0-9a-fA-F]{64}$")]
Seq = Annotated[int, Field(ge=0, lt=2**63)]
AnyState = Annotated[State, BeforeValidator(_as_on_the_wire)]
Moment = Annotated[
    str,
    Field(max_length=64, description="An ISO date or time (UTC unless it has a zone), or an age such as `2h`."),
    AfterValidator(_moment),
]
WrittenAt = Annotated[
    str,
    Field(max_length=64, description="For mail that waited for the bus. Its delay and deadlines count from then."),
    AfterValidator(_written),
]
Cutoff = Annotated[Moment, AfterValidator(_cutoff)]


class Nothing(Strict):
    pass


class Paged(Strict):
    limit: Limit = 50
    cursor: Cursor | None = None


class AboutMessage(Strict):
    id: MessageRef


class AboutFile(Strict):
    id: FileId


class Download(AboutFile):
    start: int = Field(default=0, ge=0, lt=2**63, description="The first byte; `Range` does the same.")


class Upload(Strict):
    name: Line
    size: int | None = Field(default=None, ge=0, lt=2**63, description="The upload is refused if its length differs.")
    sha256: Sha256 | None = Field(default=None, description="The upload is refused if its hash differs.")


class AboutFault(Strict):
    id: Line


class AboutAgent(Strict):
    name: Name


class Usage(Strict):
    """Amounts to add to what a request has cost."""

    input_tokens: int = Field(default=0, ge=0, le=10**10)
    output_tokens: int = Field(default=0, ge=0, le=10**10)
    cost_usd: float | None = Field(default=None, ge=0, le=100_000)
    unknown_runs: int = Field(default=0, ge=0, le=1000, description="Runs that ended without saying what they cost.")


class PauseAll(Strict):
    now: bool = Field(default=False, description="Also end the work in hand, and hand it back.")


class Pause(AboutAgent, PauseAll):
    pass


class AllowMore(AboutAgent):
    key: Key | None = None


class Ping(WithOptions):
    to: Name | None = Field(default=None, description="With `reply_to`, defaults to the parent's other party.")
    subject: Line | None = Field(default=None, description="With `reply_to`, defaults to `re: <subject>`.")
    body: Any = Field(default=None, description="Any JSON value.")
    reply_to: MessageRef | None = None
    kind: Kind | None = None
    outcome: Outcome | None = None
    attempt: Attempt | None = None
    usage: Usage | None = Field(default=None, description="On a reply.")
    for_run: bool = Field(
        default=False, description="A question about `reply_to`, which is withdrawn when that leaves your hands."
    )
    after: Annotated[list[MessageRef], Field(max_length=MAX_INPUTS)] | None = Field(
        default=None, description="Requests of your own. It is held until they have ended, and read with their answers."
    )
    files: FileIds | None = None
    written_at: WrittenAt | None = None
    key: Key | None = None


class Ask(Ping):
    kind: Literal["request"] = "request"
    timeout: Wait = 30


class AddSchedule(Cadence):
    name: Name
    ping: Ping
    overlap: Literal["skip", "allow"] = Field(default="skip", description="What to do while the last is still open.")
    catch_up: bool = Field(default=True, description="After downtime, send the latest run that was missed.")

    @model_validator(mode="after")
    def _is_new_mail(self) -> Self:
        given = self.ping.model_dump(exclude_defaults=True, exclude={"body"})
        if unfit := given.keys() & {
            "reply_to",
            "outcome",
            "attempt",
            "usage",
            "for_run",
            "after",
            "always",
            "key",
            "not_before",
            "written_at",
        }:
            raise ValueError(f"a schedule's `ping` cannot have `{min(unfit)}`")
        if not given.keys() >= {"to", "subject"} or given.get("kind") == "reply":
            raise ValueError("a schedule's `ping` is a request or a note, with `to` and `subject`")
        return self


class DeclaredSchedule(AddSchedule):
    sender: Name = Field(alias="from")


class AboutSchedule(Strict):
    name: Name
    owner: Name | None = Field(default=None, description="For the operator, where two agents use one name.")


class RunSchedule(AboutSchedule):
    key: Key | None = None


class ReportRun(Strict):
    subject: Line = Field(default="run", description="What ran.")
    seconds: float = Field(ge=0, le=YEAR)
    exit_code: int = Field(ge=-255, le=2**32)
    output: Annotated[str, Field(max_length=ERROR_CHARACTERS)] = Field(default="", description="Its end.")
    written_at: WrittenAt | None = None
    key: Key | None = None


class Pings(Strict):
    pings: list[Ping] = Field(min_length=1, max_length=1000, fail_fast=True)


class Subscription(Strict):
    pattern: Annotated[Line, AfterValidator(check_pattern)] | None = None
    filter: Annotated[Line, AfterValidator(check_filter)] | None = None

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if (self.pattern is None) == (self.filter is None):
            raise ValueError("give either a pattern, such as event.*.done, or a filter, such as from:sensor-01")
        return self


class Unsubscribe(Subscription):
    agent: Name | None = Field(default=None, description="The operator may name another agent.")


class ListSubscriptions(Paged):
    agent: Name | None = Field(default=None, description="The operator may name another agent.")


class Publish(WithPublicationOptions):
    channel: Annotated[Line, AfterValidator(check_channel)] | None = None
    subject: Line
    body: Any = None
    kind: Literal["note", "request"] = "note"
    files: FileIds | None = None
    key: Key | None = None


class Spawn(Strict):
    name: Name
    reuse: bool = Field(default=False, description="If the child exists, give it a further token.")
    key: Key | None = None


class PingRead(Strict):
    id: MessageRef | None = Field(default=None, description="Read this message instead of the unread mail.")
    limit: Limit = 20
    wait: Wait = 0
    lease: Duration | None = Field(
        default=None, description="Seconds. Unless renewed, a request is then offered again."
    )
    once: bool = Field(default=False, description="With `lease`: if it runs out, fail the request instead.")
    kinds: Annotated[list[Sort], Field(min_length=1, max_length=20)] | None = Field(
        default=None, description="Leave other mail unread. `stop` is only the notices that say to stop work."
    )
    ack: bool = Field(default=False, description="With `lease`: lease what needs no reply too, until its `ack`.")
    key: Key | None = None


class Inbox(Paged):
    filter: Literal["unread", "owed", "awaiting", "all"] = "unread"
    agent: Name | None = Field(default=None, description="The operator may look into another agent's mailbox.")


class Thread(AboutMessage, Paged):
    pass


class WaitForEnding(AboutMessage):
    timeout: Wait = 30
    in_hand: bool = Field(default=False, description="For its reader: wait only while it stays picked up.")


class Step(AboutMessage):
    key: Key | None = None


class Cancel(Step):
    reason: Text | None = None


class Output(Strict):
    """A piece of what a command wrote: `text`, or `base64` for bytes that are not UTF-8."""

    stream: Literal["stdout", "stderr"]
    text: str = Field(default="", max_length=2**16)
    base64: str = Field(default="", max_length=2**17, pattern="^[A-Za-z0-9+/]*={0,2}$")


class Progress(Step):
    usage: Usage | None = Field(default=None, description="With nothing else, it counts even after the work has ended.")
    output: list[Output] = Field(default=[], max_length=256, description="Logged as one `output` event.")
    text: Text | None = Field(default=None, description="Without it the clocks are reset and nothing is logged.")
    attempt: Attempt | None = None


class Defer(Step):
    seconds: Annotated[float, Field(ge=0, le=YEAR)]
    reason: Text | None = None
    attempt: Attempt | None = None


class Ack(Step):
    error: Annotated[str, Field(min_length=1, max_length=ERROR_CHARACTERS)] | None = Field(
        default=None, description="How handling it went wrong. It then fails, and the operator is alerted."
    )
    attempt: Attempt | None = None


class Reassign(Step):
    to: Name


class Status(Strict):
    limit: Limit = 50


class Report(Strict):
    since: Moment = "24h"
    until: Moment | None = None


class Worker(Strict):
    kind: Line
    repos: list[Line] = Field(default=[], max_length=100)
    goals: bool = False


class Heartbeat(Strict):
    worker: Worker | None = Field(default=None, description="What answers this agent's mail. A listener sends it.")
    status: Line | Literal[""] | None = Field(default=None, description="Empty clears it; left out keeps it.")


class RetryAll(Strict):
    to: Name


class MailFilter(Strict):
    sender: Name | None = Field(default=None, alias="from")
    to: Name | None = None
    state: AnyState | None = None
    kind: Kind | None = None
    outcome: Outcome | None = None
    since: Moment | None = None
    until: Moment | None = None


class Filters(MailFilter):
    q: str | None = Field(
        default=None, max_length=500, description="All of its words must occur; quotes make a phrase."
    )


class Search(Filters, Paged):
    agent: Name | None = Field(default=None, description="Sent or received by this agent.")
    held: Hold | None = Field(default=None, description="Only mail that is now held for this reason.")


class Events(MailFilter):
    """`from`, `to`, `state` and `kind` are about each event's message as it is now; the times are the event's own."""

    after: Seq | None = Field(default=None, description="Only events with a greater `seq`.")
    cursor: Seq | None = Field(default=None, description="The same as `after`.")
    before: Seq | None = Field(default=None, description="Page backwards: the last events with a smaller `seq`.")
    tail: int | None = Field(
        default=None, ge=0, le=MAX_PAGE, description="Without `after`: start this many from the end."
    )
    limit: Limit = 100
    wait: Wait = 0
    type: Text | None = Field(default=None, description="One type, or several with commas between.")
    agent: Name | None = Field(default=None, description="About mail that this agent sent or received.")
    message: MessageRef | None = None
    thread: MessageRef | None = None
    expand: bool = Field(default=False, description="Add each event's `message`.")


class Replay(Filters):
    ids: list[MessageRef] | None = Field(default=None, min_length=1, max_length=MAX_PAGE)
    to: Name | None = Field(default=None, description="Send the copies here instead of to each original's recipient.")
    recipient: Name | None = Field(default=None, description="Only messages that went to this agent (search's `to`).")
    include_answered: bool = False
    apply: bool = False
    limit: Limit = MAX_PAGE
    cursor: Cursor | None = None
    key: Key | None = None

    @model_validator(mode="after")
    def _chooses_one_way(self) -> Self:
        filtered = any(
            (self.q, self.sender, self.recipient, self.state, self.kind, self.outcome, self.since, self.until)
        )
        if filtered == bool(self.ids):
            raise ValueError("choose the messages either by ids or by q, from, recipient, state, kind, since, until")
        return self


class Profile(Strict):
    """What is left out stays as it is, and null goes back to what the operator set."""

    description: Text | None = None
    skills: list[Skill] | None = Field(default=None, max_length=100)


class ListAgents(Paged):
    skill: Line | None = Field(default=None, description="Only agents with a skill of this tag or id.")
    limit: Limit = MAX_PAGE


def _refuse_a_program(block: Any) -> None:
    if isinstance(block, dict) and block.get("method") in LOCAL_METHODS:
        raise ValueError(
            f"the method '{block['method']}' runs a program, so only the watcher's config file or a card "
            "can set it. Declare the agent there, or add it plainly and run `disco-bus listen`"
        )


def _refuse_a_path(token_file: str | None) -> None:
    if token_file and not TOKEN_FILE_NAME.fullmatch(token_file):
        raise ValueError(
            f"only the watcher's config file or a card can give 'token_file' a path. Put the file in "
            f"{TOKEN_FOLDER}/ in the watcher's home, and give its name alone"
        )


class AddAgent(AgentSettings):
    """The delivery's keys may stand beside `name`, as in the config file, or under `delivery`, as in a card."""

    name: Name
    delivery: AgentSettings | None = None
    restore: Restore = False
    key: Key | None = None

    @model_validator(mode="before")
    @classmethod
    def _runs_nothing(cls, given: Any) -> Any:
        for block in (given, given.get("delivery")) if isinstance(given, dict) else ():
            _refuse_a_program(block)
        return given

    @model_validator(mode="after")
    def _reads_no_path(self) -> Self:
        for named in (self.token_file, self.delivery.token_file if self.delivery else None):
            _refuse_a_path(named)
        return self

    def settings(self) -> AgentSettings:
        return validated(AgentSettings, self.given() | (self.delivery.given() if self.delivery else {}))


class UpdateAgent(SomeSettings):
    """What is left out stays as it is. An object, such as `expect`, is replaced whole."""

    name: Name
    unset: list[Line] = Field(default=[], max_length=100, description="Settings to put back to their defaults.")

    @model_validator(mode="before")
    @classmethod
    def _runs_nothing(cls, given: Any) -> Any:
        _refuse_a_program(given)
        return given

    @model_validator(mode="after")
    def _can_be_set(self) -> Self:
        _refuse_a_path(self.token_file)
        if keys := self.model_fields_set & FILE_ONLY_KEYS:
            raise ValueError(f"only the watcher's config file or a card can set '{min(keys)}'")
        for key in self.unset:
            if key not in SomeSettings.model_fields:
                hint = suggestion(key, SomeSettings.model_fields).rstrip(".")
                raise ValueError(f"unset: {key!r} is not one of an agent's settings.{hint}")
            if key in self.model_fields_set:
                raise ValueError(f"'{key}' is both given and in `unset`")
        return self


class Rotate(AboutAgent):
    rotate: bool = Field(default=False, description="Also revoke what the agent has now.")


class RotateSecret(AboutAgent):
    rotate: bool = Field(default=False, description="Make a new secret.")
    overlap: Annotated[float, Field(ge=0, le=YEAR)] | None = Field(
        default=None,
        description="Seconds for which earlier secrets still sign: by default a day from a rotation. "
        "Without `rotate` it can only shorten that, and 0 ends it.",
    )


class Invite(AboutAgent):
    expires_in: Annotated[float, Field(gt=0, le=86400)] = 600
    restore: Restore = False


class Prune(Strict):
    before: Cutoff
    apply: bool = False
    cursor: Cursor | None = None


class Export(Strict):
    prunable_before: Cutoff | None = Field(default=None, description="Only the threads that a prune would remove.")
    secrets: bool = Field(default=False, description="Include the webhook signing secrets.")
