"""How a goal's rounds and its reply read. A worker writes them, and the front ends know them by their shape."""

import re
from typing import Literal, NotRequired, TypedDict

from disco_bus.model.limits import SUBJECT_CHARACTERS
from disco_bus.model.text import cut, harmless

Result = Literal["reached", "kept", "guard", "failed", "time", "unchanged"]
Stopped = Literal["reached", "rounds", "no_progress", "budget", "time"]
RESULTS: dict[Result, str] = {
    "reached": "kept, and the check passes",
    "kept": "kept, but the check still fails",
    "guard": "undone, as the guard failed",
    "failed": "undone, as the worker failed",
    "time": "undone, as time ran out",
    "unchanged": "changed nothing",
}
# It admits no free text, so a line that fits may be shown where bodies may not.
_LINE = re.compile(
    rf"Round \d{{1,5}}: (?:{'|'.join(RESULTS.values())}) \([\d,]{{1,13}} files?, \+[\d,]{{1,13}} -[\d,]{{1,13}}"
    r"(?:, \$[\d,.]{1,16}|, [\d,]{1,19} tokens)?\)",
    re.ASCII,
)


class Round(TypedDict):
    """`commit` is null if it changed nothing."""

    n: int
    commit: str | None
    kept: bool
    result: Result
    files: int
    added: int
    removed: int
    cost_usd: NotRequired[float]
    tokens: NotRequired[int]


class Report(TypedDict):
    summary: str
    reached: bool
    stopped: Stopped
    branch: str
    commit: str
    rounds: list[Round]


def line_for(done: Round) -> str:
    size = f"{done['files']:,} file{'s' * (done['files'] != 1)}, +{done['added']:,} -{done['removed']:,}"
    cost = f", {done['tokens']:,} tokens" if "tokens" in done else ""
    if usd := done.get("cost_usd"):
        cost = f", ${usd:,.{2 if usd >= 0.01 else 4}f}"
    return f"Round {done['n']}: {RESULTS[done['result']]} ({size}{cost})"


def is_round(progress: str) -> bool:
    return bool(_LINE.fullmatch(progress))


def headline_in(start: str) -> str | None:
    """The first line of a report, from the start of its JSON text. It is known there by its second line."""
    found = re.match(r'\{"summary":"([^"\\]{1,200})\\nBranch: goal/', start)
    return found[1] if found else None


def summary_in(body: object) -> str | None:
    """The words of a goal's reply, which say all that its other fields do. None for any other body."""
    if isinstance(body, dict) and body.keys() == Report.__required_keys__ and isinstance(body["summary"], str):
        return body["summary"]
    return None


def subject_for(goal: str) -> str:
    return cut(" ".join(harmless(goal).split()), SUBJECT_CHARACTERS // 2)


def takes_none(agent: str) -> str:
    """A plain assistant would take the goal as any other request, and work in the checkout itself."""
    return f"Nothing was sent: {agent} takes no goals, since its listener was started with no check."
