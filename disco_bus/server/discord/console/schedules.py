"""`/bus schedule`: what runs by itself, how it last went and when it is next due."""

from collections.abc import Awaitable, Callable

from disco_bus.model.times import parse_iso
from disco_bus.schema import requests, wire
from disco_bus.schema.fields import validated
from disco_bus.server.core.jobs import schedules
from disco_bus.server.discord.console.listings import Viewer, paged, state_of
from disco_bus.server.discord.console.screens import Screen, quoted
from disco_bus.server.discord.console.table import Button, button, command, suggested
from disco_bus.server.discord.mirror.markdown import clock_time, relative_time

# Each has a row of buttons, and the fifth row turns the page.
PAGE = 4
_WHICH = suggested("name", "The schedule's name"), suggested("owner", "Whose, if two have that name", required=False)
_MARKS = {"done": "✅", "declined": "🙅", "error": "❗", "FAILED": "⚠️", "CANCELLED": "🚫"}


@command("schedule list", "Each schedule, with its last result and its next time", label="Schedules")
async def listing(viewer: Viewer, cursor: str = "") -> Screen:
    request = validated(requests.Paged, {"limit": PAGE, "cursor": cursor or None})
    found = await schedules.listing(viewer.bus, viewer.caller, request)
    lines = ["**Schedules**", *([_item(viewer, each) for each in found["schedules"]] or ["There are none."])]
    actions = [each for row, schedule in enumerate(found["schedules"]) for each in _buttons(schedule, row)]
    return paged(lines, "schedules", (), cursor, found["next"], actions)


@command("schedule run", "Send a schedule's message now", *_WHICH, label="Run now", acts=True)
async def run(viewer: Viewer, **given: str) -> Screen:
    done = await schedules.run(viewer.bus, viewer.caller, validated(requests.RunSchedule, given))
    return _told(viewer, "Sent a run of", done)


@command("schedule pause", "Send nothing until it is resumed", *_WHICH, label="Pause")
async def pause(viewer: Viewer, **given: str) -> Screen:
    return _told(
        viewer, "Paused", await schedules.pause(viewer.bus, viewer.caller, validated(requests.AboutSchedule, given))
    )


@command("schedule resume", "Carry on from its next time", *_WHICH, label="Resume")
async def _resume(viewer: Viewer, **given: str) -> Screen:
    return _told(
        viewer, "Resumed", await schedules.resume(viewer.bus, viewer.caller, validated(requests.AboutSchedule, given))
    )


def _told(viewer: Viewer, verb: str, schedule: wire.Schedule) -> Screen:
    return Screen(f"✅ {verb} {quoted(schedule['name'], 64)}.\n{_item(viewer, schedule)}", _buttons(schedule, 0))


def _item(viewer: Viewer, schedule: wire.Schedule) -> str:
    last, next_at = schedule["last"], schedule["next_at"]
    parties = f"{quoted(schedule['owner'], 32)} → {quoted(schedule['ping']['to'], 32)}"
    result = "none on record"
    if last:
        how = last["outcome"] or last["state"]
        words = "DONE" if how == "done" else state_of(last)
        result = f"{_MARKS.get(how, '')} {words} · {relative_time(parse_iso(last['created_at']))}".lstrip()
    return (
        f"\n{'🗓️' if next_at else '⏸️'} {quoted(schedule['name'], 64)} · {parties}\n"
        f"✉ {quoted(schedule['ping']['subject'], 60)}\n↳ {quoted(schedule['meaning'], 90)}\n"
        f"Last: {result}\nNext: {_next(viewer, schedule)}"
    )


def _next(viewer: Viewer, schedule: wire.Schedule) -> str:
    if not schedule["next_at"]:
        return "none, it is paused"
    for name in (schedule["owner"], schedule["ping"]["to"]):
        agent = viewer.bus.directory.find(name)
        if agent is None:
            return f"none, {quoted(name, 32)} was removed"
        if agent.stopped or (agent.suspended and name == schedule["owner"]):
            return f"none while {quoted(name, 32)} is {'stopped' if agent.stopped else 'suspended'}"
    return clock_time(parse_iso(schedule["next_at"]))


def _buttons(schedule: wire.Schedule, row: int) -> list[Button]:
    name = schedule["name"]
    verbs = "run", "resume" if schedule["paused"] else "pause"
    made = [button(f"schedule {verb}", f"{verb.title()} {name}", name=name, owner=schedule["owner"]) for verb in verbs]
    if last := schedule["last"]:
        made.append(button("show", "Last run", id=last["id"]))
    for each in made:
        each.row = row
    return made


LISTINGS: dict[str, Callable[..., Awaitable[Screen]]] = {"schedules": listing}
