"""Operations as HTTP requests, and HTTP responses as results or errors."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from disco_bus.client.errors import Unreachable
from disco_bus.client.transports.base import NoAnswer
from disco_bus.model.errors import BY_CODE, BusError, Invalid, TooLarge
from disco_bus.model.numbers import json_text, json_value
from disco_bus.model.operations import OPERATIONS
from disco_bus.version import __version__

_GATEWAY_ERRORS = (502, 503, 504)


class Request(NamedTuple):
    method: str
    target: str
    body: bytes | Iterable[bytes] | None = None
    content_type: str = "application/json"

    def headers(self, token: str) -> dict[str, str]:
        headers = {"Authorization": f"Bearer {token}", "User-Agent": f"disco-bus/{__version__}"}
        if self.body is not None:
            headers["Content-Type"] = self.content_type
        return headers


def request_for(operation: str, arguments: dict[str, Any]) -> Request:
    method, path = OPERATIONS[operation][:2]
    try:
        if "{" in path:
            in_path = {name: str(value) for name, value in arguments.items() if f"{{{name}}}" in path}
            for name, value in in_path.items():
                if not value.strip("."):
                    raise ValueError(f"{value!r} is no {name}")
            arguments = {name: value for name, value in arguments.items() if name not in in_path}
            path = path.format_map({name: quote(value, safe="") for name, value in in_path.items()})
        if method == "POST":
            return Request(method, path, to_json(arguments))
        return Request(method, path + _query(arguments))
    except ValueError as error:
        raise _unsendable(error) from None


def to_json(value: Any) -> bytes:
    """Raises Invalid."""
    try:
        # A lone surrogate has no UTF-8; its backslash form is the JSON escape for it.
        return json_text(value).encode(errors="backslashreplace")
    except (TypeError, ValueError, RecursionError) as error:
        raise _unsendable(error) from None


def error_from(code: str, message: str, retry_after: float | None, status: int | None = None) -> BusError:
    error = BY_CODE.get(code, BusError)(message, retry_after=retry_after)
    error.code, error.status = code, status or error.status
    return error


def export_request(arguments: dict[str, Any]) -> Request:
    return Request("GET", OPERATIONS["export"].path + _query(arguments))


def import_request(chunks: Iterable[bytes]) -> Request:
    return Request("POST", OPERATIONS["import"].path, chunks, "application/x-ndjson")


def answer_from(url: str, status: int, retry_after: str | None, content: bytes) -> dict[str, Any]:
    """The JSON of a success. Raises the error that any other response stands for."""
    document = _document(content)
    if document is not None and 200 <= status < 300:
        return document
    match document:
        case {"error": {"code": str(code), "message": str(message)}}:
            raise error_from(code, message, _seconds(retry_after), status)
    # What follows was written by a proxy, or by some other program on the bus's port.
    if status in _GATEWAY_ERRORS:
        raise NoAnswer(f"{url}: HTTP {status} from a proxy", sent=True)
    if status == 413:
        raise TooLarge(f"The request is larger than {url} accepts.")
    raise Unreachable(f"{url} answered HTTP {status}, but not as a bus would. Check the address (DISCO_BUS_URL).")


def _unsendable(error: Exception) -> Invalid:
    return Invalid(f"This cannot be sent: {error}.")


def _query(arguments: dict[str, Any]) -> str:
    spelt = {name: json.dumps(value) if isinstance(value, bool) else value for name, value in arguments.items()}
    return f"?{urlencode(spelt)}" if spelt else ""


def _document(content: bytes) -> dict[str, Any] | None:
    try:
        document = json_value(content)
    except (ValueError, RecursionError):
        return None
    return document if isinstance(document, dict) else None


def _seconds(retry_after: str | None) -> float | None:
    try:
        return max(0.0, float(retry_after or ""))
    except ValueError:
        return None
