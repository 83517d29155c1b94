"""The long form of a fault test: `python -m tests.proof mail --faults 200 --engine postgres`."""

import os
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack

import click

from tests.proof.kills import jobs
from tests.proof.kills import trial as mail
from tests.proof.listeners import trial as listeners
from tests.support.postgres import Postgres

SHOWN_OF_EACH_KIND = 8


@click.command()
@click.argument("work", type=click.Choice(["mail", "jobs", "listeners"]))
@click.option("--faults", type=click.IntRange(1), default=200, show_default=True, help="Kills, or faults of listeners.")
@click.option("--engine", type=click.Choice(["sqlite", "postgres"]), default="sqlite", show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--acknowledge-early", is_flag=True, help="Break the watcher on purpose, to see `mail` fail.")
def main(work, faults, engine, seed, acknowledge_early):
    """Break things under load, then check that nothing was lost, doubled or silent. Exits 1 if anything was."""
    if acknowledge_early and work != "mail":
        raise click.UsageError("--acknowledge-early goes with `mail`.")
    started = time.monotonic()
    with ExitStack() as stack:
        os.environ["HOME"] = folder = stack.enter_context(tempfile.TemporaryDirectory())
        for name in [name for name in os.environ if name.startswith(("DISCO_BUS_", "DISCORD_"))]:
            del os.environ[name]
        database, kills = {}, {"kills": faults, "seed": seed}
        if engine == "postgres":
            if not Postgres.installed():
                raise click.ClickException("PostgreSQL's server programs are not installed.")
            postgres = stack.enter_context(Postgres(durable=True))
            database = {"database_url": postgres.new_database()}
            kills |= {"watchers": 2, "postgres": postgres}
        if work == "mail":
            counts, findings = mail.run_trial(folder, database, acknowledge_early=acknowledge_early, **kills)
        elif work == "jobs":
            counts, findings = jobs.run_trial(folder, database, **kills)
        else:
            counts, findings = listeners.run_trial(folder, database, faults=faults, seed=seed)
    print(f"{work} on {engine}, seed {seed}, {time.monotonic() - started:.0f} s")
    for name, count in [*sorted(counts.items()), ("findings", len(findings))]:
        print(f"{count:>9,}  {name}")
    for kind, count in Counter(kind for kind, _ in findings).items():
        print(f"{kind}: {count}")
        for text in [text for each, text in findings if each == kind][:SHOWN_OF_EACH_KIND]:
            print(f"  {text}")
    sys.exit(bool(findings))


if __name__ == "__main__":
    main()
