"""The handler that runs a command: the message goes to its stdin, and its stdout is the reply."""

import codecs
import os
import re
import signal
from collections.abc import Mapping
from typing import Any

from disco_bus.client.files import new_path
from disco_bus.client.transports.codec import to_json
from disco_bus.model.ends import Stream
from disco_bus.model.limits import MAX_BODY_BYTES
from disco_bus.model.text import decoded
from disco_bus.model.workers import WorkerOptions
from disco_bus.worker import process
from disco_bus.worker.claims import too_long
from disco_bus.worker.files.transfers import answer_name, fetch
from disco_bus.worker.job import Answer, Defer, Handler, HandlerError, Job, shortage_in
from disco_bus.worker.kept import Overflow

DEFER_SECONDS = 30.0
_SECONDS = re.compile(rb"\d{1,7}(\.\d+)?")


def script_handler(options: WorkerOptions, env: Mapping[str, str]) -> Handler:
    """The command is a line for `sh`, or an argument list. Nothing that a sender wrote is ever added to it."""
    argv = ["/bin/sh", "-c", options.command] if isinstance(options.command, str) else options.command

    async def handle(job: Job) -> Answer | Defer:
        await fetch(job)
        message = job.message
        about = {
            **_folder_variables(job),
            "DISCO_BUS_AGENT": message.to,
            "DISCO_BUS_MESSAGE": message.tracking_id,
            "DISCO_BUS_ATTEMPT": str(max(message.attempt, 1)),
        }
        output = _Output(job)
        mail, cwd = _with_paths(job, message.raw), options.cwd
        if lap := job.lap:
            cwd, about["DISCO_BUS_ROUND"], mail["feedback"] = lap.folder, str(lap.number), lap.feedback
            if "budget_left" in mail:
                mail["budget_left"] = mail["budget_left"] | lap.left._asdict()
        stdin = to_json(mail) + b"\n"
        return output.result(await process.run(argv, output.add, stdin=stdin, cwd=cwd, env={**env, **about}))

    return handle


def _folder_variables(job: Job) -> dict[str, str]:
    """A script that has no use for files still runs where the home cannot be written."""
    try:
        return job.made_folders().variables
    except HandlerError:
        return {"DISCO_BUS_IN": f"{os.devnull}/in", "DISCO_BUS_OUT": f"{os.devnull}/out"}


def _with_paths(job: Job, mail: dict[str, Any]) -> dict[str, Any]:
    """A message or an input, with the `path` of each file, since a name may have been changed to be safe."""
    files = [file | {"path": str(job.paths[file["id"]])} for file in mail.get("files", ())]
    inputs = [_with_paths(job, each) for each in mail.get("inputs", ())]
    return mail | ({"files": files} if files else {}) | ({"inputs": inputs} if inputs else {})


class _Output:
    """Stdout stays in memory while a bus could take it, so an answer needs no disk."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._stdout = bytearray()
        self._overflow: Overflow | None = None
        self._name = ""  # Of the file that it becomes if it overflows.

    async def add(self, stream: Stream, piece: bytes) -> None:
        self._job.ends.add(stream, piece)
        if stream == "stderr":
            return
        self._stdout += piece
        if self._overflow or len(self._stdout) > MAX_BODY_BYTES:
            self._name = self._name or _name_for(bytes(self._stdout))
            self._overflow = self._overflow or Overflow(self._job.message.tracking_id)
            self._overflow.add(bytes(self._stdout))
            self._stdout.clear()

    def result(self, code: int) -> Answer | Defer:
        ends, stdout, overflow = self._job.ends, bytes(self._stdout), self._overflow
        if code == os.EX_TEMPFAIL:
            if overflow:
                overflow.discard()
            seconds = float(stdout) if _SECONDS.fullmatch(stdout.strip()) else DEFER_SECONDS
            return Defer(seconds, ends.of("stderr").rpartition("\n")[2])
        if not code and not overflow:
            try:
                return Answer(decoded(stdout, "strict"))
            except UnicodeDecodeError:
                return Answer(stdout)
        if not code and overflow:
            if shortage := shortage_in(overflow.error, "A long answer cannot be written"):
                overflow.discard()
                raise shortage
            if overflow.path and not overflow.loss:
                with new_path(self._job.out_folder, self._name) as path:
                    overflow.path.replace(path)
                return Answer(too_long(path.name))
        how = f"exited with code {code}" if code >= 0 else f"was ended by signal {-code} ({signal.strsignal(-code)})"
        kept = f" Its output is too large for any body limit. {overflow.whereabouts('It')}" if overflow else ""
        return Answer(ends.after(f"The handler {how}.{kept}"), "error")


def _name_for(start: bytes) -> str:
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start)
    except UnicodeDecodeError:
        return answer_name(start)
    return "answer.txt"
