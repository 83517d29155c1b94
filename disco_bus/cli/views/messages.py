"""Commands that look at messages. Looking is never a pickup."""

from typing import Any, get_args

import click

from disco_bus.cli.options import (
    as_viewer,
    json_output,
    kind_option,
    paging,
    parties,
    state_and_times,
    this_command,
    viewer_client,
)
from disco_bus.cli.output import event_line, say, say_error_text, say_json, say_message, say_messages, say_summaries
from disco_bus.cli.views.mermaid import diagram
from disco_bus.model.lifecycle import Hold
from disco_bus.schema import amounts


@click.command()
@click.argument("id")
@as_viewer
@json_output
def show(id: str, name: str | None, as_json: bool) -> None:
    """Show a message and all that happened to it."""
    message = viewer_client(name).show(id)
    if as_json:
        say_json(message.raw)
        return
    say_message(message)
    say_error_text(message.error_text)
    say()
    for event in message.events or ():
        say(event_line(event, tracking_id=False))


@click.command()
@click.argument("id")
@click.option("--mermaid", is_flag=True, help="Print it as a Mermaid sequence diagram.")
@as_viewer
@json_output
def thread(id: str, mermaid: bool, name: str | None, as_json: bool) -> None:
    """Show a message's whole thread, oldest first."""
    if mermaid:
        if as_json:
            raise click.UsageError("Give --mermaid or --json, not both.")
        say("\n".join(diagram(viewer_client(name), id)))
        return
    bus = viewer_client(name)
    messages = bus.thread(id)
    if as_json:
        say_json({"messages": [message.raw for message in messages], "next": None})
        return
    say_messages(messages)
    if any(message.usage for message in messages):
        say(f"\nThe thread's cost: {amounts.spent(bus.thread_usage(id).raw)}")


@click.command()
@click.argument("words", nargs=-1)
@as_viewer
@parties
@kind_option
@state_and_times
@click.option("--held", type=click.Choice(get_args(Hold), case_sensitive=False), help="Now held for this reason.")
@paging
@json_output
def search(words: tuple[str, ...], name: str | None, as_json: bool, **filters: Any) -> None:
    """Find messages, newest first.

    All WORDS must occur in the subject, body or tracking id. Double quotes make a phrase: '"art styles"'.
    """
    page = viewer_client(name).search(" ".join(words) or None, **filters)
    if as_json:
        say_json(page.raw)
        return
    say_summaries(page.messages)
    if page.next:
        say(f"More: {this_command(cursor=page.next)}")
    elif not page.messages:
        say("No messages match.")
