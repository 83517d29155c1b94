"""Work that runs by itself: chains, retries, schedules, expected runs and budgets."""
