"""Commands that change the course of mail already sent."""

from typing import Any

import click

from disco_bus.cli.options import agent_client, as_agent, json_output, key_option, operator_client
from disco_bus.cli.output import say_result, status


@click.command()
@click.argument("id")
@as_agent
@click.option("--reason", help="Shown to its recipient, and in the feed.")
@key_option
@json_output
def cancel(name: str | None, as_json: bool, **rest: Any) -> None:
    """Withdraw a message that you sent.

    With '--as operator', anyone's. Unread mail is then never offered.
    """
    message = agent_client(name).cancel(**rest)
    read = f"already been read by {message.to}, who may have acted on it" if message.already_read else "not been read"
    say_result(message, as_json, f"Cancelled {message.tracking_id}. It had {read}.")


@click.command()
@click.argument("id")
@click.argument("to")
@key_option
@json_output
def reassign(as_json: bool, **rest: Any) -> None:
    """Move an open or failed request to another agent.

    It keeps its id, its thread and whoever is waiting for it.
    """
    message = operator_client().reassign(**rest)
    say_result(message, as_json, f"Reassigned {message.tracking_id} to {message.to}: {status(message)}")
