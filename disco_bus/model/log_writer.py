"""A log that cannot stop its process, or flood its reader."""

import logging
import os
import queue
import threading
import time
from contextlib import suppress

LOG_BACKLOG = 10_000  # Records.
FLUSH_SECONDS = 2.0
REPEAT_SECONDS = 60.0
FAULTS_REMEMBERED = 1000

_Identity = tuple[object, ...]


class _Fault:
    def __init__(self, record: logging.LogRecord, told_at: float) -> None:
        self.logger, self.level, self.headline = record.name, record.levelno, record.getMessage().partition("\n")[0]
        self.told_at, self.repeats = told_at, 0


def _identity(record: logging.LogRecord) -> _Identity:
    """An exception is known by where it was raised, since its text may name a different thing each time."""
    if not (record.exc_info and record.exc_info[0]):
        return record.name, record.getMessage()
    kind, _, trace = record.exc_info
    places = [(record.pathname, record.lineno)]
    while trace:
        places.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
        trace = trace.tb_next
    return kind, *places


class LogWriter(logging.Handler):
    """Writes from a thread of its own. When nobody reads the stream, it drops records and later says how many.

    A warning or an error that repeats is written once, and then as a count each minute.
    """

    def __init__(self, descriptor: int) -> None:
        super().__init__()
        self._descriptor, self._dropped = descriptor, 0
        self._backlog: queue.Queue[str | threading.Event] = queue.Queue(LOG_BACKLOG)
        self._faults: dict[_Identity, _Fault] = {}
        self._counting: threading.Timer | None = None
        threading.Thread(target=self._write, name="log", daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        try:
            if record.levelno < logging.WARNING:
                # It may tell of a recovery, after which the same warning is news again.
                self._forget([key for key, fault in self._faults.items() if fault.logger == record.name])
            elif self._is_a_repeat(record):
                return
            self.write(self.format(record))
        except Exception:
            self.handleError(record)

    def write(self, text: str) -> None:
        """Add text to the log as it is, with a newline."""
        try:
            if self._dropped and self._backlog.qsize() < LOG_BACKLOG // 2:
                lost = f"{self._dropped:,} lines of this log were dropped, because nothing read it."
                self._backlog.put_nowait(self._own_line(__name__, logging.WARNING, lost))
                self._dropped = 0
            self._backlog.put_nowait(text)
        except queue.Full:
            self._dropped += 1

    def flush(self) -> None:
        self._tell_counts()
        with suppress(queue.Full):
            self._backlog.put_nowait(written := threading.Event())
            written.wait(FLUSH_SECONDS)

    def _own_line(self, logger: str, level: int, text: str) -> str:
        return self.format(logging.LogRecord(logger, level, "", 0, text, (), None))

    def _is_a_repeat(self, record: logging.LogRecord) -> bool:
        key, now = _identity(record), time.monotonic()
        fault = self._faults.get(key)
        if fault and (fault.repeats or now - fault.told_at < REPEAT_SECONDS):
            fault.repeats += 1
            if self._counting is None:
                self._counting = threading.Timer(REPEAT_SECONDS, self._tell_counts)
                self._counting.daemon = True
                self._counting.start()
            return True
        self._faults[key] = _Fault(record, now)
        if len(self._faults) > FAULTS_REMEMBERED:
            self._forget([next(iter(self._faults))])
        return False

    def _forget(self, keys: list[_Identity]) -> None:
        for key in keys:
            self._tell_count(self._faults.pop(key))

    def _tell_counts(self) -> None:
        self.acquire()
        try:
            if self._counting:
                self._counting.cancel()
                self._counting = None
            for fault in self._faults.values():
                self._tell_count(fault)
        finally:
            self.release()

    def _tell_count(self, fault: _Fault) -> None:
        if fault.repeats:
            times = "Once more" if fault.repeats == 1 else f"{fault.repeats:,} more times"
            self.write(self._own_line(fault.logger, fault.level, f"{times}: {fault.headline}"))
            fault.repeats, fault.told_at = 0, time.monotonic()

    def _write(self) -> None:
        while True:
            if isinstance(line := self._backlog.get(), threading.Event):
                line.set()
                continue
            left = f"{line}\n".encode(errors="backslashreplace")
            with suppress(OSError):
                while left:
                    left = left[os.write(self._descriptor, left) :]
