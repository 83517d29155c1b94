"""What Discord will never take is named, and holds up nothing else."""

import aiohttp
import pytest

from disco_bus.schema.config import DiscordConfig
from disco_bus.server.discord.api.trouble import BadChannel, Trouble
from disco_bus.server.discord.api.webhook import Webhooks
from disco_bus.server.discord.service import WebhookService
from disco_bus.server.entities.clock import Clock
from tests.server.discord.phone import OPERATORS, ask, people
from tests.support.discord import RateLimit
from tests.support.discord.webhooks import FORUM


async def post(webhooks):
    await webhooks.post("alerts", "text", key="k", silent=True, check=lambda: None, extras={})


@pytest.mark.parametrize("refusal", [(403, 400001), (400, 400001), (400, 50045), (413, None)])
@pytest.mark.parametrize("way", ["bot", "webhook"])
async def test_a_post_whose_file_is_refused_goes_without_it(rig, discord, way, refusal):
    discord.file_refusal = refusal
    if way == "bot":
        await rig.start()
    else:
        await rig.run(WebhookService(rig.bus, DiscordConfig(dispatch_webhook=discord.webhooks.url("alerts"))))
    _, shown = await ask(rig, body="long " * 1000)
    await rig.log.says("goes without the file")
    await ask(rig, "The next")

    assert shown.files == {}


async def test_an_answer_whose_file_is_refused_says_so(rig, discord):
    await rig.start(operators=OPERATORS)
    sent = await rig.ping(body="long " * 1000)
    discord.file_refusal = (400, 50045)

    assert "refused the attached file" in (await people(discord)[0].command("show", id=sent)).content


async def test_a_private_channel_is_not_just_called_missing(rig, discord):
    discord.channel("dispatch").can_view = False
    await rig.start()
    await rig.ping()
    await rig.log.says("private give the bot View Channel")


async def test_a_forums_webhook_is_named_and_called_once_unless_it_names_a_thread(discord):
    discord.channel("alerts").type = FORUM
    url = discord.webhooks.url("alerts")
    async with aiohttp.ClientSession() as session:
        webhooks = Webhooks({"alerts": url}, session, Clock())
        for _ in range(2):
            with pytest.raises(BadChannel, match="a forum's"):
                await post(webhooks)
        assert len(discord.requests) == 1
        await post(Webhooks({"alerts": f"{url}?thread_id=7"}, session, Clock()))
    assert len(discord.posts("alerts")) == 1


@pytest.mark.parametrize("api", ["/api/", "/api/v6/", "/api/v10/"])
async def test_a_webhooks_rate_limit_is_read_in_seconds_whatever_version_its_url_has(discord, api):
    class Hurried(Clock):
        async def sleep(self, seconds):
            waits.append(seconds)

    waits = []
    discord.faults.append(RateLimit(60))
    async with aiohttp.ClientSession() as session:
        webhooks = Webhooks({"alerts": discord.webhooks.url("alerts").replace("/api/", api)}, session, Hurried())
        with pytest.raises(Trouble, match="rate-limiting"):
            await post(webhooks)
        await post(webhooks)
    assert waits == [pytest.approx(60, abs=30)]
