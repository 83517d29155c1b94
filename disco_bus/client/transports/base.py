"""What a client needs from a way of reaching the bus. A transport tries once; the session decides on repeats."""

from collections.abc import AsyncGenerator, Iterable
from typing import TYPE_CHECKING, Any, NoReturn, Protocol, runtime_checkable

from disco_bus.model.errors import Unauthorized
from disco_bus.model.operations import OPERATIONS

if TYPE_CHECKING:
    from disco_bus.client.endpoint import Endpoint

CONNECT_SECONDS = 5
CHUNK_BYTES = 2**16


class NoAnswer(Exception):
    """One try got no answer. `sent`: the bus may have acted on it. `silence`: seconds spent hearing nothing."""

    def __init__(self, cause: str, *, sent: bool, silence: float = 0) -> None:
        super().__init__(cause)
        self.sent = sent
        self.silence = silence


class Transport(Protocol):
    """Each call raises the bus's refusal as a BusError, or NoAnswer. Timeouts are in seconds."""

    async def call(self, operation: str, arguments: dict[str, Any], timeout: float) -> dict[str, Any]: ...

    def download(self, arguments: dict[str, Any], timeout: float) -> AsyncGenerator[bytes, None]:
        """The export, in pieces."""

    async def upload(self, chunks: Iterable[bytes], timeout: float) -> dict[str, Any]:
        """Import an export."""

    async def sleep(self, seconds: float) -> None: ...

    async def close(self) -> None: ...

    def derived(self, endpoint: "Endpoint") -> "Transport":
        """Another of this kind, with connections of its own, that acts with the endpoint's token."""


@runtime_checkable
class ToWatcher(Protocol):
    """What only a transport over the network has."""

    def backup(self, timeout: float) -> AsyncGenerator[bytes, None]:
        """The database's file, in pieces."""


class Revoked:
    """The transport of a child that has been closed."""

    def _refuse(self, *arguments: Any, **named: Any) -> NoReturn:
        raise Unauthorized("This child has been closed, and its token no longer works. Spawn another.")

    call = download = upload = derived = _refuse

    async def sleep(self, seconds: float) -> None:
        """The next try fails whenever it is made."""

    async def close(self) -> None:
        """There is no connection to close."""


def repeatable(operation: str, arguments: dict[str, Any]) -> bool:
    """Whether making this call twice has the effect of making it once."""
    return OPERATIONS[operation].is_repeatable(arguments)
