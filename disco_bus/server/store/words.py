"""Splitting text into searchable words, the same way for every engine.

Case and accents are dropped, and punctuation separates words. In scripts written without spaces each character is
a word, so that any run of them can be found as a phrase.
"""

import re
import unicodedata
from typing import NamedTuple

from disco_bus.schema.body import text_of

STEM_LETTERS = 7  # A shorter start would find too much that was not meant.
_UNSPACED = re.compile(
    "[\u0e00-\u0fff\u1000-\u109f\u1100-\u11ff\u1780-\u17ff"  # Thai, Lao, Tibetan, Myanmar, Hangul, Khmer
    "\u2e80-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]"  # Chinese and Japanese
)
# Accents, the vowel points of Hebrew and Arabic, soft hyphens and variation selectors.
_OPTIONAL_MARK = re.compile("[\u00ad\u0300-\u036f\u0591-\u05bd\u064b-\u065f\ufe00-\ufe0f]")
_STROKED = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
_ASCII = bytes(ord(chr(code).lower()) if code < 128 and chr(code).isalnum() else 32 for code in range(256))
_TERM = re.compile(r'["“”]([^"“”]*)["“”]|([^\s"“”]+)')


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", chr(code)).casefold())
        folded = "".join(map(_fold, parts))
        if len(self) < 50_000:
            self[code] = folded
        return folded


def _fold(character: str) -> str:
    category = unicodedata.category(character)
    if _OPTIONAL_MARK.match(character):
        return ""
    if category[0] in "LMN":
        return f" {character} " if _UNSPACED.match(character) else _STROKED.get(character, character)
    return f" {character} " if category == "So" else " "


_FOLDING = _Folding()


def words_in(text: str) -> str:
    """The words of a text, with one or more spaces between them."""
    return text.encode().translate(_ASCII).decode() if text.isascii() else text.translate(_FOLDING)


def heading(tracking_id: str, subject: str) -> str:
    return f"{tracking_id} {subject}"


def text_to_index(heading: str, body_json: str) -> str:
    return f"{heading} {'' if body_json == 'null' else text_of(body_json)}"


def words_of(heading: str, body_json: str) -> str:
    return words_in(text_to_index(heading, body_json))


class Phrase(NamedTuple):
    """Words that must occur together. If it `runs_on`, the last may be only the start of a word."""

    words: str
    runs_on: bool


def phrases_in(search: str) -> list[Phrase]:
    """Each quoted phrase or bare term as a run of words, so that `src/app.py` must occur in one piece.

    `ConnectionRefused` runs on, to find `ConnectionRefusedError`. What is quoted or ends in a number never does.
    """
    terms = ((words_in(quoted or bare).split(), bool(bare)) for quoted, bare in _TERM.findall(search))
    phrases = (Phrase(" ".join(words), bare and _may_run_on(words[-1])) for words, bare in terms if words)
    return list(dict.fromkeys(phrases))


def _may_run_on(word: str) -> bool:
    return len(word) >= STEM_LETTERS and not word[-1].isdigit()
