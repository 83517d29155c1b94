"""The methods that run a program: the worker loop, run by the watcher.

Only this watcher's own files say what it runs. The database never does: an import or another watcher can write it.
"""

import asyncio
import logging
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from disco_bus.model.errors import Invalid
from disco_bus.model.home import Home
from disco_bus.model.workers import METHODS
from disco_bus.schema.settings import Declaration
from disco_bus.server.core import services
from disco_bus.worker.job import Answer, Defer, Handler, Job
from disco_bus.worker.kinds import build
from disco_bus.worker.loop import listen

if TYPE_CHECKING:
    from disco_bus.client.asynchronous import AsyncClient

log = logging.getLogger(__name__)
# A list of what is safe, because no list of secrets could be complete.
INHERITED = ("PATH", "HOME", "USER", "LOGNAME", "SHELL", "LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "TZ", "TMPDIR")


class _Running(NamedTuple):
    recipe: object
    task: asyncio.Task[None]


class Workers:
    def __init__(self, client_for: Callable[[str], "AsyncClient"], home: Home) -> None:
        self._client_for = client_for
        self._home = home
        self._running: dict[str, _Running] = {}
        self._closed = False

    async def apply(self, declarations: list[Declaration]) -> None:
        """Start, restart and stop workers to match. One that stops hands its requests back."""
        wanted = {agent.name.lower(): agent for agent in declarations if agent.settings.run_by_watcher}
        recipes = {name: (agent.origin, agent.settings.worker_keys()) for name, agent in wanted.items()}
        outdated = {name: each.task for name, each in self._running.items() if recipes.get(name) != each.recipe}
        await services.stop(outdated.values())
        self._running = {name: each for name, each in self._running.items() if name not in outdated}
        for name in () if self._closed else wanted.keys() - self._running.keys():
            self._running[name] = _Running(recipes[name], asyncio.create_task(self._keep_running(wanted[name])))

    async def close(self) -> None:
        self._closed = True
        await self.apply([])

    async def _keep_running(self, agent: Declaration) -> None:
        values = agent.settings.worker_keys()
        env = {name: os.environ[name] for name in (*INHERITED, *values["pass_env"]) if name in os.environ}
        env |= {"DISCO_BUS_HOME": str(self._home.path), "DISCO_BUS_AGENT": agent.name}
        folder = str(Path(agent.origin).absolute().parent)  # noqa: ASYNC240 (it reads no file)
        worker = build(METHODS[agent.settings.method], agent.name, values, env, folder)
        make_handler = cache(worker.make_handler)  # A failure is not kept: what it lacked may be installed later.

        def prepared() -> Handler | Answer:
            """The handler, or what to tell senders while it cannot be made."""
            try:
                return make_handler()
            except Invalid as error:
                log.error("%s: %s cannot run. %s", agent.origin, agent.name, error)
                return Answer(f"{agent.name} cannot run. {error}", "error")

        async def handle(job: Job) -> Answer | Defer:
            return handler if isinstance(handler := prepared(), Answer) else await handler(job)

        async def work() -> None:
            await listen(self._client_for(agent.name), handle, **worker.listening)

        prepared()  # So that the log names a fault before any mail comes.
        await services.keep_running(f"The worker {agent.name}", work)
