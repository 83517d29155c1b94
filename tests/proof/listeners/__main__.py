"""The long form of the listeners' fault test: `python -m tests.proof.listeners --faults 240 --seed 2`."""

import os
import sys
import tempfile
import time
from collections import Counter

import click

from tests.proof.listeners.trial import run_trial

SHOWN_OF_EACH_KIND = 8


@click.command()
@click.option("--faults", type=click.IntRange(1), default=240, show_default=True, help="Times to break a listener.")
@click.option("--seed", default=1, show_default=True)
def main(faults, seed):
    """Break listeners under load, then check that all their mail was run, is owed or was reported. Exits 1 if not."""
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HOME"] = folder
        for name in [name for name in os.environ if name.startswith(("DISCO_BUS_", "DISCORD_"))]:
            del os.environ[name]
        counts, findings = run_trial(folder, faults=faults, seed=seed)
    print(f"seed {seed}, {time.monotonic() - started:.0f} s")
    for name, count in [*sorted(counts.items()), ("findings", len(findings))]:
        print(f"{count:>9,}  {name}")
    for kind, count in Counter(kind for kind, _ in findings).items():
        print(f"{kind}: {count}")
        for text in [text for each, text in findings if each == kind][:SHOWN_OF_EACH_KIND]:
            print(f"  {text}")
    sys.exit(bool(findings))


if __name__ == "__main__":
    main()
