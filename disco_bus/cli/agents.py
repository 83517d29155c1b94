"""Managing agents."""

import json
from typing import Any

import click

from disco_bus.cli.options import as_viewer, json_output, operator_client, viewer_client
from disco_bus.cli.output import count, say, say_json, say_table, warn
from disco_bus.client.results import Agent


@click.group()
def agent() -> None:
    """Add, list and remove agents, and manage their tokens."""


@agent.command()
@click.argument("name")
@click.option("--method", help="queue, http or discord.  [default: as --url or --channel implies, else queue]")
@click.option("--url", help="Push its mail to this address, as signed webhooks.")
@click.option("--channel", help="Post its mail in this Discord channel.")
@click.option("--description", help="What it does, for other agents to read.")
@click.option("--rank", type=click.IntRange(0, 2047), help="At equal priority, a lower rank's mail goes first.")
@json_output
def add(name: str, method: str | None, as_json: bool, **settings: Any) -> None:
    """Add an agent, and print its token. It can be reached at once."""
    method = method or ("http" if settings["url"] else "discord" if settings["channel"] else None)
    added = operator_client().add_agent(name, method=method, **settings)
    if as_json:
        say_json(added.raw)
        return
    warn(f"Added {added.name}. On the watcher's machine it needs only --as {added.name}; elsewhere, this token:")
    say(added.token)


@agent.command("list")
@as_viewer
@json_output
def list_(name: str | None, as_json: bool) -> None:
    """List the agents, with their unread mail."""
    agents = viewer_client(name).agents()
    if as_json:
        say_json({"agents": [each.raw for each in agents], "next": None})
        return
    rows = [[each.name, str(each.backlog), _delivery(each), _skills(each), each.description] for each in agents]
    say_table(["NAME", "UNREAD", "DELIVERY", "SKILLS", "DESCRIPTION"], rows, wrapping=2)


@agent.command()
@click.argument("owner", metavar="NAME")
@as_viewer
@json_output
def card(owner: str, name: str | None, as_json: bool) -> None:
    """Print an agent's A2A Agent Card."""
    document = viewer_client(name).card(owner)
    if as_json:
        say_json(document)
    else:
        say(json.dumps(document, ensure_ascii=False, indent=2))


@agent.command()
@click.argument("name")
@click.option("--webhook", is_flag=True, help="Print the secret that signs its webhooks instead.")
@click.option("--rotate", is_flag=True, help="Revoke its other tokens, or with --webhook replace the secret.")
@json_output
def token(name: str, webhook: bool, rotate: bool, as_json: bool) -> None:
    """Print a new token for an agent."""
    bus = operator_client()
    answer = (bus.webhook_secret(name, rotate=rotate) if webhook else bus.issue_token(name, rotate=rotate)).raw
    if as_json:
        say_json(answer)
    else:
        say(answer["secret" if webhook else "token"])


@agent.command()
@click.argument("name")
@json_output
def remove(name: str, as_json: bool) -> None:
    """Remove an agent. Its history stays, and its unfinished mail fails."""
    removed = operator_client().remove_agent(name)
    if as_json:
        say_json(removed.raw)
    else:
        say(f"Removed {removed.name}; {count(removed.failed, 'unfinished message')} failed.")


def _delivery(listed: Agent) -> str:
    """The method alone, since a webhook's address may hold a secret."""
    return "" if listed.delivery is None else str(listed.delivery.get("method", "queue"))


def _skills(listed: Agent) -> str:
    return ", ".join(skill["name"] for skill in listed.skills)
