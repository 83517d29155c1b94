"""The `disco-bus` command. A subcommand's module loads only when it is run, so heavy imports cost no other."""

import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from disco_bus.cli.exits import CLOSED_PIPE, INTERRUPTED, REFUSED, exit_code
from disco_bus.cli.options import AS_OPERATOR, HTTP_ALLOWED, offering
from disco_bus.cli.output import one_line, say, warn, warn_from_bus
from disco_bus.client.errors import NoIdentity
from disco_bus.model.errors import BusError
from disco_bus.model.home import ON_UNIX
from disco_bus.model.names import suggestion
from disco_bus.version import __version__

# Section of the help -> command -> its module here, in which it is `<command>` or `<command>_`.
SECTIONS = {
    "For agents": {
        "ping": "mail.send",
        "ask": "mail.send",
        "goal": "mail.goal",
        "read": "mail.read",
        "reply": "mail.send",
        "get": "mail.files",
        "inbox": "mail.read",
        "wait": "mail.send",
        "schedule": "schedules",
        "publish": "mail.channels",
        "subscribe": "mail.channels",
        "progress": "mail.work",
        "defer": "mail.work",
        "cancel": "mail.cancel",
        "heartbeat": "mail.work",
        "outbox": "mail.outbox",
        "monitor": "monitor.command",
        "mcp": "assistants.mailbox",
        "hook": "assistants.hooks",
        "listen": "listen",
        "run": "admin.remote",
        "join": "admin.remote",
        "address": "admin.addresses",
    },
    "Looking": {
        "show": "views.messages",
        "thread": "views.messages",
        "search": "views.messages",
        "log": "views.log",
        "why": "views.diagnosis",
        "status": "views.diagnosis",
        "report": "views.report",
        "open": "views.page",
    },
    "For operators": {
        "watch": "admin.watch",
        "demo": "admin.watch",
        "doctor": "admin.doctor",
        "service": "admin.service",
        "agent": "admin.agents",
        "connect": "assistants.connect",
        "discord": "discord.commands",
        "retry": "admin.retry",
        "dismiss": "admin.retry",
        "reassign": "mail.cancel",
        "replay": "admin.retry",
        "export": "admin.history",
        "import": "admin.history",
        "verify": "admin.history",
        "backup": "admin.history",
        "prune": "admin.history",
    },
}
COMMANDS = {name: module for section in SECTIONS.values() for name, module in section.items()}
# These send no token themselves; `service install` passes its options on.
_WITHOUT_A_TOKEN = {"demo", "service", "discord"}
_AS_THE_OPERATOR = {"open", "report", *SECTIONS["For operators"]} - {"watch", *_WITHOUT_A_TOKEN}
_UNIX_ONLY = {"watch", "demo", "listen", "service", "monitor"}
# Words that a newcomer tries, for which the nearest spelling would mislead.
_MEANT = {"send": "ping", "start": "watch", "serve": "watch", "list": "inbox", "ls": "inbox", "help": "--help"}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            return _load(cmd_name)
        if not ctx.resilient_parsing and not cmd_name.startswith("-"):
            hint = f" Did you mean '{_MEANT[cmd_name]}'?" if cmd_name in _MEANT else suggestion(cmd_name, COMMANDS)
            ctx.fail(f"No such command {cmd_name!r}.{hint}")
        return None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not ON_UNIX and args[0] in _UNIX_ONLY and not ctx.resilient_parsing:
            raise click.ClickException(
                f"`{args[0]}` needs Linux or macOS. Here you can join a bus, and send, read and look at its mail."
            )
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0].partition("=")[0] in ("--as", "--json") and not ctx.resilient_parsing:
            ctx.fail("--as and --json go after the command, as in: disco-bus read --as NAME")
        return super().parse_args(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name, _load(name).get_short_help_str(70)) for name in names])

    def invoke(self, ctx: click.Context) -> Any:
        """The one place where errors become a line and an exit code."""
        try:
            return super().invoke(ctx)
        except NoIdentity as error:
            warn(f"Error: {error} On the command line, the name is --as NAME.")
            ctx.exit(exit_code(error))
        except BusError as error:
            warn_from_bus(f"Error: {error}")
            ctx.exit(exit_code(error))
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            _discard_stdout()
            ctx.exit(CLOSED_PIPE)
        except OSError as error:
            _discard_stdout()
            warn(f"Error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}.")
            ctx.exit(REFUSED)


def _load(name: str) -> click.Command:
    module = vars(import_module(f"{__name__}.{COMMANDS[name]}"))
    command: click.Command = module.get(f"{name}_") or module[name]
    if name in _AS_THE_OPERATOR:
        offering(AS_OPERATOR, command)
    return command if name in _WITHOUT_A_TOKEN else offering(HTTP_ALLOWED, command)


def _discard_stdout() -> None:
    """Python flushes stdout as it exits, and would report the same failure again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _show_versions(ctx: click.Context, parameter: click.Parameter, wanted: bool) -> None:
    if not wanted or ctx.resilient_parsing:
        return
    from disco_bus.client.blocking import watcher_version

    say(f"disco-bus, version {__version__}")
    if version := watcher_version():
        say(f"watcher, version {one_line(version)}")
    ctx.exit()


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog="Exit codes: 0 done, 1 refused, 2 usage, 3 timed out, 4 failed, cancelled, declined or answered with an "
    "error, 5 bus unreachable.",
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_versions,
    help="Show this version, and the watcher's if one answers.",
)
def main() -> None:
    """A tracked-delivery mailbox for AI agents."""
    # A body may hold any character, whatever the terminal would allow.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
