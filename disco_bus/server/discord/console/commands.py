"""`/bus`: one table gives both the definition that Discord gets and what each subcommand does."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, get_args

from disco_bus.model.errors import Invalid
from disco_bus.model.lifecycle import State
from disco_bus.model.limits import SUBJECT_CHARACTERS
from disco_bus.schema import requests, wire
from disco_bus.schema.fields import validated
from disco_bus.server.core.agents import pauses
from disco_bus.server.core.mail import course, sends
from disco_bus.server.discord.console import listings
from disco_bus.server.discord.console.listings import Viewer
from disco_bus.server.discord.console.screens import Screen, counted, quoted

NAME = "bus"
_SUBCOMMAND, _TEXT, _SWITCH = 1, 3, 5


class Command(NamedTuple):
    """One that `acts` also takes a `key`."""

    description: str
    run: Callable[..., Awaitable[Screen]]
    options: tuple[dict[str, Any], ...] = ()
    acts: bool = False


def sent(receipt: wire.Receipt) -> str:
    lines = [f"✅ Sent to {quoted(receipt['to'])} as a {receipt['kind']}.", f"`{receipt['tracking_id']}`"]
    return "\n".join([*lines, *(f"⚠️ {quoted(warning)}" for warning in receipt["warnings"])])


async def _ping(viewer: Viewer, note: bool = False, **given: str) -> Screen:
    request = validated(requests.Ping, {**given, "kind": "note" if note else None})
    return Screen(sent(await sends.ping(viewer.bus, viewer.caller, request)))


async def _retry(viewer: Viewer, key: str, id: str = "", agent: str = "") -> Screen:
    if bool(id) == bool(agent):
        raise Invalid("Give either an id, or an agent to retry all its failed mail.")
    if agent:
        done = await course.retry_all(viewer.bus, viewer.caller, validated(requests.RetryAll, {"to": agent}))
        return Screen(f"✅ Retrying {counted(done['retried'])} to {quoted(agent)}.")
    message = await course.retry(viewer.bus, viewer.caller, validated(requests.Step, {"id": id, "key": key}))
    return Screen(f"✅ Retrying `{message['tracking_id']}`.")


async def _cancel(viewer: Viewer, **given: str) -> Screen:
    message = await course.cancel(viewer.bus, viewer.caller, validated(requests.Cancel, given))
    warnings = (f"⚠️ {quoted(warning)}" for warning in message["warnings"])
    return Screen("\n".join([f"✅ Cancelled `{message['tracking_id']}`.", *warnings]))


async def _pause(viewer: Viewer, agent: str) -> Screen:
    done = await pauses.pause(viewer.bus, viewer.caller, validated(requests.AboutAgent, {"name": agent}))
    return Screen(f"✅ Paused {quoted(done['name'])}, holding {counted(done['messages'])}.")


async def resume(viewer: Viewer, agent: str) -> Screen:
    done = await pauses.resume(viewer.bus, viewer.caller, validated(requests.AboutAgent, {"name": agent}))
    return Screen(f"✅ Resumed {quoted(done['name'])}, releasing {counted(done['messages'])}.")


def _text(name: str, description: str, most: int, required: bool = False) -> dict[str, Any]:
    return {"type": _TEXT, "name": name, "description": description, "max_length": most, "required": required}


def _suggested(name: str, description: str, required: bool = True) -> dict[str, Any]:
    return _text(name, description, 64, required) | {"autocomplete": True}


def _one_of(name: str, description: str, values: tuple[str, ...]) -> dict[str, Any]:
    choices = [{"name": value, "value": value} for value in values]
    return {"type": _TEXT, "name": name, "description": description, "choices": choices}


_ID = _suggested("id", "The message's number or tracking id")
_AGENT = _suggested("agent", "The agent's name")
COMMANDS = {
    "ping": Command(
        "Send a message as the operator",
        _ping,
        (
            _suggested("to", "The agent to write to"),
            _text("subject", "One line", SUBJECT_CHARACTERS, required=True),
            _text("body", "The text of the message", 6000),
            _suggested("reply_to", "Write into this message's thread", required=False),
            {"type": _SWITCH, "name": "note", "description": "It needs no reply"},
        ),
        acts=True,
    ),
    "status": Command("What is stuck, and how each agent is doing", listings.status),
    "inbox": Command(
        "List a mailbox, without picking anything up",
        listings.inbox,
        (
            _suggested("agent", "Whose mailbox; yours if left out", required=False),
            _one_of("filter", "Which mail; unread if left out", ("unread", "owed", "awaiting", "all")),
        ),
    ),
    "show": Command("One message, with its history", listings.show, (_ID,)),
    "thread": Command("A message's whole thread", listings.thread, (_ID,)),
    "search": Command(
        "Find messages, newest first",
        listings.search,
        (
            _text("text", "Words that must all occur; quotes make a phrase", listings.SEARCH_CHARACTERS),
            _one_of("state", "Only messages in this state", get_args(State)),
        ),
    ),
    "why": Command("What a request is waiting for", listings.why, (_ID,)),
    "retry": Command(
        "Retry a failed or held message",
        _retry,
        (_ID | {"required": False}, _suggested("agent", "Retry all the failed mail to this agent", required=False)),
        acts=True,
    ),
    "cancel": Command("Withdraw a message", _cancel, (_ID, _text("reason", "Its sender is told", 2000)), acts=True),
    "pause": Command("Hold an agent's mail", _pause, (_AGENT,)),
    "resume": Command("Release an agent's mail", resume, (_AGENT,)),
}


def definition() -> dict[str, Any]:
    """It sets no permissions: a server's roles say nothing about who operates the bus."""
    subcommands = [
        {"type": _SUBCOMMAND, "name": name, "description": command.description, "options": list(command.options)}
        for name, command in COMMANDS.items()
    ]
    return {"name": NAME, "description": "Run the fleet", "options": subcommands}


async def run(viewer: Viewer, typed: dict[str, Any], key: str) -> Screen:
    """`typed` is the subcommand as Discord sends it."""
    if not (command := COMMANDS.get(typed["name"])):
        raise Invalid(f"This watcher has no /bus {typed['name']}.")
    given = {option["name"]: option["value"] for option in typed.get("options", ())}
    # A phone's keyboard puts a space after a word that it completes.
    given = {name: value.strip() if isinstance(value, str) else value for name, value in given.items()}
    return await command.run(viewer, **given, **({"key": key} if command.acts else {}))
