"""Finding a remote agent's card, reading it as real servers write it, and asking whether it has changed."""

import re
import time
from dataclasses import dataclass
from typing import Any

import httpx
from a2a.types import AgentCard, AgentInterface, AgentSkill
from a2a.utils.constants import AGENT_CARD_WELL_KNOWN_PATH

from disco_bus.model.text import valid
from disco_bus.server.a2a.outbound import interfaces
from disco_bus.server.a2a.outbound.failures import BadStatus
from disco_bus.server.core.mail.pushes import PushFailed
from disco_bus.server.entities.agent import Agent

CARD_SECONDS = 300
# The second is where cards were before A2A 0.3.
PATHS = (AGENT_CARD_WELL_KNOWN_PATH, "/.well-known/agent.json")
# A server that guards every path but its card's answers 401 or 403 for the other.
_ELSEWHERE = (400, 401, 403, 404, 405, 410)
_VALIDATORS = {b"etag": b"If-None-Match", b"last-modified": b"If-Modified-Since"}
_MAX_AGE = re.compile(r'\bmax-age="?([0-9]{1,12})')


class _NotACard(PushFailed):
    """Such as the page that a site serves for every path."""


@dataclass
class Known:
    """A card, with only the interfaces that may be called, and what it takes to revalidate it."""

    card: AgentCard
    names_no_version: bool
    # Before 0.3 a send had to list the modes that it accepts. Later it is best left open.
    accepted_modes: list[str]
    url: httpx.URL
    conditions: dict[bytes, bytes]
    lifetime: float = CARD_SECONDS
    checked_at: float = 0


class Cards:
    def __init__(self) -> None:
        self._known: dict[str, tuple[tuple[str | None, str | None], Known]] = {}

    def last_of(self, agent: Agent) -> Known | None:
        source, known = self._known.get(agent.name, (None, None))
        return known if source == _source(agent) else None

    def doubt(self, agent: Agent) -> None:
        """After a failed call: the server may have moved."""
        if known := self.last_of(agent):
            known.checked_at = float("-inf")

    async def of(self, agent: Agent, http: httpx.AsyncClient, max_age: float | None = None) -> Known:
        """Ask again once it is `max_age` old, or by default when its server said to. Raises PushFailed."""
        known = self.last_of(agent)
        if known is None or time.monotonic() - known.checked_at >= (known.lifetime if max_age is None else max_age):
            known = await _find(agent, http, known)
            self._known[agent.name] = (_source(agent), known)
        return known


def _source(agent: Agent) -> tuple[str | None, str | None]:
    return agent.settings.url, agent.settings.token_file


async def _find(agent: Agent, http: httpx.AsyncClient, last: Known | None) -> Known:
    base = httpx.URL(agent.settings.url or "")
    is_exact = base.path.endswith(".json")
    places = [base] if is_exact else [base.copy_with(path=base.path.rstrip("/") + path) for path in PATHS]
    places.sort(key=lambda url: last is None or url != last.url)
    troubles: list[PushFailed] = []
    for url in places:
        try:
            return await _read(agent, http, url, last if last and last.url == url else None)
        except BadStatus as failure:
            if is_exact or failure.status not in _ELSEWHERE:
                raise
            if failure.status != 404:
                troubles.append(failure)
        except _NotACard as failure:
            troubles.append(failure)
    if troubles:
        raise troubles[0]
    raise PushFailed(f"the A2A server answered 404 for its card, at both {' and '.join(PATHS)}")


async def _read(agent: Agent, http: httpx.AsyncClient, url: httpx.URL, known: Known | None) -> Known:
    response = await http.get(url, headers=known.conditions if known else None)
    if known is None or response.status_code != httpx.codes.NOT_MODIFIED:
        known = _parsed(response, url, has_secret=bool(agent.settings.token_file or url.userinfo))
    rules = response.headers.get("Cache-Control", "").lower()
    if "no-cache" in rules or "no-store" in rules:
        known.lifetime = 0
    elif max_age := _MAX_AGE.search(rules):
        known.lifetime = min(int(max_age[1]), CARD_SECONDS)
    known.checked_at = time.monotonic()
    return known


def _parsed(response: httpx.Response, url: httpx.URL, has_secret: bool) -> Known:
    """Only what the bus uses is read, so that a flaw in the rest of a card does not cut its agent off."""
    try:
        given = response.json()
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict):
        raise _NotACard("what the A2A server gave for its card is not a JSON object")
    listed = _each(given, "supportedInterfaces", dict)
    offered = [
        AgentInterface(
            url=_text(each, "url"),
            protocol_binding=_text(each, "protocolBinding") or _text(each, "transport"),
            protocol_version=_text(each, "protocolVersion") or _text(given, "protocolVersion"),
            tenant=_text(each, "tenant"),
        )
        for each in listed
    ] or _older_interfaces(given)
    card = AgentCard(
        description=_text(given, "description"),
        skills=list(map(_skill, _each(given, "skills", dict))),
        supported_interfaces=interfaces.usable(offered, url, has_secret),
    )
    is_early = all(interfaces.release(each.protocol_version) == (0, 2) for each in offered)
    modes = [*map(valid, _each(given, "defaultOutputModes", str)[:50]), "text/plain", "application/json"]
    conditions = {ask: value for name, value in response.headers.raw if (ask := _VALIDATORS.get(name.lower()))}
    names_no_version = not listed and not _text(given, "protocolVersion")
    return Known(card, names_no_version, list(dict.fromkeys(modes)) if is_early else [], url, conditions)


def _older_interfaces(given: dict[str, Any]) -> list[AgentInterface]:
    """Cards began to name their version during 0.2."""
    version = _text(given, "protocolVersion") or "0.2"
    main = {"url": given.get("url"), "transport": given.get("preferredTransport")}
    return [
        AgentInterface(url=_text(each, "url"), protocol_binding=_text(each, "transport"), protocol_version=version)
        for each in (main, *_each(given, "additionalInterfaces", dict))
    ]


def _skill(given: dict[str, Any]) -> AgentSkill:
    return AgentSkill(
        id=_text(given, "id"),
        name=_text(given, "name"),
        description=_text(given, "description"),
        tags=map(valid, _each(given, "tags", str)),
    )


def _text(given: dict[str, Any], key: str) -> str:
    value = given.get(key)
    return valid(str(value)) if isinstance(value, str | int | float) else ""


def _each(given: dict[str, Any], key: str, kind: type) -> list[Any]:
    value = given.get(key)
    return [each for each in value if isinstance(each, kind)] if isinstance(value, list) else []
