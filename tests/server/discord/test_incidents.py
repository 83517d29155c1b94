import pytest

from disco_bus.server.discord.mirror import editor, incidents, memory, outbox
from disco_bus.server.discord.mirror.controls import Control, parse
from tests.support.discord import RateLimit
from tests.support.discord.posts import PERSON, incident_of, settled, showing
from tests.support.webhook import webhook


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(incidents, "REVIEW_SECONDS", 0.05)
    monkeypatch.setattr(editor, "LOOK_SECONDS", 0.2)


@pytest.fixture
async def hook(rig):
    """The webhook of the agent `hooked`, which fails at its first try until the test mends it."""
    async with webhook() as hook:
        hook.status = 500
        rig.bus.settings = rig.bus.settings.model_copy(
            update={"retry": rig.bus.settings.retry.model_copy(update={"attempts": 1})}
        )
        await rig.call("operator", "add_agent", name="hooked", **hook.agent())
        yield hook


async def fail(rig, count=1):
    sent = await rig.call("agent-a", "pings", pings=[{"to": "hooked", "subject": "build"}] * count)
    for receipt in sent["receipts"]:
        await rig.call("agent-a", "wait", id=receipt["id"], timeout=30)
    return [receipt["id"] for receipt in sent["receipts"]]


async def test_147_failures_are_one_alert_with_the_count_and_retry_all_resolved_on_recovery(rig, discord, hook):
    await rig.start(operators=[PERSON])
    failed = await fail(rig, 147)
    post = await showing(discord, "Count: 147 messages\nStatus: OPEN — 147 unresolved")
    assert post.content.startswith("⚠️ [Bus] DELIVERY FAILED: bus-")
    assert "Cause: the webhook answered 500" in post.content
    assert not post.silent
    assert list(post.buttons) == ["Retry all", "Reassign", "Cancel", "Dismiss", "Details", "Mute for an hour"]
    assert (await memory.incident(rig.bus, incident_of(post)))[1:4] == ("hooked", "failed", failed)
    assert await memory.messages_in(rig.bus, post.id) == failed

    hook.status = 200
    await rig.call("operator", "retry_all", to="hooked")
    assert await showing(discord, "Count: 147 messages\nStatus: RESOLVED") is post
    assert post.buttons == {}
    assert await settled(rig) == [post]


async def test_an_incident_carries_on_in_the_same_post_after_a_restart(rig, discord, hook):
    await rig.start(operators=[PERSON])
    await fail(rig)
    post = await showing(discord, "Count: 1 message\n")
    assert "Retry" in post.buttons
    await rig.stop()
    await fail(rig)
    await rig.start(operators=[PERSON])
    assert await showing(discord, "Count: 2 messages") is post
    assert await settled(rig) == [post]


async def test_a_flapping_agent_reopens_its_post_quietly_and_notifies_again_only_if_that_lasts(rig, discord, hook):
    await rig.start()
    (first,) = await fail(rig)
    post = await showing(discord, "Status: OPEN")
    assert post.buttons == {}
    await rig.call("operator", "cancel", id=first)
    await showing(discord, "RESOLVED")
    rig.skip(60)
    await fail(rig)
    assert await showing(discord, "Count: 2 messages\nStatus: OPEN — 1 unresolved") is post
    assert await settled(rig) == [post]
    rig.skip(incidents.QUIET_SECONDS)
    await discord.until(lambda: len([each for each in discord.posts("alerts") if "To: hooked" in each.content]) == 2)
    assert not discord.posts("alerts")[-1].silent


async def test_trouble_long_after_a_recovery_is_a_new_incident_and_the_old_one_is_forgotten(rig, discord, hook):
    await rig.start(operators=[PERSON])
    (first,) = await fail(rig)
    old = incident_of(await showing(discord, "Status: OPEN"))
    await rig.call("operator", "cancel", id=first)
    await showing(discord, "RESOLVED")
    rig.skip(86401)
    await fail(rig)
    post = await showing(discord, "Count: 1 message\nStatus: OPEN")
    assert not post.silent
    assert incident_of(post) != old
    assert await memory.incident(rig.bus, old) is None


async def test_a_mute_holds_back_the_reminder_for_an_hour(rig, discord, hook):
    await rig.start(operators=[PERSON])
    (first,) = await fail(rig)
    post = await showing(discord, "Status: OPEN")
    await memory.mute(rig.bus, incident_of(post), "discord:7 (ada)")
    await showing(discord, "by discord:7 (ada)")
    await rig.call("operator", "cancel", id=first)
    await showing(discord, "RESOLVED")
    rig.skip(1000)
    await fail(rig)
    await showing(discord, "Count: 2 messages")
    rig.skip(1000)
    assert await settled(rig) == [post]
    rig.skip(1601)
    await discord.until(lambda: len([each for each in discord.posts("alerts") if "To: hooked" in each.content]) == 2)


async def test_an_incident_too_long_to_list_has_a_true_count_until_the_last_is_resolved(
    rig, discord, hook, monkeypatch
):
    monkeypatch.setattr(incidents, "MOST_LISTED", 3)
    await rig.start(operators=[PERSON])
    failed = await fail(rig, 5)
    post = await showing(discord, "Count: 5 messages\nStatus: OPEN — 5 unresolved")
    for number in failed[:4]:
        await rig.call("operator", "cancel", id=number)
    await showing(discord, "Count: 5 messages\nStatus: OPEN — 1 unresolved")
    assert await memory.messages_in(rig.bus, post.id) == failed[4:]


async def test_an_error_is_resolved_by_sending_its_request_again(rig, discord):
    await rig.start(operators=[PERSON])
    asked = await rig.ping()
    await rig.call("agent-b", "ping", reply_to=asked, outcome="error")
    post = await showing(discord, '❗ agent-b failed "subject"\n')
    assert list(post.buttons) == ["Send again", "Dismiss", "Details", "Mute for an hour"]
    await rig.call("operator", "replay", ids=[asked], include_answered=True, apply=True)
    assert await showing(discord, "RESOLVED") is post


async def test_each_cause_is_its_own_incident_and_is_resolved_when_its_message_moves(rig, discord):
    await rig.start(operators=[PERSON])
    read = await rig.ping()
    await rig.call("agent-b", "ping_read")
    unread = await rig.ping()
    rig.skip(14401)
    await rig.ping(to="agent-a", kind="note", expires_in=0.01)  # Wakes the timers.
    stale, overdue = await showing(discord, unread), await showing(discord, read)
    assert stale.content.startswith('⏳ [Bus] STALE: agent-b has not read "subject" in 1h\n')
    assert overdue.content.startswith('⏰ [Bus] OVERDUE: agent-b has been silent on "subject" for 4h\n')
    await rig.call("agent-b", "ping_read", id=unread)
    assert await showing(discord, "RESOLVED") is stale
    assert "Status: OPEN" in overdue.content


async def test_trouble_that_was_over_before_it_could_be_posted_wakes_nobody(rig, discord):
    await rig.enrol()
    await rig.call("operator", "cancel", id=await rig.fail())
    await rig.start()
    assert (await showing(discord, "RESOLVED")).silent


async def test_a_long_limit_on_edits_holds_up_no_new_post(rig, discord):
    await rig.start()
    failed = await rig.fail()
    await showing(discord, failed)
    discord.edit_faults.append(RateLimit(3000))
    await rig.call("operator", "cancel", id=failed)
    await rig.log.says("Edits to posts are waiting")
    await showing(discord, await rig.fail())


async def test_only_the_latest_posts_are_remembered(rig, discord, monkeypatch):
    monkeypatch.setattr(outbox, "REMEMBERED_POSTS", 2)
    await rig.start()
    posts = [await showing(discord, await rig.ping(), "dispatch") for _ in range(4)]
    assert [await memory.messages_in(rig.bus, post.id) for post in (posts[0], posts[2])] == [[], [3]]


def test_a_custom_id_parses_back_and_nothing_else_does():
    for control in (Control("choice", 42, 0), Control("reply", 42), Control("mute", 7), Control("retry", 7, shown=0)):
        assert parse(control.custom_id) == control
    for text in ("bus:choice:42", "bus:retry:7:1", "bus:retry:x", "bus:retry:٧", "bus:page:1", ""):
        assert parse(text) is None


async def test_an_incident_whose_post_was_deleted_is_posted_again_when_it_grows(rig, discord, hook):
    await rig.start(operators=[PERSON])
    await fail(rig)
    (await showing(discord, "Count: 1 message")).deleted = True
    await fail(rig)
    again = await showing(discord, "Count: 2 messages")
    assert not again.silent
    assert await settled(rig) == [again]


async def test_a_stale_question_offers_no_copy_of_itself(rig, discord):
    await rig.start(operators=[PERSON])
    await rig.ping(to="operator")
    await rig.served.advance(3601)
    assert list((await showing(discord, "STALE")).buttons) == [
        "Reassign",
        "Cancel",
        "Dismiss",
        "Details",
        "Mute for an hour",
    ]
