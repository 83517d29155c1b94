"""Running a `/bus` subcommand, and those that change the course of mail."""

import discord

from disco_bus.model.errors import Conflict, Invalid
from disco_bus.model.names import OPERATOR
from disco_bus.schema import requests
from disco_bus.schema.fields import validated
from disco_bus.server.core import access, faults
from disco_bus.server.core.history import replay
from disco_bus.server.core.mail import course
from disco_bus.server.discord.console.conversation import kind_of
from disco_bus.server.discord.console.hints import worded
from disco_bus.server.discord.console.listings import Viewer
from disco_bus.server.discord.console.screens import MOST_OPTIONS, Screen, counted, quoted
from disco_bus.server.discord.console.suggestions import agent_names
from disco_bus.server.discord.console.table import (
    COMMANDS,
    ID,
    Call,
    button,
    call_id,
    command,
    suggested,
    text_option,
)
from disco_bus.server.entities.message import number_in


async def run(viewer: Viewer, call: Call, key: str) -> Screen:
    if not (found := COMMANDS.get(call.name)):
        raise Invalid(f"This watcher has no /bus {call.name}.")
    return await found.run(viewer, **call.given, **({"key": key} if found.acts else {}))


@command(
    "retry",
    "Retry a failed or held message",
    ID | {"required": False},
    suggested("agent", "Retry all the failed mail to this agent", required=False),
    acts=True,
)
async def _retry(viewer: Viewer, key: str, id: str = "", agent: str = "") -> Screen:
    if bool(id) == bool(agent):
        raise Invalid("Give either an id, or an agent to retry all its failed mail.")
    if agent:
        done = await course.retry_all(viewer.bus, viewer.caller, validated(requests.RetryAll, {"to": agent}))
        return Screen(f"✅ Retrying {counted(done['retried'])} to {quoted(agent)}.")
    verb = "Released" if (await access.look_up(viewer.bus, viewer.caller, id)).held == "delay" else "Retrying"
    message = await course.retry(viewer.bus, viewer.caller, validated(requests.Step, {"id": id, "key": key}))
    return Screen(f"✅ {verb} `{message['tracking_id']}`.")


@command("again", "Send a copy of a message", ID, label="Send again")
async def _again(viewer: Viewer, id: str) -> Screen:
    original = await access.look_up(viewer.bus, viewer.caller, id)
    copy = await send_again(viewer, original.id)
    agent = viewer.bus.directory.require(original.recipient)
    look = button("output", id=copy) if kind_of(agent) == "shell" else button("show", "Open", id=copy)
    return Screen(f"✅ Sent again to {quoted(agent.name)}.\n`{copy}`", [look])


async def send_again(viewer: Viewer, number: int) -> str:
    """The id of the one copy, however many taps. An open original is cancelled, which ends its asker's wait."""
    bus, caller = viewer.bus, viewer.caller

    async def cancel(number: int, reason: str) -> None:
        await course.cancel(bus, caller, requests.Cancel(id=number, reason=reason))

    original = await access.look_up(bus, caller, number)
    if original.recipient == OPERATOR and original.kind == "request":
        raise Conflict(f"{original.tracking_id} is a question for you. Answer it, or cancel it.")
    newest = await bus.messages.newest_id()
    again = requests.Replay(
        ids=[number], include_answered=original.has_ended, apply=True, key=f"discord:again:{number}"
    )
    done = await replay.replay(bus, caller, again)
    if done["skipped"]:
        raise Conflict(done["skipped"][0])
    (copy,) = done["messages"]
    if not original.has_ended:
        try:
            await cancel(number, f"sent again as {copy['tracking_id']}")
        except Conflict:
            await cancel(copy["id"], f"{original.tracking_id} was answered after all")
            raise
    elif copy["id"] <= newest:
        raise Conflict(f"{original.tracking_id} was already sent again, as {copy['tracking_id']}.")
    return copy["tracking_id"]


@command("reassign", "Move a request to another agent", ID, suggested("to", "Who takes it", required=False), acts=True)
async def _reassign(viewer: Viewer, key: str, id: str, to: str = "") -> Screen:
    bus = viewer.bus
    if to:
        moved = await course.reassign(
            bus, viewer.caller, validated(requests.Reassign, {"id": id, "to": to, "key": key})
        )
        return Screen(f"✅ Reassigned to {quoted(moved['to'])}.\n`{moved['tracking_id']}`")
    message = await access.look_up(bus, viewer.caller, id)
    names = [name for name in agent_names(bus) if name != message.recipient]
    if not names:
        raise Conflict("There is no other agent to take it.")
    names.sort(key=lambda name: not bus.presence.is_online(name))
    options = [
        discord.SelectOption(label=name, description="online" if bus.presence.is_online(name) else None)
        for name in names[:MOST_OPTIONS]
    ]
    menu = discord.ui.Select[discord.ui.View](custom_id=call_id("reassign", id=message.id, to=""), options=options)
    others = f"\nFor one that is not listed: /bus reassign id:{message.id} to:" if names[MOST_OPTIONS:] else ""
    return Screen(f"Who takes **{message.id}** from {quoted(message.recipient)}?{others}", [menu])


@command("dismiss", "Take trouble out of the status and its alert", suggested("id", "A message or a fault", most=200))
async def _dismiss(viewer: Viewer, id: str) -> Screen:
    if not number_in(id):
        await faults.dismiss(viewer.bus, viewer.caller, validated(requests.AboutFault, {"id": id}))
        return Screen("✅ Dismissed, until it changes or returns.")
    message = await course.dismiss(viewer.bus, viewer.caller, validated(requests.Step, {"id": id}))
    return Screen(f"✅ Dismissed `{message['tracking_id']}`.")


@command("cancel", "Withdraw a message", ID, text_option("reason", "Its sender is told", 2000), acts=True)
async def _cancel(viewer: Viewer, **given: str) -> Screen:
    message = await course.cancel(viewer.bus, viewer.caller, validated(requests.Cancel, given))
    warnings = (f"⚠️ {worded(warning)}" for warning in message["warnings"])
    return Screen("\n".join([f"✅ Cancelled `{message['tracking_id']}`.", *warnings]))
