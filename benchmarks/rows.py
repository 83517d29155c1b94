"""What a benchmark row is, and how contenders take turns."""

from collections.abc import Awaitable, Callable, Coroutine
from statistics import median
from typing import Any

from benchmarks.rig import Rig

Row = Callable[[Rig], Coroutine[Any, Any, list[str]]]
Turn = Callable[[], Awaitable[float]]
ROWS: dict[str, Row] = {}


def row(function: Row) -> Row:
    ROWS[function.__name__.replace("_", "-")] = function
    return function


async def in_turns(rig: Rig, *contenders: Turn) -> list[list[float]]:
    """Each contender's figures, after a warm-up. They alternate, so that a noisy moment hits them all."""
    rounds = [[await turn() for turn in contenders] for _ in range(rig.rounds + 1)]
    return [list(figures) for figures in zip(*rounds[1:], strict=True)]


def ratio(
    work: str, ours: list[float], theirs: list[float], unit: str, *, least: float = 0, most: float = float("inf")
) -> str:
    ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
    target = f"at least {least:g}×" if least else f"at most {most:g}×" if most < float("inf") else None
    verdict = f"; target {target}: {_verdict(least <= median(ratios) <= most)}" if target else ""
    figures = f"{_figure(median(ours))} against {_figure(median(theirs))} {unit}"
    return f"{work}: {median(ratios):.2f}× ({min(ratios):.2f} to {max(ratios):.2f}), {figures}{verdict}"


def memory_use(work: str, mebibytes: float, under: float) -> str:
    return f"{work}: {mebibytes:.0f} MiB; target under {under:g}: {_verdict(mebibytes < under)}"


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.2f}"


def _verdict(met: bool) -> str:
    return "met" if met else "MISSED"
