"""Short-lived codes, each exchanged once: for an agent's token on another machine, or for a session of the web page."""

import secrets
from dataclasses import replace

from disco_bus.model.errors import Conflict, Forbidden, Unauthorized
from disco_bus.model.names import BUILT_IN, OPERATOR
from disco_bus.model.times import iso, millis
from disco_bus.schema import requests, wire
from disco_bus.schema.settings import AgentSettings
from disco_bus.server.core.agents import registry
from disco_bus.server.core.bus import Bus, Caller, why_suspended
from disco_bus.server.entities.agent import hash_token, new_token
from disco_bus.server.store.transaction import Transaction

LINK_SECONDS = 120
SESSION_SECONDS = 12 * 3600
MAX_SESSIONS = 20
_BAD_CODE = (
    "That code is unknown, used or out of date. The operator can make another with `disco-bus agent invite NAME`."
)


async def invite(bus: Bus, caller: Caller, request: requests.Invite) -> wire.Invite:
    """Make a code for an agent, adding the agent if it is new. It replaces any earlier code."""
    caller.must_be_operator("invite agents")
    if request.name.lower() in BUILT_IN:
        raise Forbidden(f"'{request.name}' is built in and cannot be invited.")
    return await _new_code(bus, request.name, request.expires_in, request.restore)


async def sign_in_link(bus: Bus, caller: Caller, request: requests.Nothing) -> wire.Invite:
    """Make a code that signs the operator in to the web page, as `<url>/#sign-in=<code>`."""
    caller.must_be_operator("open the web page")
    return await _new_code(bus, OPERATOR, LINK_SECONDS)


async def sign_out(bus: Bus, caller: Caller, request: requests.Nothing) -> wire.SignedOut:
    """End the caller's session of the web page. With the operator's own token, end them all."""
    caller.must_be_operator("end sessions")

    async def decide(tx: Transaction) -> wire.SignedOut:
        agent = caller.agent(tx.directory)
        kept = {each: end for each, end in agent.sessions.items() if caller.in_browser and each != caller.token_hash}
        tx.save_agents([replace(agent, sessions=kept)])
        return {"sessions_ended": len(agent.sessions) - len(kept)}

    return await bus._store.writer.submit(decide)


async def _new_code(bus: Bus, name: str, seconds: float, restore: bool = False) -> wire.Invite:
    code = f"dbi_{secrets.token_hex(16)}"

    async def decide(tx: Transaction) -> wire.Invite:
        agent = tx.directory.find(name) or registry.enlisted(tx, name, AgentSettings(), restore)
        if agent.suspended:
            raise Conflict(f"{why_suspended(agent.name)}. `disco-bus agent add {agent.name} --restore` brings it back.")
        until = tx.now + millis(seconds)
        tx.save_agents([replace(agent, invite=(hash_token(code), until))])
        return {"name": agent.name, "code": code, "url": bus.url, "expires_at": iso(until)}

    return await bus._store.writer.submit(decide)


async def join(bus: Bus, code: str) -> wire.Token:
    """Exchange a code, given in place of a token, for a token."""
    code_hash, token = hash_token(code), new_token()
    if bus._store.engine.shared:
        await bus._store.refresh_directory()
    # Looked up first, so that a stranger's guesses never reach the writer.
    invited = next(bus.directory.having("invite", code_hash), None)
    if invited is None:
        raise Unauthorized(_BAD_CODE)

    async def decide(tx: Transaction) -> wire.Token:
        agent = tx.directory.find(invited.name)
        if agent is None or agent.invite is None or agent.invite[0] != code_hash or agent.invite[1] <= tx.now:
            raise Unauthorized(_BAD_CODE)
        agent = replace(agent, invite=None)
        if agent.name == OPERATOR:
            newest = dict(sorted(agent.sessions.items(), key=lambda session: session[1])[1 - MAX_SESSIONS :])
            tx.save_agents([replace(agent, sessions=newest | {hash_token(token): tx.now + millis(SESSION_SECONDS)})])
        else:
            tx.save_agents([registry.with_token(agent, token)])
        return {"name": agent.name, "token": token}

    return await bus._store.writer.submit(decide)
