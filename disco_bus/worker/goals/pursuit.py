"""One attempt at a goal: the loop of rounds, from the last checkpoint."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from disco_bus.model.ends import CHARACTERS, Ends, Stream
from disco_bus.model.errors import BusError
from disco_bus.model.masking import end_of, masked
from disco_bus.model.text import cut, encoded, harmless
from disco_bus.model.times import span
from disco_bus.model.workers import GOAL_SECONDS, WorkerOptions
from disco_bus.schema.goals import Result, Round, Stopped, line_for
from disco_bus.worker import process
from disco_bus.worker.claims import patiently, text_of, upload
from disco_bus.worker.goals import wording
from disco_bus.worker.goals.git import Git, GitError
from disco_bus.worker.goals.limits import budget_left, elapsed, spent_on, within
from disco_bus.worker.goals.record import Record, Records
from disco_bus.worker.goals.worktree import Worktree
from disco_bus.worker.job import Answer, Defer, Handler, HandlerError, Job, Lap, Left
from disco_bus.worker.usage import Usage, dollars

IDLE_ROUNDS = 2
_TITLE_CHARACTERS = 72


class Plan(NamedTuple):
    handler: Handler
    options: WorkerOptions
    repo: Path
    env: Mapping[str, str]  # For the check and the guard.
    rounds: int
    round_seconds: float
    usd: float | None  # The most that one request may cost.


class Refused(Exception):
    """Before anything is spent."""


class Pursuit:
    def __init__(self, job: Job, plan: Plan, git: Git, root: Path) -> None:
        self._job, self._plan, self._git, self._root = job, plan, git, root
        self._records = Records(git, job.message.tracking_id)
        self._worktree = Worktree(git, root, plan.repo.name, self._records.branch)
        self._record, self._seconds_before = Record(git.repository.head), 0.0

    async def run(self) -> Answer:
        """Raises Defer when the handler defers. A round that is cut short leaves no trace."""
        try:
            spent = await spent_on(self._job)
            await self._take_up(spent.cost_usd or 0)
            while not (stopped := self._reason_to_stop(left := await self._left(spent))):
                spent = await self._round(spent, left)
            return await self._answer(stopped)
        finally:
            await self._worktree.remove()

    async def _take_up(self, usd_spent: float) -> None:
        errors = await self._errors_so_far()
        if record := await self._records.load():
            if record.errors != errors:
                record.errors, record.seconds = errors, 0
                record.rounds_before, record.usd_before = len(record.rounds), usd_spent
                record.passes, record.check_said = await self._passes("check", record.checkpoint)
                await self._records.save(record, None)
            self._record, self._seconds_before = record, record.seconds
            return
        record = self._record
        record.errors, record.usd_before = errors, usd_spent
        record.passes, record.check_said = await self._passes("check", record.base)
        holds, said = (True, "") if record.passes else await self._passes("guard", record.base)
        if not holds and self._seconds_left > 0:
            raise Refused(f"The guard fails on the repo's HEAD, so every round would be undone.\n{said}")
        await self._records.save(record, record.base)

    async def _errors_so_far(self) -> int:
        job = self._job
        if not (job.message.retries or job.message.fallback):
            return 0
        return len(await patiently(lambda _: job.client.events(message=job.message, type="errored", limit=500)))

    @property
    def _seconds_left(self) -> float:
        return (self._plan.options.run_seconds or GOAL_SECONDS) - self._seconds_before - elapsed(self._job)

    async def _left(self, spent: Usage) -> Left:
        most = self._plan.usd
        return await budget_left(self._job, spent, most and most - (spent.cost_usd or 0) + self._record.usd_before)

    def _reason_to_stop(self, left: Left) -> Stopped | None:
        record, plan = self._record, self._plan
        rounds = record.rounds[record.rounds_before :]
        if record.passes:
            return "reached"
        if self._seconds_left <= 0:
            return "time"
        if 0 in left:
            return "budget"
        if sum(each["commit"] is None for each in rounds[-IDLE_ROUNDS:]) == IDLE_ROUNDS:
            return "no_progress"
        return "rounds" if len(rounds) >= plan.rounds else None

    async def _round(self, before: Usage, left: Left) -> Usage:
        job, record = self._job, self._record
        number, start, commit = len(record.rounds) + 1, record.checkpoint, None
        await self._worktree.reset(start)
        result, said = await self._work(number, left)
        try:
            commit = await self._commit(number, start, said)
        except GitError as error:
            result, said = "failed", f"Its changes cannot be committed. {error}"
        if not result and commit:
            result, said = await self._judge(commit, said)
        files, added, removed = await self._git.size(start, commit) if commit else (0, 0, 0)
        kept, result = result in ("kept", "reached"), result or "unchanged"
        done = Round(n=number, commit=commit, kept=kept, result=result, files=files, added=added, removed=removed)
        spent = await spent_on(job)
        if usd := dollars((spent.cost_usd or 0) - (before.cost_usd or 0)):
            done["cost_usd"] = usd
        if spent.tokens > before.tokens:
            done["tokens"] = spent.tokens - before.tokens
        record.rounds.append(done)
        record.last_said, record.seconds = said, self._seconds_before + elapsed(job)
        await self._records.save(record, commit)
        with suppress(BusError):  # A refusal means that the work is about to be stopped.
            await patiently(lambda key: job.client.progress(job.message, line_for(done), key=key))
        return spent

    async def _work(self, number: int, left: Left) -> tuple[Result | None, str]:
        """How the handler failed, if it did, and what it said."""
        job, plan = self._job, self._plan
        check, feedback = masked(plan.options.check or ""), wording.feedback(self._record)
        job.lap, job.ends = Lap(number, self._worktree.folder, plan.repo, check, feedback, left), Ends()
        try:
            answer = await within(job, min(plan.round_seconds, self._seconds_left), plan.handler(job))
        except TimeoutError:
            return "time", job.ends.after("The worker was ended before it had finished.")
        except HandlerError as error:
            answer = Answer(str(error), "error")
        if isinstance(answer, Defer):
            raise answer
        text = "" if isinstance(answer.body, bytes) else end_of(text_of(answer).strip(), CHARACTERS)
        return None if answer.outcome == "done" else "failed", text and f"The worker said:\n{text}"

    async def _commit(self, number: int, parent: str, said: str) -> str | None:
        if (tree := await self._worktree.snapshot()) == await self._git("rev-parse", f"{parent}^{{tree}}"):
            return None
        message = self._job.message
        title = cut(f"Round {number}: {masked(message.subject)}", _TITLE_CHARACTERS)
        parts = title, said, f"Disco-Bus-Request: {message.tracking_id}\n"
        return await self._git.commit(tree, [parent], encoded(harmless("\n\n".join(filter(None, parts)))))

    async def _judge(self, commit: str, said: str) -> tuple[Result, str]:
        holds, complaint = await self._passes("guard", commit)
        if not holds:
            return "guard" if self._seconds_left > 0 else "time", complaint
        record = self._record
        record.passes, record.check_said = await self._passes("check", commit)
        return "reached" if record.passes else "kept", said

    async def _passes(self, name: str, commit: str) -> tuple[bool, str]:
        """Whether the check or the guard passes on exactly this commit, and the end of what it printed."""
        options, ends = self._plan.options, Ends()
        if (line := options.check if name == "check" else options.guard) is None:
            return True, ""

        async def on_output(_: Stream, piece: bytes) -> None:
            ends.add("stdout", piece)

        await self._worktree.reset(commit)
        seconds = max(0, min(options.check_seconds, self._seconds_left))
        running = process.run(["/bin/sh", "-c", "--", line], on_output, cwd=self._worktree.folder, env=self._plan.env)
        try:
            code = await within(self._job, seconds, running)
            how = f"exited with code {code if code >= 0 else 128 - code}"
        except TimeoutError:
            code, how = 1, f"was ended after {span(seconds)}"
        printed = ends.of("stdout")
        return code == 0, f"The {name} {how}" + (f". Its output ends:\n{printed}" if printed else ", with no output.")

    async def _answer(self, stopped: Stopped) -> Answer:
        record, files, note = self._record, [], ""
        with (diff := self._root / "changes.diff").open("wb") as out:
            await self._git("diff-tree", "-p", "-M", "--binary", record.base, record.checkpoint, to=out.write)
        try:
            files.append(await upload(self._job, diff))
        except BusError as error:  # The work is on the branch all the same.
            note = f"{diff.name} could not be sent. {error}"
        body = wording.report(record, stopped, self._records.branch, note)
        return Answer(body, "done" if record.passes else "error", files)
