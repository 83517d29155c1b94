"""A sorted set that never changes. A changed copy shares all but a few short runs with its original."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, takewhile
from operator import itemgetter, methodcaller

RUN = 256
_first = itemgetter(0)


class Ordered:
    def __init__(self, runs: Sequence[list[str]] = ()) -> None:
        self._runs = runs  # None is empty.

    def starting(self, prefix: str, beyond: str = "") -> Iterator[str]:
        """The keys with this prefix that sort after `prefix + beyond`."""
        runs, start = self._runs, prefix + beyond
        at = _run_for(runs, start)
        head = runs[at][bisect_right(runs[at], start) :] if runs else []
        rest = chain.from_iterable(map(runs.__getitem__, range(at + 1, len(runs))))
        return takewhile(methodcaller("startswith", prefix), chain(head, rest))

    def changed(self, added: Iterable[str], removed: Iterable[str]) -> "Ordered":
        """`added` are not in it, and `removed` are."""
        runs = list(self._runs)
        own: dict[int, list[str]] = {}

        def to_change(at: int) -> list[str]:
            if id(runs[at]) not in own:
                runs[at] = runs[at].copy()
                own[id(runs[at])] = runs[at]
            return runs[at]

        for key in removed:
            run = to_change(at := _run_for(runs, key))
            del run[bisect_left(run, key)]
            if not run:
                del runs[at]
        for key in added:
            if not runs:
                runs.append([key])
                continue
            insort(run := to_change(at := _run_for(runs, key)), key)
            if len(run) > 2 * RUN:
                runs[at : at + 1] = run[:RUN], run[RUN:]
        return Ordered(runs)


def _run_for(runs: Sequence[list[str]], key: str) -> int:
    return max(0, bisect_right(runs, key, key=_first) - 1)
