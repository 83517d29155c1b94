"""How the last day's requests ended. The work is bounded: past `MOST` messages, the common figures are estimates."""

import random
from collections import Counter
from statistics import median
from typing import cast

from disco_bus.model.times import iso
from disco_bus.schema import requests, wire
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.entities.message import Message
from disco_bus.server.store.reader import Fate

HOUR, HOURS = 3_600_000, 24
MOST = 10_000
# A sample would miss the few errors of a busy day, so up to this many of each are read through their indexes.
MOST_RARE = 2_000
ENDINGS = tuple(wire.Tally.__annotations__)
_RARE = {
    "declined": ("with_outcome", "declined"),
    "error": ("with_outcome", "error"),
    "failed": ("in_state", "FAILED"),
    "cancelled": ("in_state", "CANCELLED"),
}


async def outcomes(bus: Bus, caller: Caller, request: requests.Nothing) -> wire.Outcomes:
    """The last day's requests by how they stand now, hour by hour, and the median time to an answer."""
    caller.must_be_operator("count everyone's requests")
    reader, since = bus._store.reader, (bus.clock.now() // HOUR - HOURS + 1) * HOUR
    first = await reader.first_id_since(since)
    seen, weight, exact = await reader.fates("from", first=first, limit=MOST + 1), 1.0, {}
    if is_sample := len(seen) > MOST:
        weight = (await bus.messages.newest_id() - first + 1) / MOST
        seen = await reader.fates("of", ids=_sample(first, weight))
        for ending, (query, value) in _RARE.items():
            if len(found := await reader.fates(query, value=value, first=first, limit=MOST_RARE + 1)) <= MOST_RARE:
                exact[ending] = _counted(found, since)
    counted = _counted(seen, since)

    def count(hour: int, ending: str) -> int:
        return exact[ending][hour, ending] if ending in exact else round(counted[hour, ending] * weight)

    hours = [{ending: count(hour, ending) for ending in ENDINGS} for hour in range(HOURS)]
    waits = [fate.ended_at - fate.created_at for fate in _requests(seen, since) if fate.outcome and fate.ended_at]
    return {
        "since": iso(since),
        "hours": cast(list[wire.Tally], hours),
        "totals": cast(wire.Tally, {ending: sum(hour[ending] for hour in hours) for ending in ENDINGS}),
        "median_answer_seconds": max(0, median(waits)) / 1000 if waits else None,
        "estimated": [name for name in (*ENDINGS, "median_answer_seconds") if is_sample and name not in exact],
    }


def _sample(first: int, stride: float) -> list[int]:
    """One id from each stride. Even steps could fall only on the replies, where those alternate with requests."""
    chance = random.Random(0)
    return [first + int((place + chance.random()) * stride) for place in range(MOST)]


def _requests(fates: list[Fate], since: int) -> list[Fate]:
    return [fate for fate in fates if fate.kind == "request" and fate.created_at >= since]


def _counted(fates: list[Fate], since: int) -> Counter[tuple[int, str]]:
    """By hour and ending. What a clock that was set back has left in the future counts as this hour's."""
    return Counter(
        (min((fate.created_at - since) // HOUR, HOURS - 1), ending_of(fate)) for fate in _requests(fates, since)
    )


def ending_of(fate: Fate | Message) -> str:
    return fate.outcome or (fate.state.lower() if fate.state in ("FAILED", "CANCELLED") else "open")
