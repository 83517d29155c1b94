"""What work costs: amounts that add up exactly."""

import math
from typing import NamedTuple

from disco_bus.model.errors import Invalid

_PLACES = 9  # The bus counts billionths of a dollar.


class Usage(NamedTuple):
    """`cost_usd` is None where the program gives no price."""

    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = None

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def plus(self, other: "Usage") -> "Usage":
        costs = [cost for cost in (self.cost_usd, other.cost_usd) if cost is not None]
        cost = dollars(sum(costs)) if costs else None
        return Usage(self.input_tokens + other.input_tokens, self.output_tokens + other.output_tokens, cost)

    def checked(self) -> "Usage":
        """Raises Invalid."""
        if not (is_count(self.input_tokens) and is_count(self.output_tokens)):
            raise Invalid("A number of tokens is a whole number, 0 or more.")
        if not (self.cost_usd is None or is_amount(self.cost_usd)):
            raise Invalid("cost_usd is a number of dollars, 0 or more.")
        return self


def dollars(amount: float) -> float:
    return round(amount, _PLACES)


def is_count(value: object) -> bool:
    return type(value) is int and value >= 0


def is_amount(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value < math.inf
