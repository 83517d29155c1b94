"""What each tool takes. A model reads these descriptions on every turn, so they are few and short."""

from typing import Annotated, Any

from pydantic import Field

from disco_bus.client.history import InboxFilter
from disco_bus.model.lifecycle import Kind, Outcome
from disco_bus.schema.fields import Line, Name, Strict
from disco_bus.schema.options import WithOptions
from disco_bus.schema.requests import AnyState, Cursor, Key, Limit, MessageRef, Moment

# Clients give up on a call after a minute. This leaves time to send, and to answer.
MAX_WAIT_SECONDS = 45

Seconds = Annotated[float, Field(ge=0, description=f"Seconds; over {MAX_WAIT_SECONDS} counts as {MAX_WAIT_SECONDS}.")]


class Ping(WithOptions):
    to: Name | None = None
    subject: Line | None = None
    body: Any = Field(default=None, description="Text, or any JSON value.")
    reply_to: MessageRef | None = Field(default=None, description="The id to answer; `to` and `subject` then default.")
    kind: Kind | None = Field(default=None, description="A note owes no reply. To ask back, use request with reply_to.")
    outcome: Outcome | None = Field(default=None, description="Of a reply.")
    key: Key | None = None
    wait: Seconds = 0


class PingRead(Strict):
    id: MessageRef | None = Field(default=None, description="Read this message instead of the unread mail.")
    offset: int = Field(default=0, ge=0, description="With `id`: a cut body's `next_offset`.")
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
    id: MessageRef
    timeout: Seconds = MAX_WAIT_SECONDS
