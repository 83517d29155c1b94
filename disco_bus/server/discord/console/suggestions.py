"""Autocomplete for agents and message ids. People can still type anything, so commands rely on none of it."""

from typing import Any

from discord.app_commands import Choice

from disco_bus.model.errors import NotFound
from disco_bus.model.names import BUILT_IN
from disco_bus.schema import requests, wire
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail import diagnosis, listings
from disco_bus.server.discord.console.screens import MOST_OPTIONS
from disco_bus.server.discord.mirror.markdown import one_line
from disco_bus.server.entities.message import number_in

_LABEL = 100
_RECENT = 200


async def suggest(bus: Bus, caller: Caller, typed: dict[str, Any]) -> list[Choice[str]]:
    """`typed` is the subcommand so far."""
    option = next(option for option in typed["options"] if option.get("focused"))
    text = str(option["value"]).strip().lower()
    if option["name"] in ("agent", "to"):
        names = [name for name in agent_names(bus, only_paused=typed["name"] == "resume") if text in name.lower()]
        names.sort(key=lambda name: not name.lower().startswith(text))
        return [Choice(name=name, value=name) for name in names[:MOST_OPTIONS]]
    found = await _exactly(bus, caller, text)
    found += [each for each in await _likely(bus, caller, typed["name"]) if text in _searchable(each)]
    labels = {message["tracking_id"]: one_line(_label(message), _LABEL) for message in found}
    return [Choice(name=label, value=tracking_id) for tracking_id, label in labels.items()][:MOST_OPTIONS]


def agent_names(bus: Bus, *, only_paused: bool = False) -> list[str]:
    agents = (agent for agent in bus.directory if agent.name not in BUILT_IN and (agent.paused or not only_paused))
    return sorted((agent.name for agent in agents), key=str.lower)


async def _exactly(bus: Bus, caller: Caller, text: str) -> list[wire.Envelope]:
    try:
        return [await listings.show(bus, caller, requests.AboutMessage(id=text))] if number_in(text) else []
    except NotFound:
        return []


async def _likely(bus: Bus, caller: Caller, command: str) -> list[wire.Envelope]:
    """What is stuck, for the commands that deal with that, and then the latest mail."""
    stuck: list[wire.Envelope] = []
    if command in ("retry", "why", "cancel"):
        stuck += (await diagnosis.status(bus, caller, requests.Status()))["stuck"]
    if command == "retry":
        return [message for message in stuck if message["error"] or message["held"]]
    return [*stuck, *(await listings.search(bus, caller, requests.Search(limit=_RECENT)))["messages"]]


def _label(message: wire.Envelope) -> str:
    return f"{message['id']} {message['from']} → {message['to']}: {message['subject']}"


def _searchable(message: wire.Envelope) -> str:
    return f"{_label(message)} {message['tracking_id']}".lower()
