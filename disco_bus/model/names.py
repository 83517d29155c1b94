"""Agents' names, and the rank that they have unless given one."""

import re
from collections.abc import Iterable

OPERATOR = "operator"
BUS = "bus"
ANONYMOUS = "anonymous"  # Every A2A caller without a token. It exists only once an agent admits such callers.
BUILT_IN = (OPERATOR, BUS, ANONYMOUS)

DEFAULT_RANK = 1024
CHILD_SEPARATOR = "--"
NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")
NAME_RULE = "a name is 1 to 64 letters, digits, '-' or '_', and starts with a letter or digit"


def suggestion(word: str, known: Iterable[str]) -> str:
    """' Did you mean …?' for the nearest of `known`, or nothing when none is near."""
    import difflib  # Only errors need it, and this module is on the command line's start-up path.

    spellings = {name.lower(): name for name in known}
    nearest = difflib.get_close_matches(word.lower()[:64], spellings, n=1, cutoff=0.5)
    return f" Did you mean '{spellings[nearest[0]]}'?" if nearest else ""
