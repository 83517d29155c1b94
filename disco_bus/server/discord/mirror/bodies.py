"""A body as a phone can read it: wrapped text in its own characters, behind a bar that sets it apart from our lines."""

import json
import re
from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import msgspec

from disco_bus.model.masking import masked
from disco_bus.model.text import cut, harmless
from disco_bus.schema.goals import summary_in
from disco_bus.server.discord.mirror.failures import gist
from disco_bus.server.discord.mirror.markdown import quote, size

_GAP = "✂️ {:,} characters left out"
_GAP_SIZE = 40
# How far a cut may move to fall between words.
_WORD_CHARACTERS = 30
_WIDE = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}
_SNIFFED_BYTES = 8000
_DIFF = re.compile(r"\s*(?:diff --git |From [0-9a-f]{40} |--- .*\n\+\+\+ )")


class Excerpt(NamedTuple):
    """`whole` is the text of a file to attach, if that shows more than `shown` does."""

    shown: str
    whole: str | None = None
    suffix: str = ""


def as_text(body: str) -> str:
    """A stored body, without the quotes and escapes of a string."""
    if body.startswith('"'):
        return str(json.loads(body))  # Not msgspec, which refuses half a surrogate pair.
    return "" if body == "null" else body


def excerpt(body: str, room: int) -> Excerpt:
    """All of a stored body if it fits in `room`, and otherwise its start and its end."""
    whole = masked(as_text(body))
    exact = _laid_out(whole, body).replace("\r\n", "\n").rstrip().lstrip("\n")
    text = harmless(exact)
    if len(text) <= room and size(shown := quote(text)) <= room:
        return Excerpt(shown) if text == exact else Excerpt(shown, whole, _suffix(whole))
    room -= _GAP_SIZE
    start = text[: _most(lambda length: text[:length], room * 3 // 5)]
    start = re.sub(rf"(?<=\S)\s+\S{{0,{_WORD_CHARACTERS}}}\Z", "", start)
    rest = text[len(start) :]
    end = rest[len(rest) - _most(lambda length: rest[max(0, len(rest) - length) :], room - size(quote(start))) :]
    end = re.sub(rf"\A\S{{0,{_WORD_CHARACTERS}}}\s+(?=\S)", "", end)
    return Excerpt("\n".join([quote(start), _GAP.format(len(rest) - len(end)), quote(end)]), whole, _suffix(whole))


def opening(body: str, most: int) -> str:
    """The first words of a stored body, on one line."""
    words = _laid_out(masked(as_text(body)), body).split(maxsplit=most)[:most]
    return quote(harmless(cut(" ".join(words), most)))


def error_line(body: str, most: int) -> str:
    """The line of a stored error that says what went wrong."""
    return quote(harmless(cut(gist(_laid_out(masked(as_text(body)), body)), most)))


def masked_file(content: bytes) -> bytes:
    """Text in any encoding keeps every byte but its secrets. What is not text is left as it is."""
    wide = _WIDE.get(content[:2])
    if not wide and (b"\0" in content[:_SNIFFED_BYTES] or content.startswith(b"%PDF-")):
        return content
    if wide:
        even = len(content) // 2 * 2
        return masked(content[:even].decode(wide, "surrogatepass")).encode(wide, "surrogatepass") + content[even:]
    return masked(content.decode(errors="surrogateescape")).encode(errors="surrogateescape")


def _laid_out(text: str, body: str) -> str:
    """An object reads as a line for each field. It was masked as JSON, where a secret is known by its key."""
    if body.startswith("{"):
        with suppress(ValueError):
            fields = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
            values = {
                name: as_text(bytes(raw).decode()).rstrip() or bytes(raw).decode() for name, raw in fields.items()
            }
            if (summary := summary_in(values)) is not None:
                return masked(summary)
            lines = (name + (":\n" if "\n" in value else ": ") + value for name, value in values.items())
            return masked("\n".join(lines)) or text
    return text


def _most(part: Callable[[int], str], room: int) -> int:
    """The greatest length at which a part still fits once it is quoted."""
    return max(0, bisect_right(range(room), room, key=lambda length: size(quote(part(length)))) - 1)


def _suffix(text: str) -> str:
    if _DIFF.match(text):
        return "diff"
    with suppress(ValueError, RecursionError):
        if isinstance(json.loads(text), dict | list):
            return "json"
    return "md"
