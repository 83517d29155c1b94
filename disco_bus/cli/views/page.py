"""Signing a browser in to the web page."""

import webbrowser

import click

from disco_bus.cli.options import operator_client
from disco_bus.cli.output import say, warn


@click.command("open")
@click.option("--print", "only_print", is_flag=True, help="Print the link, and open no browser.")
def open_(only_print: bool) -> None:
    """Open the web page, signed in as the operator.

    The link works once, within two minutes.
    """
    link = operator_client().sign_in_link()
    if only_print:
        say(link)
    elif webbrowser.open(link):
        warn(f"Opened {link.partition('#')[0]} in your browser. If nothing appeared, --print gives a link to paste.")
    else:
        warn("No browser opened. This link works once, within two minutes:")
        say(link)
