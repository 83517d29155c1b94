"""Runs the chosen rows and prints each against its target."""

import asyncio
import os
import pkgutil
import platform
import sqlite3
import tempfile
from importlib import import_module
from pathlib import Path

import click

import benchmarks
from benchmarks.rig import Missing, Rig
from benchmarks.rows import ROWS

# Importing a module registers its rows.
for module in pkgutil.iter_modules(benchmarks.__path__):
    if module.name != "__main__":
        import_module(f"benchmarks.{module.name}")


@click.command(epilog="\b\nRows:\n" + "\n".join(f"  {name:<14}{row.__doc__}" for name, row in ROWS.items()))
@click.argument("names", nargs=-1, type=click.Choice(list(ROWS)), metavar="[ROW]...")
@click.option("--rounds", default=5, help="Turns that each contender takes.")
@click.option("--seconds", default=2, help="The length of one turn.")
@click.option("--messages", default=1_000_000, help="The size of the large database.")
@click.option(
    "--folder", type=click.Path(file_okay=False, path_type=Path), help="On a real disk; filled databases are kept here."
)
def main(names: tuple[str, ...], rounds: int, seconds: int, messages: int, folder: Path | None) -> None:
    """Run Disco-Bus and its peers in turns, on loopback, and print the median ratio with its range."""
    versions = f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    click.echo(f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, {versions}")
    with tempfile.TemporaryDirectory(prefix="disco-bench-", dir=folder) as scratch:
        for name in names or ROWS:
            with Rig(Path(scratch), folder or Path(scratch), rounds, seconds, messages) as rig:
                try:
                    for figure in asyncio.run(ROWS[name](rig)):
                        click.echo(figure)
                except Missing as missing:
                    click.echo(f"{name}: not run, as it needs {missing}.")


main()
