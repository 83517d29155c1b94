"""The stand-in's incoming webhooks: one for each channel, with a bot's limits and faults."""

import json

from aiohttp import web

from tests.support.discord.rest import Refusal, Rest, answer

_PATH = "/api/webhooks/{id}/{secret}"
_VERSIONED = "/api/v10/webhooks/{id}/{secret}"
FORUM = 15


class Webhooks(Rest):
    secret = "stand-in-webhook-secret"

    def url(self, channel):
        path = _PATH.format(id=self.world.channel(channel).id, secret=self.secret)
        return self.world.api_url.partition("/api/")[0] + path

    def routes(self):
        return [
            route
            for path in (_PATH, _VERSIONED)
            for route in (
                web.get(path, self._guarded(self._describe)),
                web.post(path, self._guarded(self._execute)),
                web.patch(path + "/messages/{post:[0-9]+}", self._guarded(self.edit)),
            )
        ]

    def _admit(self, request):
        if self.world.outage:
            raise Refusal(self.world.outage, 0, "Outage")
        if request.match_info["secret"] != self.secret:
            raise Refusal(404, 10015, "Unknown Webhook")

    async def _describe(self, request):
        return answer({"id": str(self._channel(request).id)})

    async def _execute(self, request):
        if request.query.get("wait") != "true":
            raise self._violation("a webhook's post without wait")
        if self._channel(request).type == FORUM and "thread_id" not in request.query:
            raise Refusal(400, 220001, "Webhooks posted to forum channels must have a thread_name or thread_id")
        if request.content_type == "application/json" and not (await request.json())["content"]:
            raise Refusal(400, 50006, "Cannot send an empty message")
        response = await self.post(request)
        if response.status == 429 and "/v10/" not in request.path:
            limit = json.loads(response.body)  # With no version it is v6, which counts in milliseconds.
            return answer(limit | {"retry_after": int(limit["retry_after"] * 1000)}, 429)
        if response.status == 200 and json.loads(response.body).get("components"):
            raise self._violation("buttons on a webhook's post")
        return response
