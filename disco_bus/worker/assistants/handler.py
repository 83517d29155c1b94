"""What every assistant has in common: which mail it takes, in which conversation, and what its result means."""

import logging
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from disco_bus.client.results import Message
from disco_bus.model.ends import CHARACTERS, Ends
from disco_bus.model.errors import BusError, Forbidden, Invalid, NotFound
from disco_bus.model.home import Home
from disco_bus.model.masking import end_of
from disco_bus.model.names import ANONYMOUS, OPERATOR
from disco_bus.model.workers import WorkerOptions
from disco_bus.worker.assistants.conversations import Conversations, Earlier
from disco_bus.worker.assistants.enclosures import Enclosures
from disco_bus.worker.assistants.events import MAX_EVENT_BYTES
from disco_bus.worker.assistants.program import Program, Result, Turn
from disco_bus.worker.assistants.progress import reporting
from disco_bus.worker.assistants.prompts import instructions_in, prompt_for
from disco_bus.worker.assistants.troubles import OUTAGE_SECONDS, seconds_until_reset, trouble_of
from disco_bus.worker.files.transfers import fetch
from disco_bus.worker.job import Answer, Defer, HandlerError, Job, Shortage

log = logging.getLogger(__name__)


class _Declined(Exception):
    pass


class Assistant:
    """Answers each message with one run of `program`: in the repo that it picks, the first, or an empty folder."""

    def __init__(self, name: str, program: type[Program], options: WorkerOptions, env: Mapping[str, str]) -> None:
        home = Home().path
        own = home / "assistants" / name.lower()
        env = {**env, "DISCO_BUS_AGENT": name}  # The shell's may be another agent.
        self._name, self._program, self._options = name, program(options, env, own / program.command), options
        self._instructions = instructions_in(options.instructions) if options.instructions else ""
        self._conversations = Conversations(self._program.own)
        self._repos = {label: path.resolve() for label, path in options.repos.items()}
        self._folders = [*self._repos.values()] or [own / "empty"]
        for label, folder in self._repos.items():
            check_repo(label, folder, home)
        for folder in self._folders:
            self._program.check(folder)

    async def __call__(self, job: Job) -> Answer | Defer:
        try:
            enclosures = None if self._program.can_write_files else Enclosures()
            result = await self._work_on(job, enclosures)
            if enclosures and result.answer:
                with suppress(OSError):  # The answer is paid for, and then keeps its files in its text.
                    result.answer = enclosures.taken_from(result.answer, job.out_folder)
            return self._ending(job, result)
        except _Declined as refusal:  # Only a request's sender would hear of a refusal, and an error alerts.
            return Answer(str(refusal), "declined" if job.message.kind == "request" else "error")
        except Invalid as error:
            return Answer(f"{self._name} cannot run. {error}", "error")
        except OSError as error:  # Once the program has started, none is raised.
            words = f"Cannot prepare a run of {self._program.title}: {error.strerror}."
            if error.errno in Shortage.CODES:
                raise Shortage(words) from None
            return Answer(f"{words} ({error.filename})" if error.filename else words, "error")

    async def _work_on(self, job: Job, enclosures: Enclosures | None) -> Result:
        message = job.message
        if message.flags and not self._options.allow_flagged:
            flags = ", ".join(message.flags)
            raise _Declined(f"{self._name} takes no mail that the Guardian flagged ({flags}). Reword it.")
        if not isinstance(_asked(message, "fresh"), bool | None):
            raise _Declined(f"For {self._name}, `fresh` must be true or false.")
        if 0 in (job.usd_left, job.tokens_left):  # Earlier runs of this job used it up.
            raise Defer(0, f"{self._name} has used its budget.")
        await fetch(job)
        returning = enclosures.advice if enclosures else f"Files that you write in {job.out_folder} go with it."
        prompt = prompt_for(
            message, self._name, self._instructions, job.paths, returning, self._options.approve, job.lap
        )
        if limit := self._program.too_long(prompt):
            raise _Declined(f"A prompt for {self._program.title} holds at most {limit}. Attach a file instead.")
        # Strangers to each other may share one name.
        keep = not (self._options.one_shot or message.one_shot or message.sender == ANONYMOUS)
        named = self._named_folder(message)
        earlier = None if job.lap else await self._followed(job, named)
        folder = Path(earlier.repo) if earlier else named or self._folders[0]
        if folder not in self._folders:
            raise _Declined(f"The repo of this thread is no longer offered. {self._about_repos()}")
        for needed in (self._program.own, *(() if self._repos else self._folders)):
            needed.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (
            TemporaryDirectory(prefix="run.", dir=self._program.own, ignore_cleanup_errors=True) as scratch,
            reporting(job) as on_tool,
        ):
            turn = Turn(job, prompt, folder, Path(scratch), job.made_folders(), job.ends, on_tool, keep=keep)
            if job.lap:  # A conversation would remember changes that have been undone.
                return await self._program.run(turn._replace(folder=job.lap.folder, keep=False))
            asker = earlier.asker if earlier else message.sender.lower()
            if not keep:
                if not earlier and len(self._folders) > 1:  # A follow-up still belongs in this repo.
                    run = Earlier(asker, str(folder), message.tracking_id, None)
                    self._conversations.add_to_thread(message.thread_id, run)
                return await self._program.run(turn)
            job.began = None
            async with self._conversations.hold(asker, folder):
                job.began = time.monotonic()
                return await self._converse(job, turn, asker, follows=earlier is not None)

    def _named_folder(self, message: Message) -> Path | None:
        if (label := _asked(message, "repo")) is None:
            return None
        if not isinstance(label, str) or label not in self._repos:
            raise _Declined(self._about_repos())
        return self._repos[label]

    def _about_repos(self) -> str:
        offered = f"one of: {', '.join(self._repos)}" if self._repos else "left out: it was given no folders"
        return f"For {self._name}, `repo` must be {offered}."

    async def _followed(self, job: Job, named: Path | None) -> Earlier | None:
        """The run in its thread that this message follows up: the one that it answers, or else the newest."""
        message, newest = job.message, None
        for run in self._conversations.in_thread(message.thread_id) if message.reply_to else ():
            if message.sender.lower() not in (run.asker, OPERATOR) or named not in (None, Path(run.repo)):
                continue
            try:
                request = await job.client.show(run.request)
            except (NotFound, Forbidden):  # After a restore, a thread's number may be another's.
                continue
            except BusError:
                return newest or run
            if message.reply_to in (request.id, request.reply_id):
                return run
            if request.thread_id == message.thread_id:
                newest = newest or run
        return newest

    async def _converse(self, job: Job, turn: Turn, asker: str, *, follows: bool) -> Result:
        message, conversations, repo = job.message, self._conversations, str(turn.folder)
        session = current = conversations.current(asker, turn.folder)
        if follows:  # Read again, since a run that this one waited for may have changed it.
            runs = conversations.in_thread(message.thread_id)
            session = next((run.session for run in runs if (run.asker, run.repo) == (asker, repo)), None)
        is_current = not follows or session == current
        if _asked(message, "fresh") or not (session and conversations.begin(session, message.tracking_id)):
            session = None
        try:
            if is_current:
                conversations.make_current(asker, turn.folder, session)
            result = await self._program.run(turn._replace(session=session))
        except (Shortage, HandlerError, Invalid, OSError):  # No cancel cut a turn off, so the next may resume.
            if session:
                conversations.finish(session)
            raise
        resumed = session
        if resumed and _is_unusable(result, job.ends) and job.usd_left != 0:
            if result.totals is None:  # It never got as far as an answer from the model.
                job.uncounted_runs -= 1
            job.ends, resumed = Ends(), None
            result = await self._program.run(turn._replace(ends=job.ends))
        following = None if result.spent or _is_unusable(result, job.ends) else result.session or resumed
        try:
            if resumed:
                conversations.finish(resumed)
            if is_current:
                conversations.make_current(asker, turn.folder, following)
            conversations.add_to_thread(message.thread_id, Earlier(asker, repo, message.tracking_id, following))
        except OSError as error:
            log.warning("The conversation of %s cannot be remembered: %s.", message.tracking_id, error.strerror)
        return result

    def _ending(self, job: Job, result: Result) -> Answer | Defer:
        title = self._program.title
        denials = f"\n\n[{title} was denied: {'; '.join(result.denied)}]" if result.denied else ""
        if result.answer is not None:
            # A choice must stand alone, so one that was made while blocked cannot be given as an answer.
            return Answer(result.answer + denials, "error" if denials and job.message.choices else "done")
        said = end_of(result.error.strip(), CHARACTERS) or f"it gave no answer (exit code {result.code})."
        if result.skipped and not result.error:
            said += f" One of its messages was over {MAX_EVENT_BYTES // 2**20} MiB. Ask for a file instead."
        match trouble_of(result, job.ends):
            case "limit":
                return Defer(seconds_until_reset(result, job.ends), f"{title} is at its usage limit.")
            case "outage":
                return Defer(OUTAGE_SECONDS, f"{title}'s provider is overloaded or out of reach.")
            case "too long":
                raise _Declined(f"The prompt is too long for {title}. Attach a file instead.")
            case "login":
                headline = f"{title} is not logged in on {self._name}'s machine: {said}"
            case "credit":
                headline = f"{title}'s account has no credit: {said}"
            case _:
                headline = f"{title} failed: {said}"
        return Answer(job.ends.after(headline) + denials, "error")


def check_repo(label: str, folder: Path, home: Path) -> None:
    """Raises Invalid."""
    if not folder.is_dir():
        raise Invalid(f"The repo {label!r} is not a folder: {folder}.")
    tokens = home / "tokens"
    for holder in {home.resolve(), *home.resolve().parents, tokens.resolve(), *tokens.resolve().parents}:
        with suppress(OSError):
            if folder.samefile(holder):
                raise Invalid(
                    f"An assistant in {folder} could read the bus's tokens in {tokens}. "
                    "Give it a project's own folder as its repo."
                )


def _asked(message: Message, key: str) -> Any:
    return message.body.get(key) if isinstance(message.body, dict) else None


def _is_unusable(result: Result, ends: Ends) -> bool:
    return result.answer is None and trouble_of(result, ends) in ("lost", "spoiled")
