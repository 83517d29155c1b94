"""Codex: the flags that confine it, and the events that it prints."""

import hashlib
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from disco_bus.model.errors import Invalid
from disco_bus.model.limits import MAX_BODY_BYTES
from disco_bus.model.text import decoded
from disco_bus.model.workers import WorkerOptions
from disco_bus.worker.assistants import codex_settings
from disco_bus.worker.assistants.program import Program, Result, Turn, session_id
from disco_bus.worker.assistants.totals import count_of
from disco_bus.worker.usage import Usage

MAX_PROMPT_CHARACTERS = 2**20
_TOOLS = {"command_execution": "the shell", "file_change": "file edits", "web_search": "web search"}


class Codex(Program):
    title, command, folder_variable = "Codex", "codex", codex_settings.FOLDER_VARIABLE

    def __init__(self, options: WorkerOptions, env: Mapping[str, str], own: Path) -> None:
        if options.approve:
            raise Invalid(
                "Codex cannot be run with --approve. It asks for approval only through its app server, which cannot "
                "ignore your own config and rules, so a command could leave the sandbox unasked. Use --claude."
            )
        super().__init__(options, env, own)

    @classmethod
    def variables(cls, env: Mapping[str, str]) -> list[str]:
        return codex_settings.variables(env)

    def check(self, folder: Path) -> None:
        codex_settings.denials(self.environment(), folder)

    def too_long(self, prompt: bytes) -> str | None:
        return f"{MAX_PROMPT_CHARACTERS:,} characters" if len(prompt.decode()) > MAX_PROMPT_CHARACTERS else None

    @property
    def can_write_files(self) -> bool:
        """Its read-only sandbox can spare no folder."""
        return self.options.allow_edits

    async def run(self, turn: Turn) -> Result:
        env, file = self.environment(), turn.scratch / "answer"
        own_home = self.own / f"home.{hashlib.sha256(os.fsencode(turn.project)).hexdigest()[:16]}"
        provider, rules = codex_settings.provider(env), codex_settings.rules(env, turn.folder, turn.project, own_home)
        sandbox = "workspace-write" if self.options.allow_edits else "read-only"
        memory = ["resume", turn.session] if turn.session else [] if turn.keep else ["--ephemeral"]
        # `resume` takes neither -s nor -C, so they come before it.
        flags = ["exec", "-s", sandbox, "-C", str(turn.folder), *memory, *self.model, *provider.flags, *rules.flags]
        flags += codex_settings.writable(turn.files.outgoing) if self.can_write_files else []
        flags += ["--json", "--skip-git-repo-check", "--ignore-user-config", "-o", str(file), "-"]
        said: list[str] = []
        result = await self.execute(flags, env | provider.env | rules.env, turn, partial(_read, turn.on_tool, said))
        # The file is written last and needs room on the disk, so the events come first.
        if result.answer == "":
            result.answer = _written(file)
        return result


def _written(file: Path) -> str | None:
    with suppress(OSError), file.open("rb") as opened:
        if len(data := opened.read(MAX_BODY_BYTES + 1)) <= MAX_BODY_BYTES:
            return decoded(data)
    return None


def _read(on_tool: Callable[[str], None], said: list[str], event: dict[str, Any], result: Result) -> None:
    if event.get("type") in ("turn.completed", "turn.failed") and isinstance(used := event.get("usage"), dict):
        result.totals = Usage(count_of(used, "input_tokens"), count_of(used, "output_tokens"))
    match event:
        case {"type": "thread.started", "thread_id": thread}:
            result.session = session_id(thread)
        case {"type": "item.started", "item": {"type": "mcp_tool_call", "tool": str(tool)}}:
            on_tool(tool)
        case {"type": "item.started", "item": {"type": str(kind)}} if kind in _TOOLS:
            on_tool(_TOOLS[kind])
        case {"type": "item.completed", "item": {"type": "agent_message", "text": str(text)}}:
            said[:] = [text]
        case {"type": "item.completed", "item": {"type": kind, "status": "declined"} as item}:
            result.deny(kind, item.get("command"))
        case {"type": "turn.completed"}:
            result.answer, result.error, result.finished = "".join(said), "", True
        case {"type": "turn.failed", "error": {"message": words}}:
            result.error, result.finished = str(words), True
        case {"type": "error", "message": words}:  # It may yet recover.
            result.error = str(words)
        case _ if not event:  # It was too large to read. If it was the last message, the one before is no answer.
            said.clear()
