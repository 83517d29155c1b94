"""The processes that a row measures. All of them listen on loopback, and end with the row."""

import asyncio
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import psutil

from disco_bus import AsyncClient
from tests.support.watcher import WatcherProcess

SENDERS = 64


class Missing(Exception):
    """A program that the row needs is not installed."""


def program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise Missing(f"{name} on PATH")


def peak_mebibytes(running: WatcherProcess | subprocess.Popen[bytes] | psutil.Process) -> float:
    """The most resident memory that a process has held."""
    pid = running.process.pid if isinstance(running, WatcherProcess) else running.pid
    status = Path(f"/proc/{pid}/status")
    if not status.exists():
        raise Missing("Linux")
    return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1024


def client_of(watcher: WatcherProcess, agent: str) -> AsyncClient:
    return AsyncClient(url=watcher.url, token=watcher.token(agent), timeout=60)


class Rig(ExitStack):
    def __init__(self, scratch: Path, kept: Path, rounds: int, seconds: int, messages: int) -> None:
        super().__init__()
        self.kept, self.rounds, self.seconds, self.messages = kept, rounds, seconds, messages
        self._scratch = scratch

    def folder(self) -> Path:
        return Path(self.enter_context(tempfile.TemporaryDirectory(dir=self._scratch)))

    def watcher(self, env: dict[str, str] | None = None, **config: Any) -> WatcherProcess:
        """A watcher with its default durability. Only the rate limit is raised, and it still does its counting."""
        folder = self.folder()
        config = {"agents": {"a": {}, "b": {}}, "limits": {"sends_per_minute": 10**9}, **config}
        watcher = WatcherProcess(
            config, folder, folder / "home", {"HOME": str(folder), "DISCORD_BOT_TOKEN": "", **(env or {})}
        )
        self.callback(watcher.launch().stop)
        return watcher.until_serving()

    def spawn(self, *command: str, env: dict[str, str] | None = None) -> subprocess.Popen[bytes]:
        quiet = subprocess.DEVNULL
        process = self.enter_context(
            subprocess.Popen(command, env=os.environ | (env or {}), stdout=quiet, stderr=quiet)
        )
        self.callback(process.terminate)
        return process

    def server(self, *command: str) -> int:
        """Start a server whose last argument is a port, and return that port once it listens."""
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port: int = probe.getsockname()[1]
        self.spawn(*command, str(port))
        for _ in range(200):
            with socket.socket() as client:
                if client.connect_ex(("127.0.0.1", port)) == 0:
                    return port
            time.sleep(0.05)
        raise TimeoutError(f"{command[0]} did not start")

    def echo(self) -> str:
        return f"http://127.0.0.1:{self.server(sys.executable, '-m', 'benchmarks.echo')}"

    async def wrk(self, url: str, token: str, template: str, bodies: list[str]) -> float:
        """Successful POSTs a second. `template` is JSON with two %s: a new key, and the next body."""
        script = self.folder() / "post.lua"
        script.write_text(
            _WRK_SCRIPT.format(bodies='", "'.join(bodies), token=token, template=template, run=time.time_ns())
        )
        options = ["-t1", f"-c{SENDERS}", f"-d{self.seconds}s", "-s", str(script), url]
        wrk = await asyncio.create_subprocess_exec(program("wrk"), *options, stdout=subprocess.PIPE)
        report = (await wrk.communicate())[0].decode()
        rate = re.search(r"Requests/sec:\s*([\d.]+)", report)
        if rate is None or "Non-2xx" in report or "Socket errors" in report:
            raise RuntimeError(f"Some requests failed:\n{report}")
        return float(rate[1])


_WRK_SCRIPT = """
local bodies, sent = {{"{bodies}"}}, 0
local headers = {{["Authorization"] = "Bearer {token}", ["Content-Type"] = "application/json"}}
request = function()
  sent = sent + 1
  local key = string.format("{run:x}%010x", sent)
  return wrk.format("POST", nil, headers, string.format([[{template} ]], key, bodies[sent % #bodies + 1]))
end
"""
