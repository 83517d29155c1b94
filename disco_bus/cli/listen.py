"""`listen`: answer an agent's mail with a program. Its flags are made from the table of a worker's options."""

import logging
import math
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

import click
from click.core import ParameterSource

from disco_bus.cli.options import agent_client, as_agent, duration, period
from disco_bus.cli.output import warn
from disco_bus.client.endpoint import Endpoint
from disco_bus.model.masking import masked
from disco_bus.model.names import NAME, NAME_RULE, OPERATOR, suggestion
from disco_bus.model.text import harmless
from disco_bus.model.times import span
from disco_bus.model.workers import (
    DEFAULTS,
    KINDS,
    OPTIONS,
    TIMEOUT_SECONDS,
    Form,
    Option,
    Trigger,
    WorkerKind,
    needing_a_check,
)


def _time_limit(text: str) -> float:
    return math.inf if text == "inf" else period(text)


def _command(line: str) -> str:
    if not line.strip():
        raise click.UsageError("--on-message needs a command.")
    return line


def _repos(given: tuple[str, ...]) -> dict[str, str]:
    repos: dict[str, str] = {}
    for text in given or (".",):
        label, equals, path = text.partition("=")
        if not equals or "/" in label:
            label, path = Path(text).expanduser().resolve().name, text
        if not path or (equals and not label):
            raise click.UsageError(f"--repo takes FOLDER or NAME=FOLDER, not {text!r}.")
        if label in repos:
            raise click.UsageError(f"Two folders are named {label!r}. Name one with --repo NAME=FOLDER.")
        repos[label] = path
    return repos


def _folders(given: tuple[str, ...]) -> list[Path]:
    """Not resolved: a folder goes by the name that it was given, even if that is a link."""
    return list(dict.fromkeys(Path(os.path.normpath(Path(folder).absolute())) for folder in given or (".",)))


def _senders(given: tuple[str, ...]) -> list[str]:
    senders = [sender.strip() for listed in given for sender in listed.split(",")]
    if not senders:
        raise click.UsageError("--shell needs --allow-from NAME: whoever it names can run anything as this user.")
    for sender in senders:
        if not NAME.fullmatch(sender):
            raise click.BadParameter(f"{sender!r} is not an agent's name: {NAME_RULE}.", param_hint="--allow-from")
    return senders


# For the forms that click does not read whole.
_READERS: dict[Form, Callable[[Any], Any]] = {
    "command": _command,
    "repos": _repos,
    "folders": _folders,
    "senders": _senders,
}
_DEFAULT_IN_WORDS = {
    "repos": "this one",
    "folders": "this one",
    "time limit": span(TIMEOUT_SECONDS),
    "triggers": "request, and for a script note too",
}


def _flag(name: str, option: Option) -> click.Option:
    flag, _, metavar = option.flag.partition(" ")
    forms: dict[Form, dict[str, Any]] = {
        "switch": {"is_flag": True},
        "count": {"type": click.IntRange(1, option.most)},
        "amount": {"type": click.FloatRange(0, min_open=True)},
        "seconds": {"type": period},
        "time limit": {"type": _time_limit},
        "pause": {"type": duration},
        "triggers": {"multiple": True, "type": click.Choice(get_args(Trigger))},
        "path": {"type": click.Path()},
        "lines": {"multiple": True},
        "repos": {"multiple": True},
        "senders": {"multiple": True},
        "folders": {"multiple": True, "type": click.Path(exists=True, file_okay=False)},
    }
    default = f"{DEFAULTS[name]:g}" if type(DEFAULTS[name]) in (int, float) else _DEFAULT_IN_WORDS.get(option.form)
    help = f"{option.help}  [default: {default}]" if default else option.help
    return click.Option([flag, name], metavar=metavar or None, help=help, **forms.get(option.form, {}))


def _switch(name: str, kind: WorkerKind) -> click.Option:
    limit = "" if kind.run_seconds == TIMEOUT_SECONDS else f" --timeout defaults to {span(kind.run_seconds)}."
    return click.Option([f"--{name}"], is_flag=True, help=kind.help + limit) if kind.help else _FLAGS[kind.needs]


_FLAGS = {name: _flag(name, option) for name, option in OPTIONS.items() if option.flag}
_SWITCHES = {name: _switch(name, kind) for name, kind in KINDS.items()}


def chosen_kind(context: click.Context) -> str:
    given = {name for name in context.params if context.get_parameter_source(name) is ParameterSource.COMMANDLINE}
    chosen = [kind for kind, switch in _SWITCHES.items() if switch.name in given]
    if len(chosen) != 1:
        raise click.UsageError(f"Give exactly one of: {', '.join(switch.opts[0] for switch in _SWITCHES.values())}.")
    for name, flag in _FLAGS.items():
        if name in given and chosen[0] not in OPTIONS[name].kinds:
            fitting = " or ".join(_SWITCHES[kind].opts[0] for kind in OPTIONS[name].kinds)
            raise click.UsageError(f"{flag.opts[0]} goes with {fitting}.")
        if name in given and name in needing_a_check(chosen[0]) and "check" not in given:
            others = "--claude or --codex, or with " if name == "repos" else ""
            raise click.UsageError(f"{flag.opts[0]} goes with {others}--check.")
    return chosen[0]


def values_for(kind: str, flags: dict[str, Any]) -> dict[str, Any]:
    own = {name: flags[name] for name in _FLAGS if kind in OPTIONS[name].kinds}
    if flags["check"] is None:
        own = {name: value for name, value in own.items() if name not in needing_a_check(kind)}
    return own | {name: read(value) for name, value in own.items() if (read := _READERS.get(OPTIONS[name].form))}


@click.command(params=list(dict.fromkeys([*_SWITCHES.values(), *_FLAGS.values()])))
@as_agent
def listen(name: str | None, **flags: Any) -> None:
    """Answer an agent's mail with a program, until stopped.

    SIGTERM or Ctrl-C lets work in hand finish for --stop-grace, then hands it back. A second one does so at once.
    """
    from disco_bus.client.asynchronous import AsyncClient  # These are too heavy for `disco-bus --help`.
    from disco_bus.model.log_writer import LogWriter
    from disco_bus.worker import kinds, loop, signals

    kind = chosen_kind(click.get_current_context())
    values = values_for(kind, flags)
    os.environ.pop("DISCORD_BOT_TOKEN", None)  # A shell that also starts the watcher may hold it.
    with agent_client(name) as bus:
        agent = bus.me().name
        if senders := values.get("allow_from"):
            known = {each.name.lower() for each in bus.agents()}
            for sender in (each for each in senders if each.lower() not in known):
                warn(f"Warning: --allow-from names '{sender}', which is no agent yet.{suggestion(sender, known)}")
    worker = kinds.build(kind, agent, values, _environment(name))
    handler = worker.make_handler()
    with agent_client(name) as bus:
        worker.check_approvals(lambda: bool(bus.show_agent(OPERATOR).in_discord))
    log = logging.getLogger("disco_bus")
    log.addHandler(to_stderr := LogWriter(2))
    to_stderr.setFormatter(_Harmless())
    log.setLevel(logging.INFO)

    async def serve(stop: Any, hurry: Any) -> None:
        async with AsyncClient(name) as client:
            log.info("Listening as %s.", agent)
            await loop.listen(client, handler, worker.terms, stop, hurry)

    try:
        signals.run_until_signalled(serve)
    finally:
        to_stderr.flush()


def _environment(name: str | None) -> dict[str, str]:
    """With a token only if it is the one that this listener uses: the shell's may be another agent's."""
    own = Endpoint(name, None, None).locate()[1]
    return {key: value for key, value in os.environ.items() if key != "DISCO_BUS_TOKEN" or value.strip() == own}


class _Harmless(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return harmless(masked(super().format(record)))
