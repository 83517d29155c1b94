"""`disco-bus discord`. `--help` loads this module, so discord.py loads only inside a command."""

from pathlib import Path

import click

from disco_bus.cli.exits import REFUSED

config_option = click.option(
    "--config", type=click.Path(path_type=Path), help="[default: the running watcher's, else as for 'watch']"
)


@click.group()
def discord() -> None:
    """Connect the bus to Discord, and check the connection."""


@discord.command()
@config_option
def setup(config: Path | None) -> None:
    """Ask for a bot's token, and save its server and channels."""
    from disco_bus.cli.discord.setup import set_up

    set_up(config)


@discord.command()
@config_option
def check(config: Path | None) -> None:
    """Name each missing channel or permission. It posts nothing, and exits 1 if anything is wrong."""
    from disco_bus.cli.discord.checkup import is_sound

    if not is_sound(config):
        raise click.exceptions.Exit(REFUSED)
