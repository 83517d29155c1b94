"""The handler that runs shell commands for the senders on its allow-list. Listen with `once`."""

import os
from collections.abc import Mapping, Sequence
from datetime import timedelta
from pathlib import Path

from disco_bus.client.results import Message
from disco_bus.model.times import span
from disco_bus.model.workers import WorkerOptions
from disco_bus.worker import process
from disco_bus.worker.claims import patiently
from disco_bus.worker.job import Answer, Handler, Job
from disco_bus.worker.output_stream import streamed

MAX_AGE = timedelta(minutes=5)
_SHAPE = 'This agent takes only {"shell": "COMMAND"}, with an optional "cwd". Use `disco-bus run`.'


class _Declined(Exception):
    pass


def shell_handler(options: WorkerOptions, env: Mapping[str, str]) -> Handler:
    """Its folders are absolute, and the first is the default."""
    senders = {name.lower() for name in options.allow_from}
    env = {key: value for key, value in env.items() if key != "DISCO_BUS_TOKEN"}

    async def handle(job: Job) -> Answer:
        try:
            _check_sender(job.message, senders)
            line, folder = _command_in(job.message, options.folders)
            await _check_fresh(job)
        except _Declined as reason:
            return Answer(f"{reason} Nothing was run.", "declined")
        async with streamed(job) as output:
            code = await process.run(["/bin/sh", "-c", "--", line], output.write, cwd=folder, env=env)
        # The reply shows in the feed, so it holds none of the output, and `job.ends` is not fed.
        # The request's `output` events have it.
        body = {"exit_code": code if code >= 0 else 128 - code}
        return Answer(body | ({"warning": output.warning} if output.warning else {}), "error" if code else "done")

    return handle


def _check_sender(message: Message, senders: set[str]) -> None:
    if message.sender.lower() not in senders:
        raise _Declined(f"{message.sender} is not in this listener's --allow-from.")
    if message.kind != "request" or message.raw.get("publication") is not None:
        raise _Declined("Only a request sent straight to this agent can run a command.")


def _command_in(message: Message, folders: Sequence[Path]) -> tuple[str, Path]:
    match message.body:
        case {"shell": str(line), **rest} if line.strip() and rest.keys() <= {"cwd"}:
            wanted = rest.get("cwd")
        case _:
            raise _Declined(_SHAPE)
    try:
        if b"\0" in os.fsencode(line):
            raise _Declined("A command cannot hold a NUL.")
    except UnicodeEncodeError:
        raise _Declined("The command holds characters that this machine cannot encode.") from None
    if wanted is None:
        return line, folders[0]
    named = [each for each in folders if isinstance(wanted, str) and Path(wanted) in (each, Path(each.name))]
    if len(named) != 1:
        raise _Declined(f"cwd must name one of: {', '.join(map(str, folders))}.")
    return line, named[0]


async def _check_fresh(job: Job) -> None:
    """No time here is the listener's, since this machine's clock may be anywhere."""
    message = job.message
    if message.attempt > 1:  # Handing it back for a shortage spends no attempt.
        raise _Declined("Another reader took this before, and may have run it.")
    events = (await patiently(lambda _: job.client.show(message))).events or []
    written = message.written_at or message.created_at
    since = max((each.at for each in events if each.type in ("retried", "reassigned")), default=written)
    since = max(since, message.released_at or since)
    # The bus refuses this for a request that was cancelled or lost on its way here.
    taken = await patiently(lambda key: job.client.progress(message, "taken by a shell listener", key=key))
    if taken.progress is None or taken.progress.at - since > MAX_AGE:
        limit = span(MAX_AGE.total_seconds())
        raise _Declined(f"The command is too old: it waited over {limit}. Send it again if you still want it.")
