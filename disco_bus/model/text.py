"""Others' text, made fit to store, send or show. JSON can hold half a surrogate pair, and a program any byte."""

import re
from codecs import BOM_UTF8

# Controls but for tab and newline, bidi controls, Unicode's own line breaks, and halves of surrogate pairs.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_CONTROL_PICTURES = 0x2400
_BLANK = " \t\r\n\v\f\u00a0\u200b\u200e\u200f\u202f\u2060\u3000\ufeff"
_WRAPPERS = ('""', "''", "``", "<>", "“”", "‘’")


def decoded(data: bytes, errors: str = "replace") -> str:
    """What a program or a person wrote, with a mark for each byte that is not UTF-8."""
    # The codec utf-8-sig is imported on first use, which fails in a process that is out of files.
    return data.removeprefix(BOM_UTF8).decode(errors=errors)


def pasted(text: str) -> str:
    """One value, without the blanks and quotes that a chat, an env file or a shell leaves around it."""
    text = text.strip(_BLANK)
    return text[1:-1].strip(_BLANK) if text[:1] + text[1:][-1:] in _WRAPPERS else text


def pasted_token(text: str) -> str:
    """Also without the word that stands before a token in a header."""
    return re.sub(r"(?i)^(bearer|bot) +", "", pasted(text))


def encoded(text: str) -> bytes:
    """UTF-8 that loses nothing: half a surrogate pair becomes its escape, which in JSON means the same."""
    return text.encode(errors="backslashreplace")


def valid(text: str) -> str:
    """Text of the same length that any encoder takes, with '?' for half a surrogate pair."""
    return text.encode(errors="replace").decode()


def harmless(text: str) -> str:
    """Text with a visible mark for each character that could drive a terminal or reorder a line."""
    return _UNSAFE.sub(_mark, text.replace("\r\n", "\n"))


def cut(text: str, most: int) -> str:
    """At most `most` characters, ending in '…' if any were left out."""
    return text if len(text) <= most else text[: most - 1] + "…"


def _mark(match: re.Match[str]) -> str:
    code = ord(match[0])
    return chr(_CONTROL_PICTURES + code) if code < 0x20 else "\ufffd"
