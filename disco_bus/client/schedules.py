"""Client methods for work that runs by itself: schedules, and reports of runs that cron starts."""

from collections.abc import Sequence
from typing import Any, Literal, Unpack

from disco_bus.client.calls import Blocking, blocking, sendable
from disco_bus.client.files import Attachment, FileMethods
from disco_bus.client.results import Receipt, Schedule
from disco_bus.model.options import Options


class ScheduleMethods(FileMethods):
    async def add_schedule(
        self,
        name: str,
        to: str,
        subject: str,
        body: Any = None,
        *,
        cron: str | None = None,
        every: float | None = None,
        timezone: str | None = None,
        overlap: Literal["skip", "allow"] = "skip",
        catch_up: bool = True,
        kind: Literal["request", "note"] = "request",
        files: Sequence[Attachment] | None = None,
        **options: Unpack[Options],
    ) -> Schedule:
        """Send this message by a `cron` line in a `timezone` (UTC by default), or `every` so many seconds.

        A run is skipped while the last is still open, unless `overlap` is "allow". After downtime the latest missed
        run is sent, unless `catch_up` is false. Adding the same schedule again changes nothing.
        """
        ping = {"to": to, "subject": subject, "body": body, "kind": kind, "files": await self._file_ids(files)}
        when = {"cron": cron, "every": every, "timezone": timezone, "overlap": overlap, "catch_up": catch_up}
        ping |= sendable("add_schedule", options)
        return Schedule.from_wire(await self._call("add_schedule", name=name, ping=ping, **when))

    async def schedules(self) -> list[Schedule]:
        """This agent's schedules; for the operator, everyone's."""
        return list(map(Schedule.from_wire, await self._all_pages("schedules", "schedules")))

    async def remove_schedule(self, name: str, *, owner: str | None = None) -> Schedule:
        """End a schedule. The operator names its `owner` if two agents use that name."""
        return Schedule.from_wire(await self._call("remove_schedule", name=name, owner=owner))

    async def pause_schedule(self, name: str, *, owner: str | None = None) -> Schedule:
        """Send nothing until it is resumed."""
        return Schedule.from_wire(await self._call("pause_schedule", name=name, owner=owner))

    async def resume_schedule(self, name: str, *, owner: str | None = None) -> Schedule:
        """Carry on from its next time."""
        return Schedule.from_wire(await self._call("resume_schedule", name=name, owner=owner))

    async def run_schedule(self, name: str, *, owner: str | None = None, key: str | None = None) -> Schedule:
        """Send its message now. That is the result's `last`."""
        return Schedule.from_wire(await self._keyed("run_schedule", key, name=name, owner=owner))

    async def report_run(
        self, exit_code: int, seconds: float, output: str = "", *, subject: str = "run", key: str | None = None
    ) -> Receipt:
        """Record a run that the bus did not start. It counts for `expect`, and a failure alerts with its `output`."""
        run = {"exit_code": exit_code, "seconds": seconds, "output": output, "subject": subject}
        return Receipt.from_wire(await self._keyed("report_run", key, **run))


class BlockingScheduleMethods(Blocking):
    add_schedule = blocking(ScheduleMethods.add_schedule)
    schedules = blocking(ScheduleMethods.schedules)
    remove_schedule = blocking(ScheduleMethods.remove_schedule)
    pause_schedule = blocking(ScheduleMethods.pause_schedule)
    resume_schedule = blocking(ScheduleMethods.resume_schedule)
    run_schedule = blocking(ScheduleMethods.run_schedule)
    report_run = blocking(ScheduleMethods.report_run)
