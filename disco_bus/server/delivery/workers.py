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
from disco_bus.worker.environment import confined
from disco_bus.worker.job import Answer, Defer, Handler, Job, Shortage
from disco_bus.worker.kinds import build
from disco_bus.worker.loop import Loop
from disco_bus.worker.terms import Terms

if TYPE_CHECKING:
    from disco_bus.client.asynchronous import AsyncClient

log = logging.getLogger(__name__)


class _Running(NamedTuple):
    recipe: object
    loop: Loop
    stop: asyncio.Event


class Workers:
    def __init__(self, client_for: Callable[[str], "AsyncClient"], home: Home, has_discord: Callable[[], bool]) -> None:
        self._client_for = client_for
        self._home = home
        self._has_discord = has_discord
        self._running: dict[str, _Running] = {}
        self._tasks: dict[asyncio.Task[None], str] = {}  # Also of those that are stopping.
        self._hurry = asyncio.Event()
        self._closed = False

    async def apply(self, declarations: list[Declaration]) -> None:
        """Start, change and stop workers to match. Work in hand goes on with the settings that it began with."""
        wanted = {agent.name.lower(): agent for agent in declarations if agent.settings.run_by_watcher}
        for name in self._running.keys() - wanted.keys():
            self._running.pop(name).stop.set()
        for name, agent in {} if self._closed else wanted.items():
            recipe, running = (
                (agent.origin, agent.settings.method, agent.settings.worker_keys()),
                self._running.get(name),
            )
            if running is None:
                self._running[name] = self._start(agent, recipe)
            elif running.recipe != recipe:
                running.loop.change(*self._handler_and_terms(agent))
                self._running[name] = running._replace(recipe=recipe)

    async def close(self, hurry: asyncio.Event | None = None) -> None:
        """Stop them all. With `hurry`, work in hand has its grace period until that is set."""
        self._closed = True
        await self.apply([])
        if not self._tasks:
            return
        all_ended = asyncio.create_task(asyncio.wait(list(self._tasks)))
        if hurry:
            hurried = asyncio.create_task(hurry.wait())
            await asyncio.wait([all_ended, hurried], return_when=asyncio.FIRST_COMPLETED)
            hurried.cancel()
        self._hurry.set()
        await all_ended

    def _start(self, agent: Declaration, recipe: object) -> _Running:
        running = _Running(recipe, Loop(self._client_for(agent.name), *self._handler_and_terms(agent)), asyncio.Event())

        def ended(task: asyncio.Task[None]) -> None:
            name = self._tasks.pop(task)
            if not task.cancelled() and (error := task.exception()):
                log.error("The worker %s failed, and starts again at the next poll.", agent.name, exc_info=error)
            if name in self._running and self._running[name].loop is running.loop:
                del self._running[name]

        task = asyncio.create_task(running.loop.run(running.stop, self._hurry))
        self._tasks[task] = agent.name.lower()
        task.add_done_callback(ended)
        return running

    def _handler_and_terms(self, agent: Declaration) -> tuple[Handler, Terms]:
        kind, values = METHODS[agent.settings.method], agent.settings.worker_keys()
        # An assistant confines itself, since it knows which variables its program needs.
        env = confined(os.environ, values["pass_env"]) if kind == "script" else dict(os.environ)
        env |= {"DISCO_BUS_HOME": str(self._home.path), "DISCO_BUS_AGENT": agent.name}
        worker = build(kind, agent.name, values, env, str(Path(agent.origin).absolute().parent))

        @cache  # A failure is not kept: what it lacked may be installed later.
        def make_handler() -> Handler:
            worker.check_approvals(self._has_discord)
            return worker.make_handler()

        async def handle(job: Job) -> Answer | Defer:
            try:
                handler = make_handler()
            except Invalid as error:
                raise Shortage(error.message) from None
            return await handler(job)

        try:
            make_handler()  # So that the log names a fault before any mail comes.
        except Invalid as error:
            log.error("%s: %s cannot run. %s", agent.origin, agent.name, error)
        return handle, worker.terms
