"""What several commands take, and the clients that they act through."""

import math
import os
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar, get_args

import click
from click.core import ParameterSource

from disco_bus.client.blocking import Client
from disco_bus.client.endpoint import setting
from disco_bus.client.hints import command
from disco_bus.model.addresses import ALLOW_HTTP
from disco_bus.model.lifecycle import Kind, Outcome, State
from disco_bus.model.limits import MAX_PAGE
from disco_bus.model.names import OPERATOR
from disco_bus.model.options import OPTIONS, TYPES, PublicationOptions
from disco_bus.model.times import iso, parse_age, parse_cutoff, parse_moment

F = TypeVar("F", bound=Callable[..., Any])

# Keys in click's `meta`, for the options that no command takes as an argument.
_AS_OPERATOR = "disco_bus.as_operator"
_HTTP_ALLOWED = "disco_bus.allow_http"

LIMIT = click.IntRange(1, MAX_PAGE)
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


def moment(text: str, parse: Callable[[str, int], int] = parse_moment) -> str:
    """An age is fixed now, so that every page of one listing means the same time by it."""
    try:
        return iso(parse(text, time.time_ns() // 1_000_000))
    except OverflowError:
        raise ValueError(f"{text!r} is too far from now") from None


def cutoff(text: str) -> str:
    return moment(text, parse_cutoff)


class _States(click.Choice[str]):
    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        return str(choice).lower().replace(" ", "_").replace("-", "_")


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def _flag(name: str) -> Callable[[Any], Any]:
    """The flag of one of a sender's options."""
    option, kind = OPTIONS[name], TYPES[name]
    help = option.help.replace("`after`", "--after").replace("`", "'")
    declared = partial(
        click.option, option.flag or f"--{name.replace('_', '-')}", name, help=help, metavar=option.metavar
    )
    if option.is_seconds:
        return declared(type=period, help=f"{help} Seconds, or such as 2h.")
    if kind is bool:
        return declared(is_flag=True)
    if kind == Sequence[str]:
        return declared(multiple=True, metavar=option.metavar or "TEXT", help=f"{help} Repeat it for more.")
    return declared(type=click.IntRange(option.rules.get("ge"), option.rules.get("le")) if kind is int else kind)


def _ids(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> list[str] | None:
    lists = [each.replace(",", " ").split() for each in given]
    if not all(lists):  # As from a variable that was never set. The step would run at once.
        raise click.BadParameter("it is empty. Give a request's id.")
    return [id for ids in lists for id in ids] or None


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
notify_option = _flag("notify")
message_options = together(*map(_flag, OPTIONS))
schedule_options = together(*(_flag(name) for name in OPTIONS if name not in ("not_before", "always")))
after_option = click.option(
    "--after",
    multiple=True,
    metavar="ID",
    callback=_ids,
    help="Hold it until this request of yours has ended, and pass on its answer. Repeat it, or use commas.",
)
publication_options = together(*map(_flag, PublicationOptions.__annotations__))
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


def _note_usage(context: click.Context, parameter: click.Parameter, amount: float | None) -> None:
    """The three flags reach their command as one `usage`."""
    usage = context.params.setdefault("usage", None)
    if amount is not None:
        if not math.isfinite(amount):
            raise click.BadParameter("it must be a number.")
        context.params["usage"] = {**(usage or {}), parameter.name: amount}


_amount = partial(click.option, expose_value=False, callback=_note_usage)
usage_options = together(
    _amount("--cost-usd", type=click.FloatRange(0), metavar="USD", help="Add this to what the request has cost."),
    _amount("--input-tokens", type=click.IntRange(0), metavar="N", help="Likewise, tokens read."),
    _amount("--output-tokens", type=click.IntRange(0), metavar="N", help="Likewise, tokens written."),
)


def _note_operator(context: click.Context, parameter: click.Parameter, name: str | None) -> None:
    if name is not None and name.lower() != OPERATOR:
        raise click.BadParameter(f"only '{OPERATOR}' may run this command.")
    context.meta[_AS_OPERATOR] = name is not None


def _note_http(context: click.Context, parameter: click.Parameter, allowed: bool) -> None:
    if allowed:  # In the environment, where every client of this process and of its handlers finds it.
        os.environ[ALLOW_HTTP] = "1"
        context.meta[_HTTP_ALLOWED] = True


AS_OPERATOR = click.Option(
    ["--as", "as_operator"],
    metavar=OPERATOR,
    expose_value=False,
    callback=_note_operator,
    help="Needed where $DISCO_BUS_AGENT or $DISCO_BUS_TOKEN names an agent.",
)
HTTP_ALLOWED = click.Option(
    ["--allow-http"],
    is_flag=True,
    expose_value=False,
    callback=_note_http,
    help="Let tokens go over plain http to a public host.",
)


def offering(option: click.Option, taker: click.Command) -> click.Command:
    """Give the option to a command, or to each in a group, unless it has one of that name."""
    if isinstance(taker, click.Group):
        for each in taker.commands.values():
            offering(option, each)
    elif not any(option.opts[0] in parameter.opts for parameter in taker.params):
        taker.params.append(option)
    return taker


def agent_client(name: str | None) -> Client:
    """Sending and reading need an identity. They never fall back on the operator."""
    return click.get_current_context().with_resource(Client(name))


class NotTheOperator(click.UsageError):
    def __init__(self, variable: str, name: str) -> None:
        super().__init__(
            f"This is a command for the operator, and {variable} says that you are {name!r}, so nothing was done. "
            f"If you are the operator, add --as {OPERATOR}."
        )


def operator_client(*, retry_for: float | None = None) -> Client:
    """Every handler can read the operator's token, so where the environment names an agent it is used only if asked."""
    context = click.get_current_context()
    if not context.meta.get(_AS_OPERATOR):
        if name := setting("DISCO_BUS_AGENT"):
            if name.lower() != OPERATOR:
                raise NotTheOperator("DISCO_BUS_AGENT", name)
        elif setting("DISCO_BUS_TOKEN"):
            client = context.with_resource(Client(retry_for=retry_for))
            if (name := client.me().name) != OPERATOR:
                raise NotTheOperator("DISCO_BUS_TOKEN", name)
            return client
    return context.with_resource(Client(OPERATOR, retry_for=retry_for))


def viewer_client(name: str | None) -> Client:
    identified = name is not None or setting("DISCO_BUS_AGENT") or setting("DISCO_BUS_TOKEN")
    return agent_client(name) if identified else operator_client()


def command_as(name: str | None, *words: object) -> str:
    """A hint that acts as the same agent, even if DISCO_BUS_AGENT was set for this one command only."""
    return command(*words, *_carried_on(name or setting("DISCO_BUS_AGENT")))


def _carried_on(name: str | None) -> list[str]:
    """The options that a hint needs to act as this command did."""
    context = click.get_current_context(silent=True)
    meta = context.meta if context else {}
    name = OPERATOR if meta.get(_AS_OPERATOR) else name
    return [*(["--allow-http"] if meta.get(_HTTP_ALLOWED) else []), *(["--as", name] if name else [])]


def this_command(**changed: Any) -> str:
    """The running command as a hint, with some of its parameters changed."""
    context = click.get_current_context()
    options: list[object] = []
    arguments: list[str] = []
    for parameter in context.command.params:
        if not parameter.expose_value:
            continue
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
    options += _carried_on(name_given)
    return command(context.info_name, *options, *(["--"] if any(a[:1] == "-" for a in arguments) else []), *arguments)
