"""A watcher for tests: as a real process, or inside the test's own event loop."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import threading
from dataclasses import dataclass
from pathlib import Path

import aiohttp

from disco_bus.model import feed
from disco_bus.model.errors import BY_CODE, BusError
from disco_bus.model.home import Home
from disco_bus.model.operations import OPERATIONS
from disco_bus.server.assembly import Watcher
from disco_bus.server.entities.clock import Clock
from disco_bus.server.store.engine import Query
from tests.support.forking import ForkedWatcher

PATIENCE = 40


class WatcherProcess:
    def __init__(self, config, folder, home, env=None, command=None, forked=False):
        self.config = {"port": 0, **config}
        self.config_file = folder / "config.json"
        self.home = Path(home)
        self.env = {"DISCO_BUS_HOME": str(home), **(env or {})}
        self.command = command or [sys.executable, "-m", "disco_bus.watcher"]
        self.forked = forked
        self.process = None
        self.url = None
        self._lines = []
        self._since = 0
        self._printed = threading.Condition()

    def launch(self):
        """Start the process without waiting for it to serve."""
        self.config_file.write_text(json.dumps(self.config))
        self._since = len(self._lines)
        arguments, environment = ["--config", str(self.config_file)], os.environ | self.env
        if self.forked:
            self.process = ForkedWatcher(arguments, environment)
        else:
            output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
            self.process = subprocess.Popen([*self.command, *arguments], env=environment, **output)
        self._ended = False
        self._listener = threading.Thread(target=self._listen, args=[self.process], daemon=True)
        self._listener.start()
        return self

    def _listen(self, process):
        with process.stdout:
            for line in process.stdout:
                with self._printed:
                    self._lines.append(line)
                    self._printed.notify_all()
        with self._printed:
            self._ended = True
            self._printed.notify_all()

    def start(self):
        """Start it, on the same port as last time."""
        return self.launch().until_serving()

    def until_serving(self):
        self.wait_for_output("Home: ", since=self._since)
        banner = next(line for line in self._lines[self._since :] if " listening on " in line)
        self.url = banner.split()[-1]
        self.config["port"] = int(self.url.rpartition(":")[2])
        return self

    def output(self, since=0):
        return "".join(self._lines[since:])

    def wait_for_output(self, text, since=0):
        with self._printed:
            self._printed.wait_for(lambda: text in self.output(since) or self._ended, PATIENCE)
        assert text in self.output(since), f"The watcher never printed {text!r}:\n{self.output()}"

    def token(self, name):
        return Home(self.home).token(name)

    def exit_code(self):
        code = self.process.wait(PATIENCE)
        self._listener.join(PATIENCE)
        return code

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        return self.exit_code()

    def kill(self):
        self.process.kill()
        self.exit_code()


class MovableClock(Clock):
    """Real time, plus however far the test has moved it."""

    offset = 0
    slept = 0  # Time that passed with the machine asleep.

    def now(self):
        return super().now() + self.offset + self.slept

    def steady(self):
        return super().steady() + self.offset


async def call(session, url, token, operation, /, **arguments):
    """One operation over plain HTTP, with none of the client's retries or keys. `from_` stands for `from`."""
    method, path = OPERATIONS[operation][:2]
    arguments = {name.rstrip("_"): value for name, value in arguments.items()}
    path = path.format(**{name: arguments.pop(name) for name in list(arguments) if f"{{{name}}}" in path})
    sent = {"json": arguments} if method == "POST" else {"params": {k: str(v) for k, v in arguments.items()}}
    async with session.request(method, url + path, headers={"Authorization": f"Bearer {token}"}, **sent) as response:
        answer = await response.json()
    if not response.ok:
        raise BY_CODE.get(answer["error"]["code"], BusError)(answer["error"]["message"])
    return answer


@dataclass
class Served:
    watcher: Watcher
    session: aiohttp.ClientSession

    @property
    def bus(self):
        return self.watcher.bus

    @property
    def url(self):
        return self.watcher.url

    def token(self, name):
        return self.watcher.home.token(name)

    async def call(self, agent, operation, /, **arguments):
        return await call(self.session, self.url, self.token(agent), operation, **arguments)

    def request(self, agent, method, path, headers=None, **options):
        headers = {"Authorization": f"Bearer {self.token(agent)}", **(headers or {})}
        return self.session.request(method, self.url + path, headers=headers, **options)

    async def history(self, message):
        return [event["type"] for event in (await self.call("operator", "show", id=message["id"]))["events"]]

    async def until(self, message, event):
        """Wait for an event in a message's log, and return it."""
        page = await self.call("operator", "events", message=message["id"], type=event, wait=PATIENCE)
        assert page["events"], f"{event} never happened: {await self.history(message)}"
        return page["events"][0]

    async def advance(self, seconds):
        """Move the clock, and let the timers catch up."""
        self.bus.clock.offset += round(seconds * 1000)
        await self.watcher.timers.sweep()

    async def parked(self, count):
        """Wait until so many calls are parked in the writer."""
        async with asyncio.timeout(PATIENCE):
            while (
                sum(len(line) for lines in self.bus._store.writer._parked.values() for line in lines.values()) != count
            ):
                await asyncio.sleep(0.002)

    async def edit_config(self, **changes):
        file = self.watcher.config.file
        file.write_text(json.dumps(json.loads(file.read_text()) | changes))
        await self.watcher.poll()

    async def tamper(self, *statements):
        """Change the database behind the bus's back."""
        async with self.bus._store.writer.alone("a test") as tx:
            tx._changes.statements += [Query(sql, {}) for sql in statements]

    async def is_consistent(self):
        verdict = await self.call("operator", "verify")
        assert verdict["differences"] == []
        return True

    async def notices(self, agent):
        """The cause of each notice that an agent has been sent, oldest first."""
        found = (await self.call("operator", "search", from_="bus", to=agent))["messages"]
        return [(await self.call("operator", "show", id=m["id"]))["body"]["notice"] for m in reversed(found)]

    async def alerts(self):
        events = (await self.call("operator", "events", expand=True, limit=500))["events"]
        return [entry for entry in map(feed.entry_for, events) if entry and entry.alert]
