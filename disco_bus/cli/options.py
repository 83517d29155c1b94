"""What several commands take, and the clients that they act through."""

import math
import time
from collections.abc import Callable
from typing import Any, TypeVar, get_args

import click
from click.core import ParameterSource

from disco_bus.client.blocking import Client
from disco_bus.client.endpoint import setting
from disco_bus.client.invocation import command
from disco_bus.model.lifecycle import Kind, Outcome, State
from disco_bus.model.names import OPERATOR
from disco_bus.model.times import iso, parse_age, parse_moment

F = TypeVar("F", bound=Callable[..., Any])

LIMIT = click.IntRange(1, 500)
OUTCOME = click.Choice(get_args(Outcome), case_sensitive=False)


def duration(text: str) -> float:
    seconds = parse_age(text)
    try:
        seconds = float(text) if seconds is None else seconds
    except ValueError:
        seconds = math.nan
    if not seconds >= 0:
        raise ValueError(f"{text!r} is not a number of seconds or a length of time such as 5m")
    return seconds


def period(text: str) -> float:
    seconds = duration(text)
    if not 0 < seconds < math.inf:
        raise ValueError(f"{text!r} must be a length of time above 0, such as 90 or 2h")
    return seconds


def moment(text: str) -> str:
    """An age is fixed now, so that every page of one listing means the same time by it."""
    try:
        return iso(parse_moment(text, time.time_ns() // 1_000_000))
    except OverflowError:
        raise ValueError(f"{text!r} is too far from now") from None


class _States(click.Choice[str]):
    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        return str(choice).lower().replace(" ", "_").replace("-", "_")


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


as_agent = click.option("--as", "name", metavar="NAME", help="Act as this agent.  [default: $DISCO_BUS_AGENT]")
as_viewer = click.option(
    "--as", "name", metavar="NAME", help="See what this agent sees.  [default: $DISCO_BUS_AGENT, else the operator]"
)
json_output = click.option("--json", "as_json", is_flag=True, help="Print the API's JSON.")
key_option = click.option("--key", help="Running this again with the same key repeats its answer, not its effect.")
attempt_option = click.option(
    "--attempt", type=click.IntRange(1), metavar="N", help="The attempt that 'read' picked up.  [default: 1]"
)
sender_option = click.option("--from", "sender", metavar="NAME", help="Sent by this agent.")
kind_option = click.option("--kind", type=click.Choice(get_args(Kind), case_sensitive=False), help="Of this kind.")
priority_and_expiry = together(
    click.option("--priority", type=click.IntRange(0, 7), help="0 is handed out first.  [default: 4]"),
    click.option("--expires-in", type=period, help="Fail it if it has not ended by then: seconds, or such as 2h."),
)
paging = together(
    click.option("-n", "--limit", type=LIMIT, metavar="N", help="Show at most this many."),
    click.option("--cursor", help="Go on from an earlier page."),
)
parties = together(
    sender_option,
    click.option("--to", metavar="NAME", help="Sent to this agent."),
    click.option("--agent", metavar="NAME", help="Sent or received by this agent."),
)
state_and_times = together(
    click.option("--state", type=_States(get_args(State)), help="Now in this state."),
    click.option("--outcome", type=OUTCOME, help="Answered with this outcome."),
    click.option("--since", type=moment, metavar="TIME", help="An ISO date or time (UTC), or an age such as 2h."),
    click.option("--until", type=moment, metavar="TIME", help="Likewise."),
)


def agent_client(name: str | None) -> Client:
    """Sending and reading need an identity. They never fall back on the operator."""
    return click.get_current_context().with_resource(Client(name))


def operator_client() -> Client:
    return agent_client(OPERATOR)


def viewer_client(name: str | None) -> Client:
    identified = name is not None or setting("DISCO_BUS_AGENT") or setting("DISCO_BUS_TOKEN")
    return agent_client(name) if identified else operator_client()


def command_as(name: str | None, *words: object) -> str:
    """A hint that acts as the same agent, even if DISCO_BUS_AGENT was set for this one command only."""
    name = name or setting("DISCO_BUS_AGENT")
    return command(*words, *(("--as", name) if name else ()))


def this_command(**changed: Any) -> str:
    """The running command as a hint, with some of its parameters changed."""
    context = click.get_current_context()
    options: list[object] = []
    arguments: list[str] = []
    for parameter in context.command.params:
        name = parameter.name or ""
        given = context.get_parameter_source(name) is ParameterSource.COMMANDLINE
        value = changed.get(name, context.params[name] if given else None)
        if value is None or "--as" in parameter.opts:
            continue
        if isinstance(parameter, click.Argument):
            arguments += value if isinstance(value, tuple) else [value]
        else:
            options += [parameter.opts[-1]] if value is True else [parameter.opts[-1], value]
    name_given = context.params.get("name") or (setting("DISCO_BUS_AGENT") if "name" in context.params else None)
    options += ["--as", name_given] if name_given else []
    return command(context.info_name, *options, *(["--"] if any(a[:1] == "-" for a in arguments) else []), *arguments)
