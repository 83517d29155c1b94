"""`service install`: the files with which systemd and launchd keep the watcher or a listener running."""

import math
import os
import plistlib
import re
import shlex
import sys
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

from disco_bus.cli.admin.watch import watch
from disco_bus.cli.listen import chosen_kind, listen, values_for
from disco_bus.cli.options import HTTP_ALLOWED, offering
from disco_bus.cli.output import say, warn
from disco_bus.client.endpoint import Endpoint, setting
from disco_bus.client.hints import operator_command
from disco_bus.model.addresses import ALLOW_HTTP, allows_http
from disco_bus.model.home import Home, write_private
from disco_bus.model.limits import YEAR
from disco_bus.model.workers import GRACE_SECONDS, METHODS

RESTART_SECONDS = 10
MOST_STARTS = 10
START_WINDOW_SECONDS = 600
WIND_UP_SECONDS = 30  # After the grace period, to end handlers and hand their mail back.
WATCHER = "disco-bus"


class Service(NamedTuple):
    name: str
    words: list[str]
    folder: Path
    environment: dict[str, str]
    stop_seconds: int
    left_out: list[str]  # Variables that its workers need.


class ServiceFile(NamedTuple):
    path: Path
    text: str
    commands: list[str]
    how_to_set: str  # A variable.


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
        f"TimeoutStopSec={service.stop_seconds}",
        "",
        "[Install]",
        "WantedBy=default.target",
    ]
    unit = f"{service.name}.service"
    settings = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    commands = [f"systemctl --user {step}" for step in ("daemon-reload", f"enable {unit}", f"restart {unit}")]
    commands.append("loginctl enable-linger")
    how = f"Put them in a private file, and name it as EnvironmentFile= with `systemctl --user edit {unit}`."
    return ServiceFile(settings / "systemd/user" / unit, "\n".join(lines) + "\n", commands, how)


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
        "ExitTimeOut": service.stop_seconds,
        "StandardOutPath": log,
        "StandardErrorPath": log,
    }
    path = library / "LaunchAgents" / f"{service.name}.plist"
    domain = f"gui/{os.getuid()}"
    job = f"{domain}/{service.name}"
    # `bootstrap` refuses a job that is loaded, and `bootout` returns while it is still stopping.
    commands = [
        f"launchctl bootout {job} 2>/dev/null",
        f"for i in $(seq {service.stop_seconds}); do launchctl print {job} >/dev/null 2>&1 || break; sleep 1; done",
        shlex.join(["launchctl", "bootstrap", domain, str(path)]),
    ]
    return ServiceFile(path, plistlib.dumps(agent).decode(), commands, f"Add them to EnvironmentVariables in {path}.")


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
    if wanted.left_out:
        names = ", ".join(wanted.left_out)
        warn(f"Warning: variables that are needed are left out of the service: {names}. {file.how_to_set}")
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
    agents = [agent.settings for agent in config.declarations() if agent.settings.run_by_watcher]
    workers = [(METHODS[agent.method], agent.worker_keys()) for agent in agents]
    return _service(WATCHER, ["watch", *named], home.path, _environment(home), workers)


def _listener(options: list[str], home: Home) -> Service:
    from disco_bus.worker.kinds import build  # It is too heavy for `disco-bus --help`.

    with offering(HTTP_ALLOWED, listen).make_context("listen", list(options), click.get_current_context()) as context:
        values = values_for(kind := chosen_kind(context), context.params)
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
    build(kind, name, values, os.environ).make_handler()  # Refuses what `listen` would, while someone is looking.
    environment = _environment(home)
    if url := setting("DISCO_BUS_URL"):
        environment["DISCO_BUS_URL"] = url
    named = [] if context.params["name"] else ["--as", name]
    words = ["listen", *named, *options]
    return _service(f"{WATCHER}-listen-{name.lower()}", words, Path.cwd(), environment, [(kind, values)])


def _service(
    name: str,
    words: list[str],
    folder: Path,
    environment: dict[str, str],
    workers: Sequence[tuple[str, Mapping[str, Any]]],
) -> Service:
    """`workers` has the kind and the options of each one that it runs."""
    from disco_bus.worker.assistants.claude import Claude  # These are too heavy for `disco-bus --help`.
    from disco_bus.worker.assistants.codex import Codex

    needed = [variable for _, options in workers for variable in options["pass_env"]]
    if words[0] == "watch":  # A proxy's address may hold a password, so it is named and not copied.
        needed += [each for each in os.environ if each.upper() in ("HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY")]
    for program in (Claude, Codex):
        if any(kind == program.command for kind, _ in workers):
            needed += program.variables(os.environ)
            # Without it, the assistant would run under another folder's login and denials.
            if settings := os.environ.get(program.folder_variable):
                environment = environment | {program.folder_variable: str(Path(settings).absolute())}
    grace = max([GRACE_SECONDS, *(options["stop_grace_seconds"] or 0 for _, options in workers)])
    stop_seconds = math.ceil(min(grace, YEAR)) + WIND_UP_SECONDS
    return Service(
        name, [*_PROGRAM, *words], folder, environment, stop_seconds, sorted(set(needed) - environment.keys())
    )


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
