"""Pausing an agent: its mail is held as SENT, and released in order when it resumes."""

from dataclasses import replace

from disco_bus.bus import moves, steering
from disco_bus.bus.core import Bus, Caller
from disco_bus.model import requests, wire
from disco_bus.model.errors import Forbidden
from disco_bus.model.message import Message
from disco_bus.model.names import BUILT_IN
from disco_bus.store.transaction import Transaction


async def pause(bus: Bus, caller: Caller, request: requests.AboutAgent) -> wire.Paused:
    """Hold an agent's unread mail, and all that follows. Work that it has picked up goes on."""
    name = await _set_paused(bus, caller, request.name, True)

    def hold(tx: Transaction, message: Message) -> Message | None:
        still_paused = (agent := tx.directory.find(name)) and agent.paused
        # A push in flight is left to land, since its target may already have it.
        on_offer = message.is_unread and message.claimed_until is None
        return moves.hold_for_pause(bus, tx, message) if still_paused and on_offer else None

    return {"name": name, "paused": True, "messages": await steering.for_each(bus, name, ["SENT", "DELIVERED"], hold)}


async def resume(bus: Bus, caller: Caller, request: requests.AboutAgent) -> wire.Paused:
    """Release an agent's mail."""
    name = await _set_paused(bus, caller, request.name, False)
    return {"name": name, "paused": False, "messages": await release(bus, name, caller.actor)}


async def release(bus: Bus, name: str, actor: str) -> int:
    """The poll repeats this, in case a watcher died halfway."""

    def let_go(tx: Transaction, message: Message) -> Message | None:
        agent = tx.directory.find(name)
        if message.held != "paused" or agent is None or agent.paused:
            return None
        return moves.dispatch(bus, tx, tx.step(message, "released", actor, held=None))

    return await steering.for_each(bus, name, ["SENT"], let_go)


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

    return await bus.store.writer.submit(decide)
