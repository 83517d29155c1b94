"""Running a command, which ends with all that it started when its task is cancelled or this process dies.

A running command costs two file descriptors, a third while it has a long input to read, no thread and no disk.
"""

import asyncio
import errno
import os
import signal
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from io import FileIO
from pathlib import Path
from subprocess import Popen

from disco_bus.model.ends import Stream
from disco_bus.worker.descendants import KILL_ROUNDS, Census, Family, kill_all, send
from disco_bus.worker.guard import guard
from disco_bus.worker.job import HandlerError, Shortage

OnOutput = Callable[[Stream, bytes], Awaitable[None]]

PIECE_BYTES = 2**16
TERM_SECONDS = 2.0
# What a command leaves in the background may hold its pipes open for ever.
LINGER_SECONDS = 1.0
MAX_PIPE_BYTES = 2**20
# An exit nearly always closes the pipes. Any other is found by looking.
LOOK_SECONDS = 0.25
CENSUS_SECONDS = 0.05
_SHORT_OF = {
    errno.EMFILE: "this process may open no more files",
    errno.ENFILE: "this machine can open no more files",
    errno.ENOMEM: "this machine is out of memory",
    errno.EAGAIN: "no more processes can be started",
}


class Input:
    """A command's standard input, which stays open for more until `end`."""

    def __init__(self, content: bytes) -> None:
        self._rest, self._ends = bytearray(content), False
        self._is_deaf = False
        self._pipe: FileIO | None = None

    def write(self, content: bytes) -> None:
        if not (self._ends or self._is_deaf):
            self._rest += content
            self._flush()

    def end(self) -> None:
        """Once all that was written has gone."""
        self._ends = True
        self._flush()

    def ignore_more(self) -> None:
        """The pipe stays open, so that a command that is being ended does not take half its input for the whole."""
        self._is_deaf = True

    def attach(self, pipe: FileIO) -> None:
        os.set_blocking(pipe.fileno(), False)
        self._pipe = pipe
        self._flush()

    def close(self) -> None:
        if self._pipe and not self._pipe.closed:
            asyncio.get_running_loop().remove_writer(self._pipe.fileno())
            self._pipe.close()

    def _flush(self) -> None:
        if not self._pipe or self._pipe.closed:
            return
        try:
            del self._rest[: self._pipe.write(self._rest) or 0]
        except BrokenPipeError:  # A command need not read its input.
            self._rest, self._ends = bytearray(), True
        if self._rest:
            asyncio.get_running_loop().add_writer(self._pipe.fileno(), self._flush)
        elif self._ends:
            self.close()
        else:
            asyncio.get_running_loop().remove_writer(self._pipe.fileno())


async def run(
    argv: Sequence[str],
    on_output: OnOutput,
    *,
    stdin: bytes | Input = b"",
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
) -> int:
    """Run a command and return its exit code, or minus the signal that ended it.

    `on_output` gets each piece as it is written, and slows the command while it waits. If it raises, or this is
    cancelled, all that the command started gets SIGTERM and then SIGKILL. If the command cannot start, raises Shortage
    when that may pass, and otherwise HandlerError.
    """
    family = Family()
    if not isinstance(stdin, Input):
        (stdin := Input(stdin)).end()
    with ExitStack() as stack:
        stack.callback(guard.release, family)
        try:
            guard.watch(family)
            with ExitStack() as childs_ends:
                source, feed = _pipe(childs_ends, stack)
                (out, out_end), (err, err_end) = _pipe(stack, childs_ends), _pipe(stack, childs_ends)
                stack.callback(stdin.close)
                stdin.attach(feed)  # First, or a kill just after the start would leave it an empty input.
                # asyncio starts a child with this same call, and then needs a thread or a file to wait for it.
                child = Popen(argv, stdin=source, stdout=out_end, stderr=err_end, cwd=cwd, **family.marking(env))  # noqa: ASYNC220
        except OSError as error:
            if error.errno in Shortage.CODES:
                raise Shortage(_SHORT_OF.get(error.errno) or "the disk is full") from error
            raise HandlerError(f"Cannot start the command: {error.filename or argv[0]}: {error.strerror}.") from None
        try:
            family.leader = (child.pid, time.time())
            with suppress(OSError):
                guard.watch(family)
            await _relay(child, {"stdout": out.fileno(), "stderr": err.fileno()}, on_output)
            return await _exit_of(child)
        except BaseException:
            stdin.ignore_more()
            await _end(child, family, [out, err])
            raise


def _pipe(closes_reader: ExitStack, closes_writer: ExitStack) -> tuple[FileIO, FileIO]:
    reader, writer = os.pipe()
    return closes_reader.enter_context(FileIO(reader)), closes_writer.enter_context(FileIO(writer, "w"))


async def _relay(child: Popen[bytes], pipes: dict[Stream, int], on_output: OnOutput) -> None:
    exited: float | None = None
    read_late = 0
    for pipe in pipes.values():
        os.set_blocking(pipe, False)
    while pipes and read_late <= 2 * MAX_PIPE_BYTES:
        if exited is None and child.poll() is not None:
            exited = time.monotonic()
        late, idle = exited is not None and time.monotonic() - exited >= LINGER_SECONDS, True
        for stream, pipe in list(pipes.items()):
            try:
                piece = os.read(pipe, PIECE_BYTES)
            except BlockingIOError:
                continue
            idle = False
            read_late += len(piece) if late else 0
            if piece:
                await on_output(stream, piece)
            else:
                del pipes[stream]
        if idle and late:
            break
        await (_readable(list(pipes.values())) if idle else asyncio.sleep(0))


async def _readable(pipes: list[int]) -> None:
    loop, stirred = asyncio.get_running_loop(), asyncio.Event()
    look = loop.call_later(LOOK_SECONDS, stirred.set)
    try:
        for pipe in pipes:
            loop.add_reader(pipe, stirred.set)
        await stirred.wait()
    finally:
        look.cancel()
        for pipe in pipes:
            loop.remove_reader(pipe)


async def _exit_of(child: Popen[bytes]) -> int:
    pause = 0.001
    while (code := child.poll()) is None:
        await asyncio.sleep(pause)
        pause = min(2 * pause, LOOK_SECONDS)
    return code


async def _end(child: Popen[bytes], family: Family, pipes: list[FileIO]) -> None:
    async def census(pause: float) -> Census:
        asked = time.monotonic()
        await asyncio.sleep(pause)
        try:
            return Census.after(asked)
        except OSError:  # It needs a file or two, and there may be none to spare but these.
            for pipe in pipes:
                pipe.close()
            return Census.after(asked)

    try:
        # The census comes first, while each parent still shows whose its children are.
        members = family.members(await census(0))
        for number in (signal.SIGTERM, signal.SIGCONT):
            send(members, number, except_group=child.pid if _signal_group(child, number) else None)
        deadline = time.monotonic() + TERM_SECONDS
        while members and time.monotonic() < deadline:
            members = family.members(await census(CENSUS_SECONDS))
        for _ in range(KILL_ROUNDS):
            if not family.kill(await census(0)):
                break
    except BaseException as error:  # A second cancel cuts the patience short, and never the ending.
        with suppress(OSError):
            kill_all([family])
        if not isinstance(error, OSError):
            raise
    finally:
        _signal_group(child, signal.SIGKILL)
    with suppress(TimeoutError):  # It may have become another user's, or be stuck in the kernel.
        await asyncio.wait_for(_exit_of(child), TERM_SECONDS)


def _signal_group(child: Popen[bytes], number: int) -> bool:
    """Only until the child is reaped, since its id may then go to another process."""
    if child.returncode is None:
        with suppress(ProcessLookupError, PermissionError):  # macOS gives the second for a group of zombies.
            os.killpg(child.pid, number)
            return True
    return False
