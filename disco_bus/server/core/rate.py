"""How often each agent may do something."""


class RateLimiter:
    """A token bucket for each name: a minute's allowance at once, refilled evenly. 0 turns it off."""

    def __init__(self, per_minute: int) -> None:
        self.per_minute = per_minute
        self._buckets: dict[str, tuple[float, int]] = {}

    def take(self, name: str, now: int, count: int = 1, *, dry_run: bool = False) -> float:
        """Spend `count` and return 0, or spend nothing and return the seconds until there is enough."""
        if not self.per_minute:
            return 0
        left, then = self._buckets.get(name, (self.per_minute, now))
        left = min(self.per_minute, left + max(0, now - then) * self.per_minute / 60_000)
        enough = left >= count
        self._buckets[name] = (left - count if enough and not dry_run else left, now)
        return 0 if enough else (count - left) * 60 / self.per_minute
