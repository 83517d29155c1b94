"""The handler that runs a command: the message goes to its stdin, and its stdout is the reply."""

import os
import re
import signal
from collections.abc import Mapping

from disco_bus.client.transports.codec import to_json
from disco_bus.model.workers import WorkerOptions
from disco_bus.worker.job import Answer, Defer, Handler, Job
from disco_bus.worker.kept import keep
from disco_bus.worker.process import Captured, capture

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
        ended = await capture(argv, stdin=to_json(message.raw) + b"\n", cwd=options.cwd, env={**env, **about})
        return _result(ended, message.tracking_id)

    return handle


def _result(ended: Captured, tracking_id: str) -> Answer | Defer:
    code, stdout, stderr = ended.code, ended.stdout, ended.stderr.strip()
    if code == os.EX_TEMPFAIL:
        seconds = float(stdout) if _SECONDS.fullmatch(stdout.strip()) else DEFER_SECONDS
        return Defer(seconds, stderr.rpartition("\n")[2])
    if code:
        how = f"exited with code {code}" if code > 0 else f"was ended by signal {-code} ({signal.strsignal(-code)})"
        return Answer(f"The handler {how}.\n{stderr}".strip(), "error")
    try:
        return Answer(stdout.decode("utf-8-sig"))
    except UnicodeDecodeError:
        return Answer(f"The output is not UTF-8 text. It is kept in {keep(stdout, tracking_id)}.", "error")
