"""Trees: an agent spawns children, each an agent with its own mailbox and token, named `parent--child`."""

from dataclasses import replace

from disco_bus.model.errors import Conflict, Forbidden, Invalid
from disco_bus.model.names import BUILT_IN, CHILD_SEPARATOR, NAME
from disco_bus.schema import requests, wire
from disco_bus.server.core.agents import pauses, registry
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail import sends
from disco_bus.server.entities.agent import Agent, new_token
from disco_bus.server.store.transaction import Transaction

MAX_DEPTH = 5
MAX_CHILDREN = 100
MAX_DESCENDANTS = 1000
# What an agent's own mail must look like is no rule for its children, whose work is different.
INHERITED = {"rank", "screen", "stale_seconds", "overdue_seconds"}


async def spawn(bus: Bus, caller: Caller, request: requests.Spawn) -> wire.Child:
    """Make a child of the caller. It shares its root's rank, rules and rate limit, and reaches only its own family."""
    name, token = f"{caller.name}{CHILD_SEPARATOR}{request.name}", new_token()
    if caller.name in BUILT_IN:
        raise Forbidden(f"'{caller.name}' is built in and has no children. Add an agent instead.")
    if CHILD_SEPARATOR in request.name or not NAME.fullmatch(name):
        raise Invalid(f"A child's name has no '{CHILD_SEPARATOR}', and with its parent's must fit in 64 characters.")

    async def decide(tx: Transaction) -> wire.Child:
        parent, child = caller.agent(tx.directory), tx.directory.on_file(name)
        if child and child.parent != parent.name:
            raise Conflict(f"The name '{child.name}' belongs to another agent. Choose another.")
        if child is None or child.removed_at is not None:
            _check_room(tx, parent)
            inherited = parent.settings.model_dump(include=INHERITED, exclude_defaults=True)
            settings = type(parent.settings).model_validate(inherited)
            child = replace(registry.enlisted(tx, name, settings), parent=parent.name, added_with_key=request.key)
            if not parent.paused:  # It was resumed by name, and would wait for a paused child.
                child = pauses.by_name(child, paused=False, stopped=False)
        elif not request.reuse and not (request.key and child.added_with_key == request.key):
            raise Conflict(f"{parent.name} already has the child '{request.name}'. Close it, or spawn it with `reuse`.")
        # The oldest token makes way, so that a parent can restart any number of times.
        tx.save_agents(
            [registry.with_token(replace(child, token_hashes=child.token_hashes[1 - registry.MAX_TOKENS :]), token)]
        )
        sends.charge(bus, tx, caller, 1)
        return {"name": child.name, "token": token, "parent": parent.name}

    return await bus._store.writer.submit(decide)


def _check_room(tx: Transaction, parent: Agent) -> None:
    line = tx.directory.lineage(parent)
    if len(line) > MAX_DEPTH:
        raise Forbidden(f"A tree is at most {MAX_DEPTH} levels below its root, and {parent.name} is at the last.")
    # Names are quick to count, but an agent that is no child may have one that looks like a child's.
    may_be_full = tx.directory.count_named(line[-1].name + CHILD_SEPARATOR, MAX_DESCENDANTS) == MAX_DESCENDANTS
    is_full = may_be_full and len(tx.directory.descendants(line[-1])) >= MAX_DESCENDANTS
    if is_full or len(tx.directory.children(parent)) >= MAX_CHILDREN:
        raise Forbidden(f"An agent has at most {MAX_CHILDREN} children, and a tree {MAX_DESCENDANTS:,}. Close some.")
