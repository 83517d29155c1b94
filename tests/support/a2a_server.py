"""An A2A server built with the official SDK alone, on loopback. The test plays its agent."""

import asyncio
import socket
from contextlib import asynccontextmanager, nullcontext

import uvicorn
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCard, Part, Task, TaskState
from starlette.applications import Starlette
from starlette.responses import Response

from tests.support.watcher import PATIENCE


class Turn(TaskUpdater):
    """One message that reached the agent. Its turn lasts until the block that took it ends."""

    def __init__(self, context, queue):
        super().__init__(queue, context.task_id, context.context_id)
        self.message = context.message
        self.over = asyncio.Event()

    def saying(self, text):
        return self.new_agent_message([Part(text=text)])

    async def answer(self, *parts):
        await self.add_artifact([Part(text=part) if isinstance(part, str) else part for part in parts])
        await self.complete()


class Peer(AgentExecutor):
    def __init__(self, url, version):
        self.url = url
        self.messages = []
        self.authorizations = []
        self.cancelled = asyncio.Queue()
        self.at_once = None  # Answer with this bare message, and make no task.
        self.status = None  # Answer every call with this HTTP status.
        self._turns = asyncio.Queue()
        self.card = AgentCard(
            name="Translator",
            description="Translates.",
            version="1",
            capabilities={},
            default_input_modes=["text/plain"],
            default_output_modes=["text/plain"],
            skills=[{"id": "fr", "name": "French\nprose", "description": "Into French.", "tags": ["translate"]}],
            supported_interfaces=[{"url": f"{url}/rpc", "protocol_binding": "JSONRPC", "protocol_version": version}],
        )
        self.handlers = []
        self.forget()

    def forget(self):
        """Start again with no tasks, as after a restart."""
        self.handlers.append(DefaultRequestHandler(self, InMemoryTaskStore(), self.card))
        routes = create_jsonrpc_routes(self.handlers[-1], "/rpc", enable_v0_3_compat=True)
        self._app = Starlette(routes=[*create_agent_card_routes(self.card), *routes])

    async def __call__(self, scope, receive, send):
        self.authorizations.append(dict(scope["headers"]).get(b"authorization"))
        await (Response(status_code=self.status) if self.status else self._app)(scope, receive, send)

    async def execute(self, context, event_queue):
        turn = Turn(context, event_queue)
        self.messages.append(context.message)
        if self.at_once:
            await event_queue.enqueue_event(turn.saying(self.at_once))
            return
        if context.current_task is None:
            status = {"state": TaskState.TASK_STATE_SUBMITTED}
            await event_queue.enqueue_event(Task(id=context.task_id, context_id=context.context_id, status=status))
        else:
            await turn.start_work()
        self._turns.put_nowait(turn)
        await turn.over.wait()

    async def cancel(self, context, event_queue):
        self.cancelled.put_nowait(context.task_id)
        await Turn(context, event_queue).cancel()

    @asynccontextmanager
    async def turn(self):
        turn = await asyncio.wait_for(self._turns.get(), PATIENCE)
        try:
            yield turn
        finally:
            turn.over.set()


@asynccontextmanager
async def a2a_server(version="1.0"):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        peer = Peer(f"http://127.0.0.1:{listener.getsockname()[1]}", version)
        config = uvicorn.Config(peer, lifespan="off", interface="asgi3", log_config=None, ws="none")
        server = uvicorn.Server(config)
        server.capture_signals = nullcontext
        serving = asyncio.create_task(server.serve([listener]))
        try:
            yield peer
        finally:
            server.should_exit = server.force_exit = True
            await serving
            for handler in peer.handlers:
                await handler.aclose()
