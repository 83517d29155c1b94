"""A disk whose syncs fail or stall, by strace. It starts what it traces, so it needs no right to attach."""

import ctypes
import os
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest

_AT_CWD, _EXCHANGE = -100, 2


def need_strace():
    if not shutil.which("strace"):
        pytest.skip("strace is not installed")
    if subprocess.run(["strace", "-e", "trace=none", "true"], capture_output=True).returncode:
        pytest.skip("strace may not trace its own children here")


class BadDisk:
    """strace's rules are fixed at its start, but it picks files by their path at each call.

    So the fault is set on a path that the folder has only in `faulty()`. Its usual name is then a link to it.
    """

    def __init__(self, folder, files, fault):
        self._folder = folder.resolve()
        self._other = self._folder.with_name("faulty")
        self._other.symlink_to(self._other.name)
        self._trace = self._folder.with_name("syncs")
        self.command = ["strace", "-f", "-qq", "--seccomp-bpf", "-o", self._trace, "-e", "trace=fsync,fdatasync"]
        self.command += ["-e", f"inject=fsync,fdatasync:{fault}", *(f"-P{self._other / file}" for file in files)]

    def _swap(self):
        """In one step, since a watcher that finds its database gone stops taking mail."""
        names = (_AT_CWD, os.fsencode(self._folder), _AT_CWD, os.fsencode(self._other))
        assert ctypes.CDLL(None).renameat2(*names, _EXCHANGE) == 0

    @contextmanager
    def faulty(self):
        self._swap()
        try:
            yield
        finally:
            self._swap()

    def threads_hit(self):
        """The id of the thread that made each sync which met the fault."""
        return [int(id) for id in re.findall(r"(?m)^(\d+) .*\((?:INJECTED|DELAYED)\)", self._trace.read_text())]
