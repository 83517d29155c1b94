"""The stand-in's incoming webhooks: one for each channel, with a bot's limits and faults."""

import json

from aiohttp import web

from tests.support.discord.rest import Refusal, Rest, answer

_PATH = "/api/webhooks/{id}/{secret}"


class Webhooks(Rest):
    secret = "stand-in-webhook-secret"

    def url(self, channel):
        path = _PATH.format(id=self.world.channel(channel).id, secret=self.secret)
        return self.world.api_url.partition("/api/")[0] + path

    def routes(self):
        return [
            web.get(_PATH, self._guarded(self._describe)),
            web.post(_PATH, self._guarded(self._execute)),
            web.patch(_PATH + "/messages/{post}", self._guarded(self.edit)),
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
        response = await self.post(request)
        if response.status == 200 and json.loads(response.body).get("components"):
            raise self._violation("buttons on a webhook's post")
        return response
