"""What `listen` needs to know of one kind of worker."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import click

from disco_bus.worker.job import Handler
from disco_bus.worker.loop import TIMEOUT_SECONDS


class Mode(NamedTuple):
    """`switch` chooses the mode, and `options` are refused without it. Modes may share an option, by its name.

    `build` gets the agent's name, then the values of the switch and the options by keyword. It may raise a UsageError.
    `once` is as for `worker.loop.listen`, and `timeout` is the default of `--timeout`.
    """

    switch: click.Option
    build: Callable[..., Handler]
    options: Sequence[click.Option] = ()
    once: bool = False
    timeout: float | None = TIMEOUT_SECONDS

    def parameters(self) -> dict[str, click.Option]:
        return {option.name or "": option for option in (self.switch, *self.options)}
