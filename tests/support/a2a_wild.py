"""An A2A server as they are found in the wild: written by hand, or with an old SDK. The test chooses its habits."""

import asyncio
import hashlib
import json
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import TestServer

NEW_PATH, OLD_PATH = "/.well-known/agent-card.json", "/.well-known/agent.json"


def text(words, **more):
    return {"kind": "text", "text": words, **more}


def task(state="completed", *artifacts, asks=None):
    """Each artifact is its id and its parts."""
    said = asks and {"message": {"kind": "message", "messageId": asks, "role": "agent", "parts": [text(asks)]}}
    made = [{"artifactId": name, "parts": parts} for name, parts in artifacts]
    return {"kind": "task", "id": "t", "contextId": "c", "status": {"state": state, **(said or {})}, "artifacts": made}


def rpc_error(status, code, message):
    return web.json_response({"jsonrpc": "2.0", "id": None, "error": {"code": code, "message": message}}, status=status)


class Wild:
    def __init__(self):
        self.url = None
        self.card = {"name": "Old", "description": "Answers.", "protocolVersion": "0.3.0", "skills": []}
        self.card_path = NEW_PATH
        self.elsewhere = lambda: web.Response(status=404)  # What any other path gives.
        self.cache_control = None
        self.card_answers = []  # The status of each.
        self.speaks = "0.3"
        self.result = task("completed", ("one", [text("pong")]))
        self.refusal = None  # Makes the answer to every call.
        self.blocks = False  # It ignores `blocking: false`, and answers each send when the test says.
        self.sends = []
        self.working = asyncio.Queue()  # A future for each blocked send. Its result is the answer; None hangs up.
        self.hung_up_on = asyncio.Event()

    async def get(self, request):
        if request.path != self.card_path:
            return self.elsewhere()
        body = json.dumps(self.card)
        headers = {"ETag": f'W/"{hashlib.sha256(body.encode()).hexdigest()}"'}
        headers |= {"Cache-Control": self.cache_control} if self.cache_control else {}
        status = 304 if request.headers.get("If-None-Match") == headers["ETag"] else 200
        self.card_answers.append(status)
        return web.Response(status=status, text=body if status == 200 else None, headers=headers)

    async def post(self, request):
        call = await request.json()
        if call["method"] == "message/send":
            self.sends.append(call["params"])
        if self.refusal:
            return self.refusal()
        if self.speaks == "0.1" or not call["method"].islower():
            return rpc_error(400, -32600, "Request payload validation error")
        result = self.result
        if call["method"] == "message/send":
            if self.speaks == "0.2" and "acceptedOutputModes" not in call["params"]["configuration"]:
                return rpc_error(200, -32602, "acceptedOutputModes: Field required")
            if self.blocks and (result := await self._work()) is None:
                request.transport.abort()
        return web.json_response({"jsonrpc": "2.0", "id": call["id"], "result": result})

    async def _work(self):
        self.working.put_nowait(done := asyncio.get_running_loop().create_future())
        try:
            self.result = await done
        except asyncio.CancelledError:
            self.hung_up_on.set()
            raise
        return self.result


@asynccontextmanager
async def wild_server():
    wild, app = Wild(), web.Application()
    app.add_routes([web.get("/{path:.*}", wild.get), web.post("/rpc", wild.post)])
    async with TestServer(app, host="127.0.0.1") as server:
        wild.url = f"http://127.0.0.1:{server.port}"
        wild.card["url"] = f"{wild.url}/rpc"
        yield wild
        while not wild.working.empty():
            wild.working.get_nowait().cancel()
