"""Adding, suspending and removing agents, and their tokens."""

import logging
from dataclasses import replace

from disco_bus.model.errors import Conflict, Forbidden, Invalid, NotFound
from disco_bus.model.lifecycle import OPEN_STATES
from disco_bus.model.names import ANONYMOUS, BUILT_IN, BUS
from disco_bus.model.times import iso, millis
from disco_bus.schema import requests, wire
from disco_bus.schema.settings import AgentSettings
from disco_bus.server.core.agents import pauses
from disco_bus.server.core.bus import Bus, Caller, why_suspended
from disco_bus.server.core.mail import course, moves
from disco_bus.server.entities.agent import MOST_RETIRING_SECRETS, Agent, hash_token, new_token, new_webhook_secret
from disco_bus.server.entities.message import Message
from disco_bus.server.store.transaction import Transaction

log = logging.getLogger(__name__)
_OVERLAP_SECONDS = 86400
MAX_TOKENS = 100


async def add_agent(bus: Bus, caller: Caller, request: requests.AddAgent) -> wire.Token:
    """Register an agent. It can be reached at once."""
    caller.must_be_operator("add agents")
    settings = request.settings()

    def add(tx: Transaction) -> Agent:
        existing = tx.directory.find(request.name)
        if request.name.lower() in BUILT_IN:
            raise Conflict(f"'{request.name}' is built in. Choose another name.")
        if existing is None:
            return replace(enlisted(tx, request.name, settings, request.restore), added_with_key=request.key)
        if existing.suspended and existing.parent:
            raise Conflict(f"{existing.name} is suspended with {existing.parent}, and comes back when that does.")
        if existing.suspended and request.restore:
            kept = existing.settings.taken_over(settings)
            return replace(reinstate(tx, existing, caller.actor), settings=kept, added_with_key=request.key)
        if existing.first_id and request.restore:
            return replace(existing, first_id=0, added_with_key=request.key)
        if existing.suspended:
            raise Conflict(f"{why_suspended(existing.name)}. Declare it again, add it with --restore, or remove it.")
        if request.key and existing.added_with_key == request.key:
            return existing
        raise Conflict(f"'{existing.name}' already exists. `disco-bus agent token {existing.name}` gives it a token.")

    token = new_token()

    async def decide(tx: Transaction) -> Agent:
        agent = with_token(add(tx), token)
        tx.save_agents([agent])
        return agent

    agent = await bus._store.writer.submit(decide)
    _leave_token_file(bus, agent.name, token)
    if request.restore:
        await release_family(bus, agent, caller.actor)
    answer: wire.Token = {"name": agent.name, "token": token}
    if (meet := bus.introductions.get(agent.settings.method)) and (warnings := await meet(agent)):
        answer["warnings"] = warnings
    if agent.paused_with_all:
        paused = f"Every agent is paused, and so is {agent.name}, until `disco-bus agent resume --all`."
        answer["warnings"] = [*answer.get("warnings", ()), paused]
    return answer


def enlisted(tx: Transaction, name: str, settings: AgentSettings, restore: bool = False) -> Agent:
    """A new agent. With a removed one's name it gets that spelling, but that one's mail only if it is restored."""
    former = tx.directory.on_file(name)
    if former is None:
        if restore:
            raise NotFound(f"No agent named '{name}' was removed, so there is nothing to restore.")
        return pauses.like_the_fleet(tx, Agent(name=name, created_at=tx.now, settings=settings))
    first_id = 0 if restore else tx.message_id + 1
    return pauses.like_the_fleet(tx, Agent(name=former.name, created_at=tx.now, settings=settings, first_id=first_id))


def suspend(tx: Transaction, agent: Agent) -> Agent:
    """Set an agent and its descendants aside, losing nothing. The caller saves the agent itself."""
    return _set_suspended(tx, agent, BUS, True)


def reinstate(tx: Transaction, agent: Agent, actor: str) -> Agent:
    return _set_suspended(tx, agent, actor, False)


def _set_suspended(tx: Transaction, agent: Agent, actor: str, suspended: bool) -> Agent:
    tx.save_agents([replace(each, suspended=suspended) for each in tx.directory.descendants(agent)])
    tx.log("suspended" if suspended else "reinstated", actor, {"agent": agent.name})
    return replace(agent, suspended=suspended)


async def release_family(bus: Bus, agent: Agent, actor: str) -> None:
    for each in (agent, *bus.directory.descendants(agent)):
        await pauses.release(bus, each.name, actor)


def with_token(agent: Agent, token: str) -> Agent:
    if len(agent.token_hashes) >= MAX_TOKENS:
        raise Conflict(
            f"{agent.name} has {MAX_TOKENS} tokens. `disco-bus agent token {agent.name} --rotate` clears them."
        )
    return replace(agent, token_hashes=(*agent.token_hashes, hash_token(token)))


async def issue_token(bus: Bus, caller: Caller, request: requests.Rotate) -> wire.Token:
    """Give an agent a further token. With `rotate`, its others stop working."""
    caller.must_be_operator("issue tokens")
    token = new_token()

    async def decide(tx: Transaction) -> str:
        agent = tx.directory.require(request.name)
        if agent.name in (BUS, ANONYMOUS):
            raise Invalid(f"'{agent.name}' is built in, and nobody can act as it.")
        tx.save_agents(
            [with_token(replace(agent, token_hashes=(), sessions={}, invite=None) if request.rotate else agent, token)]
        )
        return agent.name

    name = await bus._store.writer.submit(decide)
    _leave_token_file(bus, name, token, overwrite=request.rotate)  # An imported agent has none in this home yet.
    return {"name": name, "token": token}


def _leave_token_file(bus: Bus, name: str, token: str, overwrite: bool = True) -> None:
    try:
        if bus.token_files and (overwrite or not bus.token_files.tokens([name])[name]):
            bus.token_files.save_tokens({name: token})
    except OSError as error:  # The token is committed, so its caller must still get it.
        log.error("Could not write the token file of %s: %s.", name, error.strerror)


async def webhook_secret(bus: Bus, caller: Caller, request: requests.RotateSecret) -> wire.WebhookSecret:
    """The secret that signs an agent's pushes. With `rotate`, a new one; the old one signs too for `overlap`."""
    changes = request.rotate or request.overlap is not None
    if changes or request.name.lower() != caller.name.lower():
        caller.must_be_operator("see another agent's webhook secret, or change one")

    async def decide(tx: Transaction) -> wire.WebhookSecret:
        agent = tx.directory.require(request.name)
        if changes:
            agent = _with_secrets_changed(agent, request, tx.now)
            tx.save_agents([agent])
        last = max((until for _, until in agent.retiring_secrets), default=0)
        return {
            "name": agent.name,
            "secret": agent.webhook_secret,
            "overlap_until": iso(last) if last > tx.now else None,
        }

    return await bus._store.writer.submit(decide)


def _with_secrets_changed(agent: Agent, request: requests.RotateSecret, now: int) -> Agent:
    """Several may be retiring: after a rotation whose answer was lost, the receiver still has the one before."""
    end = now + millis(_OVERLAP_SECONDS if request.overlap is None else request.overlap)
    earlier = [(secret, min(until, end)) for secret, until in agent.retiring_secrets]
    if request.rotate:
        earlier.insert(0, (agent.webhook_secret, end))
        agent = replace(agent, webhook_secret=new_webhook_secret())
    return replace(agent, retiring_secrets=tuple(each for each in earlier if each[1] > now)[:MOST_RETIRING_SECRETS])


async def remove_agent(bus: Bus, caller: Caller, request: requests.AboutAgent) -> wire.Removed:
    """Revoke the tokens of an agent and its descendants, and fail their unfinished mail. Their history stays."""
    agent = bus.directory.require(request.name)
    name = agent.name
    if caller.name not in (each.parent for each in bus.directory.lineage(agent)):
        caller.must_be_operator("remove an agent that is not the caller's own descendant")
    if name in BUILT_IN:
        raise Forbidden(f"'{name}' is built in and cannot be removed.")
    if origin := bus.declared_in.get(name.lower()):
        raise Conflict(f"'{name}' is declared in {origin}. Delete it there first. Two polls later, it can be removed.")

    async def decide(tx: Transaction) -> list[Agent]:
        tx.save_agents(gone := removed(tx, tx.directory.require(name)))
        bus.presence.forget(tx, [each.name for each in gone])
        return gone

    return {
        "name": name,
        "failed": sum([await wind_up(bus, each.name) for each in await bus._store.writer.submit(decide)]),
    }


def removed(tx: Transaction, agent: Agent) -> list[Agent]:
    """What stays on file of an agent and its descendants."""
    gone = [agent, *tx.directory.descendants(agent)]
    return [Agent(name=a.name, created_at=a.created_at, parent=a.parent, removed_at=tx.now) for a in gone]


async def wind_up(bus: Bus, name: str) -> int:
    """Fail what a removed agent will never finish. The poll repeats this, in case a watcher died halfway."""
    if bus.token_files:
        bus.token_files.forget_token(name)

    def give_up(tx: Transaction, message: Message) -> Message | None:
        if message.has_ended or tx.directory.recipient_of(message):
            return None
        ended = moves.fail_for_removal(bus, tx, message)
        return ended if ended.state == "FAILED" else None  # What is only cancelled is not counted as failed.

    async def withdraw_asks(tx: Transaction) -> int:
        """Nobody will read the answers to a closed child's requests, and whatever still waits for them must stop."""
        child = tx.directory.on_file(name)
        if child is None or child.parent is None or child.removed_at is None:
            return 0
        asks = await tx.select("awaiting", agent=name, after=0, limit=course.CHUNK)
        for ask in asks:
            moves.withdraw(bus, tx, tx.latest(ask.id), moves.THE_BUS, f"{name} was closed")
        return len(asks)

    while await bus._store.writer.submit(withdraw_asks) == course.CHUNK:
        pass
    return await course.for_each(bus, name, OPEN_STATES, give_up)
