"""What each tool takes. A model reads these descriptions on every turn, so they are few and short."""

from typing import Annotated, Any, Literal

from pydantic import Field

from disco_bus.client.history import InboxFilter
from disco_bus.model.lifecycle import Kind, Outcome
from disco_bus.model.limits import MAX_FILES, MAX_INPUTS
from disco_bus.schema.fields import Line, Name, Strict
from disco_bus.schema.options import WithOptions
from disco_bus.schema.requests import AnyState, Cursor, FileId, Key, Limit, MessageRef, Moment

# Clients give up on a call after a minute. This leaves time to send, and to answer.
MAX_WAIT_SECONDS = 45

Seconds = Annotated[float, Field(ge=0, description=f"Seconds; over {MAX_WAIT_SECONDS} counts as {MAX_WAIT_SECONDS}.")]
Requests = Annotated[list[MessageRef], Field(max_length=MAX_INPUTS)]
Attachments = Annotated[list[str | dict[str, str]], Field(max_length=MAX_FILES)]


class Ping(WithOptions):
    to: Name | None = None
    subject: Line | None = None
    body: Any = Field(default=None, description="Text, or any JSON value.")
    reply_to: MessageRef | None = Field(default=None, description="The id to answer; `to` and `subject` then default.")
    kind: Kind | None = Field(default=None, description="A note owes no reply. To ask back, use request with reply_to.")
    outcome: Outcome | None = Field(default=None, description="Of a reply.")
    usage: dict[str, Any] | None = Field(default=None, description="Of a reply: cost_usd, input_tokens, output_tokens.")
    after: Requests | None = Field(
        default=None, description="Requests that you sent. It waits for them, and is read with their answers."
    )
    files: Attachments | None = Field(
        default=None, description="Each a path in this project, a file's id, or {name, text or base64}."
    )
    key: Key | None = None
    wait: Seconds = 0


class PingRead(Strict):
    id: MessageRef | None = Field(default=None, description="Read this message instead of the unread mail.")
    offset: int = Field(default=0, ge=0, description="With `id`: a cut body's `next_offset`.")
    input: int | None = Field(default=None, ge=1, description="With `id`: show its `inputs` from this one on.")
    limit: Limit = 10
    wait: Seconds = 0


class Paged(Strict):
    limit: Limit = 20
    cursor: Cursor | None = None


class Inbox(Paged):
    filter: InboxFilter = Field(default="unread", description="owed: open requests to you. awaiting: your own.")


class Thread(Paged):
    id: MessageRef


class Search(Paged):
    q: str | None = Field(default=None, description="All its words must occur; quotes make a phrase.")
    sender: Name | None = Field(default=None, alias="from")
    to: Name | None = None
    state: AnyState | None = None
    kind: Kind | None = None
    since: Moment | None = None
    until: Moment | None = None


class Wait(Strict):
    id: MessageRef | None = None
    ids: Requests | None = Field(default=None, description="In place of `id`: wait for all of these.")
    timeout: Seconds = MAX_WAIT_SECONDS


class GetFile(Strict):
    id: FileId
    offset: int = Field(default=0, description="Bytes into a text; if negative, from its end.")
    save: bool = Field(default=False, description="Save it in this project instead, and give its path.")


class Schedule(Strict):
    action: Literal["list", "add", "remove", "pause", "resume", "run"] = "list"
    name: Name | None = None
    cron: Line | None = Field(default=None, description="Five fields, or such as @daily.")
    every: float | None = Field(default=None, description="Seconds, in place of `cron`.")
    timezone: Line | None = Field(default=None, description="Such as Europe/Berlin; UTC by default.")
    overlap: Literal["skip", "allow"] = Field(default="skip", description="While the last run is still open.")
    catch_up: bool = True
    ping: dict[str, Any] | None = Field(default=None, description="What to send: `ping`'s to, subject, body and so on.")
    cursor: Line | None = None
