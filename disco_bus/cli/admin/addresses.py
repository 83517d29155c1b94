"""The addresses that this home's tokens may be sent to."""

import click

from disco_bus.cli.options import operator_client
from disco_bus.cli.output import say, warn
from disco_bus.client.endpoint import check_encrypted, checked_url
from disco_bus.model.addresses import canonical
from disco_bus.model.home import Home
from disco_bus.model.names import OPERATOR


@click.group()
def address() -> None:
    """Add, list and remove the addresses that this home's tokens go to."""


@address.command()
@click.argument("url")
def add(url: str) -> None:
    """Record another address of this home's bus, such as a proxy's or a tunnel's."""
    home, url = Home(), canonical(checked_url(url))
    check_encrypted(url)
    _must_be_operator(home)
    home.create()
    home.added_addresses.write([*home.added_addresses.read(), url])
    say(f"The tokens in {home.path} may now go to {url}.")


@address.command("list")
def list_() -> None:
    """List the addresses that are recorded as this home's bus."""
    home = Home()
    if not (addresses := home.addresses()):
        warn(f"No address is recorded in {home.path}.")
    for url in sorted(addresses):
        say(url)


@address.command()
@click.argument("url")
def remove(url: str) -> None:
    """Forget an address that 'address add' recorded."""
    home, url = Home(), canonical(checked_url(url))
    _must_be_operator(home)
    added = home.added_addresses.read()
    if url not in added:
        raise click.ClickException(f"{url} is not among the addresses that were added to {home.path}.")
    home.added_addresses.write([each for each in added if each != url])
    still = " It is still the bus's own address, so tokens still go there." if url in home.addresses() else ""
    say(f"Removed {url}.{still}")


def _must_be_operator(home: Home) -> None:
    """Where the operator's token would go there too."""
    if home.token(OPERATOR):
        operator_client()
