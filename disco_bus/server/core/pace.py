"""Slowing a caller whose large requests come to nothing. The rate limit counts only mail that is stored.

Each refusal adds to a debt, by its size, and time pays the debt off. While it is high, that caller's large requests are
read one at a time, with a pause before each. Small ones never wait.
"""

import asyncio
from weakref import WeakValueDictionary

from disco_bus.model.errors import RateLimited, Unavailable
from disco_bus.server.entities.clock import Clock

LARGE_BYTES = 2**12
BYTES_A_MILLISECOND = 16
# In milliseconds.
LONGEST_PAUSE, FREE_DEBT, MOST_DEBT = 1500, 4000, 10_000
LINE_SECONDS = 20


class Pace:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._debts: dict[str, tuple[int, int]] = {}  # How much, and when that was.
        self._lines: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def refused(self, payer: str, size: int, error: Exception) -> None:
        if not isinstance(error, Unavailable):  # That is not the caller's doing.
            self.charge(payer, size)

    def charge(self, payer: str, size: int) -> None:
        self._debts[payer] = min(MOST_DEBT, self._debt(payer) + _cost(size)), self._clock.now()

    def pause(self, payer: str, size: int) -> float:
        """The seconds that a request of this size must wait."""
        return max(0, min(_cost(size), self._debt(payer) - FREE_DEBT)) / 1000 if size > LARGE_BYTES else 0

    async def wait(self, payer: str, size: int) -> None:
        """Raises RateLimited."""
        try:
            async with asyncio.timeout(LINE_SECONDS), self._lines.setdefault(payer, asyncio.Lock()):
                await asyncio.sleep(self.pause(payer, size))
        except TimeoutError:
            reason = f"So many large requests of {payer} were refused that its others must wait. Mend those first."
            raise RateLimited(reason, retry_after=MOST_DEBT / 1000) from None

    def _debt(self, payer: str) -> int:
        debt, then = self._debts.get(payer, (0, 0))
        return max(0, debt - abs(self._clock.now() - then))


def _cost(size: int) -> int:
    return min(LONGEST_PAUSE, size // BYTES_A_MILLISECOND)
