"""Slow questions that come up inside a transaction, such as whether a body fits the schema of its recipient.

Only the transaction knows which must be asked, and it may not wait for them. So it is dropped, they are answered aside,
and it runs again. An operation that asks none pays nothing.
"""

from collections.abc import Awaitable, Callable, Hashable
from contextvars import ContextVar
from typing import Any, TypeVar

from disco_bus.model.errors import Unavailable
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.store.batch import Needs
from disco_bus.server.store.engine import StoreError
from disco_bus.server.store.transaction import Transaction

T = TypeVar("T")
Question = tuple[Callable[..., Any], tuple[Hashable, ...]]
# The second run finds all the questions. Only answers that lead to others, or changes to the agents, call for more.
MAX_RUNS = 6


class Unanswered(Exception):
    def __init__(self, questions: list[Question]) -> None:
        self.questions = questions


class _Verdicts:
    def __init__(self) -> None:
        self.known: dict[Question, Any] = {}
        self.open: dict[Question, None] = {}


_verdicts: ContextVar[_Verdicts | None] = ContextVar("verdicts", default=None)


def of(work: Callable[..., T], *args: Hashable, meanwhile: T) -> T:
    """`work(*args)`, inside `commit`. A run that is given `meanwhile` goes on only to find its other questions."""
    verdicts, question = _verdicts.get(), (work, args)
    if verdicts is None:
        raise Unanswered([question])
    if question not in verdicts.known:
        verdicts.open[question] = None
    verdict: T = verdicts.known.get(question, meanwhile)
    return verdict


def insist() -> None:
    """End a run that has open questions. Call it before a change that dropping the transaction would not undo."""
    if (verdicts := _verdicts.get()) and verdicts.open:
        raise Unanswered(list(verdicts.open))


async def commit(
    bus: Bus, caller: Caller, decide: Callable[[Transaction], Awaitable[T]], needs: Needs, weight: int
) -> T:
    try:
        return await bus._store.writer.submit(decide, needs, weight)
    except Unanswered as unanswered:
        questions = unanswered.questions
    return await _run_again(bus, caller, decide, needs, weight, questions)


async def _run_again(
    bus: Bus,
    caller: Caller,
    decide: Callable[[Transaction], Awaitable[T]],
    needs: Needs,
    weight: int,
    questions: list[Question],
) -> T:
    verdicts = _Verdicts()

    async def informed(tx: Transaction) -> T:
        verdicts.open.clear()
        token = _verdicts.set(verdicts)
        try:
            result = await decide(tx)
        except (StoreError, Unanswered):
            raise
        except Exception:
            insist()  # The refusal may rest on a guess.
            raise
        else:
            insist()
            return result
        finally:
            _verdicts.reset(token)

    for _ in range(MAX_RUNS):
        async with bus.aside.turn(bus.payer(caller.name)) as turn:
            for work, args in questions:
                verdicts.known[work, args] = await turn.run(work, *args)
        try:
            return await bus._store.writer.submit(informed, needs, weight)
        except Unanswered as unanswered:
            questions = unanswered.questions
    raise Unavailable("The rules for this mail kept changing while it was checked. Try again.")
