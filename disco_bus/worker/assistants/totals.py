"""One run's cost, from the running totals that an assistant prints for its whole conversation."""

import json
import logging
from pathlib import Path

from disco_bus.model.errors import Invalid
from disco_bus.model.home import read_line, write_private
from disco_bus.worker.usage import Usage, dollars, is_count

log = logging.getLogger(__name__)


def count_of(given: object, *names: str) -> int:
    """The sum of these fields. One that is missing, or is no count, adds nothing."""
    fields = given if isinstance(given, dict) else {}
    return sum(fields[name] for name in names if is_count(fields.get(name)))


def difference(now: Usage, before: Usage, at_least: int) -> Usage:
    """A total that has shrunk began again from nothing. So did tokens that grew by less than the run used."""
    inputs, outputs = now.input_tokens - before.input_tokens, now.output_tokens - before.output_tokens
    if min(inputs, outputs) < 0 or inputs + outputs < at_least:
        inputs, outputs = now.input_tokens, now.output_tokens
    cost = now.cost_usd
    if cost is not None and cost >= (before.cost_usd or 0):
        cost = dollars(cost - (before.cost_usd or 0))
    return Usage(inputs, outputs, cost)


class Totals:
    """Each conversation's, as last reported. They are kept in the home, so they outlive the listener."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def of(self, session: str | None) -> Usage:
        try:
            return Usage(*json.loads(read_line(self._file(session)) or "[]")).checked() if session else Usage()
        except (OSError, ValueError, TypeError, Invalid):  # Counting too much is the safe side of a budget.
            return Usage()

    def keep(self, session: str, totals: Usage) -> None:
        try:
            write_private(self._file(session), json.dumps(totals))
        except OSError as error:
            log.warning("A conversation's cost cannot be remembered, and may count twice: %s.", error.strerror)

    def _file(self, session: str) -> Path:
        return self._folder / f"{session}.totals"
