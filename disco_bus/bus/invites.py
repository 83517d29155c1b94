"""Bringing in another machine: a short-lived code that can be exchanged, once, for an agent's token."""

import secrets
from dataclasses import replace

from disco_bus.bus import agents
from disco_bus.bus.core import Bus, Caller
from disco_bus.model import requests, wire
from disco_bus.model.agent import hash_token, new_token
from disco_bus.model.errors import Forbidden, Unauthorized
from disco_bus.model.names import BUILT_IN
from disco_bus.model.settings import AgentSettings
from disco_bus.model.times import iso, millis
from disco_bus.store.transaction import Transaction

_BAD_CODE = (
    "That code is unknown, used or out of date. The operator can make another with `disco-bus agent invite NAME`."
)


async def invite(bus: Bus, caller: Caller, request: requests.Invite) -> wire.Invite:
    """Make a code for an agent, adding the agent if it is new. It replaces any earlier code."""
    caller.must_be_operator("invite agents")
    code = f"dbi_{secrets.token_hex(16)}"

    async def decide(tx: Transaction) -> wire.Invite:
        agent = tx.directory.find(request.name) or agents.enlisted(tx, request.name, AgentSettings())
        if agent.name in BUILT_IN:
            raise Forbidden(f"'{agent.name}' is built in and cannot be invited.")
        until = tx.now + millis(request.expires_in)
        tx.save_agents([replace(agent, invite=(hash_token(code), until))])
        return {"name": agent.name, "code": code, "url": bus.url, "expires_at": iso(until)}

    return await bus.store.writer.submit(decide)


async def join(bus: Bus, code: str) -> wire.Token:
    """Exchange a code, given in place of a token, for a token."""
    code_hash, token = hash_token(code), new_token()
    if bus.store.engine.shared:
        await bus.store.refresh_directory()
    # Looked up first, so that a stranger's guesses never reach the writer.
    invited = next((agent for agent in bus.directory if agent.invite and agent.invite[0] == code_hash), None)
    if invited is None:
        raise Unauthorized(_BAD_CODE)

    async def decide(tx: Transaction) -> wire.Token:
        agent = tx.directory.find(invited.name)
        if agent is None or agent.invite is None or agent.invite[0] != code_hash or agent.invite[1] <= tx.now:
            raise Unauthorized(_BAD_CODE)
        tx.save_agents([agents.with_token(replace(agent, invite=None), token)])
        return {"name": agent.name, "token": token}

    return await bus.store.writer.submit(decide)
