"""A private PostgreSQL cluster on loopback, in a temporary folder."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

# PostgreSQL refuses to run as root.
_AS_OWNER = {"user": "postgres", "group": "postgres"} if os.geteuid() == 0 else {}
_WIPE = """
SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid();
DROP SCHEMA public CASCADE; CREATE SCHEMA public
"""


def _programs():
    on_path = shutil.which("initdb")
    return Path(on_path).resolve().parent if on_path else max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)


class Postgres:
    """Its files go in a new folder of their own, under `folder` if its owner can get there."""

    def __init__(self, folder=None, durable=False):
        reachable = folder and (
            not _AS_OWNER or all(p.stat().st_mode & 1 for p in [Path(folder), *Path(folder).parents])
        )
        self._parent = folder if reachable else None
        self._durable = durable
        self._databases = itertools.count()
        self._spare = []
        self._process = None

    @staticmethod
    def installed():
        return _programs() is not None and (_programs() / "postgres").exists()

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="disco-postgres-", dir=self._parent))
        if _AS_OWNER:
            shutil.chown(self.folder, **_AS_OWNER)
        self._run("initdb", "-D", "data", "-U", "bus", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command = [_programs() / program, *arguments]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=True, **_AS_OWNER).stdout

    def start(self, under=()):
        settings = {"listen_addresses": "127.0.0.1", "port": self.port, "unix_socket_directories": ""}
        settings |= {"fsync": "on" if self._durable else "off", "dynamic_shared_memory_type": "mmap"}
        command = [_programs() / "postgres", "-D", "data", *(f"--{name}={value}" for name, value in settings.items())]
        with (self.folder / "log").open("a") as log:
            self._process = subprocess.Popen([*under, *command], cwd=self.folder, stdout=log, stderr=log, **_AS_OWNER)
        deadline = time.monotonic() + 90
        while self._process.poll() is None and time.monotonic() < deadline:
            with suppress(subprocess.CalledProcessError):
                self.sql("SELECT 1")
                return
            time.sleep(0.05)
        raise RuntimeError((self.folder / "log").read_text())

    def kill(self):
        """SIGKILL the server and all of its processes."""
        if self._process.poll() is not None:
            return
        self._process.send_signal(signal.SIGSTOP)  # So that it starts no more of them.
        children = psutil.Process(self._process.pid).children(recursive=True)
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
        self._process.kill()
        self._process.wait()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                while child.status() != psutil.STATUS_ZOMBIE:
                    time.sleep(0.005)

    def url(self, database):
        return f"postgresql://bus@127.0.0.1:{self.port}/{database}"

    def sql(self, statement, url=None):
        return self._run("psql", "-XAtc", statement, url or self.url("postgres")).strip()

    def new_database(self):
        if self._spare:
            self.sql(_WIPE, self.url(name := self._spare.pop()))
        else:
            self.sql(f"CREATE DATABASE {(name := f'bus_{next(self._databases)}')}")
        return self.url(name)

    def take_back(self, urls):
        """Wiping a database is many times quicker than making one and deleting its files."""
        self._spare += [url.rpartition("/")[2] for url in urls]
