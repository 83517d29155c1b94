"""Running the bus."""

from pathlib import Path

import click


@click.command()
@click.option(
    "--config",
    type=click.Path(path_type=Path),
    help="[default: $DISCO_BUS_CONFIG, else the one last run on, else config.json here or in the home]",
)
def watch(config: Path | None) -> None:
    """Run the bus until it is stopped."""
    from disco_bus.watcher import run  # `--help` loads this module, and must not load the server.

    raise click.exceptions.Exit(run(config))
