"""One listener as a real process, and what can be done to it from outside."""

import asyncio
import itertools
import os
import resource
import subprocess
from contextlib import contextmanager

import psutil


class ListenerProcess:
    def __init__(self, worker, name, command_in, folder, env):
        self.worker, self.name = worker, name
        self._command_in, self._env = command_in, env
        self._folders = (folder / f"{name}.{life}" for life in itertools.count())
        self.log = b""
        self.start()

    def start(self):
        """Each life signs the journal differently, since a killed one's handler may still get a line in."""
        (folder := next(self._folders)).mkdir()
        self.signature = folder.name
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        self.process = subprocess.Popen(self._command_in(folder), cwd=folder, env=self._env, **streams)
        self.has_worked = False
        asyncio.get_running_loop().add_reader(self.process.stderr, self._read_log)

    def _read_log(self):
        piece = os.read(self.process.stderr.fileno(), 2**16)
        self.log = (self.log + piece)[-600:]
        if not piece:
            self.close_log()

    def close_log(self):
        if not self.process.stderr.closed:
            asyncio.get_running_loop().remove_reader(self.process.stderr)
            self.process.stderr.close()

    def has_ended(self):
        return self.process.poll() is not None

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.close_log()

    def restart(self):
        self.kill()
        self.start()

    def open_files(self):
        return psutil.Process(self.process.pid).num_fds()

    @contextmanager
    def limited(self, what, soft):
        usual = resource.prlimit(self.process.pid, what)
        resource.prlimit(self.process.pid, what, (soft, usual[1]))
        try:
            yield
        finally:
            if not self.has_ended():
                resource.prlimit(self.process.pid, what, usual)
