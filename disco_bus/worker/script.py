"""The handler that runs a command: the message goes to its stdin, and its stdout is the reply."""

import os
import re
import signal
from collections.abc import Mapping

from disco_bus.client.transports.codec import to_json
from disco_bus.model.ends import Stream
from disco_bus.model.limits import MAX_BODY_BYTES
from disco_bus.model.text import decoded
from disco_bus.model.workers import WorkerOptions
from disco_bus.worker import process
from disco_bus.worker.job import Answer, Defer, Handler, Job
from disco_bus.worker.kept import Overflow

DEFER_SECONDS = 30.0
_SECONDS = re.compile(rb"\d{1,7}(\.\d+)?")


def script_handler(options: WorkerOptions, env: Mapping[str, str]) -> Handler:
    """The command is a line for `sh`, or an argument list. Nothing that a sender wrote is ever added to it."""
    argv = ["/bin/sh", "-c", options.command] if isinstance(options.command, str) else options.command

    async def handle(job: Job) -> Answer | Defer:
        message = job.message
        about = {
            "DISCO_BUS_AGENT": message.to,
            "DISCO_BUS_MESSAGE": message.tracking_id,
            "DISCO_BUS_ATTEMPT": str(max(message.attempt, 1)),
        }
        output = _Output(job)
        stdin = to_json(message.raw) + b"\n"
        return output.result(await process.run(argv, output.add, stdin=stdin, cwd=options.cwd, env={**env, **about}))

    return handle


class _Output:
    """Stdout stays in memory while a bus could take it, so an answer needs no disk."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._stdout = bytearray()
        self._overflow: Overflow | None = None

    async def add(self, stream: Stream, piece: bytes) -> None:
        self._job.ends.add(stream, piece)
        if stream == "stderr":
            return
        self._stdout += piece
        if self._overflow or len(self._stdout) > MAX_BODY_BYTES:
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
            return Answer(decoded(stdout))
        how = f"exited with code {code}" if code >= 0 else f"was ended by signal {-code} ({signal.strsignal(-code)})"
        kept = f" Its output is too large for any body limit. {overflow.whereabouts('It')}" if overflow else ""
        return Answer(ends.after(f"The handler {how}.{kept}"), "error")
