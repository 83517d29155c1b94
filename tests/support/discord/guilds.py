"""The stand-in's servers in detail: roles, members and permission overwrites."""

import json

from aiohttp import web

from tests.support.discord.rest import BASE, Refusal, Rest, answer
from tests.support.discord.world import BOT_ID, BOT_USER

OWNER_ID = 700000000000000001
BOT_ROLE_ID = 600000000000000001
VIEW_CHANNEL, SEND_MESSAGES, EMBED_LINKS, ATTACH_FILES, READ_HISTORY = (1 << bit for bit in (10, 11, 14, 15, 16))


class Guilds:
    """Tests may set any of these at any time. Its routes go before `Rest`'s, some of which they add detail to."""

    def __init__(self, world):
        self.world = world
        self.invited = True
        self.people = {OWNER_ID: "owner"}
        self.bot_role = VIEW_CHANNEL | SEND_MESSAGES | EMBED_LINKS | ATTACH_FILES | READ_HISTORY
        # A channel's name -> the permissions that it denies to everyone.
        self.denied = {}

    def routes(self):
        self._rest = Rest(self.world)
        handlers = {
            "/oauth2/applications/@me": self._application,
            "/users/@me/guilds": self._guilds,
            "/guilds/{id}": self._guild,
            "/guilds/{id}/channels": self._channels,
            "/guilds/{id}/members/{user}": self._member,
        }
        return [web.route("GET", BASE + path, self._rest._guarded(handler)) for path, handler in handlers.items()]

    async def _application(self, request):
        return answer(json.loads((await self._rest.application(request)).body) | {"owner": self._user(OWNER_ID)})

    async def _guilds(self, request):
        return await self._rest.guilds(request) if self.invited else answer([])

    async def _guild(self, request):
        id = request.match_info["id"]
        roles = [_role(id, "@everyone", 0), _role(BOT_ROLE_ID, "disco-bus", self.bot_role)]
        return answer({"id": id, "name": "Fleet", "owner_id": str(OWNER_ID), "roles": roles})

    async def _channels(self, request):
        channels = json.loads((await self._rest.channels(request)).body)
        for position, channel in enumerate(channels):
            deny = str(self.denied.get(channel["name"], 0))
            overwrite = {"id": request.match_info["id"], "type": 0, "allow": "0", "deny": deny}
            channel |= {"position": position, "permission_overwrites": [overwrite]}
        return answer(channels)

    async def _member(self, request):
        id = int(request.match_info["user"])
        if id == BOT_ID:
            return answer({"user": BOT_USER, "roles": [str(BOT_ROLE_ID)], "flags": 0})
        if id not in self.people:
            raise Refusal(404, 10007, "Unknown Member")
        return answer({"user": self._user(id), "roles": [], "flags": 0})

    def _user(self, id):
        return {**BOT_USER, "id": str(id), "username": self.people[id], "bot": False}


def _role(id, name, permissions):
    return {"id": str(id), "name": name, "permissions": str(permissions), "colors": {"primary_color": 0}}
