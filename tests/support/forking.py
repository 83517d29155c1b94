"""Watcher processes forked from one that has done the imports, which saves most of a second for each."""

import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["disco_bus.watcher", __name__])


def _run_watcher(arguments, environment, folder, output):
    from disco_bus.watcher import main

    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    for descriptor in (1, 2):
        os.dup2(output.fileno(), descriptor)
    sys.stdout, sys.stderr = (os.fdopen(descriptor, "w", 1, encoding="utf-8") for descriptor in (1, 2))
    output.close()
    main(arguments)


class ForkedWatcher:
    """A real process, with as much of Popen's interface as the tests use."""

    def __init__(self, arguments, environment):
        ours, theirs = _CONTEXT.Pipe(duplex=False)
        with ours, theirs:
            self._process = _CONTEXT.Process(target=_run_watcher, args=(arguments, environment, Path.cwd(), theirs))
            self._process.start()
            self.stdout = os.fdopen(os.dup(ours.fileno()), encoding="utf-8")
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("the watcher", timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)
