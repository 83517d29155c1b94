"""The options that `connect` writes into an assistant's settings, for `mcp` and `hook`."""

import os

import click

from disco_bus.cli.options import as_agent, together
from disco_bus.client.endpoint import setting

assistant_identity = together(
    as_agent,
    click.option("--default-as", metavar="NAME", help="Act as this agent unless $DISCO_BUS_AGENT names another."),
    click.option("--home", metavar="FOLDER", help="The bus's home.  [default: $DISCO_BUS_HOME]"),
)


def assume_identity(name: str | None, default_as: str | None, home: str | None) -> str | None:
    """Point this process at the home, and return the name to act as."""
    if home:
        os.environ["DISCO_BUS_HOME"] = home
    return name if name is not None else setting("DISCO_BUS_AGENT") or default_as
