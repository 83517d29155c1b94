"""When something recurs: by a cron line in a time zone, or every so often. Times are milliseconds."""

from collections.abc import Iterator
from datetime import datetime
from functools import cache
from itertools import islice, takewhile
from typing import Annotated, Self
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim, CronSimError
from pydantic import AfterValidator, Field, model_validator

from disco_bus.model.limits import YEAR
from disco_bus.model.names import suggestion
from disco_bus.model.times import millis
from disco_bus.schema.fields import Line, Strict

MOST_COUNTED = 10_000
_NAMED = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}
_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60))


def _cron(text: str) -> str:
    line = " ".join(text.split())
    if line.startswith("@"):
        if line.lower() not in _NAMED:
            raise ValueError(f"{line!r} is not one of {', '.join(_NAMED)}")
        return line.lower()
    if len(line.split()) != 5:
        raise ValueError(
            f"{line!r} has {len(line.split())} fields, not 5: minute, hour, day, month and day of the week"
        )
    try:
        next(CronSim(line, datetime(2000, 1, 1)))
    except CronSimError as error:
        raise ValueError(f"{line!r} is not a cron line ({str(error).lower()})") from None
    except StopIteration:
        raise ValueError(f"{line!r} never comes round") from None
    return line


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


def _zone(text: str) -> str:
    if text.strip().upper() == "UTC":
        return "UTC"
    if found := _zones().get(text.strip().lower().replace(" ", "_")):
        return found
    raise ValueError(f"{text!r} is not a time zone such as Europe/Berlin.{suggestion(text, _zones().values())}")


Cron = Annotated[Line, AfterValidator(_cron)]
Zone = Annotated[Line, AfterValidator(_zone)]


class Cadence(Strict):
    cron: Cron | None = Field(default=None, description="Five fields, or such as `@daily`.")
    every: Annotated[float, Field(ge=1, le=YEAR)] | None = Field(default=None, description="Seconds.")
    timezone: Zone = "UTC"

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if (self.cron is None) == (self.every is None):
            raise ValueError("give either `cron` or `every`")
        return self

    def _simulated(self, start: int, *, reverse: bool = False) -> CronSim:
        assert self.cron
        moment = datetime.fromtimestamp(start // 1000, ZoneInfo(self.timezone))
        return CronSim(_NAMED.get(self.cron, self.cron), moment, reverse=reverse)

    def times_after(self, at: int) -> Iterator[int]:
        if self.every:
            return iter(range(at + millis(self.every), 2**62, millis(self.every)))
        # Started in the hour that is repeated when the clocks go back, cronsim can give a time that has passed.
        return (time for each in self._simulated(at) if (time := millis(each.timestamp())) > at)

    def next_after(self, at: int) -> int:
        return next(self.times_after(at))

    def latest(self, first: int, now: int) -> tuple[int, int]:
        """Of the times from `first` up to now: the last, and how many came before it, counting to MOST_COUNTED."""
        if self.every:
            passed = (now - first) // millis(self.every)
            return first + passed * millis(self.every), passed
        times = [first, *islice(takewhile(lambda time: time <= now, self.times_after(first)), MOST_COUNTED)]
        if len(times) <= MOST_COUNTED:
            return times[-1], len(times) - 1
        backwards = (millis(each.timestamp()) for each in self._simulated(now + 1000, reverse=True))
        return next(time for time in backwards if time <= now), MOST_COUNTED

    @property
    def meaning(self) -> str:
        if not self.every:
            return f"{self._simulated(0).explain()} ({self.timezone})"
        unit, seconds = next((each for each in _UNITS if self.every % each[1] == 0), ("second", 1))
        return f"Every {unit}" if self.every == seconds else f"Every {self.every / seconds:g} {unit}s"


class Expect(Cadence):
    """An agent must finish a run in each period."""

    grace: Annotated[float, Field(ge=0, le=YEAR)] | None = Field(
        default=None, description="Seconds that a run may be late; an hour, or `every` if that is less."
    )

    @property
    def grace_ms(self) -> int:
        return millis(min(3600, self.every or 3600) if self.grace is None else self.grace)
