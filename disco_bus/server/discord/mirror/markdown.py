"""Entries as Discord content. This is the one place where others' text is masked and made to stay text.

discord.py's `escape_markdown` is not enough: it lets through newlines, mentions and anything inside a URL.
"""

import re
from collections.abc import Sequence

from disco_bus.model.feed import Entry
from disco_bus.model.masking import masked
from disco_bus.model.text import cut, harmless
from disco_bus.model.times import parse_iso

# Discord takes 2,000 characters. The rest is headroom, and room for a closing line.
POST_SIZE = 1900
# The most of a post that a whole body may take.
BODY_SIZE = 1000
WITHHELD = "Discord refused the full text. To see it: /bus show"

_PREVIEW_CHARACTERS = 400
_PREVIEW_LINES = 12
_ZERO_WIDTH_SPACE = "\u200b"
_NOT_A_BACKTICK = "ˋ"
# Others' text never starts a line, so '#', '>' and '-' mean nothing. Nor does one '_' inside a word.
_MARKUP = re.compile(r"[\\*~|`\[\]]|<(?! )|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])")
# A backslash does nothing in a fence, and a URL swallows it, so these are split as well.
_MENTION_OR_TAG = re.compile(r"@(?=everyone|here)|<(?=[@#])|\[(?=Bus\])")
# An address goes in code, where it can be copied but is no link. All other markup gets a backslash.
_IN_A_LINE = re.compile(
    rf"(?P<address>(?i:https?://|steam://|discord(?:\.gg|(?:app)?\.com)/)[^\s`\\<]*)|{_MARKUP.pattern}"
)
_IN_A_BODY = re.compile(rf"{_IN_A_LINE.pattern}|^(?P<block>\s*(?=[#>+-])|\s*\d+(?=\.\s))")


def render(entry: Entry, payload: bool) -> str:
    """Always fits one post."""
    text = entry.text(escape, moment=_moment)
    return f"{text}\n{fence_start(masked(entry.preview))}" if payload and entry.preview.strip() else text


def render_within(entry: Entry, room: int) -> str:
    """Without its preview, and with others' text cut as far as it takes to fit."""
    for most in (300, 200, 120, 60, 20):
        if size(text := entry.text(escape, most, _moment)) <= room:
            return text
    return render_bare(entry)


def fence_whole(body: str) -> tuple[str, str | None]:
    """All of a body if it fits and otherwise its start; and the text of a file to attach, if that shows more."""
    if not body.strip():
        return "", None
    body = masked(body)
    shown = _split_mentions(harmless(body[:BODY_SIZE]).replace("`", _NOT_A_BACKTICK))
    fenced = f"```\n{shown}\n```"
    if size(fenced) > BODY_SIZE:
        return fence_start(body), body
    return fenced, None if shown == body else body


def fence_exactly(text: str, room: int) -> str | None:
    """Unmasked, and with every character as it is; or None if that cannot be done in `room`."""
    fenced = f"```\n{text}\n```"
    is_inert = len(text) <= room and "``" not in text and _split_mentions(harmless(text)) == text
    return fenced if is_inert and size(fenced) <= room else None


def one_line(text: str, most: int) -> str:
    """For a label, where Discord reads no markup."""
    line = harmless(" ".join(masked(text)[: 4 * most].split()))
    return next(shown for length in range(most, 0, -1) if size(shown := cut(line, length)) <= most)


def render_bare(entry: Entry) -> str:
    """Our own words alone, for when Discord's filters refuse what someone wrote."""
    return entry.text(lambda _: "…")


def relative_time(at: int) -> str:
    """Discord words this for the reader, as in "2 hours ago", and keeps it counting when nobody edits the post."""
    return f"<t:{at // 1000}:R>"


def clock_time(at: int) -> str:
    """Discord shows this as a date and time in the reader's own zone."""
    return f"<t:{at // 1000}:f>"


def numbered(ids: Sequence[int], most: int = 3) -> str:
    return ", ".join(f"#{number}" for number in ids[:most]) + f" and {len(ids) - most} more" * (len(ids) > most)


def size(text: str) -> int:
    """In UTF-16 units, the larger of the two ways in which Discord might count."""
    return len(text.encode("utf-16-le")) // 2


def escape(text: str) -> str:
    escaped = _IN_A_LINE.sub(_inert, text).replace("\\<", f"\\<{_ZERO_WIDTH_SPACE}")
    return _split_mentions(escaped)


def quote(text: str) -> str:
    """Masked, harmless text as a block quote that wraps, and shows each character as it was written."""
    return "\n".join(f"> {_split_mentions(_IN_A_BODY.sub(_inert, line))}" for line in text.split("\n")) if text else ""


def _inert(match: re.Match[str]) -> str:
    if match["address"]:
        return f"`{match[0]}`"
    return f"{match[0]}\\" if match.lastgroup == "block" else f"\\{match[0]}"


def _moment(text: str) -> str:
    try:
        return clock_time(parse_iso(text))
    except ValueError:  # An import can hold any text here.
        return escape(text)


def fence_start(body: str) -> str:
    lines = harmless(cut(body, _PREVIEW_CHARACTERS)).replace("`", _NOT_A_BACKTICK).split("\n")
    shown = "\n".join(lines[:_PREVIEW_LINES]) + ("…" if any(lines[_PREVIEW_LINES:]) else "")
    return f"```\n{cut(_split_mentions(shown), _PREVIEW_CHARACTERS)}\n```"


def _split_mentions(text: str) -> str:
    return _MENTION_OR_TAG.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", text)
