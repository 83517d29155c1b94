"""Running a program with this process's input, output and signals, and keeping the end of what it wrote."""

import errno
import os
import select
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress

from disco_bus.model.ends import Ends, Stream

NOT_FOUND, NOT_RUNNABLE = 127, 126  # As a shell has them.
LOOK_SECONDS = 0.05
_PIPE_BYTES = 2**20  # As much as any pipe holds, so one read empties it.
_FROM_KEYS = (signal.SIGINT, signal.SIGQUIT)
_PASSED_ON = (*_FROM_KEYS, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1, signal.SIGUSR2, signal.SIGALRM)
_STREAMS: dict[int, Stream] = {1: "stdout", 2: "stderr"}


def run_through(command: Sequence[str], ends: Ends) -> int:
    """Its exit code, or minus the signal that ended it. From here on, those signals do not end this process."""
    signals = _Signals()
    # Where both streams go to one place, one pipe keeps their order.
    errors = subprocess.STDOUT if _is_one_place() else subprocess.PIPE
    try:
        job = _start(command, errors)
    except OSError as error:
        said = os.fsencode(f"Cannot run {command[0]}: {error.strerror}.\n")
        ends.add("stderr", said)
        _write(2, said)
        return NOT_FOUND if error.errno == errno.ENOENT else NOT_RUNNABLE
    signals.pass_to(job)
    pipes = {pipe: target for pipe, target in ((job.stdout, 1), (job.stderr, 2)) if pipe}

    def copy(patience: float) -> None:
        for pipe in select.select(list(pipes), [], [], patience)[0]:
            piece = os.read(pipe.fileno(), _PIPE_BYTES)
            ends.add(_STREAMS[pipes[pipe]], piece)
            if not piece or not _write(pipes[pipe], piece):
                del pipes[pipe]
                pipe.close()

    while pipes and job.poll() is None:
        copy(LOOK_SECONDS)
    code = job.wait()
    copy(0)  # The last that it wrote,
    copy(0)  # and the end of each pipe.
    for pipe, target in pipes.items():  # It left something running, which a closed pipe would kill.
        with suppress(OSError), pipe:
            subprocess.Popen(["/bin/cat"], stdin=pipe, stdout=target, stderr=subprocess.DEVNULL)
    return code


def _start(command: Sequence[str], errors: int) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, close_fds=False)
    except OSError as error:
        if error.errno != errno.ENOEXEC:
            raise
    return _start(["/bin/sh", "-c", '"$@"', "sh", *command], errors)  # Cron would run a script that has no `#!`.


def _is_one_place() -> bool:
    with suppress(OSError):
        return os.path.sameopenfile(1, 2)
    return False


def _write(target: int, piece: bytes) -> bool:
    """False once its reader has gone, which the job should then find out too. A full disk only loses the output."""
    while piece:
        try:
            piece = piece[os.write(target, piece) :]
        except BlockingIOError:
            select.select([], [target], [])
        except OSError as error:
            return error.errno != errno.EPIPE
    return True


class _Signals:
    def __init__(self) -> None:
        self._job: subprocess.Popen[bytes] | None = None
        self._early: list[int] = []
        for number in _PASSED_ON:
            if signal.getsignal(number) != signal.SIG_IGN:  # Under nohup, the job must inherit that.
                signal.signal(number, self._caught)

    def pass_to(self, job: subprocess.Popen[bytes]) -> None:
        self._job = job
        for number in self._early:
            job.send_signal(number)

    def _caught(self, number: int, _: object) -> None:
        if self._job is None:
            self._early.append(number)
        elif not (number in _FROM_KEYS and _is_in_the_foreground()):  # There the terminal has told the job itself.
            with suppress(PermissionError):
                self._job.send_signal(number)


def _is_in_the_foreground() -> bool:
    for stream in (0, 1, 2):
        with suppress(OSError):
            return os.tcgetpgrp(stream) == os.getpgrp()
    return False
