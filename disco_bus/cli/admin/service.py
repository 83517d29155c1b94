"""`service install`: the files with which systemd and launchd keep the watcher or a listener running."""

import os
import plistlib
import re
import shlex
import sys
import unicodedata
from pathlib import Path
from typing import NamedTuple

import click

from disco_bus.cli.admin.watch import watch
from disco_bus.cli.listen import chosen_kind, listen
from disco_bus.cli.options import HTTP_ALLOWED, offering
from disco_bus.cli.output import say, warn
from disco_bus.client.endpoint import Endpoint, setting
from disco_bus.client.hints import operator_command
from disco_bus.model.addresses import ALLOW_HTTP, allows_http
from disco_bus.model.home import Home, write_private

RESTART_SECONDS = 10
MOST_STARTS = 10
START_WINDOW_SECONDS = 600
WATCHER = "disco-bus"


class Service(NamedTuple):
    name: str
    words: list[str]
    folder: Path
    environment: dict[str, str]


class ServiceFile(NamedTuple):
    path: Path
    text: str
    commands: list[str]


def systemd(service: Service) -> ServiceFile:
    program, *arguments = service.words
    # Variables are expanded in arguments alone, so a '$' is doubled nowhere else.
    line = [_quoted(program), *(_quoted(word.replace("$", "$$")) for word in arguments)]
    lines = [
        "[Unit]",
        f"Description=Disco-Bus ({service.name})",
        *([] if service.name == WATCHER else [f"After={WATCHER}.service"]),
        f"StartLimitIntervalSec={START_WINDOW_SECONDS}",
        f"StartLimitBurst={MOST_STARTS}",
        "",
        "[Service]",
        f"ExecStart={' '.join(line)}",
        # This takes no quotes. The slash keeps a last space or backslash from being read as syntax.
        f"WorkingDirectory={str(service.folder).replace('%', '%%')}/",
        *(f"Environment={_quoted(f'{name}={value}')}" for name, value in service.environment.items()),
        "Restart=on-failure",
        f"RestartSec={RESTART_SECONDS}",
        "KillMode=mixed",  # It ends its own handlers, and hands their requests back.
        "",
        "[Install]",
        "WantedBy=default.target",
    ]
    unit = f"{service.name}.service"
    settings = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    commands = [f"systemctl --user {step}" for step in ("daemon-reload", f"enable {unit}", f"restart {unit}")]
    return ServiceFile(settings / "systemd/user" / unit, "\n".join(lines) + "\n", [*commands, "loginctl enable-linger"])


def _quoted(word: str) -> str:
    escaped = re.sub(r'["\\\n\t]', lambda found: f"\\x{ord(found[0]):02x}", word)
    return f'"{escaped.replace("%", "%%")}"'


def launchd(service: Service) -> ServiceFile:
    library = Path.home() / "Library"
    log = str(library / "Logs" / f"{service.name}.log")
    agent = {
        "Label": service.name,
        "ProgramArguments": service.words,
        "WorkingDirectory": str(service.folder),
        "EnvironmentVariables": service.environment,
        "RunAtLoad": True,
        "KeepAlive": {"SuccessfulExit": False},
        "ThrottleInterval": START_WINDOW_SECONDS // MOST_STARTS,  # launchd limits the rate, and has no count.
        "StandardOutPath": log,
        "StandardErrorPath": log,
    }
    path = library / "LaunchAgents" / f"{service.name}.plist"
    start = shlex.join(["launchctl", "bootstrap", f"gui/{os.getuid()}", str(path)])
    return ServiceFile(path, plistlib.dumps(agent).decode(), [start])


_MANAGERS = {"systemd": systemd, "launchd": launchd}
# -P keeps files in the working folder from standing in for modules.
_PROGRAM = [sys.executable, "-P", "-m", "disco_bus"]


@click.group()
def service() -> None:
    """Keep the watcher or a listener running, with systemd or launchd."""


@service.command(context_settings={"ignore_unknown_options": True})
@click.option("--print", "only_print", is_flag=True, help="Show the file, and write nothing.")
@click.option(
    "--manager",
    type=click.Choice(list(_MANAGERS)),
    default="launchd" if sys.platform == "darwin" else "systemd",
    help="[default: launchd on macOS, else systemd]",
)
@click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar="[watch|listen] [ITS OPTIONS]")
def install(only_print: bool, manager: str, words: tuple[str, ...]) -> None:
    """Write a user service, and print how to start it.

    It runs 'watch' (the default) or 'listen', with the arguments that follow.
    """
    home = Home()
    if words[:1] == ("listen",):
        wanted = _listener(list(words[1:]), home)
    else:
        wanted = _watcher(list(words[1:] if words[:1] == ("watch",) else words), home)
    _check_writable(wanted)
    file = _MANAGERS[manager](wanted)
    if only_print:
        click.echo(file.text, nl=False)
        return
    home.create()
    file.path.parent.mkdir(parents=True, exist_ok=True)
    verb = "Replaced" if file.path.exists() else "Wrote"
    write_private(file.path, file.text)
    say(f"{verb} {file.path}. To start it now and from now on:")
    for line in file.commands:
        say(f"  {line}")


def _watcher(options: list[str], home: Home) -> Service:
    from disco_bus.schema.config import config_in_use, load_config  # pydantic is too heavy for `disco-bus --help`.

    with offering(HTTP_ALLOWED, watch).make_context("watch", options, click.get_current_context()) as context:
        config = load_config(config_in_use(context.params["config"], home))
    if setting("DISCORD_BOT_TOKEN"):
        warn("Warning: DISCORD_BOT_TOKEN is left out of the service. Keep the token in discord.token_file.")
    named = ["--config", str(config.file)] if config.file else []
    return Service(WATCHER, [*_PROGRAM, "watch", *named], home.path, _environment(home))


def _listener(options: list[str], home: Home) -> Service:
    with offering(HTTP_ALLOWED, listen).make_context("listen", list(options), click.get_current_context()) as context:
        chosen_kind(context)
    if not (name := context.params["name"] or setting("DISCO_BUS_AGENT")):
        raise click.UsageError("Say which agent listens, with --as NAME.")
    if not home.token(name):
        raise click.ClickException(
            f"A service reads its token from {home.token_file(name)}, and there is none. "
            f"Run `{operator_command('agent', 'add', name)}` on the watcher's machine, or `join` on another."
        )
    endpoint = Endpoint(name, None, None)  # Refuses an address that holds a password.
    if url := next(iter(endpoint.unrecorded()), None):
        raise click.ClickException(endpoint.why_not(url))
    environment = _environment(home)
    if url := setting("DISCO_BUS_URL"):
        environment["DISCO_BUS_URL"] = url
    named = [] if context.params["name"] else ["--as", name]
    return Service(f"{WATCHER}-listen-{name.lower()}", [*_PROGRAM, "listen", *named, *options], Path.cwd(), environment)


def _environment(home: Home) -> dict[str, str]:
    """A fixed few, so that no secret of this shell's is copied."""
    environment = {"DISCO_BUS_HOME": str(home.path), "PATH": os.environ.get("PATH", os.defpath)}
    if authority := setting("DISCO_BUS_CA_FILE"):
        environment["DISCO_BUS_CA_FILE"] = str(Path(authority).expanduser().absolute())
    if allows_http():
        environment[ALLOW_HTTP] = "1"
    return environment


def _check_writable(wanted: Service) -> None:
    """Arguments may span lines. No other control character survives both formats, nor do bytes that are not text."""
    texts = [*wanted.words, *wanted.environment.values()]
    for text, allowed in [(str(wanted.folder), ""), *((text, "\n\t") for text in texts)]:
        if any(unicodedata.category(each) in ("Cc", "Cs") and each not in allowed for each in text):
            raise click.ClickException(
                f"A service file cannot hold {text!a}: it has a control character or is not UTF-8."
            )
