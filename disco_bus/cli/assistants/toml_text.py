"""Changing one table of a TOML file statement by statement, so that every other line and every comment stays.

A TOML library counts a comment as part of the table above it, while people write it for the table below.
"""

import re
import tomllib
from collections.abc import Iterator, MutableMapping
from typing import Any, NamedTuple

import tomlkit

_STRING = r"""(?s:"{3}(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5})|"(?:\\.|[^"\\])*"|'[^']*'"""
_TOKEN = re.compile(rf"{_STRING}|#[^\r\n]*|[\[\]{{}}\n]")
_KEY = re.compile(rf"(?:{_STRING}|[^=])+=")

Keys = tuple[str, ...]


class _Statement(NamedTuple):
    text: str
    keys: Keys  # From the root; none for a comment or a blank line.
    is_header: bool = False


def with_table(text: str, keys: Keys, meant: dict[str, Any]) -> str:
    """Text that holds `meant`, which differs from `text` only in the table at `keys`. Raises ValueError."""
    before, lines, after_ours = tomllib.loads(text), [], None
    for each in _statements(text if text.endswith("\n") or not text else f"{text}\n"):
        touches = each.keys and each.keys[: len(keys)] == keys[: len(each.keys)]
        new = _at(meant, each.keys) if touches else None
        if not touches or new == _at(before, each.keys) or (each.is_header and new is not None):
            lines.append(each.text)
        else:
            if each.is_header and lines and not lines[-1].strip():
                lines.pop()
            kept = "" if new is None else _with_value(each.text, new)
            lines += [*(f"{comment}\n" for comment in _comments(each.text) if comment not in _comments(kept)), kept]
        if each.keys == keys and each.is_header:
            after_ours = len(lines)
    present = _at(tomllib.loads("".join(lines)), keys) or {}
    if missing := {key: value for key, value in (_at(meant, keys) or {}).items() if key not in present}:
        if after_ours is None:
            lines += ["\n" if lines and lines[-1].strip() else "", f"[{'.'.join(keys)}]\n"]
        lines.insert(after_ours or len(lines), tomlkit.dumps(missing))
    written = "".join(lines)
    try:
        if tomllib.loads(written) == meant:
            return written
    except tomllib.TOMLDecodeError:
        pass
    raise ValueError(f"write its entry as a [{'.'.join(keys)}] table, or delete it")


def _statements(text: str) -> Iterator[_Statement]:
    start = depth = 0
    table: Keys = ()
    for token in _TOKEN.finditer(text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if token[0] == "\n" and not depth:
            line, start = text[start : token.end()], token.end()
            if line.lstrip().startswith("["):
                yield _Statement(line, table := _keys_in(line), is_header=True)
            elif not line.lstrip().startswith("#") and (key := _KEY.match(line)):
                yield _Statement(line, table + _keys_in(f"{key[0]}0"))
            else:
                yield _Statement(line, ())


def _keys_in(statement: str) -> Keys:
    keys: list[str] = []
    inside: Any = tomllib.loads(statement)
    while isinstance(inside, dict) and inside:
        ((key, inside),) = inside.items()
        keys.append(key)
    return tuple(keys)


def _at(value: Any, keys: Keys) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _comments(statement: str) -> list[str]:
    return [token for token in _TOKEN.findall(statement) if token.startswith("#")]


def _with_value(statement: str, value: Any) -> str:
    key = _KEY.findall(statement)[0]
    alone = tomlkit.parse(f"v={statement.removeprefix(key)}")
    _bring_to(alone, {"v": value})
    return f"{key}{tomlkit.dumps(alone).removeprefix('v=')}"


def _bring_to(table: MutableMapping[str, Any], meant: dict[str, Any]) -> None:
    """Touching only what differs, which keeps the rest as it was written."""
    for key in table.keys() - meant.keys():
        del table[key]
    for key, value in meant.items():
        if isinstance(value, dict) and isinstance(table.get(key), dict):
            _bring_to(table[key], value)
        elif table.get(key) != value:
            table[key] = value
