"""Running a client's coroutine with no event loop."""

from collections.abc import Awaitable
from typing import TypeVar, cast

R = TypeVar("R")


def to_completion(work: Awaitable[R]) -> R:
    steps = work.__await__()
    try:
        next(steps)  # The transport blocks instead of suspending, so one step is the whole run.
    except StopIteration as finished:
        return cast(R, finished.value)
    steps.close()
    raise RuntimeError(f"{work} awaited something other than its session")
