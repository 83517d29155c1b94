"""Who may see a message. What a caller may not see is 'not found', just as if it did not exist."""

from disco_bus.model.errors import NotFound
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail import moves
from disco_bus.server.entities.agent import Directory
from disco_bus.server.entities.message import Message, number_in, refers_to
from disco_bus.server.store.reader import Filter
from disco_bus.server.store.transaction import Transaction


def may_see(directory: Directory, caller: Caller, message: Message) -> bool:
    """The store's `viewer` filter has the same condition, except that it lists nothing for a former recipient."""
    if caller.is_operator:
        return True
    agent = directory.on_file(caller.name)
    if agent is None:
        return False
    if message.sender == agent.name and message.id >= agent.first_id:
        return True
    if message.recipient == agent.name:
        return message.held != "guardian" and agent.is_addressed(message)
    return agent.name in message.details.former_recipients and message.id >= agent.first_id


def seen_by(directory: Directory, caller: Caller) -> Filter:
    """The same, for a query."""
    if caller.is_operator:
        return Filter()
    return Filter(viewer=caller.name, first_id=caller.agent(directory).first_id or None)


def visible(directory: Directory, caller: Caller, reference: int | str, message: Message | None) -> Message:
    if message is None or not refers_to(reference, message) or not may_see(directory, caller, message):
        raise NotFound(f"There is no message {reference!r} that {caller.name} can see. Find its id with `search`.")
    return message


async def look_up(bus: Bus, caller: Caller, reference: int | str) -> Message:
    return visible(bus.directory, caller, reference, await bus.messages.one(number_in(reference)))


async def load(bus: Bus, tx: Transaction, caller: Caller, reference: int | str) -> Message:
    """The same as `look_up`, for an operation that may change the message."""
    caller.agent(tx.directory)
    message = visible(tx.directory, caller, reference, await tx.message(number_in(reference)))
    # Its timer may be a moment late, and no operation may find it alive meanwhile.
    return moves.expire_if_due(bus, tx, message)
