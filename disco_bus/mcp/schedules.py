"""The tool for schedules. One tool does it all, since every turn pays for each."""

from typing import Any

from disco_bus.client import results
from disco_bus.client.asynchronous import AsyncClient
from disco_bus.mcp import arguments, files
from disco_bus.mcp.inputs import as_meant
from disco_bus.mcp.project import Project
from disco_bus.mcp.results import Result, fitting
from disco_bus.model.errors import Invalid
from disco_bus.model.text import cut
from disco_bus.schema.fields import validated

_ONLY_TO_ADD = {"cron", "every", "timezone", "overlap", "catch_up", "ping"}
_NOT_IN_A_SCHEDULE = {"reply_to", "outcome", "after", "key", "wait"}


class Run(Result):
    id: int
    state: str
    outcome: str | None


class Entry(Result):
    name: str
    owner: str
    meaning: str
    to: str
    subject: str
    paused: bool = False
    upcoming: list[str] = []
    last: Run | None = None
    removed: bool = False


class Entries(Result):
    schedules: list[Entry]
    next: str | None = None


async def schedule(bus: AsyncClient, given: arguments.Schedule, project: Project | None) -> Entry | Entries:
    """Have the bus send a message for you by a cron line, or every so often. Each action but list takes `name`."""
    if given.action != "add" and (stray := _ONLY_TO_ADD & given.model_dump(exclude_defaults=True).keys()):
        raise Invalid(f'`{min(stray)}` goes with action="add".')
    if given.action == "list":
        return await _listed(bus, given)
    if given.name is None:
        raise Invalid(f"name: give the schedule's name, to {given.action} it.")
    if given.action == "add":
        return _entry(await _added(bus, given.name, given, project))
    if given.action == "remove":
        return _entry(await bus.remove_schedule(given.name)).model_copy(update={"removed": True, "upcoming": []})
    if given.action == "run":
        return _entry(await bus.run_schedule(given.name))
    return _entry(await (bus.pause_schedule if given.action == "pause" else bus.resume_schedule)(given.name))


async def _added(bus: AsyncClient, name: str, given: arguments.Schedule, project: Project | None) -> results.Schedule:
    ping = validated(arguments.Ping, as_meant(arguments.Ping, given.ping or {}), noun="argument")
    if not (ping.to and ping.subject) or ping.kind == "reply":
        raise Invalid("ping: a schedule sends a request or a note, with `to` and `subject`.")
    if unfit := _NOT_IN_A_SCHEDULE & ping.model_dump(exclude_defaults=True, exclude={"body"}).keys():
        raise Invalid(f"ping: a schedule's message cannot have `{min(unfit)}`.")
    rest: dict[str, Any] = given.model_dump(include=_ONLY_TO_ADD - {"ping"}) | dict(ping.options)
    attached = await files.attached(bus, project, ping.files or ())
    kind = ping.kind or "request"
    return await bus.add_schedule(name, ping.to, ping.subject, ping.body, kind=kind, files=attached, **rest)


async def _listed(bus: AsyncClient, given: arguments.Schedule) -> Entries:
    if given.cursor and not given.cursor.isdecimal():
        raise Invalid("cursor: give the `next` of the previous page.")
    found = [each for each in await bus.schedules() if each.name.lower() == (given.name or each.name).lower()]
    start = int(given.cursor or 0)
    entries = fitting(map(_entry, found[start:]))
    end = start + len(entries)
    return Entries(schedules=entries, next=str(end) if end < len(found) else None)


def _entry(kept: results.Schedule) -> Entry:
    sends = {"to": kept.ping["to"], "subject": kept.ping["subject"], "meaning": cut(kept.meaning, 300)}
    return Entry.model_validate({**kept.raw, **sends})
