"""Operations as HTTP requests, and HTTP responses as results or errors."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from disco_bus.client.errors import NoAnswer, Unreachable
from disco_bus.model.backoff import retry_after
from disco_bus.model.errors import BY_CODE, BusError, Invalid, TooLarge
from disco_bus.model.numbers import json_text, json_value
from disco_bus.model.operations import JSON, OPERATIONS
from disco_bus.model.text import encoded
from disco_bus.version import __version__

_GATEWAY_ERRORS = (502, 503, 504)


class Request(NamedTuple):
    method: str
    target: str
    body: bytes | Iterable[bytes] | None = None
    content_type: str = JSON

    def headers(self, token: str) -> dict[str, str]:
        headers = {"Authorization": f"Bearer {token}", "User-Agent": f"disco-bus/{__version__}"}
        if self.body is not None:
            headers["Content-Type"] = self.content_type
        return headers


def request_for(operation: str, arguments: dict[str, Any]) -> Request:
    row, arguments = OPERATIONS[operation], dict(arguments)
    path = row.path
    try:
        if "{" in path:
            in_path = {name: str(arguments.pop(name)) for name in list(arguments) if f"{{{name}}}" in path}
            for name, value in in_path.items():
                if not value.strip("."):
                    raise ValueError(f"{value!r} is no {name}")
            path = path.format_map({name: quote(value, safe="") for name, value in in_path.items()})
        if row.has_json_arguments:
            return Request(row.method, path, to_json(arguments))
        content = arguments.pop("content") if row.takes else None
        media_type = arguments.pop("media_type", row.takes or JSON)
        return Request(row.method, path + _query(arguments), content, media_type)
    except ValueError as error:
        raise _unsendable(error) from None


def to_json(value: Any) -> bytes:
    """Raises Invalid."""
    try:
        return encoded(json_text(value))
    except (TypeError, ValueError, RecursionError) as error:
        raise _unsendable(error) from None


def error_from(code: str, message: str, retry_after: float | None, status: int | None = None) -> BusError:
    error = BY_CODE.get(code, BusError)(message, retry_after=retry_after)
    error.code, error.status = code, status or error.status
    return error


def answer_from(url: str, status: int, delay: str | None, content: bytes) -> dict[str, Any]:
    """The JSON of a success. Raises the error that any other response stands for. `delay` is its Retry-After."""
    document = _document(content)
    if document is not None and 200 <= status < 300:
        return document
    match document:
        case {"error": {"code": str(code), "message": str(message)}}:
            raise error_from(code, message, retry_after(delay), status)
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
