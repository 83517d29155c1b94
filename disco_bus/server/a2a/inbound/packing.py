"""Large parts, on their way in and out. This runs in a side process, so it must not import the SDK."""

from typing import Any, NamedTuple

from disco_bus.model.errors import Invalid
from disco_bus.schema.body import Verbatim, json_bytes, parse_json
from disco_bus.server.a2a.inbound import legacy, parts
from disco_bus.server.core.mail import packing


class Content(NamedTuple):
    """What a message's parts come to: a body, which may be Packed, the subject that they suggest, and files."""

    body: Any
    subject: str | None
    files: tuple[parts.Blob, ...]


def content_of(given: list[Any], is_legacy: bool) -> Content:
    """Raises Invalid."""
    if given and isinstance(given[0], Content):
        return given[0]
    if given and isinstance(given[0], Invalid):
        raise given[0]
    checked = parts.checked(list(map(legacy.part_from, given)) if is_legacy else given)
    body, files = parts.split(checked)
    return Content(body, parts.subject_of(checked), files)


def call_in(data: bytes | str, max_bytes: int) -> Any:
    """A JSON-RPC call, with its message's parts replaced by what `content_of` makes of them."""
    match call := parse_json(data):
        case {"method": str(method), "params": {"message": {"parts": list(given)} as message}}:
            try:
                body, subject, files = content_of(given, "/" in method)
                message["parts"] = [Content(packing.packed(body, max_bytes), subject, files)]
            except Invalid as error:
                message["parts"] = [error]
    return packing.within_bounds(call)


def written(body_json: str) -> parts.Written:
    found = parts.parts_of(parse_json(body_json))
    return parts.Written(json_bytes(found).decode(), Verbatim(json_bytes(list(map(legacy.part_to, found))).decode()))
