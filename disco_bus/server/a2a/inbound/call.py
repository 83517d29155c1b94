"""One JSON-RPC call as a method sees it, and its parameters in either dialect. A2A ignores unknown fields."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct

from disco_bus.model.errors import Invalid
from disco_bus.server.a2a.inbound.parts import Json
from disco_bus.server.core.bus import Bus, Caller

P = TypeVar("P")
Id = Annotated[str, Meta(pattern=r"\A[^\x00-\x1f\ud800-\udfff]*\Z", max_length=200)]
Count = Annotated[int, Meta(ge=0)]


class Call(NamedTuple):
    """`params` is as it arrived, in the caller's dialect. A method raises the SDK's errors, or the bus's."""

    bus: Bus
    caller: Caller
    agent: str  # The exposed agent, in its registered spelling.
    legacy: bool  # The caller speaks 0.3.
    params: Json

    def parsed(self, shape: type[P]) -> P:
        try:
            return msgspec.convert(self.params, shape)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise Invalid(f"params: {error}.") from None

    def history_length(self, given: int | None) -> int | None:
        """In 0.3, a length of 0 means no limit."""
        return None if self.legacy and not given else given


class Stream(NamedTuple):
    """An answer that takes time. `results` gives None at least every two seconds, to keep the caller waiting."""

    results: AsyncGenerator[Json | None, None]
    as_events: bool  # Otherwise its one result is the answer.


# It gives the JSON-RPC `result`, in the caller's dialect, or a Stream.
Method = Callable[[Call], Awaitable[Any]]


class Said(Struct, rename="camel"):
    message_id: Annotated[Id, Meta(min_length=1)]
    role: Literal["ROLE_USER", "user"]
    parts: list[Any]
    context_id: Id | None = None
    task_id: Id | None = None
    metadata: dict[str, Any] | None = None


class Configuration(Struct, rename="camel", frozen=True):
    return_immediately: bool | None = None
    blocking: bool | None = None  # 0.3
    history_length: Count | None = None


class Send(Struct):
    message: Said
    configuration: Configuration | None = None
    metadata: dict[str, Any] | None = None


class AboutTask(Struct, rename="camel"):
    id: Annotated[str, Meta(min_length=1)]
    history_length: Count | None = None


class Listing(Struct, rename="camel"):
    context_id: Id | None = None
    status: str | None = None
    status_timestamp_after: Id | None = None
    page_size: Annotated[int, Meta(ge=1, le=100)] | None = None
    page_token: Annotated[str, Meta(pattern=r"\A([0-9]{1,18}-[0-9]{1,18})?\Z")] | None = None
    history_length: Count | None = None
    include_artifacts: bool | None = None
