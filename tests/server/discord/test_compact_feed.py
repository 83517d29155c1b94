"""`discord.feed`: one post for each exchange, or none."""

import asyncio
import re

import pytest
from hypothesis import example, given, settings

from disco_bus.model.errors import Invalid
from disco_bus.schema.config import DiscordConfig
from disco_bus.server.discord.api import channels
from disco_bus.server.discord.mirror import feed, memory, outbox
from disco_bus.server.discord.mirror.markdown import size
from disco_bus.server.discord.service import WebhookService
from disco_bus.server.record_shapes import check
from tests.server.discord.test_bodies import assert_inert
from tests.server.discord.test_markdown import LONGEST_NAME, hostile
from tests.server.discord.test_operator_page import timeless
from tests.support.discord import RateLimit, rest
from tests.support.discord.posts import showing
from tests.support.pages import page


async def in_feed(discord, text):
    return await showing(discord, text, "dispatch")


@pytest.mark.parametrize("way", ["bot", "webhook"])
async def test_an_exchange_is_one_silent_post_that_is_edited_as_it_moves(rig, discord, way):
    if way == "bot":
        await rig.start(feed="compact")
    else:
        config = DiscordConfig(dispatch_webhook=discord.webhooks.url("dispatch"), feed="compact")
        await rig.run(WebhookService(rig.bus, config))
    sent = await rig.ping("fix the build")
    seen = [(post := await in_feed(discord, "📬 Sent <t:")).content]
    await rig.call("agent-b", "ping_read")
    seen.append((await in_feed(discord, "🔧 Started <t:")).content)
    rig.skip(240)
    await rig.call("agent-b", "ping", reply_to=sent, body="All 412 tests\npass.")
    seen.append((await in_feed(discord, "✅")).content)
    assert post.content == "✅ Done in 4m: fix the build\n#1 agent-a → agent-b\n> All 412 tests pass."
    assert (discord.posts("dispatch"), post.silent, post.edits) == ([post], True, 2)
    assert all(timeless(text) in timeless(page("docs/reference/discord-posts.md")) for text in seen)


async def test_with_payload_off_the_answer_is_left_out(rig, discord):
    await rig.start(feed="compact", payload=False)
    await rig.call("agent-b", "ping", reply_to=await rig.ping(), body="the plans", outcome="error")
    assert (await in_feed(discord, "❗ Error after")).content.endswith(": subject\n#1 agent-a → agent-b")


async def test_a_failure_and_its_retry_share_a_post_and_a_pause_keeps_its_entry(rig, discord):
    await rig.start(feed="compact")
    failed = await rig.fail()
    post = await in_feed(discord, "Cause: leaver-1 was removed")
    assert post.content.startswith("⚠️ Failed after")
    await rig.call("operator", "reassign", id=failed, to="agent-b")
    assert await in_feed(discord, "agent-a → agent-b") is post
    await rig.call("operator", "pause", name="agent-b")
    pause = await in_feed(discord, "[Bus] operator paused agent-b")
    assert discord.posts("dispatch") == [post, pause]


@pytest.mark.parametrize("fault", [503, RateLimit(600)], ids=str)
async def test_an_edit_that_must_wait_delays_no_post_and_is_made_after_a_restart(rig, discord, fault):
    await rig.start(feed="compact")
    sent = await rig.ping("first")
    post = await in_feed(discord, "first")
    discord.edit_faults.extend([fault] * 50)
    await rig.call("agent-b", "ping", reply_to=sent, body="Done")
    await rig.log.says("Edits in #dispatch are waiting")
    await rig.ping("second")
    await in_feed(discord, "second")
    await rig.stop()
    for key, value in (await rig.bus.records.with_prefix(memory.ROLE, "")).items():
        check(memory.ROLE, key, value)  # So it would survive an export and an import, too.
    discord.edit_faults.clear()
    rig.skip(3600)
    await rig.start(feed="compact")
    assert await in_feed(discord, "✅ Done") is post


@pytest.mark.parametrize("fault", ["stall", "store_then_stall"])
async def test_a_stop_in_mid_post_leaves_one_post_that_catches_up(rig, discord, fault):
    discord.faults.append(fault)
    await rig.start(feed="compact")
    sent = await rig.ping()
    await discord.until(lambda: discord.stalled)
    await rig.stop()
    reply = await rig.call("agent-b", "ping", reply_to=sent, body="Done")
    rig.skip(3600)
    await rig.start(feed="compact")
    post = await in_feed(discord, "✅ Done")
    await rig.ping("last")
    last = await in_feed(discord, "last")
    assert discord.posts("dispatch") == [post, last]
    assert await memory.messages_in(rig.bus, post.id) == [reply["id"]]


@pytest.mark.parametrize("style", ["entries", "compact"])
async def test_a_digest_names_its_busiest_agents_and_its_errors_and_leaves_no_post_stale(rig, discord, style):
    await rig.start(feed=style)
    sent = await rig.ping("first")
    await in_feed(discord, "first")
    await rig.stop()
    await rig.call("agent-a", "pings", pings=[{"to": "agent-b", "subject": "work"}] * 60)
    await rig.call("agent-b", "pings", pings=[{"to": "agent-a", "subject": "work"}] * 2)
    await rig.call("agent-b", "ping", reply_to=sent, outcome="error")
    await rig.fail()
    await rig.start(feed=style)
    assert (await in_feed(discord, "Too many")).content.split("\n")[2:] == [
        "Busiest: agent-b (60), agent-a (2), leaver-1 (1)",
        "Errors: agent-b (1), leaver-1 (1)",
    ]
    if style == "compact":
        assert await in_feed(discord, "❗ Error after") is discord.posts("dispatch")[0]


async def test_only_the_latest_posts_are_remembered(rig, discord, monkeypatch):
    monkeypatch.setattr(outbox, "REMEMBERED_POSTS", 2)
    await rig.start(feed="compact")
    for subject in ("one", "two", "three", "four"):
        await rig.ping(subject)
    await in_feed(discord, "four")
    await rig.stop()
    assert len(await rig.bus.records.with_prefix(memory.ROLE, outbox.shown_key(feed.DISPATCH, ""))) == 2


async def test_with_the_feed_off_alerts_go_on_and_turning_it_on_posts_no_history(rig, discord, monkeypatch):
    monkeypatch.setattr(feed, "PASS_SECONDS", 0.01)
    await rig.start(feed="off")
    await rig.fail()
    await discord.until(lambda: discord.posts("alerts"))
    while rig.bus.followed_to[feed.DISPATCH] < await rig.bus.log.end():
        await asyncio.sleep(0.01)
    await rig.stop()
    await rig.start()
    assert await rig.dispatched() == []


async def test_hostile_text_cannot_mention_forge_a_line_or_pass_a_limit(rig, discord, monkeypatch):
    monkeypatch.setattr(channels, "_WINDOW_SECONDS", 0)
    monkeypatch.setattr(rest, "_POSTS_PER_WINDOW", 10_000)
    await rig.call("operator", "add_agent", name=LONGEST_NAME)
    await rig.start(feed="compact")
    loop = asyncio.get_running_loop()

    async def exchange(field, body):
        line = " ".join(re.sub("[\0-\x1f\x7f-\x9f]", " ", field).split())[:200] or "x"
        try:
            sent = await rig.call("agent-a", "ping", to=LONGEST_NAME, subject=line)
        except Invalid:
            return
        await rig.call(LONGEST_NAME, "ping", reply_to=sent["id"], body=body)
        post = await in_feed(discord, f"\n#{sent['id']} ")
        await discord.until(lambda: post.content.startswith("✅"))
        first, _, *others = post.content.splitlines()
        assert not re.search(r"[\\*~|`\[\]]|__|https?://", re.sub(r"\\.|`https?://[^`]*`", "", first))
        assert not re.search("@everyone|@here|<[^ \u200b]|\u202e", first)
        answer = [line for line in others if not line.startswith("Flagged: ")]
        assert (len(answer) <= 1, post.mentioned, size(post.content) < 1000) == (True, [], True)
        assert_inert("".join(answer))

    @settings(max_examples=20, deadline=None)
    @given(field=hostile, body=hostile)
    @example(field="<" * 999, body="<@" * 999)
    def run(field, body):
        asyncio.run_coroutine_threadsafe(exchange(field, body), loop).result()

    await asyncio.to_thread(run)
    assert len(discord.posts("dispatch")) > 5
