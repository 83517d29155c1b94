"""Codex: the flags that confine it, and the events that it prints."""

import tempfile
from pathlib import Path

from disco_bus.model.text import decoded
from disco_bus.worker.assistants.program import Program, Result, Turn, complaint, events, session_id

_LOST = "no rollout found for thread"


class Codex(Program):
    title, command = "Codex", "codex"

    async def run(self, turn: Turn) -> Result:
        sandbox = "workspace-write" if self.options.allow_edits else "read-only"
        memory = ["resume", turn.session] if turn.session else [] if turn.keep else ["--ephemeral"]
        with tempfile.TemporaryDirectory(prefix="disco-bus-") as scratch:
            file = Path(scratch, "answer")
            # `resume` takes neither -s nor -C, so they come before it.
            flags = ["exec", "-s", sandbox, "-C", str(turn.folder), *memory]
            flags += ["--json", "--skip-git-repo-check", "--ignore-user-config", "-o", str(file), "-"]
            ran = await self.execute(flags, turn)
            answer = decoded(file.read_bytes()) if file.exists() else None  # noqa: ASYNC240 (a local scratch file)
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
