"""A watcher whose last migration makes all of its changes and then never ends."""

from disco_bus.server.store import migrations
from disco_bus.server.store.migrations import progress

LOCK = 7  # On PostgreSQL the test holds it.
# A small cache makes SQLite write changes out before their commit, as it does in a large database.
_AROUND = {
    "sqlite": (
        "PRAGMA cache_size = 1;\n",
        "WITH RECURSIVE ever (n) AS (SELECT 1 UNION ALL SELECT n FROM ever) SELECT count(*) FROM ever;\n",
    ),
    "postgres": ("", f"SELECT pg_advisory_xact_lock({LOCK});\nSELECT 1 / 0;\n"),
}


def scripts(engine, real=migrations.scripts):
    *earlier, last = real(engine)
    return [*earlier, last.join(_AROUND[engine])]


def stalling_step(engine):
    """What the log calls it."""
    every, told = scripts(engine), progress.Progress()
    return next(told.doing for sql in told.through(len(every), every[-1]) if "ever (n)" in sql or "advisory" in sql)


if __name__ == "__main__":
    from disco_bus.watcher import main

    migrations.scripts, progress.REPORT_SECONDS = scripts, 0.05
    main()
