"""Telling the log how far a migration has come, since a large database takes minutes and serves nobody meanwhile."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager

log = logging.getLogger(__name__)
REPORT_SECONDS = 5.0


class Progress:
    def __init__(self) -> None:
        self.doing = "starting"
        self._started = time.monotonic()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def through(self, version: int, script: str) -> Iterator[str]:
        """The script's statements. Each counts as under way until the next is asked for."""
        statements = [""]
        for line in script.splitlines(keepends=True):
            if sqlite3.complete_statement(statements[-1]):
                statements.append("")
            statements[-1] += line
        for number, statement in enumerate(statements, 1):
            self.doing = f"step {number} of {len(statements)} towards version {version}"
            yield statement
        self.doing = "committing"

    async def report(self) -> None:
        while True:
            await asyncio.sleep(REPORT_SECONDS)
            log.info("Still migrating after %.0fs: %s.", self.seconds, self.doing)


@contextmanager
def reported(database: str, steps: list[tuple[int, str]]) -> Iterator[Progress]:
    """It says nothing of a database that is new or up to date."""
    progress = Progress()
    if not steps or not (old := steps[0][0] - 1):
        yield progress
        return
    log.info("Migrating %s from schema version %d to %d. A kill meanwhile loses nothing.", database, old, steps[-1][0])
    reporting = asyncio.create_task(progress.report())
    try:
        yield progress
    finally:
        reporting.cancel()
    log.info("Migrated in %.1fs.", progress.seconds)
