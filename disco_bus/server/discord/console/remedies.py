"""The buttons on an incident. Each acts on what is still in trouble, so a second tap finds nothing left to do."""

import asyncio
from collections.abc import Awaitable, Callable

import discord

from disco_bus.model.errors import BusError, Conflict, NotFound, Unavailable
from disco_bus.model.masking import masked
from disco_bus.model.text import encoded
from disco_bus.schema import requests
from disco_bus.schema.fields import validated
from disco_bus.server.core import access, faults
from disco_bus.server.core.agents import pauses
from disco_bus.server.core.jobs.schedules import SPACE as SCHEDULES
from disco_bus.server.core.mail import course, diagnosis
from disco_bus.server.discord.console import fleet, hints, listings, schedules
from disco_bus.server.discord.console.commands import send_again
from disco_bus.server.discord.console.listings import PAGE, Viewer
from disco_bus.server.discord.console.screens import MOST_OPTIONS, Screen, counted, quoted
from disco_bus.server.discord.console.suggestions import agent_names
from disco_bus.server.discord.mirror import failures, memory
from disco_bus.server.discord.mirror.controls import Action
from disco_bus.server.discord.mirror.memory import Incident

AGENT_MENU = "bus-reassign"
_AT_ONCE = 200
_DEALT_WITH = "Already dealt with: nothing that this post showed is in that trouble now."


async def apply(viewer: Viewer, action: Action, incident_id: int, shown: int | None = None) -> Screen:
    """`shown` is the count on the post that was tapped."""
    return await REMEDIES[action](viewer, await _known(viewer, incident_id, shown))


async def reassign(viewer: Viewer, menu: str, to: str) -> Screen:
    """`menu` is what follows AGENT_MENU in its `custom_id`."""

    async def move(number: int) -> None:
        await course.reassign(viewer.bus, viewer.caller, validated(requests.Reassign, {"id": number, "to": to}))

    return await _each(await _known(viewer, *map(int, menu.split(":"))), f"Reassigned to {quoted(to)}", move)


async def _try_again(viewer: Viewer, incident: Incident) -> Screen:
    if incident.cause == "paused":
        for name in _open(incident).recipients:
            await pauses.resume(viewer.bus, viewer.caller, requests.AboutAgent(name=name))
        return Screen(f"✅ Resumed {quoted(', '.join(incident.recipients))}.")
    if incident.cause in ("failed", "held"):
        verb = "Retrying" if incident.cause == "failed" else "Released"
        return await _each(incident, verb, lambda number: _retry(viewer, number, len(incident.message_ids) > 1))
    return await _each(incident, "Sent again", lambda number: send_again(viewer, number))


async def _withdraw(viewer: Viewer, incident: Incident) -> Screen:
    return await _each(incident, "Cancelled", lambda number: _cancel(viewer, number, "cancelled from Discord"))


async def _dismiss(viewer: Viewer, incident: Incident) -> Screen:
    bus, caller = viewer.bus, viewer.caller

    async def one(number: int) -> None:
        if incident.cause != "error" or (await access.look_up(bus, caller, number)).kind == "request":
            await course.dismiss(bus, caller, requests.Step(id=number))

    if not incident.is_open:
        raise Conflict(_DEALT_WITH)
    if incident.fault:
        await faults.dismiss(bus, caller, requests.AboutFault(id=incident.fault))
        return Screen("✅ Dismissed. That mends nothing, and you are told again if it changes.")
    said = Screen(f"✅ Dismissed. {quoted(incident.agent)} is still suspended.")
    if incident.message_ids or incident.cause != "suspended":
        said = await _each(incident, "Dismissed", one)
    if incident.cause in ("suspended", "error"):
        await memory.dismiss(bus, incident.id, incident.total)
    return said


async def _mute(viewer: Viewer, incident: Incident) -> Screen:
    await memory.mute(viewer.bus, incident.id, viewer.caller.actor)
    return Screen(f"🔕 Muted for an hour. A different failure of {quoted(incident.agent)} still notifies.")


async def _schedule_of(viewer: Viewer, incident: Incident) -> dict[str, str]:
    """It asks the fault, which ends with the first tap, and not the incident, which learns of that later."""
    kind, *which = (incident.fault or "").split(":")
    if kind != "schedule" or not await viewer.bus.records.one(faults.SPACE, incident.fault or ""):
        raise Conflict("Already dealt with. /bus schedule list shows how it stands now.")
    return dict(zip(("owner", "name"), which, strict=True))


async def _run_schedule(viewer: Viewer, incident: Incident) -> Screen:
    return await schedules.run(viewer, **await _schedule_of(viewer, incident))


async def _pause_schedule(viewer: Viewer, incident: Incident) -> Screen:
    return await schedules.pause(viewer, **await _schedule_of(viewer, incident))


async def _allow_more(viewer: Viewer, incident: Incident) -> Screen:
    """It asks the budget, since the post stays open until all that waited has been released."""
    left = viewer.bus.directory.require(incident.agent).budget_left(viewer.bus.clock.now())
    if not (incident.is_open and left and left.is_spent):
        raise Conflict("Already dealt with. /bus status shows what is left of its budget.")
    return await fleet.allow(viewer, incident.agent)


async def _last_runs(viewer: Viewer, incident: Incident) -> Screen:
    kind, _, which = (incident.fault or "").partition(":")
    if kind != "schedule":
        return await listings.search(viewer, f"{incident.agent},,,REPLIED", "")
    schedule = await viewer.bus.records.one(SCHEDULES, which.replace(":", "/"))
    if not (schedule and schedule["last_id"]):
        raise NotFound("That schedule has no run on record.")
    return await listings.show(viewer, str(schedule["last_id"]))


async def _known(viewer: Viewer, incident_id: int, shown: int | None = None) -> Incident:
    if incident := await memory.incident(viewer.bus, incident_id, shown):
        return incident
    raise NotFound("This incident is over. /bus status shows what is stuck now.")


def _open(incident: Incident) -> Incident:
    if not incident.message_ids:
        raise Conflict(_DEALT_WITH)
    return incident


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

    numbers = _open(incident).message_ids
    for start in range(0, len(numbers), _AT_ONCE):
        await asyncio.gather(*map(attempt, numbers[start : start + _AT_ONCE]))
    lines = [f"✅ {verb}: {counted(done)}."] if (done := len(numbers) - len(refused)) else []
    if refused:
        lines.append(f"🚫 Left as before: {counted(len(refused))}. {hints.worded(refused[0])}")
    return Screen("\n".join(lines))


async def _retry(viewer: Viewer, number: int, one_of_many: bool) -> None:
    message = await access.look_up(viewer.bus, viewer.caller, number)
    if root := message.details.broken_by:  # Its steps follow by themselves.
        if (await access.look_up(viewer.bus, viewer.caller, root)).state == "FAILED":
            await _retry(viewer, root, one_of_many)
        else:
            await send_again(viewer, root)
        return
    expired = message.expires_at is not None and message.expires_at <= viewer.bus.clock.now()
    # As in `retry --to`, these are not swept along with the rest.
    if message.state == "FAILED" and (message.held or ((expired or message.details.once) and one_of_many)):
        raise Conflict(f"{message.tracking_id} expired, runs once or is held, so it needs its own /bus retry.")
    await course.retry(viewer.bus, viewer.caller, requests.Step(id=number))


async def _cancel(viewer: Viewer, number: int, reason: str) -> None:
    await course.cancel(viewer.bus, viewer.caller, requests.Cancel(id=number, reason=reason))


async def _details(viewer: Viewer, incident_id: str, cursor: str = "") -> Screen:
    """The errors of the messages on a page come whole, as a file."""
    incident, errors = _open(await _known(viewer, int(incident_id))), []
    numbers = [number for number in incident.message_ids if number > int(cursor or 0)]
    lines = [f"**{counted(len(incident.message_ids))}** to {quoted(incident.agent, 64)} · {incident.cause}"]
    for number in numbers[:PAGE]:
        found = await diagnosis.why(viewer.bus, viewer.caller, requests.AboutMessage(id=number))
        message, error = found["chain"][0], found.get("error_text", "") if viewer.payload else ""
        lines.append(listings.item(message, failures.gist(error) or found["summary"]))
        errors += [f"{message['tracking_id']}\n{masked(error)}\n"] if error else []
    following = str(numbers[PAGE - 1]) if numbers[PAGE:] else None
    page = listings.paged(lines, "details", (incident_id,), cursor, following)
    return page._replace(file=("errors.txt", encoded("\n".join(errors)))) if errors else page


async def _agent_menu(viewer: Viewer, incident_id: str, shown: str = "", cursor: str = "") -> Screen:
    incident = _open(await _known(viewer, int(incident_id), int(shown) if shown else None))
    names = [name for name in agent_names(viewer.bus) if [name] != incident.recipients and name.lower() > cursor]
    if not names:
        raise Conflict("There is no other agent to take it.")
    options = [
        discord.SelectOption(label=name, description="online" if viewer.bus.presence.is_online(name) else None)
        for name in names[:MOST_OPTIONS]
    ]
    menu = discord.ui.Select[discord.ui.View](custom_id=f"{AGENT_MENU}:{incident_id}:{incident.total}", options=options)
    question = f"Who takes {counted(len(incident.message_ids))} from {quoted(incident.agent)}?"
    following = names[MOST_OPTIONS - 1].lower() if names[MOST_OPTIONS:] else None
    page = listings.paged([question], "reassign", (incident_id, str(incident.total)), cursor, following)
    return page._replace(controls=[menu, *page.controls])


LISTINGS: dict[str, Callable[..., Awaitable[Screen]]] = {"details": _details, "reassign": _agent_menu}
REMEDIES: dict[Action, Callable[[Viewer, Incident], Awaitable[Screen]]] = {
    "retry": _try_again,
    "reassign": lambda viewer, incident: _agent_menu(viewer, str(incident.id), str(incident.total)),
    "cancel": _withdraw,
    "dismiss": _dismiss,
    "details": lambda viewer, incident: _details(viewer, str(incident.id)),
    "mute": _mute,
    "run": _run_schedule,
    "pause": _pause_schedule,
    "runs": _last_runs,
    "allow": _allow_more,
}
