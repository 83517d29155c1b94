"""`listen --shell`: run the commands that `run` sends."""

import os
from pathlib import Path

import click

from disco_bus.cli.listen.mode import Mode
from disco_bus.cli.options import agent_client
from disco_bus.cli.output import warn
from disco_bus.model.names import NAME, NAME_RULE, suggestion
from disco_bus.worker.job import Handler
from disco_bus.worker.shell import shell_handler


def _shell(name: str, shell: bool, allow_from: tuple[str, ...], cwd: tuple[Path, ...]) -> Handler:
    senders = [sender.strip() for listed in allow_from for sender in listed.split(",")]
    if not senders:
        raise click.UsageError("--shell needs --allow-from NAME: whoever it names can run anything as this user.")
    known = {agent.name.lower() for agent in agent_client(name).agents()}
    for sender in senders:
        if not NAME.fullmatch(sender):
            raise click.BadParameter(f"{sender!r} is not an agent's name: {NAME_RULE}.", param_hint="--allow-from")
        if sender.lower() not in known:
            warn(f"Warning: --allow-from names '{sender}', which is no agent yet.{suggestion(sender, known)}")
    # Not resolved: a folder goes by the name that it was given, even if that is a link.
    folders = list(dict.fromkeys(Path(os.path.normpath(folder.absolute())) for folder in cwd or [Path()]))
    env = {key: value for key, value in os.environ.items() if key != "DISCO_BUS_TOKEN"}
    return shell_handler(senders, folders, env=env)


SHELL = Mode(
    click.Option(["--shell"], is_flag=True, help="Run the commands that 'run' sends."),
    _shell,
    options=[
        click.Option(
            ["--allow-from"], multiple=True, metavar="NAME", help="With --shell: who may. Repeat it for more."
        ),
        click.Option(
            ["--cwd"],
            multiple=True,
            type=click.Path(exists=True, file_okay=False, path_type=Path),
            help="A folder to work in. Repeat it for more; the first is the default.  [default: this one]",
        ),
    ],
    once=True,
)
