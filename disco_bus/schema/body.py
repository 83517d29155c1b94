"""Bodies: any JSON value, kept as JSON text so that it comes back exactly as it went in."""

import json
import re
from typing import Any, NamedTuple, NoReturn

import msgspec

from disco_bus.model.errors import Invalid, TooLarge
from disco_bus.model.json_faults import json_fault
from disco_bus.model.numbers import ExactFloat, float_from, json_text
from disco_bus.model.text import encoded, valid
from disco_bus.schema.goals import headline_in

MAX_DEPTH = 64
PREVIEW_CHARACTERS = 300
# JSON within both takes a few milliseconds at worst to read, check and screen.
LIGHT_BYTES = 2**16
LIGHT_VALUES = 2048
_TOO_DEEP = f"The body nests more than {MAX_DEPTH} deep. Flatten it, or send it as text."
_WHOLE_CHARACTERS = re.compile(r'"(?:[^"\\]|\\u[0-9a-fA-F]{4}|\\[^u])*')
_ASCII = json.JSONEncoder(separators=(",", ":"))


class Body(NamedTuple):
    json: str
    size: int  # Bytes of UTF-8.
    flags: tuple[str, ...] | None = None  # From the screen, if it was screened ahead of its transaction.


class Verbatim:
    """JSON text, which `json_bytes` writes as it is."""

    def __init__(self, text: str) -> None:
        self.text = text


def is_light(data: bytes | str) -> bool:
    """Whether the event loop can afford this JSON. Each value but the first follows a comma or a bracket."""
    if not LIGHT_VALUES < len(data) <= LIGHT_BYTES:
        return len(data) <= LIGHT_VALUES
    raw = encoded(data) if isinstance(data, str) else data
    return len(raw) - len(raw.translate(None, b",[{")) <= LIGHT_VALUES


def parse_json(data: bytes | str) -> Any:
    """Strict JSON, with no digit lost. Raises Invalid."""
    try:
        return _decode(data)
    except (ValueError, RecursionError):
        return _parse_slowly(data)


def _parse_slowly(data: bytes | str) -> Any:
    """Unlike msgspec, this takes half a surrogate pair, and says on which line a fault is."""
    try:
        return json.loads(data, parse_float=_exact_number, parse_constant=_not_json)
    except RecursionError:
        raise Invalid(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise Invalid(f"Not JSON: {json_fault(error)}.") from None
    except UnicodeDecodeError:
        raise Invalid("Not JSON: the text is not UTF-8.") from None
    except ValueError:
        # Python refuses longer integers, so a reader could not open the mail that held one.
        raise Invalid("A number has more than 4,300 digits. Send it as a string.") from None


def _exact_number(text: str) -> float:
    """msgspec spells an exponent otherwise than Python does."""
    return ExactFloat(text) if "e" in text else float_from(text)


def _as_sent(value: object) -> msgspec.Raw:
    if not isinstance(value, ExactFloat | Verbatim):
        raise TypeError(f"{type(value).__name__} has no JSON form")
    return msgspec.Raw(value.text)


_decode = msgspec.json.Decoder(float_hook=_exact_number).decode
_encode = msgspec.json.Encoder(enc_hook=_as_sent).encode


def _not_json(word: str) -> NoReturn:
    raise Invalid(f"Not JSON: {word} is not a JSON value. Send null or a string.")


def encode_body(value: Any, max_bytes: int | None = None) -> Body:
    """Raises Invalid or TooLarge."""
    try:
        data = json_bytes(value)
    except RecursionError:
        raise Invalid(_TOO_DEEP) from None
    except (TypeError, ValueError) as error:
        raise Invalid(f"The body is not a JSON value: {error}.") from None
    if max_bytes is not None and len(data) > max_bytes:
        raise TooLarge(f"The body is {len(data):,} bytes and the limit is {max_bytes:,}. Attach it as a file instead.")
    if type(value) is not str and data.count(b"[") + data.count(b"{") > MAX_DEPTH and _nests_too_deep(value):
        raise Invalid(_TOO_DEEP)
    return Body(data.decode(), len(data))


def json_bytes(value: Any) -> bytes:
    """The JSON of anything that `parse_json` gives."""
    try:
        return _encode(value)
    except UnicodeEncodeError:
        # Half a surrogate pair is valid JSON but has no UTF-8 form, so it stays escaped.
        return _escaped(value)


def _escaped(value: Any) -> bytes:
    if isinstance(value, dict):
        return b"{%s}" % b",".join(b"%s:%s" % (_escaped(key), _escaped(item)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return b"[%s]" % b",".join(map(_escaped, value))
    return (value.text if isinstance(value, Verbatim) else json_text(value, _ASCII)).encode()


def same_value(one: str, other: str) -> bool:
    """Whether two JSON texts differ at most in the order of their keys."""
    return (
        one == other
        or len({json.dumps(json.loads(text, parse_float=str), sort_keys=True) for text in (one, other)}) == 1
    )


def _nests_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        inside = (item.values() if isinstance(item, dict) else item for item in level)
        level = [child for children in inside for child in children if isinstance(child, dict | list)]
    return bool(level)


def text_of(body_json: str) -> str:
    """The text in a body, keys included, with JSON's escapes undone."""
    if "\\" not in body_json:
        return body_json
    if not body_json.startswith('"'):  # Read it all as one string, which is far quicker than walking its values.
        quoted = body_json.replace("\\\\", "\\u005c").replace('\\"', '"').replace('"', '\\"')
        body_json = f'"{quoted}"'
    return str(json.loads(body_json, strict=False))


def preview(start: str, size: int) -> str:
    """The start of a body for people, from the start of its JSON text. A string shows without its quotes.

    A goal's report shows as its headline.
    """
    if start == "null":
        return ""
    if headline := headline_in(start):
        return headline
    cut = len(start.encode()) < size
    if string := _WHOLE_CHARACTERS.match(start):
        start = valid(json.loads(string[0] + '"'))
    if cut or len(start) > PREVIEW_CHARACTERS:
        return start[: PREVIEW_CHARACTERS - 1] + "…"
    return start
