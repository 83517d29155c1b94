"""The stand-in's gateway: hello, heartbeats, identify, events, and a resume that replays what was missed."""

import itertools

from aiohttp import WSMsgType, web

from tests.support.discord.world import BOT_ID, BOT_USER

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
# Members, presences and message content.
_PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15


class Gateway:
    def __init__(self, world):
        self.world = world
        self.sockets = set()
        self._sequence = itertools.count(1)
        self._listener = None
        self._session = []

    async def serve(self, request):
        self.world.gateway_connections += 1
        self.world.changed()
        if self.world.gateway_down or self.world.outage:
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self.sockets.add(socket)
        try:
            await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._answer(socket, frame.json())
                    self.world.changed()
        finally:
            self.sockets.discard(socket)
            self.world.changed()
        return socket

    @property
    def listening(self):
        return self._listener in self.sockets and not self._listener.closed

    async def announce(self, name, data):
        """An event that nobody hears is kept for a resume. A new session never gets it."""
        self._session.append(frame := self._frame(name, data))
        if self.listening:
            await self._listener.send_json(frame)

    async def disconnect(self, code):
        for socket in list(self.sockets):
            await socket.close(code=code)

    async def _answer(self, socket, frame):
        if frame["op"] == _HEARTBEAT:
            await socket.send_json({"op": _HEARTBEAT_ACK})
        elif frame["op"] == _IDENTIFY:
            await self._identify(socket, frame["d"])
        elif frame["op"] == _RESUME:
            for missed in self._session:
                if missed["s"] > frame["d"]["seq"]:
                    await socket.send_json(missed)
            self._listener = socket
            self.world.resumes += 1
            await socket.send_json(self._frame("RESUMED", {}))

    async def _identify(self, socket, identify):
        self.world.identifies.append(identify)
        self.world.sign_ins_left -= 1
        if self.world.sign_ins_left < 0:
            self.world.violations.append("a sign-in past the day's limit, which resets the token")
        if identify["token"] != self.world.token:
            await socket.close(code=4004)
        elif identify["intents"] & _PRIVILEGED_INTENTS:
            await socket.close(code=4014)
        elif self.world.gateway_close_code:
            await socket.close(code=self.world.gateway_close_code)
        elif self.world.invalidates_sessions:
            await socket.send_json({"op": _INVALID_SESSION, "d": False})
        else:
            session = {"session_id": "session", "resume_gateway_url": self.world.gateway_url}
            application = {"id": str(BOT_ID), "flags": 0}
            self._listener, self._session = socket, []
            await self.announce("READY", {"user": BOT_USER, "guilds": [], "application": application, **session})

    def _frame(self, name, data):
        return {"op": _DISPATCH, "t": name, "s": next(self._sequence), "d": data}
