"""Autocomplete for agents and message ids. People can still type anything, so commands rely on none of it."""

from discord.app_commands import Choice

from disco_bus.model.errors import NotFound
from disco_bus.model.names import BUILT_IN
from disco_bus.schema import requests, wire
from disco_bus.server.core import faults
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.jobs import schedules
from disco_bus.server.core.mail import diagnosis, listings
from disco_bus.server.discord.console.conversation import kind_of
from disco_bus.server.discord.console.screens import MOST_OPTIONS
from disco_bus.server.discord.console.table import Call
from disco_bus.server.discord.mirror.markdown import one_line
from disco_bus.server.entities.message import number_in

_LABEL = 100
_RECENT = 200


async def suggest(bus: Bus, caller: Caller, call: Call) -> list[Choice[str]]:
    text = call.given[call.focused].lower()
    if call.focused in ("agent", "to", "repo", "name", "owner"):
        known = await _of_schedules(bus, caller, call) if call.name.startswith("schedule") else _names(bus, call)
        names = [name for name in known if text in name.lower()]
        names.sort(key=lambda name: not name.lower().startswith(text))
        return [Choice(name=one_line(name, _LABEL), value=name) for name in names[:MOST_OPTIONS] if len(name) <= _LABEL]
    found = await _exactly(bus, caller, text)
    found += [each for each in await _likely(bus, caller, call.name) if text in _searchable(each)]
    labels = {message["tracking_id"]: one_line(_label(message), _LABEL) for message in found}
    if call.name == "dismiss":
        shown = (fault for fault in await faults.shown(bus) if len(fault["id"]) <= _LABEL)
        labels |= {each["id"]: one_line(each["text"], _LABEL) for each in shown if text in each["text"].lower()}
    return [Choice(name=label, value=tracking_id) for tracking_id, label in labels.items()][:MOST_OPTIONS]


async def _of_schedules(bus: Bus, caller: Caller, call: Call) -> list[str]:
    found = (await schedules.listing(bus, caller, requests.Paged(limit=_RECENT)))["schedules"]
    fitting = [each for each in found if call.name == "schedule run" or each["paused"] == call.name.endswith("resume")]
    return sorted({each["name"] if call.focused == "name" else each["owner"] for each in fitting}, key=str.lower)


def _names(bus: Bus, call: Call) -> list[str]:
    if call.focused == "repo":
        agent = bus.directory.find(call.given.get("to", ""))
        return list(agent.worker.get("repos", [])) if agent else []
    if call.name == "goal":
        return [agent.name for agent in bus.directory if agent.worker.get("goals")]
    if call.name == "run":
        return [agent.name for agent in bus.directory if kind_of(agent) == "shell"]
    if call.name == "allow":
        return [agent.name for agent in bus.directory if agent.settings.budget]
    return agent_names(bus, only_paused=call.name == "resume")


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
    if command == "read":
        return [*(await listings.inbox(bus, caller, requests.Inbox(limit=_RECENT)))["messages"]]
    if command in ("retry", "why", "cancel", "again", "reassign", "dismiss"):
        stuck += (await diagnosis.status(bus, caller, requests.Status()))["stuck"]
    if command == "dismiss":
        return stuck
    if command == "retry":
        return [message for message in stuck if message["error"] or message["held"]]
    return [*stuck, *(await listings.search(bus, caller, requests.Search(limit=_RECENT)))["messages"]]


def _label(message: wire.Envelope) -> str:
    return f"{message['id']} {message['from']} → {message['to']}: {message['subject']}"


def _searchable(message: wire.Envelope) -> str:
    return f"{_label(message)} {message['tracking_id']}".lower()
