"""A paused or suspended agent's mail is held as SENT, and released in order when the agent is back."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from disco_bus.model.errors import Forbidden
from disco_bus.model.lifecycle import OPEN_STATES, Hold
from disco_bus.model.names import BUILT_IN
from disco_bus.model.times import iso
from disco_bus.schema import requests, wire
from disco_bus.server.core.bus import Bus, Caller, why_suspended
from disco_bus.server.core.jobs import ledgers
from disco_bus.server.core.mail import course, gates, moves
from disco_bus.server.entities.agent import Agent
from disco_bus.server.entities.message import Message
from disco_bus.server.store.transaction import Transaction

AT_ONCE = 100
EVERYONE = "every agent"  # No name has a space.
_STOPPED = "the operator stopped its worker"


async def pause(bus: Bus, caller: Caller, request: requests.Pause) -> wire.Paused:
    """Hold an agent's unread mail, and all that follows. Work that it has picked up goes on, unless `now` is given."""
    name = await _set_paused(bus, caller, request.name, True, request.now)
    stopped = await stop_work(bus, name, caller.actor) if request.now else 0
    return {"name": name, "paused": True, "messages": stopped + await hold_unread(bus, name)}


async def resume(bus: Bus, caller: Caller, request: requests.AboutAgent) -> wire.Paused:
    """Release an agent's mail."""
    name = await _set_paused(bus, caller, request.name, False)
    return {"name": name, "paused": False, "messages": await release(bus, name, caller.actor)}


async def pause_all(bus: Bus, caller: Caller, request: requests.PauseAll) -> wire.PausedAll:
    """Pause every agent."""

    changed = await _change_all(bus, caller, "paused", partial(_with_all, now=request.now), request.now)
    mailboxes = await bus._store.reader.mailboxes([agent.name for agent in bus.directory if agent.paused])
    working = [name for name, mailbox in mailboxes.items() if mailbox.picked_up and request.now]
    messages = sum(await asyncio.gather(*(stop_work(bus, name, caller.actor) for name in working[:AT_ONCE])))
    messages += sum([await stop_work(bus, name, caller.actor) for name in working[AT_ONCE:]])
    messages += sum([await hold_unread(bus, name) for name, mailbox in mailboxes.items() if mailbox.unread])
    return {"paused": True, "agents": len(changed), "messages": messages}


def _with_all(agent: Agent, now: bool) -> Agent:
    """It notes what this adds to a pause by name, which is all that `resume_all` takes back."""
    return replace(
        agent,
        paused=True,
        stopped=agent.stopped or now,
        paused_with_all=agent.paused_with_all or not agent.paused,
        stopped_with_all=agent.stopped_with_all or (now and not agent.stopped),
    )


def like_the_fleet(tx: Transaction, newcomer: Agent) -> Agent:
    """A pause of every agent covers those that come during it. It lasts while it still holds any agent."""
    stopped, paused = (any(tx.directory.having("halted", how)) for how in ("stopped", "paused"))
    return _with_all(newcomer, stopped) if (paused or stopped) and newcomer.name not in BUILT_IN else newcomer


async def resume_all(bus: Bus, caller: Caller, request: requests.Nothing) -> wire.PausedAll:
    """Undo `pause_all`. Agents that were paused or stopped before it stay so."""

    def resumed(agent: Agent) -> Agent:
        paused, stopped = agent.paused and not agent.paused_with_all, agent.stopped and not agent.stopped_with_all
        return by_name(agent, paused, paused and stopped)

    changed = await _change_all(bus, caller, "resumed", resumed)
    freed = [name for name in changed if (agent := bus.directory.find(name)) and not agent.paused]
    holding = [name for name, mailbox in (await bus._store.reader.mailboxes(freed)).items() if mailbox.sent]
    messages = sum([await release(bus, name, caller.actor) for name in holding])
    return {"paused": False, "agents": len(freed), "messages": messages}


def by_name(agent: Agent, paused: bool, stopped: bool) -> Agent:
    return replace(agent, paused=paused, stopped=stopped, paused_with_all=False, stopped_with_all=False)


async def _change_all(
    bus: Bus, caller: Caller, event: str, change: Callable[[Agent], Agent], now: bool = False
) -> list[str]:
    caller.must_be_operator("pause or resume agents")

    async def decide(tx: Transaction) -> list[str]:
        agents = [agent for agent in tx.directory if agent.name not in BUILT_IN]
        if changed := [after for agent in agents if (after := change(agent)) != agent]:
            tx.save_agents(changed)
            tx.log(event, caller.actor, {"agent": EVERYONE, **({"now": True} if now else {})})
        return [agent.name for agent in changed]

    return await bus._store.writer.submit(decide)


async def hold_unread(bus: Bus, name: str) -> int:
    return await course.for_each(bus, name, ["SENT", "DELIVERED"], partial(_hold, bus))


async def stop_work(bus: Bus, name: str, actor: str) -> int:
    """Take back what a stopped agent has in hand. The poll repeats this, in case a watcher died halfway."""

    async def decide(tx: Transaction) -> int:
        # The bus cannot end what it has pushed, and to take that back would only run it twice.
        if not (agent := tx.directory.find(name)) or not agent.stopped or agent.settings.pushed:
            return 0
        in_hand = await tx.select("in_hand", agent=name, limit=course.CHUNK)
        if (await tx.mailbox(name)).picked_up > len(in_hand):
            in_hand += await tx.select("leased_notes", agent=name, limit=course.CHUNK)
        for message in (tx.latest(each.id) for each in in_hand):
            if message.details.once:
                moves.fail(bus, tx, message, "stopped", f"{name} was stopped in mid-work, and it must not run twice")
                continue
            ledgers.refund_run(tx, message, agent)
            data = {"until": iso(tx.now), "reason": _STOPPED}
            noted = {"same_attempt": True, "stopped": True, "remark": _STOPPED}
            moves.offer(bus, tx, moves.hand_back(tx, message, "deferred", actor, data, tx.now, **noted))
        return len(in_hand)

    stopped = count = await bus._store.writer.submit(decide)
    while count >= course.CHUNK:
        stopped += (count := await bus._store.writer.submit(decide, weight=course.CHUNK))
    return stopped


async def hold_for_suspension(bus: Bus, name: str) -> None:
    """Hold a suspended agent's unread mail, and tell the senders of the requests that it has in hand."""

    def hold(tx: Transaction, message: Message) -> Message | None:
        if not (agent := tx.directory.recipient_of(message)) or not agent.suspended:
            return None
        if message.state == "PICKED_UP":
            text = f"{name} picked up {message.tracking_id} and cannot answer for now: {why_suspended(name)}."
            return moves.tell_sender(bus, tx, message, "suspended", text)
        return _hold(bus, tx, message)

    await course.for_each(bus, name, OPEN_STATES, hold)


def _hold(bus: Bus, tx: Transaction, message: Message) -> Message | None:
    """Put unread mail to the gates again. A push in flight is left to land, since its target may already have it."""
    agent = tx.directory.recipient_of(message) if message.is_unread and message.claimed_until is None else None
    objection = agent and gates.objection(bus, tx, message, agent, "again")
    return moves.hold(bus, tx, message, objection) if objection else None


async def release(bus: Bus, name: str, actor: str) -> int:
    """Let go of mail whose pause or suspension is over. The poll repeats this, in case a watcher died halfway."""

    def let_go(tx: Transaction, message: Message) -> Message | None:
        agent = tx.directory.find(name)
        if agent is None or {"paused": agent.paused, "suspended": agent.suspended}.get(message.held or "", True):
            return None
        # An import can leave a hold on mail that has ended.
        return moves.release(bus, tx, message, actor) if message.state == "SENT" else None

    holds: tuple[Hold, ...] = ("suspended", "paused")
    return sum([await course.for_each_held(bus, name, held, let_go) for held in holds])


async def _set_paused(bus: Bus, caller: Caller, name: str, paused: bool, now: bool = False) -> str:
    caller.must_be_operator("pause or resume agents")

    async def decide(tx: Transaction) -> str:
        agent = tx.directory.require(name)
        if agent.name in BUILT_IN:
            raise Forbidden(f"'{agent.name}' is built in and cannot be paused.")
        changed = by_name(agent, paused, paused and (now or agent.stopped))
        if changed != agent:
            tx.save_agents([changed])
        if (changed.paused, changed.stopped) != (agent.paused, agent.stopped):
            tx.log(
                "paused" if paused else "resumed", caller.actor, {"agent": agent.name, **({"now": True} if now else {})}
            )
        return agent.name

    return await bus._store.writer.submit(decide)
