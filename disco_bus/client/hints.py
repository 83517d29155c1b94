"""Commands for hints, spelt so that they work as printed."""

import os
import sys
from functools import cache

from disco_bus.model.names import OPERATOR


def command(*words: object) -> str:
    """A `disco-bus` command line, quoted for the shell."""
    import shlex

    return shlex.join([*_program(), *map(str, words)])


def operator_command(*words: object) -> str:
    """A command for the operator, who must say so where the environment may name an agent."""
    named = os.environ.get("DISCO_BUS_AGENT") or os.environ.get("DISCO_BUS_TOKEN")
    return command(*words, *(("--as", OPERATOR) if named else ()))


@cache
def _program() -> tuple[str, ...]:
    import shutil

    installed = shutil.which("disco-bus", path=os.path.split(sys.executable)[0])
    if installed is None:
        return sys.executable, "-m", "disco_bus"
    on_path = shutil.which("disco-bus")
    return ("disco-bus" if on_path and os.path.realpath(on_path) == os.path.realpath(installed) else installed,)
