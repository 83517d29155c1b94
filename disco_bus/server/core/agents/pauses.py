"""A paused or suspended agent's mail is held as SENT, and released in order when the agent is back."""

from dataclasses import replace
from functools import partial

from disco_bus.model.errors import Forbidden
from disco_bus.model.lifecycle import OPEN_STATES
from disco_bus.model.names import BUILT_IN
from disco_bus.schema import requests, wire
from disco_bus.server.core.bus import Bus, Caller, why_suspended
from disco_bus.server.core.mail import course, gates, moves
from disco_bus.server.entities.message import Hold, Message
from disco_bus.server.store.transaction import Transaction


async def pause(bus: Bus, caller: Caller, request: requests.AboutAgent) -> wire.Paused:
    """Hold an agent's unread mail, and all that follows. Work that it has picked up goes on."""
    name = await _set_paused(bus, caller, request.name, True)
    return {
        "name": name,
        "paused": True,
        "messages": await course.for_each(bus, name, ["SENT", "DELIVERED"], partial(_hold, bus)),
    }


async def resume(bus: Bus, caller: Caller, request: requests.AboutAgent) -> wire.Paused:
    """Release an agent's mail."""
    name = await _set_paused(bus, caller, request.name, False)
    return {"name": name, "paused": False, "messages": await release(bus, name, caller.actor)}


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
        return moves.release(bus, tx, message, actor)

    holds: tuple[Hold, ...] = ("suspended", "paused")
    return sum([await course.for_each_held(bus, name, held, let_go) for held in holds])


async def _set_paused(bus: Bus, caller: Caller, name: str, paused: bool) -> str:
    caller.must_be_operator("pause or resume agents")

    async def decide(tx: Transaction) -> str:
        agent = tx.directory.require(name)
        if agent.name in BUILT_IN:
            raise Forbidden(f"'{agent.name}' is built in and cannot be paused.")
        if agent.paused != paused:
            tx.save_agents([replace(agent, paused=paused)])
            tx.log("paused" if paused else "resumed", caller.actor, {"agent": agent.name})
        return agent.name

    return await bus._store.writer.submit(decide)
