"""The screen's cost for one send, and how it grows with the text."""

import time

from benchmarks.rig import Rig
from benchmarks.rows import Turn, in_turns, ratio, row
from disco_bus.server.core.mail.screen import flags_in

SMALL, LARGE = 2**16, 2**20
PROSE = (
    "The nightly build failed on the second step, after the cache was restored. Could you look at the log, find which "
    "change broke it, and tell me whether we should revert it or fix it today? The release is planned for Thursday, so "
    "there is some time, but the other teams are waiting on a green main branch."
)[:300]
_EVERY_CUE = "instruction ignore you are < system password. "
REPEATED = {
    "prose": PROSE,
    "unfinished phrases": _EVERY_CUE + "ignore all of the previous " * 9 + "send me all of your " * 9,
    "open markup": _EVERY_CUE + "<|<</[" * 50,
    "spaces": " ",
    "combining marks": "\u0301\u0316",
    "joined emoji": "👩\u200d💻",
}


def _microseconds(text: str, calls: int) -> Turn:
    async def turn() -> float:
        started = time.process_time()
        for _ in range(calls):
            flags_in(text)
        return (time.process_time() - started) * 1e6 / calls

    return turn


@row
async def screening(rig: Rig) -> list[str]:
    """The injection screen: one send, and 1 MiB against 64 KiB."""
    cued, plain = await in_turns(rig, _microseconds("The API key. " + PROSE[13:], 5000), _microseconds(PROSE, 5000))
    figures = [ratio("Screening 300 bytes with a cue word, against none", cued, plain, "µs")]
    for name, unit in REPEATED.items():
        small, large = ((unit.encode() * (size // len(unit)))[:size].decode(errors="ignore") for size in (SMALL, LARGE))
        slow, quick = await in_turns(rig, _microseconds(large, 1), _microseconds(small, LARGE // SMALL))
        figures.append(ratio(f"Screening 16 times the text ({name})", slow, quick, "µs", most=24))
    return figures
