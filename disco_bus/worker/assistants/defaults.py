"""The limits of an assistant whose listener sets none."""

MAX_TURNS = 25
MAX_BUDGET_USD = 2.0
RUN_SECONDS = 900.0
IDLE_SECONDS = 3600.0
USAGE_LIMIT_SECONDS = 900.0
