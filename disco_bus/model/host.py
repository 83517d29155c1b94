"""What a long-running process needs of its machine: enough open files, its signals, and streams to print to."""

import asyncio
import os
import resource
import select
import signal
from contextlib import suppress

MAX_OPEN_FILES = 32768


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
