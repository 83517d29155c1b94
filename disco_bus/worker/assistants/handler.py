"""What every assistant has in common: which mail wakes it, in which conversation, and what its result means."""

import re
import time
from collections.abc import Mapping
from pathlib import Path

from disco_bus.client.results import Message
from disco_bus.model.errors import Invalid
from disco_bus.model.home import Home
from disco_bus.model.masking import end_of
from disco_bus.model.names import ANONYMOUS
from disco_bus.model.workers import WorkerOptions
from disco_bus.worker.assistants.conversations import Conversations
from disco_bus.worker.assistants.program import Program, Result, Turn, prompt_for
from disco_bus.worker.job import Answer, Defer, Job

MAX_PROMPT_BYTES = 10_000_000
USAGE_LIMIT_SECONDS = 900.0
_DETAIL_CHARACTERS = 2000
_LONGEST_DEFERRAL = 7 * 24 * 3600
# Neither program has codes for these. They are looked for only in the errors of a failed run, never in an answer.
_USAGE_LIMIT = re.compile(r"usage.limit|hit your [\w -]{0,20}limit|(?:hour|weekly|session) limit|rate.limit", re.I)
_RESETS_AT = re.compile(r"limit reached\|(\d{10})\b")
_LOGIN = re.compile(r"/login|not logged in|(?:log|sign) in again|invalid api key|authenticat|unauthorized", re.I)


class Assistant:
    """Answers each request with one run of `program`: in the repo that it picks, the first, or an empty folder."""

    def __init__(self, name: str, program: type[Program], options: WorkerOptions, env: Mapping[str, str]) -> None:
        self._name, self._program, self._options = name, program(options, env), options
        self._repos = {label: path.resolve() for label, path in options.repos.items()}
        for label, folder in self._repos.items():
            if not folder.is_dir():
                raise Invalid(f"The repo {label!r} is not a folder: {folder}.")
        own = Home().path / "assistants" / name.lower()
        self._conversations = Conversations(own / program.command)
        self._empty_folder = own / "empty"

    async def __call__(self, job: Job) -> Answer | Defer:
        message = job.message
        if message.kind != "request":
            return Answer(None)
        if message.flags and not self._options.allow_flagged:
            flags = ", ".join(message.flags)
            return Answer(f"{self._name} takes no mail that the Guardian flagged ({flags}). Reword it.", "declined")
        if (folder := self._folder_for(message)) is None:
            offered = f"one of: {', '.join(self._repos)}" if self._repos else "left out: it was given no folders"
            return Answer(f"For {self._name}, `repo` must be {offered}.", "declined")
        prompt = prompt_for(message, self._name)
        if len(prompt) > MAX_PROMPT_BYTES:
            return Answer(f"A prompt holds at most {MAX_PROMPT_BYTES:,} bytes. Send a path instead.", "declined")
        return self._ending(await self._run(message, prompt, folder))

    def _folder_for(self, message: Message) -> Path | None:
        label = message.body.get("repo") if isinstance(message.body, dict) else None
        if label is not None:
            return self._repos.get(label) if isinstance(label, str) else None
        if self._repos:
            return next(iter(self._repos.values()))
        self._empty_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return self._empty_folder

    async def _run(self, message: Message, prompt: bytes, folder: Path) -> Result:
        # Strangers to each other may share one name.
        if self._options.one_shot or message.one_shot or message.sender == ANONYMOUS:
            return await self._program.run(Turn(prompt, folder, keep=False))
        async with self._conversations.hold(message.sender, folder) as conversation:
            session = conversation.begin(message.tracking_id)
            result = await self._program.run(Turn(prompt, folder, session))
            if session and result.lost:
                session = None
                result = await self._program.run(Turn(prompt, folder))
            if result.spent:
                conversation.remember(None)
            elif result.session or result.answer is not None:
                conversation.remember(result.session or session)
            return result

    def _ending(self, result: Result) -> Answer | Defer:
        if result.answer is not None:
            return Answer(result.answer, "done")
        title, detail = self._program.title, end_of(result.error.strip(), _DETAIL_CHARACTERS)
        if _USAGE_LIMIT.search(detail):
            resets = _RESETS_AT.search(detail)
            left = int(resets[1]) - time.time() if resets else 0
            seconds = min(left, _LONGEST_DEFERRAL) if left > 0 else USAGE_LIMIT_SECONDS
            return Defer(seconds, f"{title} is at its usage limit.")
        if _LOGIN.search(detail):
            return Answer(f"{title} is not logged in on {self._name}'s machine. It said: {detail}", "error")
        return Answer(f"{title} failed: {detail}", "error")
