"""What a long-running process needs of its machine: enough open files, its signals, and a log that cannot stop it."""

import asyncio
import logging
import os
import queue
import resource
import select
import signal
import threading
from contextlib import suppress

MAX_OPEN_FILES = 32768
LOG_BACKLOG = 10_000  # Records.
FLUSH_SECONDS = 2.0


def raise_file_limit() -> None:
    """Each parked reader and each running job holds some, and the usual limit is only 256 or 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, MAX_OPEN_FILES)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def on_signals() -> tuple[asyncio.Event, asyncio.Event]:
    """The events of a first SIGTERM or Ctrl-C, for a clean stop, and of a second, which cuts its grace period short."""
    stop, hurry = asyncio.Event(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, lambda: (hurry if stop.is_set() else stop).set())
    return stop, hurry


def drop_dead_streams() -> None:
    """Send stdout and stderr nowhere once their reader has gone, so that `print` does not raise."""
    streams = select.poll()
    streams.register(1, 0)
    streams.register(2, 0)
    for stream, trouble in streams.poll(0):
        if trouble & (select.POLLERR | select.POLLHUP):
            with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), stream)


class LogWriter(logging.Handler):
    """Writes from a thread of its own. When nobody reads the stream, it drops records and later says how many."""

    def __init__(self, descriptor: int) -> None:
        super().__init__()
        self._descriptor, self._dropped = descriptor, 0
        self._backlog: queue.Queue[str | threading.Event] = queue.Queue(LOG_BACKLOG)
        threading.Thread(target=self._write, name="log", daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        try:
            if self._dropped and self._backlog.qsize() < LOG_BACKLOG // 2:
                lost = f"{self._dropped:,} lines of this log were dropped, because nothing read it."
                gap = logging.LogRecord(__name__, logging.WARNING, "", 0, lost, (), None)
                self._backlog.put_nowait(self.format(gap))
                self._dropped = 0
            self._backlog.put_nowait(self.format(record))
        except queue.Full:
            self._dropped += 1
        except Exception:
            self.handleError(record)

    def flush(self) -> None:
        with suppress(queue.Full):
            self._backlog.put_nowait(written := threading.Event())
            written.wait(FLUSH_SECONDS)

    def _write(self) -> None:
        while True:
            if isinstance(line := self._backlog.get(), threading.Event):
                line.set()
                continue
            left = f"{line}\n".encode(errors="backslashreplace")
            with suppress(OSError):
                while left:
                    left = left[os.write(self._descriptor, left) :]
