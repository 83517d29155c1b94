"""The command that serves the bus to an MCP client."""

import asyncio
import shlex
import sys
from importlib.util import find_spec

import click

from disco_bus.cli.assistants.options import assistant_identity, assume_identity


def require_sdk() -> None:
    if find_spec("mcp") is None:
        install = shlex.join([sys.executable, "-m", "pip", "install", "mcp>=2.4.1,<3"])
        raise click.ClickException(f"The MCP server needs the extra disco-bus[mcp]. To install it: {install}")


@click.command()
@assistant_identity
def mcp(**identity: str | None) -> None:
    """Serve this agent's mailbox as MCP tools, over stdio."""
    require_sdk()
    from disco_bus.mcp.server import serve

    asyncio.run(serve(assume_identity(**identity)))
