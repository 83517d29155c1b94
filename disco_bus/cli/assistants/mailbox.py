"""An assistant's mailbox: the options by which `connect` names it to `mcp` and `hook`, and the command `mcp`."""

import os
import sys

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


def require_sdk() -> None:
    import shlex  # Every hook loads this module.
    from importlib.util import find_spec

    if find_spec("mcp") is None:
        install = shlex.join([sys.executable, "-m", "pip", "install", "mcp>=2.4.1,<3"])
        raise click.ClickException(f"The MCP server needs the extra disco-bus[mcp]. To install it: {install}")


@click.command()
@assistant_identity
def mcp(**identity: str | None) -> None:
    """Serve this agent's mailbox as MCP tools, over stdio."""
    require_sdk()
    import asyncio

    from disco_bus.mcp.server import serve

    asyncio.run(serve(assume_identity(**identity)))
