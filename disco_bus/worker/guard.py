"""One small shell that outlives this process and kills its commands, so none runs beside the next attempt."""

import os
import sys
import threading
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen

from disco_bus.worker import descendants
from disco_bus.worker.descendants import Family

# Its input ends only when this process is gone, even by SIGKILL. Python starts only then, and only if there is work.
_SCRIPT = f"""
while read -r verb word; do "$verb" "$word"; done
case $(export -p) in *{descendants.VARIABLE}_*) exec "$@"; esac
"""


class _Guard:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._shell: Popen[bytes] | None = None
        self._entries: dict[str, str] = {}

    def watch(self, family: Family) -> None:
        """Call it again when the family has a leader. Raises OSError if there is no guard and none can start."""
        name, value = descendants.entry(family)
        with self._lock:
            self._entries[name] = value
            if not self._tell(f"export {name}={value}"):
                self._start()

    def release(self, family: Family) -> None:
        name, _ = descendants.entry(family)
        with self._lock, suppress(OSError):
            self._entries.pop(name, None)
            if not self._tell(f"unset {name}") and self._entries:
                self._start()

    def _tell(self, line: str) -> bool:
        """A guard that has died or is not reading is dismissed, since what it knows is out of date."""
        if self._shell and self._shell.stdin:
            with suppress(OSError):
                os.write(self._shell.stdin.fileno(), f"{line}\n".encode())
                return True
            with self._shell:
                self._shell.kill()
            self._shell = None
        return False

    def _start(self) -> None:
        self._shell = Popen(
            ["/bin/sh", "-c", _SCRIPT, "disco-bus-guard", sys.executable, "-P", descendants.__file__],
            stdin=PIPE,
            stdout=DEVNULL,
            stderr=DEVNULL,
            cwd="/",
            env={"PYTHONPATH": os.pathsep.join(sys.path), **self._entries},
            start_new_session=True,
        )
        if self._shell.stdin:
            os.set_blocking(self._shell.stdin.fileno(), False)


guard = _Guard()
