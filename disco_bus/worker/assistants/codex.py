"""Codex: the flags that confine it, and the events that it prints."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from disco_bus.worker.assistants.handler import Assistant
from disco_bus.worker.assistants.program import Program, Result, Turn, complaint, events, session_id
from disco_bus.worker.job import Handler

_LOST = "no rollout found for thread"


def codex_handler(
    name: str,
    *,
    repos: Mapping[str, Path] | None = None,
    one_shot: bool = False,
    allow_edits: bool = False,
    allow_flagged: bool = False,
    executable: str | Path | None = None,
    env: Mapping[str, str] | None = None,
) -> Handler:
    """As `claude_handler`, without the limits that Codex has no flag for."""
    program = _Codex(executable, env, "workspace-write" if allow_edits else "read-only")
    return Assistant(name, program, repos=repos, one_shot=one_shot, allow_flagged=allow_flagged)


class _Codex(Program):
    title, command = "Codex", "codex"

    def __init__(self, executable: str | Path | None, env: Mapping[str, str] | None, sandbox: str) -> None:
        super().__init__(executable, env)
        self._sandbox = sandbox

    async def run(self, turn: Turn) -> Result:
        memory = ["resume", turn.session] if turn.session else [] if turn.keep else ["--ephemeral"]
        with tempfile.TemporaryDirectory(prefix="disco-bus-") as scratch:
            file = Path(scratch, "answer")
            # `resume` takes neither -s nor -C, so they come before it.
            flags = ["exec", "-s", self._sandbox, "-C", str(turn.folder), *memory]
            flags += ["--json", "--skip-git-repo-check", "--ignore-user-config", "-o", str(file), "-"]
            ran = await self.execute(flags, turn)
            answer = _answer_in(file)
        session, completed, error = None, False, ""
        for event in events(ran):
            match event:
                case {"type": "thread.started", "thread_id": thread}:
                    session = session_id(thread)
                case {"type": "turn.completed"}:
                    completed = True
                case {"type": "turn.failed", "error": {"message": said}} | {"type": "error", "message": said}:
                    completed, error = False, str(said)
        if ran.code == 0 and completed and answer is not None:
            return Result(session, answer=answer)
        return Result(session, error=error or complaint(ran), lost=_LOST in error + complaint(ran))


def _answer_in(file: Path) -> str | None:
    return file.read_bytes().decode(errors="replace") if file.exists() else None
