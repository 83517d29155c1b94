"""A body as A2A parts, and back. Parts are A2A 1.0 JSON, not protobuf, in which every number is a double."""

import base64
import mimetypes
import re
from typing import Any, NamedTuple

from disco_bus.model.errors import Invalid
from disco_bus.model.limits import MAX_FILES, SUBJECT_CHARACTERS
from disco_bus.schema.body import Verbatim

Json = dict[str, Any]
# Of one message's files together. A2A has them inside its JSON, so they cannot be streamed.
INLINE_BYTES = 2**23
_CONTENT = {"text": str, "raw": str, "url": str, "data": object}
_LABELS = {"mediaType": str, "filename": str, "metadata": dict}
_PLAIN = {"text": "text/plain", "data": "application/json"}
_BASE64 = re.compile(r"[A-Za-z0-9+/_-]*={0,2}")


class Written(Verbatim):
    """A large body's parts, as JSON text in both dialects."""

    def __init__(self, text: str, legacy: Verbatim) -> None:
        super().__init__(text)
        self.legacy = legacy


class Blob(NamedTuple):
    name: str
    media_type: str
    content: bytes


def room_for_files(file_bytes: int) -> int:
    """What a message's files can add to its JSON. Some encoders escape base64's `/` and `+`."""
    return min(INLINE_BYTES, MAX_FILES * file_bytes) * 3 // 2


def split(parts: list[Json]) -> tuple[Any, tuple[Blob, ...]]:
    """Checked parts as a body and files. A `url` stays in the body, and is never fetched. Raises Invalid."""
    inline, rest = [part for part in parts if "raw" in part], [part for part in parts if "raw" not in part]
    if len(inline) > MAX_FILES:
        raise Invalid(f"A message can carry {MAX_FILES} files, and this has {len(inline)}. Pack them as one.")
    blobs = tuple(map(_blob, inline))
    if sum(len(blob.content) for blob in blobs) > INLINE_BYTES:
        raise Invalid(f"A message's files are limited to {INLINE_BYTES:,} bytes in all over A2A. Send a link.")
    return body_of(rest) if rest else None, blobs


def _blob(part: Json) -> Blob:
    name, media_type = subject_of([], part.get("filename")), part.get("mediaType", "")
    content = base64.urlsafe_b64decode(part["raw"] + "==")
    name = name or f"file{mimetypes.guess_extension(media_type) or ''}"
    return Blob(name, media_type or mimetypes.guess_type(name)[0] or "", content)


def is_base64(text: Any) -> bool:
    """In either alphabet, padded or not, as protobuf's JSON allows."""
    if not isinstance(text, str) or not _BASE64.fullmatch(text):
        return False
    return len(text) % 4 == 0 if text.endswith("=") else len(text) % 4 != 1


def body_of(parts: Any) -> Any:
    """One text part is a string, one data part its value, and anything richer `{"parts": [...]}`. Raises Invalid."""
    kept = checked(parts)
    for content, media_type in _PLAIN.items():
        if len(kept) == 1 and content in kept[0]:
            value = kept[0][content]
            if {"mediaType": media_type} | kept[0] == {"mediaType": media_type, content: value} and not _whole(value):
                return value
    return {"parts": kept}


def parts_of(body: Any) -> Any:
    if isinstance(body, Written):
        return body
    return [{"text": body}] if isinstance(body, str) else _whole(body) or [{"data": body}]


def checked(parts: Any) -> list[Json]:
    """The parts without their unknown or empty fields. Raises Invalid."""
    if not isinstance(parts, list) or not parts:
        raise Invalid("A message needs a list of one or more `parts`.")
    return [_checked(part) for part in parts]


def _checked(part: Any) -> Json:
    given = part if isinstance(part, dict) else {}
    kept = {key: given[key] for key in _CONTENT if key in given and (given[key] is not None or key == "data")}
    if len(kept) != 1:
        raise Invalid("Each part needs exactly one of `text`, `data`, `url` and `raw`.")
    kept |= {key: given[key] for key in _LABELS if given.get(key)}
    for key, value in kept.items():
        if not isinstance(value, _CONTENT.get(key) or _LABELS[key]):
            raise Invalid(f"A part's `{key}` must be {'an object' if key == 'metadata' else 'a string'}.")
    if "raw" in kept and not is_base64(kept["raw"]):
        raise Invalid("A file part's bytes must be base64, with no line breaks.")
    return kept


def _whole(body: Any) -> list[Json] | None:
    """The parts that a body keeps whole, unless it only looks as if it did."""
    if not isinstance(body, dict) or body.keys() != {"parts"}:
        return None
    try:
        parts = checked(body["parts"])
    except Invalid:
        return None
    pairs = zip(parts, body["parts"], strict=True)
    return parts if all(given.keys() <= kept.keys() | _LABELS.keys() for kept, given in pairs) else None


def subject_of(parts: list[Json], given: Any = None) -> str | None:
    """The first line of what was given as the subject, else of the text or a file's name, made fit to be one."""
    for text in (given, *(part.get(key) for key in ("text", "filename") for part in parts)):
        if isinstance(text, str) and (start := text.lstrip()[:SUBJECT_CHARACTERS]):
            line = "".join(each if each.isprintable() else " " for each in start.splitlines()[0])
            if line := line.strip():
                return line
    return None
