"""The files that systemd and launchd read, and the commands that start them."""

import os
import plistlib
import re
import shlex
from pathlib import Path
from typing import NamedTuple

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
