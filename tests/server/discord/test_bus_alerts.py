"""Alerts that are about no message."""

import asyncio

import pytest

from disco_bus.model.errors import Unavailable
from disco_bus.schema.config import DiscordConfig
from disco_bus.server.core import services
from disco_bus.server.delivery import log_feed
from disco_bus.server.discord.mirror import alarm, editor, incidents
from disco_bus.server.discord.service import WebhookService
from tests.server.discord.phone import OPERATORS, people
from tests.server.discord.test_operator_page import assert_on_the_page
from tests.support.discord.posts import settled, showing

RESTORED = "restored", {"lost_from": 5, "lost_to": 9}


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(incidents, "REVIEW_SECONDS", 0.05)
    monkeypatch.setattr(editor, "LOOK_SECONDS", 0.2)


async def log(bus, *events):
    async def decide(tx):
        for step, data in events:
            tx.log(step, "bus", data)

    await bus._store.writer.submit(decide)


def damage(store, monkeypatch):
    async def refuse(*_, **__):
        raise Unavailable("The database is damaged.")

    monkeypatch.setattr(store.reader, "_fetch", refuse)
    monkeypatch.setattr(store.writer, "submit", refuse)
    store.damage = "bus.sqlite was removed. Save the mail with `disco-bus backup`."
    store.found_damage.set()


@pytest.mark.parametrize("ending", ["declared", "removed"])
async def test_a_suspension_is_one_incident_until_the_agent_is_back_or_removed(rig, discord, with_board, ending):
    others = {"agent-a": {}, "agent-b": {}}
    await rig.served.edit_config(agents=others | {"builder": {}})
    await rig.start(operators=OPERATORS)
    await rig.ping(to="builder")
    await rig.served.edit_config(agents=others)
    await rig.served.watcher.poll()  # An agent must be missing from two polls.
    post = await showing(discord, "SUSPENDED")
    assert_on_the_page(post)
    assert not post.silent
    assert "🔒 builder: suspended" in (await showing(discord, "1 waiting for a suspended agent", "dispatch")).content
    assert "1 waiting for a suspended agent" in (await people(discord)[0].command("status")).content
    assert "Status: OPEN" in post.content

    if ending == "declared":
        await rig.served.edit_config(agents=others | {"builder": {}})
    else:
        await rig.call("operator", "remove_agent", name="builder")
    await discord.until(lambda: "RESOLVED" in post.content)
    assert "To bring it back" not in post.content


async def test_a_restore_is_told_once_in_its_place_among_other_trouble(rig, discord):
    await rig.enrol()
    await rig.fail()
    await log(rig.bus, RESTORED, ("clock_set_back", {"seconds": 60}))
    await rig.start()
    post = await showing(discord, "Missing: any messages numbered 5 to 9")
    await showing(discord, "CLOCK SET BACK", "dispatch")
    assert not post.silent
    assert "disco-bus" not in post.content
    assert await settled(rig) == [post]
    assert "To: leaver-1" in discord.posts("alerts")[0].content


async def test_the_log_warns_of_a_restore_even_in_a_flood(rig, caplog):
    await log(rig.bus, *[("paused", {"agent": "agent-b"})] * log_feed.MAX_EVENTS, RESTORED)
    async with asyncio.timeout(30):
        while "Too many to show" not in caplog.text:
            await asyncio.sleep(0.01)
    assert [record.levelname for record in caplog.records if "RESTORED" in record.getMessage()] == ["WARNING"]


async def test_the_bot_tells_of_damage_once_with_no_database_through_a_lost_answer(rig, discord, monkeypatch):
    await rig.start()
    discord.faults.append("store_then_drop")
    with monkeypatch.context() as patch:
        damage(rig.bus._store, patch)
        await discord.until(lambda: [c for c in discord.requests if c[::2] == ("POST", 200) and "/messages" in c[1]])
        await rig.stop()
    (post,) = discord.posts("alerts")
    assert "Cause: bus.sqlite was removed. Read the watcher's log before you stop it.\n" in post.content
    assert not post.silent


def test_a_watcher_whose_database_is_removed_says_so_in_discord_and_still_stops(start_watcher, discord, home):
    watcher = start_watcher({"discord": discord.config(), "poll_interval_seconds": 1}, env=discord.env)
    (home / "bus.sqlite").unlink()
    (post,) = discord.wait_for(lambda: discord.posts("alerts"))
    assert post.content.startswith("🛑 [Bus] THE DATABASE IS DAMAGED OR GONE\nCause: ")
    watcher.stop()


async def test_a_webhook_tells_of_damage_and_gives_up_in_the_end(rig, discord, monkeypatch):
    monkeypatch.setattr(alarm, "TRIES", 2)
    config = DiscordConfig.model_validate(discord.config(dispatch_webhook=discord.webhooks.url("alerts")))
    lucky, unlucky = WebhookService(rig.bus, config), WebhookService(rig.bus, config)
    with monkeypatch.context() as patch:
        damage(rig.bus._store, patch)
        async with services.running({"Webhooks": lucky.run}):
            await showing(discord, "DAMAGED")
        discord.faults.extend([503, 503])
        async with services.running({"Webhooks": unlucky.run}):
            await rig.log.says("could not be posted")
    assert len(discord.posts("alerts")) == 1
