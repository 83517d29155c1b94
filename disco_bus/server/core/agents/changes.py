"""Changing an agent's settings in place. Its tokens, mail and subscriptions stay."""

from dataclasses import replace

from disco_bus.model.errors import Conflict, Forbidden
from disco_bus.model.names import BUILT_IN
from disco_bus.schema import requests, wire
from disco_bus.schema.settings import AgentSettings
from disco_bus.server.core.agents import profiles, rerouting, trees
from disco_bus.server.core.bus import Bus, Caller, why_suspended
from disco_bus.server.entities.agent import Agent
from disco_bus.server.store.transaction import Transaction


async def update_agent(bus: Bus, caller: Caller, request: requests.UpdateAgent) -> wire.Agent:
    """Change the settings given, and put those in `unset` back to their defaults. Unread mail follows a new method."""
    caller.must_be_operator("change an agent's settings")
    changes = request.changes()

    async def decide(tx: Transaction) -> tuple[Agent, Agent, rerouting.Rest]:
        before = tx.directory.require(request.name)
        _check_changeable(bus, tx, before, [*changes, *request.unset])
        after = replace(before, settings=before.settings.changed(changes, request.unset))
        if before.settings.method == "a2a" != after.settings.method:
            after = replace(after, profile={})  # It was the remote server's card.
        if keys := _differing(before.settings, after.settings):
            tx.save_agents([after, *_heirs(tx, after, keys)])
            tx.log("changed", caller.actor, {"agent": after.name, "keys": keys})
        return before, after, await rerouting.begin(bus, tx, before, after)

    before, after, rest = await bus._store.writer.submit(decide)
    await rest()
    warnings = [
        f"{after.name} has published its own {key}, which others see until it runs `agent describe --reset`."
        for key in sorted(changes.keys() & after.profile.keys())
    ]
    if after.settings.route != before.settings.route and (meet := bus.introductions.get(after.settings.method)):
        warnings += await meet(after)
    view = await profiles.show_agent(bus, caller, requests.AboutAgent(name=after.name))
    view["changed"], view["warnings"] = _differing(before.settings, after.settings), warnings
    return view


def _check_changeable(bus: Bus, tx: Transaction, agent: Agent, keys: list[str]) -> None:
    name = agent.name
    if name in BUILT_IN:
        raise Forbidden(f"'{name}' is built in, and has no settings to change.")
    if agent.parent:
        raise Conflict(f"{name} is a child, and takes its settings from {tx.directory.root_of(agent).name}. Set those.")
    if origin := profiles.declared_in(bus, agent):
        named = ", ".join(f"`{key}`" for key in keys) or "it"
        raise Conflict(f"'{name}' is declared in {origin}. Edit {named} there; the watcher reads it at its next poll.")
    if agent.suspended:
        raise Conflict(f"{why_suspended(name)}. `disco-bus agent add {name} --restore` takes it over from its file.")


def _differing(before: AgentSettings, after: AgentSettings) -> list[str]:
    return sorted(key for key in AgentSettings.model_fields if getattr(before, key) != getattr(after, key))


def _heirs(tx: Transaction, root: Agent, keys: list[str]) -> list[Agent]:
    """A guard that is put on an agent must cover the children that it already has."""
    inherited = {key: getattr(root.settings, key) for key in trees.INHERITED.intersection(keys)}
    family = tx.directory.descendants(root) if inherited else []
    return [replace(each, settings=each.settings.model_copy(update=inherited)) for each in family]
