"""Our entries in a project's settings for Claude Code and Codex. Everything else in those files is the user's."""

import json
import re
import shlex
import shutil
import sys
import tomllib
from collections.abc import Callable, MutableMapping
from pathlib import Path
from typing import Any, NamedTuple

from disco_bus.cli.assistants import permissions
from disco_bus.cli.assistants.hooks import EVENTS, FAILED, PARKED_SECONDS, PATIENCE_SECONDS
from disco_bus.cli.assistants.toml_text import with_table
from disco_bus.model.addresses import is_exposed
from disco_bus.model.workers import APPROVE_SECONDS

SERVER = "disco-bus"
_OUR_HOOK = re.compile(r"disco[-_]bus(?i:\.exe)?'? hook --(default-as|url) ")
TOKEN = "DISCO_BUS_TOKEN"
# An entry is of one kind, and the assistants refuse one that has the other kind's keys.
_OF_STDIO = ("command", "args", "env", "env_vars", "cwd")
_OF_HTTP = ("url", "headers", "bearer_token_env_var", "http_headers", "env_http_headers")
# Codex hands a server only the variables that are named.
_PASSED_ON = ["DISCO_BUS_AGENT", "DISCO_BUS_URL", TOKEN, "DISCO_BUS_CA_FILE", "DISCO_BUS_ALLOW_HTTP"]

Document = MutableMapping[str, Any]


class Connection(NamedTuple):
    agent: str
    home: Path
    wake: bool
    url: str | None = None  # The bus's, if the tools are to come from there. A token then says who acts.
    approve: bool = False

    def command(self, subcommand: str) -> list[str]:
        """By absolute path, and with -P so that the project's own modules cannot stand in for ours."""
        script = shutil.which("disco-bus", path=Path(sys.executable).parent)
        program = [script] if script else [sys.executable, "-P", "-m", "disco_bus"]
        who = (
            ["--url", self.url, *["--allow-http"] * is_exposed(self.url)] if self.url else ["--default-as", self.agent]
        )
        return [*program, subcommand, *who, "--home", str(self.home)]


# Puts a connection into a document, or with None takes ours out.
Edit = Callable[[Document, Connection | None], None]


def edited(file: Path, text: str, edit: Edit, connection: Connection | None) -> str:
    """The file's new text, which is empty if nothing is left in it. Raises ValueError if it cannot be understood."""
    toml = file.suffix == ".toml"
    parse: Callable[[str], Any] = tomllib.loads if toml else lambda text: json.loads(text.strip() or "{}")
    document = parse(text)
    if not isinstance(document, dict):
        raise ValueError("it must hold a JSON object")
    edit(document, connection)
    if document == parse(text):
        return text
    if toml:
        written = with_table(text, ("mcp_servers", SERVER), document).strip("\r\n")
    else:
        indent = re.search(r"^[ \t]+", text, re.MULTILINE)
        written = json.dumps(document, indent=indent[0] if indent else 2, ensure_ascii=False) if document else ""
    return written and re.sub(r"\r?\n", "\r\n" if "\r\n" in text else "\n", f"{written}\n")


def _claude_server(document: Document, connection: Connection | None) -> None:
    over_http = {"type": "http", "headers": {"Authorization": f"Bearer ${{{TOKEN}}}"}}
    _set_server(document, "mcpServers", connection and _entry(connection, {"type": "stdio"}, over_http))


def _codex_server(document: Document, connection: Connection | None) -> None:
    entry = connection and _entry(connection, {"env_vars": _PASSED_ON}, {"bearer_token_env_var": TOKEN})
    _set_server(document, "mcp_servers", entry)


def _entry(connection: Connection, over_stdio: dict[str, Any], over_http: dict[str, Any]) -> dict[str, Any]:
    if connection.url:
        return {"url": f"{connection.url}/mcp", **over_http}
    program, *arguments = connection.command("mcp")
    return {"command": program, "args": arguments, **over_stdio}


def _set_server(document: Document, key: str, entry: dict[str, Any] | None) -> None:
    servers = _part(document, key, dict)
    if entry:
        if SERVER in servers:
            ours = _part(servers, SERVER, dict)
            for name in _OF_STDIO if "url" in entry else _OF_HTTP:
                ours.pop(name, None)
            if "headers" in entry:
                entry["headers"] = _part(ours, "headers", dict) | entry["headers"]
            ours.update(entry)
        elif key in document:
            servers[SERVER] = entry
        else:
            document[key] = {SERVER: entry}
    elif SERVER in servers:
        del servers[SERVER]
        if not servers:
            del document[key]


def _claude_hooks(document: Document, connection: Connection | None) -> None:
    hooks = dict(_part(document, "hooks", dict))
    for event in (*EVENTS, FAILED, permissions.EVENT):
        groups = [kept for group in _part(hooks, event, list) if (kept := _without_ours(group)) is not None]
        ours = connection and _hooks_for(event, connection)
        _replace(hooks, event, [*groups, {"hooks": ours}] if ours else groups)
    _replace(document, "hooks", hooks)
    enabled = [name for name in _part(document, "enabledMcpjsonServers", list) if name != SERVER]
    _replace(document, "enabledMcpjsonServers", [*enabled, SERVER] if connection else enabled)


def _hooks_for(event: str, connection: Connection) -> list[dict[str, Any]]:
    line = shlex.join(connection.command("hook"))
    hooks = [{"type": "command", "command": line, "timeout": PATIENCE_SECONDS + 2}] if event in EVENTS else []
    # Not at SessionStart, where a hook that waits is reported to hold up the start.
    if event in ("Stop", FAILED) and connection.wake:
        hooks.append({"type": "command", "command": f"{line} --wake", "timeout": PARKED_SECONDS, "asyncRewake": True})
    if event == permissions.EVENT and connection.approve:  # With time to withdraw its question.
        hooks.append({"type": "command", "command": f"{line} --approve", "timeout": int(APPROVE_SECONDS) + 30})
    return hooks


def _without_ours(group: Any) -> Any:
    """A group of hooks, or None if it held only ours."""
    hooks = _part(group, "hooks", list) if isinstance(group, dict) else []
    theirs = [hook for hook in hooks if not (isinstance(hook, dict) and _OUR_HOOK.search(str(hook.get("command"))))]
    if theirs == hooks:
        return group
    return {**group, "hooks": theirs} if theirs else None


def _part(document: Document, key: str, kind: type) -> Any:
    part = document.get(key, kind())
    if not isinstance(part, kind):
        raise ValueError(f"{key!r} must be {'a list' if kind is list else 'a table of names'}")
    return part


def _replace(document: Document, key: str, value: Any) -> None:
    """A key that we have emptied goes; one that the user left empty stays."""
    if value:
        document[key] = value
    elif document.get(key):
        del document[key]


FILES: dict[str, dict[Path, Edit]] = {
    "claude": {Path(".mcp.json"): _claude_server, Path(".claude/settings.local.json"): _claude_hooks},
    "codex": {Path(".codex/config.toml"): _codex_server},
}
