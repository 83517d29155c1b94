"""A watcher that outlives the installer."""

import fcntl
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from disco_bus.model.errors import SetupError
from disco_bus.model.home import Home
from disco_bus.model.text import decoded

PATIENCE_SECONDS = 60
COMMAND = (sys.executable, "-P", "-m", "disco_bus")


class DetachedWatcher:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._log = home.path / "watcher.log"
        self._pid_file = home.path / "watcher.pid"

    def start(self, config: Path) -> None:
        """Returns once it serves. Raises SetupError, and then leaves no process."""
        self._log.touch(mode=0o600)
        with self._log.open("ab") as sink, self._log.open("rb") as log, self._pid_file.open("a") as pid_file:
            log.seek(0, os.SEEK_END)
            # The watcher inherits this lock, so a pid left by one that died is never taken for a live one.
            try:
                fcntl.flock(pid_file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise SetupError(f"A watcher is starting or stopping in {self._home.path}. Run this again.") from None
            watcher = subprocess.Popen(
                [*COMMAND, "watch", "--config", config],
                cwd=config.parent,
                stdin=subprocess.DEVNULL,
                stdout=sink,
                stderr=sink,
                pass_fds=[pid_file.fileno()],
                start_new_session=True,
            )
            self._pid_file.write_text(f"{watcher.pid}\n")
            deadline, output = time.monotonic() + PATIENCE_SECONDS, b""
            while b" listening on " not in (output := output + log.read()):
                if watcher.poll() is not None or time.monotonic() > deadline:
                    watcher.kill()
                    watcher.wait()
                    last = decoded(output + log.read()).strip().rpartition("\n")[2]
                    raise SetupError(f"The watcher did not start; see {self._log}. {last.removeprefix('Error: ')}")
                time.sleep(0.05)

    def describe(self) -> dict[str, Any]:
        """The pid and log are None for a watcher that was started some other way."""
        pid = self._pid()
        return {"pid": pid, "url": self._home.url(), "log": str(self._log) if pid else None}

    def _pid(self) -> int | None:
        try:
            with self._pid_file.open() as pid_file:
                fcntl.flock(pid_file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return int(self._pid_file.read_text())
        except FileNotFoundError:
            pass
        return None
