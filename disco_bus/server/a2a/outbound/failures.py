"""What can go wrong with a call, in words for the sender and the operator."""

import json

import httpx
from a2a.utils.errors import (
    JSON_RPC_ERROR_CODE_MAP,
    A2AError,
    ContentTypeNotSupportedError,
    InvalidParamsError,
    InvalidRequestError,
    MethodNotFoundError,
    TaskNotFoundError,
)
from google.protobuf.json_format import Error as ProtobufError

from disco_bus.model.backoff import retry_after
from disco_bus.server.core.mail.pushes import PushFailed

_BY_CODE = {code: kind for kind, code in JSON_RPC_ERROR_CODE_MAP.items()}
# A new token, or time, may mend these.
_PASSING = (401, 403, 407, 408, 425, 429)
_ROOM_BESIDE_A_HINT = 150  # The log keeps 300 characters of a failure.


class Refused(PushFailed):
    """The server understood the call, and said no."""


class BadStatus(PushFailed):
    """An HTTP status other than success. `said` is the JSON-RPC error that came with it, and may quote a secret."""

    def __init__(self, request: httpx.Request, response: httpx.Response, content: bytes) -> None:
        self.status = status = response.status_code
        self.said = _error_in(content)
        note = ", and redirects are not followed" if 300 <= status < 400 else ""
        note = "; check the agent's token_file" if status in (401, 403) else note
        asked = " for its card" if request.method == "GET" else ""
        super().__init__(
            f"the A2A server answered {status}{asked}{note}", retry_after(response.headers.get("Retry-After"))
        )
        self.refuses = request.method == "POST" and 400 <= status < 500 and status not in _PASSING


def _error_in(content: bytes) -> A2AError | None:
    try:
        error = json.loads(content)["error"]
        code, message = error["code"], error.get("message")
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    # Gateways have errors of the same shape, whose code is the HTTP status.
    if not isinstance(code, int) or 400 <= code < 600:
        return None
    return _BY_CODE.get(code, A2AError)(str(message or f"error {code}"))


def as_failure(error: Exception, seconds: float, token: str | None, may_be_too_old: bool) -> Exception:
    """A PushFailed for whatever a server can cause; anything else is the watcher's own fault, and is kept."""
    if isinstance(error, TimeoutError):
        return PushFailed(f"the A2A server did not answer within {seconds:g}s")
    if isinstance(error, BadStatus) and error.said:
        if error.refuses:
            return _of_rpc(error.said, token, may_be_too_old, final=True)
        return PushFailed(f"{error.detail}: {_reason(error.said, token)}", error.retry_after)
    if isinstance(error, A2AError):
        return _of_rpc(error, token, may_be_too_old, final=False)
    if isinstance(error, ValueError | TypeError | LookupError | RecursionError | ProtobufError | httpx.InvalidURL):
        return PushFailed("the server's card or answer is not valid A2A")
    return error


def _of_rpc(error: A2AError, token: str | None, may_be_too_old: bool, final: bool) -> PushFailed:
    said = _reason(error, token)
    if isinstance(error, TaskNotFoundError):
        return Refused("the A2A server no longer knows the task", permanent=True)
    if isinstance(error, InvalidParamsError | ContentTypeNotSupportedError):
        return Refused(f"the A2A server refused it: {said}", permanent=True)
    if may_be_too_old and isinstance(error, MethodNotFoundError | InvalidRequestError):
        said = said[:_ROOM_BESIDE_A_HINT]
        said += "; its card names no protocol version, so it may speak only A2A 0.1, and the bus needs 0.2 or later"
    if final:
        return PushFailed(f"the A2A server refused it: {said}", permanent=True)
    return PushFailed(f"the call to the A2A server failed: {said}" if said else "the A2A call failed")


def _reason(error: A2AError, token: str | None) -> str:
    return str(error).replace(token, "…") if token else str(error)
