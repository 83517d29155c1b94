"""Waiting for several requests at once."""

from collections.abc import Sequence

import click

from disco_bus.cli.exits import NOT_DONE, TIMED_OUT
from disco_bus.cli.options import command_as
from disco_bus.cli.output import body_text, if_unprinted, one_line, say, say_indented, say_json, status, warn
from disco_bus.client.blocking import Client
from disco_bus.client.errors import RequestNotDone
from disco_bus.client.mail import Ending
from disco_bus.schema.goals import summary_in


def wait_for_several(bus: Client, name: str | None, ids: Sequence[str], timeout: float, as_json: bool) -> None:
    # A first look, so that a mistyped id is refused now, and not once those before it have ended.
    tracked = [ending.message.tracking_id for ending in bus.wait_all(ids, timeout=0)]
    endings = bus.wait_all(tracked, timeout=timeout)
    again = command_as(name, "wait", *tracked, *(["--json"] if as_json else []))
    with if_unprinted(lambda: f"The answers could not be printed. To see them: {again}"):
        for ending in endings:
            if as_json:
                say_json(ending.raw)
            else:
                _say_ending(ending)
    troubles = list(filter(None, map(_trouble, endings)))
    for trouble in troubles:
        warn(f"Error: {trouble}")
    if still_open := [ending.message.tracking_id for ending in endings if not ending.ended]:
        hint = command_as(name, "wait", *still_open)
        warn(f"Error: Time ran out with {len(still_open)} of {len(endings)} still open.\nTo go on waiting: {hint}")
    if still_open or troubles:
        raise click.exceptions.Exit(TIMED_OUT if still_open else NOT_DONE)


def _say_ending(ending: Ending) -> None:
    message = ending.message
    say(f"{message.tracking_id}  {message.to}, {status(message)}: {one_line(message.subject)}", bold=True)
    say_indented(summary_in(ending.reply.body) or body_text(ending.reply.body) if ending.reply else "")


def _trouble(ending: Ending) -> RequestNotDone | None:
    try:
        if ending.ended and ending.message.state != "PICKED_UP":  # A note that was read owes nothing.
            ending.result()
    except RequestNotDone as error:
        return error
    return None
