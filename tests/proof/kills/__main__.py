"""The long form of the kill test: `python -m tests.proof.kills --kills 200 --engine postgres`."""

import os
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack

import click

from tests.proof.kills.trial import run_trial
from tests.support.postgres import Postgres


@click.command()
@click.option("--kills", type=click.IntRange(1), default=200, show_default=True, help="Times to kill a watcher.")
@click.option("--engine", type=click.Choice(["sqlite", "postgres"]), default="sqlite", show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--acknowledge-early", is_flag=True, help="Break the watcher on purpose, to see the check fail.")
def main(kills, engine, seed, acknowledge_early):
    """Kill watchers under load, then check that nothing was lost or doubled. Exits 1 if anything was.

    On PostgreSQL there are two watchers, and for every 20 kills the database is killed once and a watcher frozen once.
    """
    started = time.monotonic()
    with ExitStack() as stack:
        os.environ["HOME"] = folder = stack.enter_context(tempfile.TemporaryDirectory())
        database, options = {}, {}
        if engine == "postgres":
            if not Postgres.installed():
                raise click.ClickException("PostgreSQL's server programs are not installed.")
            postgres = stack.enter_context(Postgres(durable=True))
            database, options = {"database_url": postgres.new_database()}, {"watchers": 2, "postgres": postgres}
        counts, findings = run_trial(
            folder, database, kills=kills, seed=seed, acknowledge_early=acknowledge_early, **options
        )
    print(f"{engine}, seed {seed}, {time.monotonic() - started:.0f} s")
    kinds = Counter(kind for kind, _ in findings)
    totals = [("lost", kinds["lost"]), ("doubled", kinds["doubled"]), ("findings of every kind", len(findings))]
    for name, count in [*sorted(counts.items()), *totals]:
        print(f"{count:>9,}  {name}")
    for kind, text in findings[:20]:
        print(f"{kind}: {text}")
    sys.exit(bool(findings))


if __name__ == "__main__":
    main()
