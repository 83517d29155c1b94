import asyncio
from contextlib import suppress

import pytest

from disco_bus.schema.config import DiscordConfig
from disco_bus.server.discord.api import gateway
from disco_bus.server.entities.clock import Clock


async def test_the_bot_asks_for_no_privileged_intent_and_resumes_a_dropped_session(rig, discord):
    await rig.start()
    await discord.until(lambda: discord.identifies)
    await asyncio.to_thread(discord.disconnect)
    await discord.until(lambda: discord.resumes)
    assert [identify["intents"] for identify in discord.identifies] == [513]


async def test_posting_works_while_the_gateway_is_down_and_it_connects_later(rig, discord, monkeypatch):
    monkeypatch.setattr(gateway, "_FIRST_PAUSE_SECONDS", 0.05)
    discord.gateway_down = True
    await rig.start()
    await rig.log.says("No connection to Discord's gateway")
    sent = [await rig.ping()]
    assert await rig.dispatched() == sent
    assert discord.identifies == []
    discord.gateway_down = False
    await discord.until(lambda: discord.identifies)


async def test_a_gateway_that_refuses_the_bot_for_good_is_not_asked_again(rig, discord, monkeypatch):
    monkeypatch.setattr(gateway, "_FIRST_PAUSE_SECONDS", 0)
    discord.gateway_close_code = 4004
    await rig.start()
    await rig.log.says("refused the bot's sign-in")
    assert await rig.dispatched() == []
    assert discord.gateway_connections == 1


async def test_with_only_api_url_set_the_gateway_is_the_one_that_it_names(rig, discord):
    await rig.start(gateway_url=None)
    await discord.until(lambda: discord.identifies)
    assert ("GET", "/gateway/bot", 200) in discord.requests


async def test_a_stop_is_not_lost_when_the_library_swallows_a_cancellation(rig, discord, monkeypatch):
    connecting, ended = asyncio.Event(), asyncio.Event()

    async def connect(_):
        connecting.set()
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        try:
            await asyncio.Event().wait()
        finally:
            ended.set()

    monkeypatch.setattr("discord.Client.connect", connect)
    await rig.start()
    await connecting.wait()
    await rig.stop()
    assert ended.is_set()


async def test_sessions_that_keep_being_lost_are_replaced_ever_more_slowly(discord):
    class Hurried(Clock):
        async def sleep(self, seconds):
            pauses.append(seconds)
            if len(pauses) == 8:
                raise TimeoutError

    pauses = []
    discord.invalidates_sessions = True
    with pytest.raises(TimeoutError):
        await gateway.stay_connected(DiscordConfig(**discord.config()), discord.token, Hurried(), lambda _: None)
    assert len(discord.identifies) == discord.gateway_connections == 8
    assert min(pauses[-2:]) > 86400 / 1000


async def test_the_last_sign_ins_of_the_day_are_not_used_even_after_a_restart(rig, discord, monkeypatch):
    monkeypatch.setattr(gateway, "_FIRST_PAUSE_SECONDS", 0.001)
    discord.invalidates_sessions, discord.sign_ins_left = True, 53
    await rig.start()
    await rig.log.says("nearly used up")
    await rig.stop()
    rig.log.lines.clear()
    discord.invalidates_sessions, discord.sign_ins_reset_after = False, 0.05
    await rig.start()
    await rig.log.says("nearly used up")
    assert await rig.dispatched() == []
    assert len(discord.identifies) == 3
    discord.sign_ins_left = 1000
    await discord.until(lambda: discord.listening)
