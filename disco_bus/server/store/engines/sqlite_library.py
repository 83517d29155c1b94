"""What the bus needs of the SQLite library that this Python was built with."""

import sqlite3
from contextlib import closing

from disco_bus.model.errors import SetupError

OLDEST = (3, 33)  # The first with UPDATE … FROM.
_TRIALS = {"FTS5": "CREATE VIRTUAL TABLE trial USING fts5(words)", "JSON functions": "SELECT * FROM json_each('[]')"}
_MEND = "Use a Python with a newer or fuller SQLite, or set database_url to use PostgreSQL."


def check() -> None:
    """Raises SetupError, which otherwise would be a syntax error at the first send."""
    library = f"This Python's SQLite, {sqlite3.sqlite_version},"
    if sqlite3.sqlite_version_info < OLDEST:
        raise SetupError(f"{library} is older than {OLDEST[0]}.{OLDEST[1]}. {_MEND}")
    with closing(sqlite3.connect(":memory:")) as database:
        for feature, trial in _TRIALS.items():
            try:
                database.execute(trial)
            except sqlite3.DatabaseError:
                raise SetupError(f"{library} has no {feature}. {_MEND}") from None
