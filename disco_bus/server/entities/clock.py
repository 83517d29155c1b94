"""The bus's sense of time, in one place so that tests can move it."""

import asyncio
import time


class Clock:
    def now(self) -> int:
        """Milliseconds since the epoch."""
        return time.time_ns() // 1_000_000

    def steady(self) -> int:
        """Milliseconds on a clock that stands still while the machine sleeps."""
        return time.monotonic_ns() // 1_000_000

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
