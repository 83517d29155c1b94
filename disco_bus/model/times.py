"""Times are whole milliseconds since the epoch inside the bus, and ISO 8601 UTC outside it."""

import re
from datetime import UTC, datetime, timedelta
from functools import lru_cache

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
_UNITS = {"w": 604800, "d": 86400, "h": 3600, "m": 60, "s": 1}
_AGE_PART = re.compile(r"(\d{1,9}(?:\.\d{1,9})?) ?(weeks?|days?|hours?|hrs?|min(?:ute)?s?|sec(?:ond)?s?|[wdhms]) ?")
_MONTHS = re.compile(r"\d ?mo(?:s|n|nths?)?\b", re.IGNORECASE)


def millis(seconds: float) -> int:
    return round(seconds * 1000)


@lru_cache(maxsize=256)  # A batch stamps all of its rows alike.
def iso(at: int) -> str:
    return f"{_second(at // 1000)}.{at % 1000:03}Z"


@lru_cache(maxsize=256)
def _second(at: int) -> str:
    return (_EPOCH + timedelta(seconds=at)).isoformat().removesuffix("+00:00")


@lru_cache(maxsize=256)
def compact_second(at: int) -> str:
    return _second(at // 1000).replace("-", "").replace(":", "")


def parse_age(text: str, *, months_likely: bool = False) -> float | None:
    """The seconds in an age such as `2h` or `1h30m`, or None if the text is not one.

    Raises ValueError for a unit that may mean months: `M`, and with `months_likely` also `m`.
    """
    text = text.strip()
    if _MONTHS.search(text):
        raise ValueError("months differ in length: write days, such as 180d")
    if not text or _AGE_PART.sub("", text.lower()):
        return None
    parts = _AGE_PART.findall(text.lower())
    # Beside hours or seconds, it can only be minutes.
    if (months_likely or "M" in text) and not any(unit[0] in "hs" for _, unit in parts):
        for amount, unit in parts:
            if unit == "m":
                days = round(float(amount) * 30)
                raise ValueError(f"{text!r} could mean months or minutes: write {days}d for months, or {amount}min")
    return sum(float(amount) * _UNITS[unit[0]] for amount, unit in parts)


def parse_iso(text: str) -> int:
    """An ISO date or time; one without a zone is UTC. Raises ValueError."""
    moment = datetime.fromisoformat(re.sub(" ?(UTC|GMT)$", "Z", text.strip().upper()))
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - _EPOCH) // _MILLISECOND


def parse_moment(text: str, now: int) -> int:
    """An ISO date or time, or an age counted back from `now`. Raises ValueError."""
    age = parse_age(_without_ago(text))
    if age is not None:
        return now - millis(age)
    try:
        return parse_iso(text)
    except ValueError:
        raise ValueError("give an ISO date or time, such as 2026-04-22T07:00Z, or an age, such as 2h") from None


def parse_cutoff(text: str, now: int) -> int:
    """`parse_moment` for what deletes history, where people write `6m` for months. Raises ValueError."""
    parse_age(_without_ago(text), months_likely=True)
    return parse_moment(text, now)


def _without_ago(text: str) -> str:
    return re.sub(r"(?i) ago\s*$", "", text)


def span(seconds: float) -> str:
    """A length of time for people, in its largest whole unit: `45s`, `12m`, `3h`, `4d`."""
    for unit in "dhm":
        if seconds >= _UNITS[unit]:
            return f"{int(seconds // _UNITS[unit])}{unit}"
    return f"{max(0, int(seconds))}s"
