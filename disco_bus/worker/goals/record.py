"""How far a goal has come. It is kept in the repository, so any listener there can carry on.

The record is the message of a commit under `refs/disco-bus/`. Each round's commit is among that one's ancestors, which
keeps the undone ones from being pruned.
"""

import json
import re
from dataclasses import asdict, dataclass, field

from disco_bus.schema.goals import Round
from disco_bus.worker.goals.git import Git, GitError


@dataclass
class Record:
    base: str
    rounds: list[Round] = field(default_factory=list)
    passes: bool = False
    check_said: str = ""  # On the checkpoint.
    last_said: str = ""  # By the last round's worker, or by its guard.
    # The limits count from the start of a try. Only `retries` and `fallback` bring another.
    errors: int = 0
    rounds_before: int = 0
    usd_before: float = 0
    seconds: float = 0

    @property
    def checkpoints(self) -> list[str]:
        return [self.base, *(each["commit"] for each in self.rounds if each["kept"] and each["commit"])]

    @property
    def checkpoint(self) -> str:
        return self.checkpoints[-1]


class Records:
    def __init__(self, git: Git, tracking_id: str) -> None:
        name = re.sub(r"[^\w-]", "-", tracking_id)
        self._git, self._ref, self.branch = git, f"refs/disco-bus/{name}", f"goal/{name}"
        self._stored = ""

    async def load(self) -> Record | None:
        self._stored = await self._git.ref(self._ref)
        if not self._stored:
            return None
        try:
            record = Record(**json.loads((await self._git("cat-file", "commit", self._stored)).partition("\n\n")[2]))
        except (ValueError, TypeError):
            raise GitError(f"{self._ref} is not a goal's record.") from None
        await self._move_branch(record)  # A kill may have come between the two.
        return record

    async def save(self, record: Record, commit: str | None) -> None:
        """Fails if another listener has saved since, so that no round is counted twice."""
        parents = [each for each in (self._stored, commit) if each]
        stored = await self._git.commit(await self._git("mktree"), parents, json.dumps(asdict(record)).encode())
        await self._git.move(self._ref, stored, self._stored)
        self._stored = stored
        await self._move_branch(record)

    async def _move_branch(self, record: Record) -> None:
        tip = await self._git.ref(name := f"refs/heads/{self.branch}")
        if tip and tip not in record.checkpoints:
            raise GitError(f"Someone else has committed to {self.branch}, so the goal leaves it as it is.")
        if tip != record.checkpoint:
            await self._git.move(name, record.checkpoint, tip)
