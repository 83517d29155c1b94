"""Threads for plain functions. A ThreadPoolExecutor's would keep the program from exiting while a function hangs."""

import threading
from collections.abc import Callable
from contextvars import Context
from queue import Empty, SimpleQueue

IDLE_SECONDS = 60

# Does the work, and returns what to call once its thread is free again.
Work = Callable[[], Callable[[], None]]


class Threads:
    def __init__(self) -> None:
        self._idle: dict[SimpleQueue[Work], None] = {}
        self._lock = threading.Lock()

    def start(self, work: Work) -> None:
        """In the thread that was busy last, or else a new one. Raises RuntimeError if there can be no more."""
        with self._lock:
            inbox = self._idle.popitem()[0] if self._idle else None
        if inbox is None:
            threading.Thread(target=self._serve, args=(inbox := SimpleQueue(),), daemon=True).start()
        inbox.put(work)

    def _serve(self, inbox: SimpleQueue[Work]) -> None:
        while True:
            try:
                report = Context().run(inbox.get(timeout=IDLE_SECONDS))
            except Empty:
                with self._lock:
                    if inbox in self._idle:
                        del self._idle[inbox]
                        return
                continue
            with self._lock:
                self._idle[inbox] = None
            report()
            del report  # It holds the result.
