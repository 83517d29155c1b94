"""Claude Code: the flags that confine it, and the result that it prints."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from disco_bus.model.errors import Invalid
from disco_bus.model.workers import WorkerOptions
from disco_bus.worker.assistants.program import Program, Result, Turn, complaint, events, session_id

_READING = ("Read", "Grep", "Glob")
_EDITING = ("Edit", "Write")
_EDITS_IN_THE_FOLDER = "Edit(./**)"
_RULE = re.compile(r"(\w[\w*-]*)(?:\([^()]*\))?")
_LOST = "No conversation found with session ID"
_OUT_OF_TURNS, _OUT_OF_BUDGET = "error_max_turns", "error_max_budget_usd"


class Claude(Program):
    title, command = "Claude Code", "claude"

    def __init__(self, options: WorkerOptions, env: Mapping[str, str]) -> None:
        flags = _permissions(_rules(options.tools), options.allow_edits, options.mcp_config)
        turns, budget = options.max_turns, options.max_budget_usd
        super().__init__(options, env)
        # Otherwise `@file` and `/command` in a sender's text are expanded before the model sees it.
        self.env["CLAUDE_CODE_DISABLE_ATTACHMENTS"] = "1"
        self._flags = ["-p", "--output-format", "json", "--disable-slash-commands", *flags]
        self._flags += ["--max-turns", str(turns), "--max-budget-usd", str(budget)]
        self._limits = {
            _OUT_OF_TURNS: f"it used its {turns} turns ({_OUT_OF_TURNS}). Ask for less at a time.",
            _OUT_OF_BUDGET: f"it used its budget of ${budget:g} ({_OUT_OF_BUDGET}). Ask for less at a time.",
        }

    async def run(self, turn: Turn) -> Result:
        memory = ["--resume", turn.session] if turn.session else [] if turn.keep else ["--no-session-persistence"]
        ran = await self.execute([*self._flags, *memory], turn)
        found = next((event for event in events(ran) if event.get("type") == "result"), {})
        session, subtype, text = session_id(found.get("session_id")), str(found.get("subtype")), found.get("result")
        # A login or API failure also comes as a "success" with text.
        if ran.code == 0 and subtype == "success" and found.get("is_error") is False and isinstance(text, str):
            return Result(session, answer=text)
        said = "\n".join(str(part) for part in (text, *(found.get("errors") or ())) if part)
        return Result(
            session,
            error=self._limits.get(subtype) or said or complaint(ran),
            lost=_LOST in said + complaint(ran),
            spent=subtype == _OUT_OF_BUDGET,
        )


def _rules(tools: Sequence[str]) -> dict[str, str]:
    """Each permission rule in lists such as `WebSearch, Bash(git log:*)`, with its tool."""
    text = ",".join(tools)
    if _RULE.sub("", text).strip(", ") or text.lstrip().startswith("-"):
        raise Invalid(f"{text!r} is not a list of tools, such as 'WebSearch,Bash(git log:*)'.")
    return {rule[0]: rule[1] for rule in _RULE.finditer(text)}


def _permissions(rules: dict[str, str], allow_edits: bool, mcp_config: Path | None) -> list[str]:
    present = [*_READING, *(_EDITING if allow_edits else ()), *(t for t in rules.values() if not t.startswith("mcp__"))]
    # Reading in the folder needs no approval, and a bare approval of a file tool would reach outside it.
    approved = [rule for rule in rules if rule not in _READING + _EDITING]
    if allow_edits or rules.keys() & _EDITING:
        approved.append(_EDITS_IN_THE_FOLDER)
    flags = ["--restricted", "--strict-mcp-config", "--permission-mode", "dontAsk"]
    flags += ["--tools", ",".join(dict.fromkeys(present))]
    if mcp_config:
        file = mcp_config.absolute()
        flags += ["--mcp-config", str(file)]
        whole_servers = [f"mcp__{server}" for server in _servers(file)]
        approved += [server for server in whole_servers if not any(rule.startswith(f"{server}__") for rule in rules)]
    return flags + (["--allowedTools", ",".join(approved)] if approved else [])


def _servers(file: Path) -> list[str]:
    """The servers' names, as they are spelt in their tools' names."""
    try:
        config = json.loads(file.read_bytes())
    except (OSError, ValueError) as error:
        raise Invalid(f"Cannot read the MCP config {file}: {getattr(error, 'strerror', error)}.") from None
    match config:
        case {"mcpServers": dict(servers)}:
            return [re.sub(r"[^\w-]", "_", server, flags=re.ASCII) for server in servers]
    raise Invalid(f'The MCP config {file} must look like {{"mcpServers": {{"name": {{"command": …}}}}}}.')
