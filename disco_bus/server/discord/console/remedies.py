"""The buttons on an incident. Each acts on what is still in trouble, so a second tap finds nothing left to do."""

import asyncio
from collections.abc import Awaitable, Callable

import discord

from disco_bus.model.errors import BusError, Conflict, NotFound, Unavailable
from disco_bus.model.names import OPERATOR
from disco_bus.schema import requests
from disco_bus.schema.fields import validated
from disco_bus.server.core import access
from disco_bus.server.core.history import replay
from disco_bus.server.core.mail import course, diagnosis
from disco_bus.server.discord.console import commands, listings
from disco_bus.server.discord.console.listings import PAGE, Viewer
from disco_bus.server.discord.console.screens import MOST_OPTIONS, Screen, counted, quoted
from disco_bus.server.discord.console.suggestions import agent_names
from disco_bus.server.discord.mirror import memory
from disco_bus.server.discord.mirror.controls import Action
from disco_bus.server.discord.mirror.memory import Incident

AGENT_MENU = "bus-reassign"
_AT_ONCE = 200


async def apply(viewer: Viewer, action: Action, incident_id: int) -> Screen:
    if action in ("details", "reassign"):
        return await LISTINGS[action](viewer, str(incident_id))
    if action == "mute":
        incident = await _known(viewer, incident_id)
        await memory.mute(viewer.bus, incident_id, viewer.caller.actor)
        return Screen(f"🔕 Muted for an hour: {incident.cause} mail to {quoted(incident.agent)}.")
    incident = await _open(viewer, incident_id)
    if action == "cancel":
        return await _each(incident, "Cancelled", lambda number: _cancel(viewer, number, "cancelled from Discord"))
    if incident.cause == "paused":
        return await commands.resume(viewer, incident.agent)
    if incident.cause in ("failed", "held"):
        verb = "Retrying" if incident.cause == "failed" else "Released"
        return await _each(incident, verb, lambda number: _retry(viewer, number, len(incident.message_ids) > 1))
    return await _each(incident, "Sent again", lambda number: _send_again(viewer, number))


async def reassign(viewer: Viewer, incident_id: int, to: str) -> Screen:
    async def move(number: int) -> None:
        await course.reassign(viewer.bus, viewer.caller, validated(requests.Reassign, {"id": number, "to": to}))

    return await _each(await _open(viewer, incident_id), f"Reassigned to {quoted(to)}", move)


async def _known(viewer: Viewer, incident_id: int) -> Incident:
    if incident := await memory.incident(viewer.bus, incident_id):
        return incident
    raise NotFound("This incident is over. /bus status shows what is stuck now.")


async def _open(viewer: Viewer, incident_id: int) -> Incident:
    if (incident := await _known(viewer, incident_id)).message_ids:
        return incident
    raise Conflict(f"Already dealt with: none of this incident's mail is {incident.cause} now.")


async def _each(incident: Incident, verb: str, act: Callable[[int], Awaitable[object]]) -> Screen:
    """A refusal for one message does not stop the rest. Those started together share a commit."""
    refused: list[str] = []

    async def attempt(number: int) -> None:
        try:
            await act(number)
        except Unavailable:
            raise
        except BusError as error:
            refused.append(error.message)

    numbers = incident.message_ids
    for start in range(0, len(numbers), _AT_ONCE):
        await asyncio.gather(*map(attempt, numbers[start : start + _AT_ONCE]))
    lines = [f"✅ {verb}: {counted(done)}."] if (done := len(numbers) - len(refused)) else []
    if refused:
        lines.append(f"🚫 Left as before: {counted(len(refused))}. {quoted(refused[0])}")
    return Screen("\n".join(lines))


async def _retry(viewer: Viewer, number: int, one_of_many: bool) -> None:
    message = await access.look_up(viewer.bus, viewer.caller, number)
    expired = message.expires_at is not None and message.expires_at <= viewer.bus.clock.now()
    # As in `retry --to`, these are not swept along with the rest.
    if message.state == "FAILED" and (message.held or ((expired or message.details.once) and one_of_many)):
        raise Conflict(f"{message.tracking_id} expired, runs once or is held, so it needs its own /bus retry.")
    await course.retry(viewer.bus, viewer.caller, requests.Step(id=number))


async def _cancel(viewer: Viewer, number: int, reason: str) -> None:
    await course.cancel(viewer.bus, viewer.caller, requests.Cancel(id=number, reason=reason))


async def _send_again(viewer: Viewer, number: int) -> None:
    """One copy, however many taps. An open original is then cancelled, which ends its asker's wait."""
    bus, caller, _ = viewer
    original = await access.look_up(bus, caller, number)
    if original.recipient == OPERATOR:
        raise Conflict(f"{original.tracking_id} is a question for you. Answer it, or cancel it.")
    newest = await bus.messages.newest_id()
    again = requests.Replay(
        ids=[number], include_answered=original.outcome == "error", apply=True, key=f"discord:again:{number}"
    )
    done = await replay.replay(bus, caller, again)
    if done["skipped"]:
        raise Conflict(done["skipped"][0])
    (copy,) = done["messages"]
    if not original.has_ended:
        try:
            await _cancel(viewer, number, f"sent again as {copy['tracking_id']}")
        except Conflict:
            await _cancel(viewer, copy["id"], f"{original.tracking_id} was answered after all")
            raise
    elif copy["id"] <= newest:
        raise Conflict(f"{original.tracking_id} was already sent again, as {copy['tracking_id']}.")


async def _details(viewer: Viewer, incident_id: str, cursor: str = "") -> Screen:
    incident = await _open(viewer, int(incident_id))
    numbers = [number for number in incident.message_ids if number > int(cursor or 0)]
    lines = [f"**{counted(len(incident.message_ids))}** to {quoted(incident.agent, 64)} · {incident.cause}"]
    for number in numbers[:PAGE]:
        found = await diagnosis.why(viewer.bus, viewer.caller, requests.AboutMessage(id=number))
        lines.append(listings.item(found["chain"][0], found["summary"]))
    following = str(numbers[PAGE - 1]) if numbers[PAGE:] else None
    return listings.paged(lines, "details", (incident_id,), cursor, following)


async def _agent_menu(viewer: Viewer, incident_id: str, cursor: str = "") -> Screen:
    incident = await _open(viewer, int(incident_id))
    names = [name for name in agent_names(viewer.bus) if name != incident.agent and name.lower() > cursor]
    if not names:
        raise Conflict("There is no other agent to take it. Add one with: disco-bus agent add NAME")
    options = [
        discord.SelectOption(label=name, description="online" if viewer.bus.presence.is_online(name) else None)
        for name in names[:MOST_OPTIONS]
    ]
    menu = discord.ui.Select[discord.ui.View](custom_id=f"{AGENT_MENU}:{incident_id}", options=options)
    question = f"Who takes {counted(len(incident.message_ids))} from {quoted(incident.agent)}?"
    following = names[MOST_OPTIONS - 1].lower() if names[MOST_OPTIONS:] else None
    page = listings.paged([question], "reassign", (incident_id,), cursor, following)
    return page._replace(controls=[menu, *page.controls])


LISTINGS: dict[str, Callable[..., Awaitable[Screen]]] = {"details": _details, "reassign": _agent_menu}
