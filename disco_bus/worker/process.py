"""A child in a process group of its own, which ends whole when its task is cancelled or this process dies."""

import asyncio
import os
import signal
import tempfile
from asyncio.subprocess import DEVNULL, Process
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, ExitStack, suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from disco_bus.model.limits import MAX_BODY_BYTES
from disco_bus.model.masking import end_of
from disco_bus.model.text import decoded
from disco_bus.worker.job import HandlerError
from disco_bus.worker.kept import keep

Stream = Literal["stdout", "stderr"]
OnOutput = Callable[[Stream, bytes], Awaitable[None]]

PIECE_BYTES = 2**16
TERM_SECONDS = 2.0
# What a command leaves in the background may hold its pipes open for ever.
LINGER_SECONDS = 1.0
MAX_PIPE_BYTES = 2**20
MAX_KEPT_BYTES = 2**28  # A command whose output passes this is stopped.
STDERR_BYTES = 4000
# Its input ends only when this process is gone, so even SIGKILL leaves no work running beside the next attempt.
_GUARD = 'read -r group || exit; read -r _; kill -s KILL -- "-$group"'


class Captured(NamedTuple):
    """`code` is minus the signal, if one ended it. `stderr` is the end of that stream."""

    code: int
    stdout: bytes
    stderr: str


async def run(
    argv: Sequence[str],
    on_output: OnOutput,
    *,
    stdin: bytes = b"",
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
) -> int:
    """Run a command and return its exit code, or minus the signal that ended it.

    `on_output` gets each piece as it is written, and slows the command while it waits. If it raises, or this is
    cancelled, the group gets SIGTERM and then SIGKILL. Raises HandlerError if the command cannot start.
    """
    async with AsyncExitStack() as stack:
        try:
            enlist = await _guard(stack)
            with ExitStack() as childs_ends:
                source = childs_ends.enter_context(tempfile.TemporaryFile())
                source.write(stdin)
                source.seek(0)
                (out, out_end), (err, err_end) = _pipe(stack, childs_ends), _pipe(stack, childs_ends)
                child = await _start(
                    argv, stdin=source, stdout=out_end, stderr=err_end, cwd=cwd, env=env, preexec_fn=enlist
                )
        except OSError as error:
            raise HandlerError(f"Cannot start the command: {error.filename or argv[0]}: {error.strerror}.") from None
        try:
            await _relay(child, {"stdout": out, "stderr": err}, on_output)
        except BaseException:
            await _end_group(child)
            raise
        return await child.wait()


async def capture(
    argv: Sequence[str], *, stdin: bytes = b"", cwd: Path | None = None, env: Mapping[str, str] | None = None
) -> Captured:
    """`run`, with the output collected. Raises HandlerError, naming a file that holds it, if no bus could take it."""
    stdout, stderr = bytearray(), bytearray()
    overflow: Path | None = None

    async def collect(stream: Stream, piece: bytes) -> None:
        nonlocal overflow
        if stream == "stderr":
            stderr[:] = (stderr + piece)[-2 * STDERR_BYTES :]
        elif overflow is None:
            stdout.extend(piece)
            if len(stdout) > MAX_BODY_BYTES:
                overflow = keep(bytes(stdout), "stdout")
        elif append(overflow, piece) > MAX_KEPT_BYTES:
            size = MAX_KEPT_BYTES // 2**20
            raise HandlerError(f"The command was stopped after {size} MiB of output, which is kept in {overflow}.")

    code = await run(argv, collect, stdin=stdin, cwd=cwd, env=env)
    if overflow:
        raise HandlerError(f"The output is too large for any body limit. All of it is kept in {overflow}.")
    return Captured(code, bytes(stdout), end_of(decoded(bytes(stderr)), STDERR_BYTES))


def append(path: Path, piece: bytes) -> int:
    """Returns the file's new size."""
    with path.open("ab") as file:
        file.write(piece)
        return file.tell()


def _pipe(closes_reader: AsyncExitStack, closes_writer: AsyncExitStack | ExitStack) -> tuple[int, int]:
    reader, writer = os.pipe()
    closes_reader.callback(os.close, reader)
    closes_writer.callback(os.close, writer)
    return reader, writer


async def _start(argv: Sequence[str], **options: Any) -> Process:
    """A cancel waits for the start, because asyncio would end the child alone and leave the rest of its group."""
    starting = asyncio.create_task(asyncio.create_subprocess_exec(*argv, start_new_session=True, **options))
    try:
        return await asyncio.shield(starting)
    except asyncio.CancelledError:
        with suppress(OSError):
            await _end_group(await starting)
        raise


async def _guard(stack: AsyncExitStack) -> Callable[[], int]:
    """Start the guard. The child calls the result before its command runs, so no instant of that is unguarded."""
    lifeline, held = _pipe(stack, stack)
    guard = await _start(("/bin/sh", "-c", _GUARD), stdin=lifeline, stdout=DEVNULL, stderr=DEVNULL, env={})
    stack.push_async_callback(guard.wait)
    stack.callback(_signal_group, guard, signal.SIGKILL)
    return lambda: os.write(held, b"%d\n" % os.getpid())


async def _relay(child: Process, pipes: dict[Stream, int], on_output: OnOutput) -> None:
    loop, stirred = asyncio.get_running_loop(), asyncio.Event()

    async def linger() -> None:
        await child.wait()
        await asyncio.sleep(LINGER_SECONDS)
        stirred.set()

    lingering = asyncio.create_task(linger())
    read_since_exit = 0
    for pipe in pipes.values():
        os.set_blocking(pipe, False)
    try:
        while pipes and read_since_exit <= 2 * MAX_PIPE_BYTES:
            over, idle = lingering.done(), True
            for stream, pipe in list(pipes.items()):
                try:
                    piece = os.read(pipe, PIECE_BYTES)
                except BlockingIOError:
                    continue
                idle = False
                read_since_exit += len(piece) if over else 0
                if piece:
                    await on_output(stream, piece)
                else:
                    del pipes[stream]
            if idle and over:
                break
            await (_readable(loop, list(pipes.values()), stirred) if idle else asyncio.sleep(0))
        await child.wait()
    finally:
        lingering.cancel()


async def _readable(loop: asyncio.AbstractEventLoop, pipes: list[int], stirred: asyncio.Event) -> None:
    stirred.clear()
    for pipe in pipes:
        loop.add_reader(pipe, stirred.set)
    try:
        await stirred.wait()
    finally:
        for pipe in pipes:
            loop.remove_reader(pipe)


async def _end_group(child: Process) -> None:
    _signal_group(child, signal.SIGTERM)
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(TERM_SECONDS):
                await child.wait()
                while _signal_group(child, 0):  # noqa: ASYNC110 (only a parent can wait for a process)
                    await asyncio.sleep(0.02)
    finally:
        _signal_group(child, signal.SIGKILL)
    await child.wait()


def _signal_group(child: Process, number: int) -> bool:
    try:
        os.killpg(child.pid, number)
    except (ProcessLookupError, PermissionError):  # macOS gives the second for a group of zombies.
        return False
    return True
