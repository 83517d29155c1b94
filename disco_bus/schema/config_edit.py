"""Changing a few keys of a config file, and leaving every other byte as its owner wrote it."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

from disco_bus.model.home import write_private

_BETWEEN = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


def set_keys(source: Path, target: Path, section: str, values: dict[str, Any]) -> None:
    """Write `source`, which is valid or missing, to `target` with these keys of one section set."""
    content = source.read_bytes() if source.exists() else b"{}\n"
    encoding = json.detect_encoding(content)
    text = content.decode(encoding)
    top = text.index("{")
    if section not in _members(text, top):
        text = _with_member(text, top, section, {}, depth=1)
    for key, value in values.items():
        text = _with_member(text, _members(text, top)[section][0], key, value, depth=2)
    if target.exists() and target.read_bytes() == text.encode(encoding):
        return
    target = target.resolve()  # A link stays a link.
    draft = target.with_name(f".{target.name}.new")
    write_private(draft, "")
    draft.write_bytes(text.encode(encoding))
    if target.exists():
        shutil.copymode(target, draft)
    draft.replace(target)


def _members(text: str, brace: int) -> dict[str, tuple[int, int]]:
    """Where each value starts and ends in the object that opens at `brace`."""
    found = {}
    at = _next_token(text, brace + 1)
    while text[at] != "}":
        key, at = _DECODER.raw_decode(text, at)
        start = _next_token(text, at)
        found[key] = start, (end := _DECODER.raw_decode(text, start)[1])
        at = _next_token(text, end)
    return found


def _next_token(text: str, at: int) -> int:
    gap = _BETWEEN.match(text, at)
    assert gap
    return gap.end()


def _with_member(text: str, brace: int, key: str, value: Any, depth: int) -> str:
    members, written = _members(text, brace), json.dumps(value)
    if key in members:
        start, end = members[key]
        return text[:start] + written + text[end:]
    member, first = f"{json.dumps(key)}: {written}", _next_token(text, brace + 1)
    if members:
        end = max(end for _, end in members.values())
        return f"{text[:end]},{text[brace + 1 : first] or ' '}{member}{text[end:]}"
    newline = "\r\n" if "\r\n" in text else "\n"
    return f"{text[: brace + 1]}{newline}{'  ' * depth}{member}{newline}{'  ' * (depth - 1)}{text[first:]}"
