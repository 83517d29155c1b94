"""The names of agents and channels, and the patterns that match channels."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise, product, takewhile
from operator import eq

from disco_bus.model.limits import MAX_RANK

OPERATOR = "operator"
BUS = "bus"
ANONYMOUS = "anonymous"  # Every A2A caller without a token. It exists only once an agent admits such callers.
BUILT_IN = (OPERATOR, BUS, ANONYMOUS)

DEFAULT_RANK = 1024
CHILD_SEPARATOR = "--"
NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")
NAME_RULE = "a name is 1 to 64 letters, digits, '-' or '_', and starts with a letter or digit"

FILE_ID = "file-[0-9a-f]{32}"  # A pattern.

MAX_PARTS = 10
_PART = r"[^\s.*>:\x00-\x1f\x7f-\x9f]+"
_CHANNEL = re.compile(rf"{_PART}(\.{_PART}){{0,{MAX_PARTS - 1}}}")
_PATTERN = re.compile(rf"(({_PART}|\*)\.){{0,{MAX_PARTS - 1}}}({_PART}|\*|>)")
_FILTER = re.compile(rf"from:{NAME.pattern}|id:(\d{{1,4}})", re.ASCII)
_LIKELY, _COMPARED = 4, 20
_PARTS_RULE = f"1 to {MAX_PARTS} parts with dots between, and no space or ':' in a part"


def suggestion(word: str, known: Iterable[str]) -> str:
    """' Did you mean …?' for the nearest of `known`, or nothing when none is near."""
    import difflib  # Only errors need it, and this module is on the command line's start-up path.

    word, spellings = word.lower()[:64], {name.lower(): name for name in known}
    # difflib is cubic at worst, so it sees only the likeliest few, and only from where they part from the word.
    pairs = _pairs_in(word)
    likely = sorted(spellings, key=lambda name: -len(pairs & _pairs_in(name)) / (len(word) + len(name) + 2))[:_LIKELY]
    start = max(0, sum(takewhile(bool, map(eq, word, likely[0] if likely else ""))) - _COMPARED // 2)
    parts = {name[start : start + _COMPARED]: name for name in reversed(likely)}
    nearest = difflib.get_close_matches(word[start : start + _COMPARED], parts, n=1, cutoff=0.5)
    return f" Did you mean '{spellings[parts[nearest[0]]]}'?" if nearest else ""


@lru_cache(maxsize=1024)
def _pairs_in(word: str) -> frozenset[str]:
    """Its letters, and each two that stand together."""
    return frozenset((*word, *map("".join, pairwise(f" {word} "))))


def check_channel(text: str) -> str:
    if not _CHANNEL.fullmatch(text):
        raise ValueError(f"a channel is {_PARTS_RULE}; '*' and '>' are only for patterns")
    return text


def check_pattern(text: str) -> str:
    if not _PATTERN.fullmatch(text):
        raise ValueError(
            f"a pattern is {_PARTS_RULE}; '*' stands for one whole part, and '>' for one or more at the end"
        )
    return text


def check_filter(text: str) -> str:
    match = _FILTER.fullmatch(text)
    if not match or int(match[1] or 0) > MAX_RANK:
        raise ValueError(f"a filter is from:NAME, or id:RANK for the senders of a rank from 0 to {MAX_RANK}")
    return f"id:{int(match[1])}" if match[1] else text


def patterns_matching(channel: str) -> list[str]:
    """Every pattern that matches a channel. Looking these up costs the same however many subscriptions there are.

    The bus's own channels match only patterns that name `bus`, so that `>` does not bring every agent's presence.
    """
    choices = [(part, "*") for part in channel.split(".")]
    starts = range(len(choices))
    tails = [(*start, ">") for length in starts for start in product(*choices[:length])]
    patterns = [*product(*choices), *tails]
    reserved = choices[0][0] == BUS
    return [".".join(parts) for parts in patterns if not reserved or parts[0] == BUS]
