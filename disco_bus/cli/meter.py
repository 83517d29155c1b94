"""Progress of a long job, drawn on standard error when that is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from disco_bus.client.transfer import OnProgress


@contextmanager
def meter(doing: str, *, in_bytes: bool = False, shown: bool = True) -> Iterator[OnProgress | None]:
    if not (shown and sys.stderr.isatty()):
        yield None
        return
    from rich import progress
    from rich.console import Console

    amount = progress.DownloadColumn() if in_bytes else progress.TaskProgressColumn()
    columns = progress.SpinnerColumn(), doing, progress.BarColumn(), amount, progress.TimeElapsedColumn()
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as display:
        task = display.add_task(doing, total=None)
        # A finished bar stops its clock, and the bus may still be at work on what it was sent.
        yield lambda done, total: display.update(task, completed=done, total=total and max(total, done + 1))
