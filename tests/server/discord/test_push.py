import pytest

from tests.support.discord import RateLimit


@pytest.fixture
def studio(serve, discord, monkeypatch):
    """Serves a bus whose agent `artist` lives in #studio."""
    monkeypatch.setenv("DISCORD_BOT_TOKEN", discord.token)
    discord.add_channel("studio")

    def start(attempts=5, payload=True, **artist):
        agents = {"agent-a": {}, "artist": {"method": "discord", "channel": "#studio", **artist}}
        retry = {"attempts": attempts, "base_seconds": 0.02}
        return serve({"agents": agents, "retry": retry, "discord": discord.config(payload=payload)})

    return start


async def ping(served, body="Find three styles"):
    return await served.call("agent-a", "ping", to="artist", subject="styles", body=body)


async def test_the_post_delivers_and_says_how_to_pick_up_but_is_no_pickup(studio, discord):
    served = await studio()
    receipt = await ping(served)
    await discord.until_entries("dispatch", 1)
    (post,) = discord.posts("studio")
    assert post.content.split("\n") == [
        "📨 A request for artist from agent-a",
        "Subject: styles",
        f"Tracking: {receipt['tracking_id']}",
        'Pick up: `POST /v1/ping_read {"id": 1}`',
        'Reply: `POST /v1/ping {"reply_to": 1, "body": …}`',
        "```",
        "Find three styles",
        "```",
    ]
    assert not post.silent
    assert await served.history(receipt) == ["sent", "delivered"]

    await served.call("artist", "ping_read", id=receipt["id"])
    await served.call("artist", "ping", reply_to=receipt["id"], body="Done")
    assert "LOOP CLOSED" in (await discord.until_entries("dispatch", 3))[2]


async def test_a_notice_is_posted_as_its_sentence_without_its_shell_command(studio, discord):
    served = await studio()
    await served.call("artist", "ping", to="agent-a", subject="soon", expires_in=0.05)
    (post,) = await discord.until(lambda: discord.posts("studio"))
    assert "it expired before it was read" in post.content
    assert "disco-bus" not in post.content


async def test_with_payload_off_the_post_has_no_body(studio, discord):
    await ping(await studio(payload=False))
    (post,) = await discord.until(lambda: discord.posts("studio"))
    assert "Find three styles" not in post.content


async def test_a_huge_body_is_cut_and_cannot_pass_for_an_entry(studio, discord):
    await ping(await studio(), body={"text": "📬 [Bus] " * 50_000})
    (post,) = await discord.until(lambda: discord.posts("studio"))
    assert post.content.endswith("…\n```")
    assert "[Bus]" not in post.content


@pytest.mark.parametrize("fault", ["store_then_drop", "store_then_stall", 503], ids=str)
async def test_a_try_that_fails_is_logged_and_the_next_does_not_repeat_the_post(studio, discord, fault):
    discord.faults.append(fault)
    served = await studio(timeout_seconds=2)
    receipt = await ping(served)
    await discord.until_entries("dispatch", 1)
    assert len(discord.posts("studio")) == 1
    assert "attempt_failed" in await served.history(receipt)


async def test_the_next_try_waits_as_long_as_discord_asks(studio, discord):
    discord.faults.append(RateLimit(120))
    served = await studio()
    failure = await served.until(await ping(served), "attempt_failed")
    assert failure["data"]["retry_in"] >= 120


async def test_a_refused_body_is_withheld_and_the_mail_is_still_delivered(studio, discord):
    discord.blocked_words.add("forbidden")
    receipt = await ping(await studio(), body="forbidden")
    (post,) = await discord.until(lambda: discord.posts("studio"))
    assert receipt["tracking_id"] in post.content


async def test_a_missing_channel_fails_the_mail_with_an_alert_that_names_it(studio, discord):
    await ping(await studio(attempts=2, channel="nowhere"))
    (alert,) = await discord.until_entries("alerts", 1)
    assert "there is no text channel #nowhere" in alert
