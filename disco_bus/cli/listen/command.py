"""`listen`: answer an agent's mail with a program. Each kind of program is a `Mode`."""

import asyncio
import logging
import math
import os
from typing import Any

import click
from click.core import ParameterSource

from disco_bus.cli.listen.assistants import CLAUDE, CODEX
from disco_bus.cli.listen.mode import Mode
from disco_bus.cli.listen.shell import SHELL
from disco_bus.cli.options import agent_client, as_agent, period
from disco_bus.cli.output import warn
from disco_bus.model.masking import masked
from disco_bus.worker import loop
from disco_bus.worker.job import Handler
from disco_bus.worker.script import script_handler


def _script(name: str, on_message: str) -> Handler:
    if not on_message.strip():
        raise click.UsageError("--on-message needs a command.")
    return script_handler(on_message, env=os.environ)


SCRIPT = Mode(
    click.Option(["--on-message"], metavar="CMD", help="Run CMD with the message on stdin; its stdout is the reply."),
    _script,
)
MODES = [
    SCRIPT,
    SHELL,
    CLAUDE,
    CODEX,
]


def _limit(text: str) -> float:
    return math.inf if text == "inf" else period(text)


@click.command(params=list({key: option for mode in MODES for key, option in mode.parameters().items()}.values()))
@as_agent
@click.option(
    "--concurrency", type=click.IntRange(1, 256), default=1, metavar="N", help="Messages at once.  [default: 1]"
)
@click.option(
    "--timeout", type=_limit, metavar="TIME", help="End a handler after this long, or never with inf.  [default: 1h]"
)
@click.option(
    "--lease",
    type=period,
    default=f"{loop.LEASE_SECONDS:g}",
    show_default=True,
    metavar="TIME",
    help="How long a dead listener keeps a request.",
)
def listen(name: str | None, concurrency: int, timeout: float | None, lease: float, **values: Any) -> None:
    """Answer an agent's mail with a program, until stopped.

    SIGTERM or Ctrl-C ends the handlers and hands their requests back.
    """
    mode = chosen_mode()
    os.environ.pop("DISCORD_BOT_TOKEN", None)  # A shell that also starts the watcher may hold it.
    with agent_client(name) as bus:
        agent = bus.me().name
    handler = mode.build(agent, **{key: values[key] for key in mode.parameters()})
    log = logging.getLogger("disco_bus")
    log.addHandler(_ToStderr())
    log.setLevel(logging.INFO)

    async def serve() -> None:
        from disco_bus.client.asynchronous import AsyncClient  # aiohttp is too heavy for `disco-bus --help`.

        with loop.stop_signals() as stop:
            async with AsyncClient(name) as client:
                warn(f"Listening as {agent}.")
                await loop.listen(
                    client,
                    handler,
                    concurrency=concurrency,
                    timeout=None if timeout == math.inf else timeout or mode.timeout,
                    lease=lease,
                    once=mode.once,
                    stop=stop,
                )

    asyncio.run(serve())


def chosen_mode() -> Mode:
    context = click.get_current_context()
    given = {key for key in context.params if context.get_parameter_source(key) is ParameterSource.COMMANDLINE}
    chosen = [mode for mode in MODES if mode.switch.name in given]
    if len(chosen) != 1:
        raise click.UsageError(f"Give exactly one of: {', '.join(mode.switch.opts[0] for mode in MODES)}.")
    for other in MODES:
        for key, option in other.parameters().items():
            if key in given and key not in chosen[0].parameters():
                fitting = " or ".join(mode.switch.opts[0] for mode in MODES if key in mode.parameters())
                raise click.UsageError(f"{option.opts[0]} goes with {fitting}.")
    return chosen[0]


class _ToStderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warn(masked(self.format(record)))
