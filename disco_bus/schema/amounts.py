"""Spend, budgets and a report's figures, in words. The page's `lib/amounts.js` does the same."""

from collections.abc import Mapping
from typing import Any

from disco_bus.model.times import span

ENDINGS = ("done", "declined", "error", "failed", "cancelled", "open")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def dollars(usd: float) -> str:
    """No cost is so small that it reads as none."""
    if 0 < usd < 0.0001:
        return "under $0.0001"
    return f"${usd:.4f}" if 0 < usd < 0.01 else f"${usd:,.2f}"


def spent(usage: Mapping[str, Any] | None) -> str:
    """Of a `wire.Usage`; nothing if none was reported or is owed."""
    if not usage:
        return ""
    usd, tokens, unknown = usage["cost_usd"], usage["input_tokens"] + usage["output_tokens"], usage["unknown_runs"]
    known = ", ".join(filter(None, ("" if usd is None else dollars(usd), _counted(tokens, "token") if tokens else "")))
    return ", and ".join(filter(None, (known, f"{_counted(unknown, 'run')} of unknown cost" if unknown else "")))


def left(budget_left: Mapping[str, Any] | None) -> str:
    if not budget_left:
        return ""
    usd = [] if budget_left["usd"] is None else [dollars(budget_left["usd"])]
    counts = ((budget_left[f"{noun}s"], noun) for noun in ("token", "run"))
    return ", ".join([*usd, *(_counted(count, noun) for count, noun in counts if count is not None)])


def endings(account: Mapping[str, Any]) -> str:
    """Of a `wire.Account`, as are the next two."""
    return ", ".join(f"{account[ending]:,} {ending}" for ending in ENDINGS if account[ending])


def answer_time(account: Mapping[str, Any]) -> str:
    seconds = account["median_answer_seconds"]
    return "" if seconds is None else "under 1s" if seconds < 1 else span(seconds)


def headline(account: Mapping[str, Any]) -> str:
    if not account["requests"]:
        return "No requests"
    return f"{_counted(account['requests'], 'request')}: {endings(account)}"
