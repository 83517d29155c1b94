"""Claude Code: the flags that confine it, and the events that it prints."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from disco_bus.model.errors import Invalid
from disco_bus.model.home import Home
from disco_bus.model.names import OPERATOR
from disco_bus.model.workers import APPROVE_SECONDS, WorkerOptions
from disco_bus.schema.approvals import nobody_could_answer
from disco_bus.worker.assistants import claude_control, claude_settings
from disco_bus.worker.assistants.program import Program, Result, Turn, session_id
from disco_bus.worker.assistants.questions import Questions
from disco_bus.worker.assistants.totals import count_of
from disco_bus.worker.usage import Usage, is_amount

MAX_PROMPT_BYTES = 10_000_000
_READING = ("Read", "Grep", "Glob")
_EDITING = ("Edit", "Write")
_WEB = ("WebFetch", "WebSearch")
_ON_APPROVAL = ("Bash", *_EDITING, *_WEB, claude_control.ASKING_TOOL)
_EDITS_IN_THE_FOLDER = "Edit(./**)"
_RULE = re.compile(r"(\w[\w*-]*)(?:\([^()]*\))?")
_OUT_OF_TURNS, _OUT_OF_BUDGET = "error_max_turns", "error_max_budget_usd"
_CRASHED = "error_during_execution"


class Claude(Program):
    title, command, folder_variable = "Claude Code", "claude", claude_settings.FOLDER_VARIABLE

    def __init__(self, options: WorkerOptions, env: Mapping[str, str], own: Path) -> None:
        if not options.approve and (options.discord_only or options.approve_seconds != APPROVE_SECONDS):
            raise Invalid("--discord-only and --approve-timeout go with --approve, and their keys with `approve`.")
        self._rules = _rules(options.tools)
        flags = _permissions(self._rules, options)
        super().__init__(options, env, own)
        self._flags = ["-p", "--output-format", "stream-json", "--verbose", "--disable-slash-commands", *flags]
        self._flags += [*self.model, "--max-turns", str(options.max_turns)]

    @classmethod
    def variables(cls, env: Mapping[str, str]) -> list[str]:
        return claude_settings.variables(env)

    def check(self, folder: Path) -> None:
        claude_settings.carried(self.environment(), folder)

    def too_long(self, prompt: bytes) -> str | None:
        return f"{MAX_PROMPT_BYTES:,} bytes" if len(prompt) > MAX_PROMPT_BYTES else None

    async def run(self, turn: Turn) -> Result:
        env, file = self.environment(), turn.scratch / "settings.json"
        carried = claude_settings.carried(env, turn.folder, turn.project, can_ask=self.options.approve)
        if self.options.approve and "Bash" not in self._rules.values():  # Or it runs those that it thinks harmless.
            carried.settings["permissions"]["ask"].append("Bash")
        carried.settings["permissions"]["allow"] = [claude_settings.rule_under(turn.files.outgoing, "Edit", "**")]
        file.write_text(json.dumps(carried.settings))  # Not on the command line: a key's helper may hold the key.
        # Otherwise `@file` and `/command` in a sender's text are expanded before the model sees it.
        env |= carried.env | {"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1"}
        memory = ["--resume", turn.session] if turn.session else [] if turn.keep else ["--no-session-persistence"]
        folders = ["--add-dir", str(turn.files.incoming), "--add-dir", str(turn.files.outgoing)]
        most, left = self.options.max_budget_usd, turn.job.usd_left
        budget = most if left is None else min(most, left)
        flags = [*self._flags, "--max-budget-usd", str(budget), *folders, "--settings", str(file), *memory]
        reader = _Reader(self._limits(budget), turn.on_tool)
        if not self.options.approve:
            return await self.execute(flags, env, turn, reader.read)
        discord_only = self.options.discord_only or _could_approve_itself(self.options)
        control = claude_control.Control(turn.prompt, Questions(turn.job, self.options, str(turn.folder), discord_only))

        def read(event: dict[str, Any], result: Result) -> None:
            reader.read(event, result)
            control.read(event, result)

        try:
            return await self.execute(flags, env, turn, read, control.stdin)
        finally:
            await control.close()

    def _limits(self, budget: float) -> dict[str, str]:
        """What to say when it meets each of the limits that we set."""
        spent = f"it used its budget of ${budget:g} ({_OUT_OF_BUDGET}). Ask for less at a time."
        if budget < self.options.max_budget_usd:
            spent = f"it used the ${budget:g} that its agent's budget had left ({_OUT_OF_BUDGET})."
        turns = f"it used its {self.options.max_turns} turns ({_OUT_OF_TURNS}). Ask for less at a time."
        return {_OUT_OF_TURNS: turns, _OUT_OF_BUDGET: spent}


class _Reader:
    def __init__(self, limits: dict[str, str], on_tool: Callable[[str], None]) -> None:
        self._limits, self._on_tool = limits, on_tool
        self._subagents: set[str] = set()  # While one works in the background, a result is not the last.
        self._turns = Usage()  # The tokens of this run's own turns, without its subagents'.

    def read(self, event: dict[str, Any], result: Result) -> None:
        match event:
            case {"type": "assistant", "message": {"content": list(blocks)}}:
                result.finished = False
                for block in blocks:
                    match block:
                        case {"type": "tool_use", "name": str(tool)}:
                            self._on_tool(tool)
            case {"type": "system", "subtype": "task_started", "task_type": "local_agent", "task_id": str(task)}:
                self._subagents.add(task)
            case {"type": "system", "subtype": "task_notification", "task_id": str(task)}:
                self._subagents.discard(task)
            case {"type": "rate_limit_event", "rate_limit_info": {"status": status} as limit}:
                result.limited, resets = status == "rejected", limit.get("resetsAt")
                result.resets_at = resets if result.limited and isinstance(resets, int | float) else None
            case {"type": "result"}:
                self._count(event, result)
                self._conclude(event, result)

    def _count(self, event: dict[str, Any], result: Result) -> None:
        turn, cost, models = event.get("usage"), event.get("total_cost_usd"), event.get("modelUsage")
        inputs = count_of(turn, "input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
        self._turns = self._turns.plus(Usage(inputs, count_of(turn, "output_tokens")))
        if not is_amount(cost) or (not cost and event.get("subtype") == _CRASHED):  # A crash may zero the totals.
            return
        totals = Usage()
        for model in models.values() if isinstance(models, dict) else ():
            inputs = count_of(model, "inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens")
            totals = totals.plus(Usage(inputs, count_of(model, "outputTokens")))
        result.totals = (totals if totals.tokens else self._turns)._replace(cost_usd=cost)
        result.own_tokens = self._turns.tokens

    def _conclude(self, event: dict[str, Any], result: Result) -> None:
        subtype, text, status = str(event.get("subtype")), event.get("result"), event.get("api_error_status")
        result.session, result.finished = session_id(event.get("session_id")), not self._subagents
        for denial in _listed(event.get("permission_denials")):
            match denial:
                case {"tool_name": tool, "tool_input": {"command": on} | {"file_path": on} | {"path": on}}:
                    result.deny(tool, on)
                case {"tool_name": tool}:
                    result.deny(tool, None)
        # A login or API failure also comes as a "success" with text.
        if subtype == "success" and event.get("is_error") is False and isinstance(text, str):
            result.answer = text
            return
        said = "\n".join(str(part) for part in (text, *_listed(event.get("errors"))) if part)
        if (reason := event.get("terminal_reason")) == "prompt_too_long":
            said = f"{said} ({reason})"
        result.answer, result.error = None, self._limits.get(subtype, said)
        result.status = status if isinstance(status, int) else None
        result.own_limit, result.spent = subtype in self._limits, subtype == _OUT_OF_BUDGET


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _rules(tools: Sequence[str]) -> dict[str, str]:
    """Each permission rule in lists such as `WebSearch, Bash(git log:*)`, with its tool."""
    text = ",".join(tools)
    if _RULE.sub("", text).strip(", ") or text.lstrip().startswith("-"):
        raise Invalid(f"{text!r} is not a list of tools, such as 'WebSearch,Bash(git log:*)'.")
    return {rule[0]: rule[1] for rule in _RULE.finditer(text)}


def check_approvals(options: WorkerOptions, has_discord: Callable[[], bool]) -> None:
    """Raises Invalid if only an answer from Discord could count, and there can be none."""
    if not options.approve or not (options.discord_only or _could_approve_itself(options)) or has_discord():
        return
    if options.discord_only:
        raise Invalid("--discord-only needs a Discord bot with `discord.operators`, and this bus has none.")
    raise Invalid(nobody_could_answer(Home().path))


def _could_approve_itself(options: WorkerOptions) -> bool:
    """Whether it might reach the operator's token unasked. A tool that we do not know could do anything."""
    kept_in = (rule in _READING + _EDITING or tool in _WEB for rule, tool in _rules(options.tools).items())
    return bool(options.mcp_config or not all(kept_in)) and Home().token_file(OPERATOR).exists()


def _permissions(rules: dict[str, str], options: WorkerOptions) -> list[str]:
    allow_edits, mcp_config = options.allow_edits, options.mcp_config
    # Without `allow_edits`, Write is approved in the folder for the reply's files, and denied everywhere else.
    writing = _EDITING if allow_edits else ("Write",)
    present = [*_READING, *writing, *(t for t in rules.values() if not t.startswith("mcp__"))]
    present += _ON_APPROVAL if options.approve else ()
    # Reading in the folder needs no approval, and a bare approval of a file tool would reach outside it.
    approved = [rule for rule in rules if rule not in _READING + _EDITING]
    if allow_edits or rules.keys() & _EDITING:
        approved.append(_EDITS_IN_THE_FOLDER)
    flags = ["--restricted", "--strict-mcp-config"]
    flags += claude_control.FLAGS if options.approve else ("--permission-mode", "dontAsk")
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
