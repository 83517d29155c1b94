"""Bodies of varied words, the same in every run."""

import random
import string
from itertools import accumulate

BODY_BYTES = 300
_random = random.Random(7342)
# Word frequencies follow Zipf's law, as in prose: a few words are everywhere, and most are rare.
WORDS = ["".join(_random.choices(string.ascii_lowercase, k=_random.randint(3, 9))) for _ in range(20_000)]
_WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def bodies(count: int) -> list[str]:
    return [" ".join(_random.choices(WORDS, cum_weights=_WEIGHTS, k=80))[:BODY_BYTES] for _ in range(count)]


BODIES = bodies(5000)
