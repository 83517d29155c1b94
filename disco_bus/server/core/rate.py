"""How often each agent may do something."""


class RateLimiter:
    """A token bucket for each name: a minute's allowance at once, refilled evenly. 0 turns it off."""

    def __init__(self, per_minute: int) -> None:
        self.per_minute = per_minute
        self._buckets: dict[str, tuple[float, int]] = {}

    def take(self, name: str, now: int, count: int = 1) -> float:
        """Spend `count` and return 0, or spend nothing and return the seconds until there is enough."""
        if not self.per_minute:
            return 0
        left = self._left(name, now)
        self._buckets[name] = (left - count if left >= count else left, now)
        return max(0, count - left) * 60 / self.per_minute

    def wait_for(self, name: str, now: int, count: int) -> float:
        """The same answer, with nothing spent."""
        return max(0, count - self._left(name, now)) * 60 / self.per_minute if self.per_minute else 0

    def _left(self, name: str, now: int) -> float:
        left, then = self._buckets.get(name, (self.per_minute, now))
        return min(self.per_minute, left + max(0, now - then) * self.per_minute / 60_000)
