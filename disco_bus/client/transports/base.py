"""What a client needs from a way of reaching the bus. A transport tries once; the session decides on repeats."""

from collections.abc import AsyncGenerator
from typing import Any, NoReturn, Protocol

from disco_bus.client.endpoint import Endpoint
from disco_bus.client.errors import Unreachable
from disco_bus.model.errors import Unauthorized

CONNECT_SECONDS = 5
CHUNK_BYTES = 2**16


class Transport(Protocol):
    """Each call raises the bus's refusal as a BusError, or NoAnswer. Timeouts are in seconds."""

    async def call(self, operation: str, arguments: dict[str, Any], timeout: float) -> dict[str, Any]:
        """If the operation `takes` a body, that is the argument `content`, in pieces."""

    def stream(self, operation: str, arguments: dict[str, Any], timeout: float) -> AsyncGenerator[bytes, None]:
        """The answer of an operation that `gives` something other than JSON, in pieces."""

    async def sleep(self, seconds: float) -> None: ...

    async def close(self) -> None: ...

    def derived(self, endpoint: Endpoint) -> "Transport":
        """Another of this kind, with connections of its own, that acts with the endpoint's token."""


class Revoked:
    """The transport of a child that has been closed."""

    def _refuse(self, *arguments: Any, **named: Any) -> NoReturn:
        raise Unauthorized("This child has been closed, and its token no longer works. Spawn another.")

    call = stream = derived = _refuse

    async def sleep(self, seconds: float) -> None:
        """The next try fails whenever it is made."""

    async def close(self) -> None:
        """There is no connection to close."""


def untrusted(url: str, error: Exception) -> Unreachable:
    reason = str(getattr(error, "verify_message", None) or error).rstrip(".")
    return Unreachable(
        f"The certificate of {url} was refused ({reason}), so nothing was sent. If a private CA signed it, "
        "give that CA's PEM file in DISCO_BUS_CA_FILE; the address must be one that the certificate names."
    )
