import asyncio

import pytest

from disco_bus.server.discord.api import rest
from tests.support.discord import GUILD_ID, Post, RateLimit


async def test_the_feed_is_silent_and_alerts_are_not_and_neither_mentions_anyone(rig, discord):
    await rig.start()
    failed = await rig.fail()
    (alert,) = await discord.until_entries("alerts", 1)
    assert await rig.dispatched() == [failed]
    assert alert.startswith(f"⚠️ [Bus] DELIVERY FAILED: {failed}\n")
    assert all(post.silent for post in discord.posts("dispatch"))
    assert not discord.posts("alerts")[0].silent
    assert all(post.allowed_mentions == {"parse": []} for post in discord.posts("dispatch") + discord.posts("alerts"))


@pytest.mark.parametrize("payload", [True, False])
async def test_bodies_are_posted_only_with_payload_on(rig, discord, payload):
    await rig.start(payload=payload)
    await rig.ping(body="the plans")
    (entry,) = await discord.until_entries("dispatch", 1)
    assert entry.endswith("awaiting pickup\n```\nthe plans\n```" if payload else "awaiting pickup")


async def test_first_enabling_discord_posts_no_history(rig, discord):
    await rig.fail()
    await rig.start()
    failed = await rig.fail()
    assert await rig.dispatched() == [failed]
    assert failed in (await discord.until_entries("alerts", 1))[0]


async def test_a_burst_shares_posts_in_order_and_at_most_five_go_out_in_five_seconds(rig, discord):
    await rig.enrol()
    sent = [await rig.ping(f"@everyone {'*' * 90}", body="```😀" * 200) for _ in range(14)]
    await rig.start()
    assert await rig.dispatched() == sent
    times = [post.at for post in discord.posts("dispatch")]
    assert 5 < len(times) < len(sent)
    assert all(sixth - first >= 5 for first, sixth in zip(times, times[5:], strict=False))


async def test_a_backlog_too_long_to_show_is_counted_but_its_alerts_are_posted(rig, discord):
    await rig.enrol()
    await asyncio.gather(*(rig.ping() for _ in range(50)))
    failed = await rig.fail()
    await rig.start()
    (digest,) = await discord.until_entries("dispatch", 1)
    assert "Counts: 51 delivered\n" in digest
    assert failed in discord.entries("alerts")[0]
    later = await rig.ping()
    assert later in (await discord.until_entries("dispatch", 2))[1]


async def test_a_429_then_an_hour_down_then_a_restart_loses_nothing_and_agents_notice_nothing(rig, discord):
    await rig.start()
    discord.faults.append(RateLimit(retry_after=45))
    sent = [await rig.ping()]
    await rig.log.says("rate-limiting")
    discord.outage = 503
    rig.skip(60)
    await rig.log.says("HTTP 503")

    (message,) = (await rig.call("agent-b", "ping_read"))["messages"]
    reply = await rig.call("agent-b", "ping", reply_to=message["id"], body="Done")
    assert (await rig.call("agent-a", "show", id=message["id"]))["state"] == "REPLIED"
    failed = await rig.fail()
    await rig.log.says("Posts to #alerts are waiting")
    rig.skip(3600)

    await rig.stop()
    discord.outage = None
    await rig.start()
    assert await rig.dispatched() == [*sent, *sent, reply["tracking_id"], failed]
    (alert,) = discord.posts("alerts")
    assert failed in alert.content
    assert alert.id < discord.posts("dispatch")[0].id


@pytest.mark.parametrize("outage", [503, "drop"])
async def test_after_an_outage_alerts_go_first_even_if_the_feed_wakes_first(rig, discord, monkeypatch, outage):
    pauses = []

    async def pause_until_woken(seconds):
        if seconds < 1:
            pauses.append(asyncio.Event())
        await (pauses[-1].wait() if seconds < 1 else asyncio.sleep(seconds))

    monkeypatch.setattr(rig.bus.clock, "sleep", pause_until_woken)
    discord.outage = outage
    await rig.start()
    first = await rig.ping()
    await rig.log.says("Posts to #dispatch are waiting")
    failed = await rig.fail()
    await rig.log.says("Posts to #alerts are waiting")
    discord.outage = None
    pauses[0].set()
    assert await rig.dispatched() == [first, failed]
    assert discord.posts("alerts")[0].id < discord.posts("dispatch")[0].id


@pytest.mark.parametrize("fault", ["store_then_drop", 503, RateLimit(0.05), RateLimit(0.05, is_global=True)], ids=str)
async def test_a_post_that_goes_wrong_appears_once(rig, discord, fault):
    discord.faults.append(fault)
    await rig.start()
    sent = [await rig.ping(), await rig.ping()]
    assert await rig.dispatched() == sent


@pytest.mark.parametrize("fault", ["stall", "store_then_stall", RateLimit(25, is_global=True)], ids=str)
async def test_a_call_that_hangs_is_given_up_and_does_not_hang_the_next(rig, discord, monkeypatch, fault):
    monkeypatch.setattr(rest, "CALL_SECONDS", 0.5)
    discord.faults.append(fault)
    await rig.start()
    sent = [await rig.ping()]
    await discord.until(lambda: not discord.faults)
    await rig.log.says("did not answer in time")
    monkeypatch.setattr(rest, "CALL_SECONDS", 30)
    assert await rig.dispatched() == sent


async def test_a_long_429_on_the_feed_holds_up_no_alert(rig, discord):
    discord.faults.append(RateLimit(600))
    await rig.start()
    sent = [await rig.ping()]
    await rig.log.says("Posts to #dispatch are waiting: Discord is rate-limiting")
    sent.append(await rig.fail())
    await discord.until(lambda: discord.posts("alerts"))
    assert discord.posts("dispatch") == []
    rig.skip(601)
    assert await rig.dispatched() == sent


async def test_a_ban_stops_every_call_until_it_is_over(rig, discord):
    discord.faults.append(RateLimit(600, via=False))
    await rig.start()
    sent = [await rig.ping()]
    await rig.log.says("Posts to #dispatch are waiting: Discord is rate-limiting")
    sent.append(await rig.fail())
    await rig.log.says("Posts to #alerts are waiting: Discord is rate-limiting")
    assert [status for method, path, status in discord.requests if method == "POST" and "/messages" in path] == [429]
    rig.skip(601)
    assert await rig.dispatched() == sent


@pytest.mark.parametrize("fault", ["stall", "store_then_stall"])
@pytest.mark.parametrize("down_for", [0, 3600])
async def test_a_stop_in_mid_post_neither_loses_nor_repeats_it(rig, discord, fault, down_for):
    discord.faults.append(fault)
    await rig.start()
    sent = [await rig.ping()]
    await discord.until(lambda: discord.stalled)
    await rig.stop()
    sent.append(await rig.ping())
    rig.skip(down_for)
    await rig.start()
    assert await rig.dispatched() == sent


async def test_someone_elses_copy_of_an_unconfirmed_post_does_not_stand_for_it(rig, discord):
    discord.faults.append("store_then_stall")
    await rig.start()
    sent = await rig.ping()
    await discord.until(lambda: discord.stalled)
    await rig.stop()
    posts = discord.channel("dispatch").posts
    posts[0] = Post(posts[0].id, posts[0].at, posts[0].content, author_id=7)
    rig.skip(3600)
    await rig.start()
    assert await rig.dispatched() == [sent, sent]


async def test_an_earlier_post_with_the_same_text_does_not_stand_for_an_unconfirmed_one(rig, discord):
    await rig.start()
    await rig.dispatched()
    discord.faults.append("stall")
    sent = await rig.ping()
    await discord.until(lambda: discord.stalled)
    await rig.stop()
    (earlier,) = discord.posts("dispatch")
    earlier.content = earlier.content.replace("last", "subject").replace(earlier.content.split()[-6], sent)
    rig.skip(120)
    await rig.start()
    assert await rig.dispatched() == [sent, sent]
    assert discord.entries("dispatch")[0] == discord.entries("dispatch")[1]


async def test_an_unconfirmed_post_that_was_deleted_stays_deleted(rig, discord):
    discord.faults.append("store_then_stall")
    await rig.start()
    await rig.ping()
    await discord.until(lambda: discord.stalled)
    await rig.stop()
    discord.posts("dispatch")[0].deleted = True
    await rig.start()
    assert await rig.dispatched() == []


async def test_hidden_history_is_pointed_out(rig, discord):
    discord.channel("dispatch").can_read_history = False
    await rig.start()
    await rig.fail()
    await rig.log.says("Give the bot Read Message History in #dispatch")
    assert not [line for line in rig.log.lines if "History in #alerts" in line]


async def test_a_bad_token_stops_all_calls_and_a_good_one_catches_up(rig, discord):
    await rig.start(token="a-revoked-token")
    sent = [await rig.ping()]
    await rig.log.says("Posts to #dispatch are waiting: Discord refused the bot's token")
    await rig.log.says("refused the bot's sign-in")
    sent.append(await rig.fail())
    await rig.log.says("Posts to #alerts are waiting: Discord refused the bot's token")
    # One sign-in for posting, and one for the gateway.
    assert [status for *_, status in discord.requests] == [401, 401]
    await rig.stop()
    await rig.start()
    assert await rig.dispatched() == sent
    assert len(discord.entries("alerts")) == 1


async def test_a_missing_channel_holds_up_only_itself_and_catches_up_once_it_exists(rig, discord):
    discord.remove_channel("alerts")
    await rig.start()
    failed = await rig.fail()
    await rig.log.says("there is no text channel #alerts")
    assert await rig.dispatched() == [failed]
    discord.add_channel("alerts")
    assert failed in (await discord.until_entries("alerts", 1))[0]


async def test_a_channel_that_is_deleted_and_made_again_is_found_again(rig, discord):
    await rig.start()
    await rig.dispatched()
    discord.remove_channel("dispatch")
    discord.add_channel("dispatch")
    sent = [await rig.ping()]
    assert await rig.dispatched() == sent


async def test_a_closed_channel_is_named_and_catches_up_once_opened(rig, discord):
    discord.channel("dispatch").can_send = False
    await rig.start()
    sent = [await rig.ping()]
    await rig.log.says("the bot may not use #dispatch")
    discord.channel("dispatch").can_send = True
    assert await rig.dispatched() == sent


@pytest.mark.parametrize("spell", [int, str, "<#{}>".format, lambda _: "#Dispatch"], ids=["int", "str", "link", "name"])
async def test_a_channel_may_be_given_as_people_write_it(rig, discord, spell):
    await rig.start(dispatch_channel=spell(discord.channel("dispatch").id))
    assert await rig.dispatched() == []


async def test_a_name_in_two_servers_is_not_guessed_at(rig, discord):
    elsewhere = discord.add_channel("dispatch", guild_id=5)
    discord.add_channel("dispatch", type=2)
    await rig.start()
    sent = [await rig.ping()]
    await rig.log.says("2 channels are called #dispatch")
    await rig.stop()
    await rig.start(guild_id=GUILD_ID)
    assert await rig.dispatched() == sent
    assert elsewhere.posts == []


async def test_text_that_discord_refuses_is_withheld_and_blocks_nothing(rig, discord):
    discord.blocked_words.add("forbidden")
    await rig.start()
    sent = [await rig.ping("forbidden", body="forbidden")]
    await discord.until_entries("dispatch", 1)
    assert await rig.dispatched() == sent
    assert "Discord refused the full text" in discord.posts("dispatch")[0].content


async def test_a_post_refused_in_every_form_is_logged_and_blocks_nothing(rig, discord):
    discord.blocked_words.add("DELIVERED")
    await rig.start()
    left_out = await rig.ping()
    await rig.log.says(left_out)
    discord.blocked_words.clear()
    assert await rig.dispatched() == []
