"""Agent Cards as others publish them: with vendors' keys, nulls and gaps, brought to the shape that we check."""

from collections.abc import Iterable
from typing import Any

from disco_bus.schema.settings import AgentSettings, Skill

_OURS = ("delivery", *AgentSettings.model_fields)
# Dropping one of these in silence would leave an agent open, so they are also looked for where they cannot work.
_GUARDS = ("delivery", "accept", "body_schema", "children_may_reach", "screen")
_IF_A_VENDORS = "If it is a vendor's key, start it with 'x-'."


def tidied(card: dict[str, Any], served: Iterable[str], replaced: Iterable[str]) -> dict[str, Any]:
    """The `served` fields and our settings, and nothing else. Raises ValueError for what was likely meant for us."""
    known = _fields_in(card, [*served, "description", "skills"])
    skipped = {*map(_plain, replaced), *map(_plain, served), "description", "skills"}
    for key, value in card.items():
        if _is_a_vendors(key):
            continue
        if _plain(key) not in skipped:
            if key in _OURS:
                known[key] = value
                continue
            if meant := _near(key, _OURS):
                raise ValueError(f"Unknown key {key!r}. Did you mean {meant!r}? {_IF_A_VENDORS}")
        if key not in ("securitySchemes", "signatures"):
            _check_for_guards(key, value)
    if type(known.get("version")) in (int, float):
        known["version"] = str(known["version"])
    if isinstance(provider := known.get("provider"), str | dict):
        given = {"organization": provider} if isinstance(provider, str) else provider
        known["provider"] = _fields_in(given, ("organization", "url"))
    if isinstance(known.get("skills"), list):
        known["skills"] = list(map(_skill, known["skills"]))
    return known


def _skill(given: Any) -> Any:
    """A2A requires an id, a name, a description and a tag, and one of the first two can stand for them all."""
    if not isinstance(given, str | dict):
        return given
    skill = _fields_in({"id": given} if isinstance(given, str) else given, Skill.model_fields)
    if not (label := skill.get("id") or skill.get("name")):
        return skill
    return {"id": label, "name": label, "description": skill.get("name", label), "tags": [label]} | skill


def _fields_in(given: dict[str, Any], fields: Iterable[str]) -> dict[str, Any]:
    """Those that have a value. SDKs also write `icon_url` for `iconUrl`; the exact spelling wins."""
    spelt = {_plain(field): field for field in fields}
    filled = {key: value for key, value in given.items() if _plain(key) in spelt and value not in (None, "", [])}
    return {spelt[_plain(key)]: filled[key] for key in sorted(filled, key=lambda key: key in spelt.values())}


def _check_for_guards(path: str, value: Any) -> None:
    """One level down only: deeper lie others' schemas and headers, where these words mean other things."""
    for block in value if isinstance(value, list) else [value]:
        for key in block if isinstance(block, dict) else ():
            if not _is_a_vendors(key) and (meant := _near(key, _GUARDS)):
                raise ValueError(
                    f"Unknown key '{path}.{key}'. Did you mean {meant!r}, at the top of the card? {_IF_A_VENDORS}"
                )


def _is_a_vendors(key: str) -> bool:
    return key.lower().startswith(("x-", "x_"))


def _plain(key: str) -> str:
    return key.lower().replace("_", "").replace("-", "").replace(" ", "")


def _near(key: str, known: Iterable[str]) -> str | None:
    """Far stricter than `suggestion`, which would take `author` for a setting."""
    word = _plain(key)
    for name in known:
        plain = _plain(name)
        if plain == f"{word}seconds" or _within(word, plain, 1 if len(plain) < 8 else 2):
            return name
    return None


def _within(one: str, other: str, slips: int) -> bool:
    """Whether so many letters added, dropped, changed or swapped make one word the other."""
    if one == other:
        return True
    if slips == 0 or abs(len(one) - len(other)) > slips:
        return False
    while one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    ways = [(one[1:], other), (one, other[1:]), (one[1:], other[1:]), (one[1:2] + one[:1] + one[2:], other)]
    return any(_within(*way, slips - 1) for way in ways)
