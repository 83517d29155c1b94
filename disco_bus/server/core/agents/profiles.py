"""What agents show of themselves: the list of them, their presence, descriptions and cards."""

from dataclasses import replace
from itertools import islice
from typing import Any

from disco_bus.model.names import ANONYMOUS, BUS, OPERATOR
from disco_bus.model.times import iso
from disco_bus.schema import requests, wire
from disco_bus.schema.body import encode_body
from disco_bus.schema.card import public_card
from disco_bus.server.core import views
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.entities.agent import Agent, Trait
from disco_bus.server.store.transaction import Transaction

MAX_PROFILE_BYTES = 2**15


async def list_agents(bus: Bus, caller: Caller, request: requests.ListAgents) -> wire.Agents:
    """Everyone who can be written to, by name."""
    trait: Trait = "skill" if request.skill else "present"
    listed = bus.directory.having(trait, (request.skill or "").casefold(), after=request.cursor or "")
    found = list(islice((agent for agent in listed if agent.name not in (BUS, ANONYMOUS)), request.limit + 1))
    shown = found[: request.limit]
    return {"agents": await _views(bus, caller, shown), "next": shown[-1].name if len(found) > len(shown) else None}


async def me(bus: Bus, caller: Caller, request: requests.Nothing) -> wire.Agent:
    """The agent that the token belongs to."""
    return (await _views(bus, caller, [caller.agent(bus.directory)]))[0]


async def show_agent(bus: Bus, caller: Caller, request: requests.AboutAgent) -> wire.Agent:
    """One agent. The operator also gets its settings, as `delivery`, and the file that declares it."""
    agent = bus.directory.require(request.name)
    (view,) = await _views(bus, caller, [agent])
    if caller.is_operator and (origin := declared_in(bus, agent)):
        view["declared_in"] = origin
    return view


def declared_in(bus: Bus, agent: Agent) -> str | None:
    elsewhere = "the config of another watcher" if agent.declared_by and bus.database.shared else None
    return bus.declared_in.get(agent.name.lower(), elsewhere)


async def heartbeat(bus: Bus, caller: Caller, request: requests.Heartbeat) -> wire.Agent:
    """Say that the caller is alive, and what it is doing. Any other call also counts as a heartbeat."""
    if request.status is not None:
        bus.presence.set_status(caller.name, request.status)
    if request.worker and (worker := request.worker.model_dump()) != caller.agent(bus.directory).worker:

        async def decide(tx: Transaction) -> None:
            tx.save_agents([replace(caller.agent(tx.directory), worker=worker)])

        await bus._store.writer.submit(decide)
    return await me(bus, caller, requests.Nothing())


async def describe(bus: Bus, caller: Caller, request: requests.Profile) -> wire.Agent:
    """Publish the caller's own description and skills, in place of those that the operator gave it."""
    given = request.model_dump(exclude_unset=True)
    size = encode_body(given, MAX_PROFILE_BYTES).size
    bus.pace.charge(bus.payer(caller.name), size)  # No rate limit covers this, and indexing skills is slow.

    async def decide(tx: Transaction) -> None:
        agent = caller.agent(tx.directory)
        profile = {key: value for key, value in (agent.profile | given).items() if value is not None}
        if profile != agent.profile:
            tx.save_agents([replace(agent, profile=profile)])

    await bus._store.writer.submit(decide, weight=1 + size // 64)
    return await me(bus, caller, requests.Nothing())


async def _views(bus: Bus, caller: Caller, shown: list[Agent]) -> list[wire.Agent]:
    reader, presence, listed = bus._store.reader, bus.presence, []
    mailboxes = await reader.mailboxes([agent.name for agent in shown])
    oldest = await reader.oldest_owed([name for name, mailbox in mailboxes.items() if mailbox.owed])
    if bus._store.engine.shared:
        await presence.catch_up([agent.name for agent in shown])
    for agent in shown:
        name, settings = agent.name, agent.described
        seen = presence.last_seen.get(name)
        if seen and agent.first_id and seen < agent.created_at:
            seen = None  # That was a removed agent of this name.
        view: wire.Agent = {
            "name": name,
            "description": settings.description,
            "skills": agent.skills,
            "backlog": mailboxes[name].unread,
            "owed": mailboxes[name].owed,
            "oldest_open_at": iso(oldest[name]) if name in oldest else None,
            "last_seen": iso(seen) if seen else None,
            "online": bool(seen) and presence.is_online(name),
            "status": presence.status(name) if seen else "",
            "paused": agent.paused,
            "parent": agent.parent,
        }
        if agent.stopped:
            view["stopped"] = True
        if (caller.is_operator or caller.name == name) and (left := agent.budget_left(bus.clock.now())):
            view["budget_left"] = views.budget_left(left)
        if name == OPERATOR and bus.has_console:
            view["in_discord"] = True
        if agent.suspended:
            view["suspended"] = True
        if agent.worker:
            view["worker"] = {"kind": agent.worker["kind"], "repos": agent.worker.get("repos", [])}
            if agent.worker.get("goals"):
                view["worker"]["goals"] = True
        if caller.is_operator:
            given = {key: value for key, value in agent.given.items() if key not in view}
            view["delivery"] = {"method": settings.method} | given
        listed.append(view)
    return listed


async def card(bus: Bus, caller: Caller, request: requests.AboutAgent) -> dict[str, Any]:
    """An agent's A2A Agent Card."""
    agent = bus.directory.require(request.name)
    return public_card(agent.name, agent.described, agent.card, bus.url)
