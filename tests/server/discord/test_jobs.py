"""Work that runs by itself, as a phone shows and steers it: schedules, missed runs, delays, chains and retries."""

import copy

import pytest

from disco_bus.server.discord.mirror import editor, failures, incidents
from tests.server.discord.phone import OPERATORS, people, written_by_operator
from tests.server.discord.test_operator_page import assert_on_the_page
from tests.support.discord.interactions import controls_on
from tests.support.discord.posts import settled, showing

feeds = pytest.mark.parametrize("feed", ["entries", "compact"])


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(incidents, "REVIEW_SECONDS", 0.05)
    monkeypatch.setattr(editor, "LOOK_SECONDS", 0.2)


async def schedule(rig, name="nightly", by="agent-a", to="agent-b", every=86400):
    await rig.call(by, "add_schedule", name=name, every=every, ping={"to": to, "subject": "back up"})


async def operator_with(rig, feed):
    await rig.start(operators=OPERATORS, feed=feed)
    return people(rig.discord)[0]


async def in_feed(discord, feed, entries, compact):
    return await showing(discord, entries if feed == "entries" else compact, "dispatch")


def labels(screen):
    return [control["label"] for control in controls_on(screen)]


async def test_a_schedule_is_listed_run_paused_and_resumed(rig, oncall):
    assert "There are none" in (await oncall.command("schedule list")).content
    await schedule(rig)
    listed = await oncall.command("schedule list")
    assert "Last: none on record\nNext: <t:" in listed.content
    assert "Last: DELIVERED" in (await oncall.tap(listed, "Run nightly")).content
    await rig.call("agent-b", "ping", reply_to=1, body="12 files")
    assert_on_the_page(listed := await oncall.command("schedule list"))
    assert "back up" in (await oncall.tap(listed, "Last run")).content
    assert await oncall.suggestions("schedule resume", name="") == []
    paused = await oncall.command("schedule pause", name="Nightly")
    assert paused.content.endswith("Next: none, it is paused")
    assert await oncall.suggestions("schedule resume", name="ni") == ["nightly"]
    assert "Next: <t:" in (await oncall.tap(paused, "Resume nightly")).content
    assert "no schedule 'weekly'" in (await oncall.command("schedule run", name="weekly")).content


async def test_schedules_of_one_name_are_told_apart_and_long_lists_have_pages(rig, oncall):
    for name in ("a", "b", "c" * 64):
        await schedule(rig, name)
        await schedule(rig, name, by="agent-b")
    assert "Say whose" in (await oncall.command("schedule run", name="a")).content
    second = await oncall.tap(await oncall.command("schedule list"), "Next")
    await oncall.tap(second, "Pause ccc")
    found = (await rig.call("operator", "schedules"))["schedules"]
    assert [(each["owner"], each["name"]) for each in found if each["paused"]] == [("agent-b", "c" * 64)]


async def test_a_schedule_that_keeps_being_skipped_is_run_once_from_its_alert(rig, discord, oncall):
    await schedule(rig, every=60)
    for _ in range(4):
        await rig.served.advance(60)
    assert_on_the_page(post := await showing(discord, "A SCHEDULE IS NOT RUNNING: nightly\n"))
    await showing(discord, "The schedule nightly of agent-a skipped a run\nCause: its last run", "dispatch")
    on_screen = copy.deepcopy(post)
    assert "Cancel" in labels(await oncall.tap(post, "Last run"))
    assert (await oncall.tap(on_screen, "Run now")).content.startswith("✅ Sent a run of nightly.")
    assert "Already dealt with" in (await oncall.tap(on_screen, "Run now")).content
    assert await showing(discord, "RESOLVED") is post
    assert (await rig.call("agent-b", "inbox"))["total"] == 2


async def test_a_schedule_whose_recipient_is_gone_is_paused_from_its_alert(rig, discord, oncall):
    await rig.call("operator", "add_agent", name="builder")
    await schedule(rig, to="builder", every=60)
    await rig.call("operator", "remove_agent", name="builder")
    await rig.served.advance(60)
    post = await showing(discord, "could not send")
    assert "builder" in post.content
    assert (await oncall.tap(post, "Pause it")).content.startswith("✅ Paused nightly.")
    assert await showing(discord, "RESOLVED") is post


async def test_a_missed_run_names_its_agent_and_is_resolved_by_the_next(rig, discord, oncall):
    await rig.call("operator", "add_agent", name="backup", expect={"every": 86400})
    await rig.served.advance(1)
    await rig.call("backup", "report_run", subject="backup.sh", seconds=240, exit_code=0)
    for hours in (25, 1):
        await rig.served.advance(hours * 3600)
    post = await showing(discord, "MISSED RUN: backup\n")
    assert (post.silent, list(post.buttons)) == (False, ["Its last runs", "Dismiss"])
    assert "\nNoticed: <t:" in post.content
    assert "backup.sh\n↳ exit 0 after 4m" in (await oncall.tap(post, "Its last runs")).content
    await rig.call("backup", "report_run", subject="backup.sh", seconds=240, exit_code=0)
    assert await showing(discord, "RESOLVED") is post


@feeds
async def test_a_monitored_success_is_one_short_silent_post(rig, discord, feed):
    await operator_with(rig, feed)
    await rig.call("agent-b", "report_run", subject="backup.sh", seconds=240, exit_code=0)
    post = await in_feed(discord, feed, '⏱️ [Bus] agent-b ran "backup.sh"', "✅ Ran: backup.sh\n#1 agent-b\n")
    await rig.call("operator", "pause", name="agent-a")
    last = await showing(discord, "paused", "dispatch")
    assert (discord.posts("dispatch"), post.silent) == ([post, last], True)
    assert len(post.content.splitlines()) <= 3
    assert await settled(rig) == []


async def test_a_monitored_failure_shows_its_output_and_offers_nothing_that_cannot_work(rig, discord, oncall):
    await rig.call("agent-b", "report_run", subject="backup.sh", seconds=240, exit_code=2, output="tar: disk full")
    post = await showing(discord, '❗ agent-b failed "backup.sh": tar: disk full\n')
    assert (post.silent, list(post.buttons)) == (False, ["Dismiss", "Details", "Mute for an hour"])
    for screen in (
        await oncall.command("status"),
        await oncall.command("show", id=1),
        await oncall.command("why", id=1),
    ):
        assert not [label for label in labels(screen) if "again" in label]
    await oncall.reply(post, "try the other disk")
    await showing(discord, "only reports its runs")
    assert await written_by_operator(rig) == []
    await rig.call("agent-b", "report_run", subject="backup.sh", seconds=240, exit_code=0)
    assert await showing(discord, "it has since worked") is post


def test_a_silent_failure_is_the_same_however_long_it_ran():
    assert len({failures.signature("", f"It exited with code 1 after {took}.", "a") for took in ("59s", "1h 2m")}) == 1


@feeds
async def test_an_error_that_is_tried_again_notifies_nobody(rig, discord, feed):
    me = await operator_with(rig, feed)
    asked = await rig.call("operator", "ping", to="agent-b", subject="flaky", retries=1, fallback=["agent-a"])
    await rig.call("agent-b", "ping", reply_to=asked["id"], outcome="error", body="timed out", notify=True)
    await in_feed(discord, feed, "ERROR on try 1 — offered again in", "🔁 Error on try 1, next try <t:")
    assert "ERROR, NOT FINAL" in (await me.command("thread", id=1)).content
    await rig.served.advance(600)
    await rig.call("agent-b", "ping", reply_to=asked["id"], outcome="error", body="timed out")
    await in_feed(discord, feed, "REASSIGNED — agent-b → agent-a", "operator → agent-a\nTried first: agent-b")
    assert await settled(rig) == []


@feeds
async def test_mail_that_waits_says_for_what_and_a_delay_can_be_cut_short(rig, discord, feed):
    me = await operator_with(rig, feed)
    await rig.ping("summary", after=[await rig.ping("build", delay=3600)])
    await in_feed(discord, feed, "Status: DELAYED until <t:", "🕒 Due <t:")
    await in_feed(discord, feed, "Status: WAITING for #1", "🔗 Waits for #1: summary")
    listed = (await me.command("search")).content
    assert "WAITS FOR #1" in listed and "DUE <t:" in listed
    assert "Dismiss" not in labels(await me.command("show", id=2))
    assert (await me.tap(await me.command("why", id=2), "Send now")).content.startswith("✅ Released")
    assert [each["subject"] for each in (await rig.call("agent-b", "ping_read"))["messages"]] == ["build"]
    assert await settled(rig) == []


@pytest.mark.parametrize(
    ("outcome", "headline", "label"),
    [
        ("error", '❗ agent-b failed "build"', "Send again"),
        ("declined", 'CHAIN BROKEN: "test"', "Send its input again"),
    ],
)
async def test_a_broken_chain_is_one_incident_and_one_tap_revives_it(rig, discord, outcome, headline, label):
    me = await operator_with(rig, "compact")
    build = await rig.ping("build")
    await rig.ping("ship", after=[test := await rig.ping("test", after=[build])])
    await showing(discord, "Waits for #2", "dispatch")
    await rig.call("agent-b", "ping", reply_to=build, outcome=outcome, body="no disk")
    await showing(discord, "⛓️ Did not run: ship", "dispatch")
    (post,) = await settled(rig)
    assert headline in post.content
    await me.tap(post, label)
    (again,) = (await rig.call("agent-b", "ping_read"))["messages"]
    await rig.call("agent-b", "ping", reply_to=again["id"])
    assert (await rig.call("agent-b", "ping_read", wait=10))["messages"][0]["tracking_id"] == test
    assert await showing(discord, "RESOLVED") is post


async def test_a_step_behind_a_cancelled_request_is_mended_with_one_tap(rig, oncall):
    await rig.ping("draft")
    await rig.ping("publish", after=[1])
    await oncall.command("cancel", id=1)
    await rig.served.advance(0)
    assert labels(await oncall.command("show", id=2))[:2] == ["Send again 1", "Cancel"]
    await oncall.tap(await oncall.command("why", id=2), "Send again 1")
    await rig.served.advance(0)
    assert "WAITS FOR" in (await oncall.command("show", id=2)).content


async def test_a_schedule_whose_owner_is_away_promises_no_next_run(rig, oncall):
    await schedule(rig, every=60)
    await oncall.command("stop")
    assert "Next: none while agent-a is stopped" in (await oncall.command("schedule list")).content
    await oncall.command("resume")
    await rig.served.edit_config(agents={"agent-b": {}})
    await rig.served.watcher.poll()
    await rig.served.advance(61)
    assert "A SCHEDULE IS NOT RUNNING: nightly" in (await oncall.command("report")).content
    listed = await oncall.tap(await oncall.command("status"), "Schedules")
    assert "Next: none while agent-a is suspended" in listed.content


async def test_a_list_marks_the_mail_that_has_files(rig, oncall):
    async with rig.served.request("agent-a", "POST", "/v1/files?name=log", data=b"bytes") as response:
        await rig.ping("with", files=[(await response.json())["id"]])
    await rig.ping("without")
    assert (await oncall.command("search")).content.count("📎") == 1
