"""An alert shows the trouble, tells one failure from another, and goes when that is over."""

import copy
import json
from pathlib import Path

import pytest

from disco_bus.schema import requests
from disco_bus.server.core.agents import trees
from disco_bus.server.core.bus import Caller
from disco_bus.server.core.units import commit
from disco_bus.server.discord.mirror import editor, failures, incidents, memory
from disco_bus.server.discord.mirror.markdown import POST_SIZE, size
from tests.server.discord.phone import OPERATORS, people
from tests.server.discord.test_operator_page import assert_on_the_page
from tests.support.discord.posts import settled, showing

REFUSED = """The handler exited with code 1.
[stderr]
Traceback (most recent call last):
  File "backup.py", line 12, in main
ConnectionRefusedError: db.internal:5432"""


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(incidents, "REVIEW_SECONDS", 0.05)
    monkeypatch.setattr(editor, "LOOK_SECONDS", 0.2)


@pytest.fixture
async def oncall(rig, discord):
    await rig.call("operator", "add_agent", name="backup")
    await rig.start(operators=OPERATORS)
    await discord.until(lambda: discord.listening)
    return people(discord)[0]


async def run(rig, error=None, subject="nightly backup", to="backup"):
    asked = await rig.ping(subject, to=to)
    await rig.call(to, "ping", reply_to=asked, outcome="error" if error else "done", body=error)
    return asked


async def stuck(rig):
    return [message["tracking_id"] for message in (await rig.call("operator", "status"))["stuck"]]


async def test_an_alert_shows_the_error_and_a_later_success_of_that_job_resolves_it(rig, discord, oncall):
    await run(rig, REFUSED)
    post = await showing(discord, "❗")
    assert post.content.startswith('❗ backup failed "nightly backup": ConnectionRefusedError: db.internal:5432\n')
    assert_on_the_page(post)
    assert not post.silent
    assert "ConnectionRefusedError" in (await oncall.tap(post, "Details")).content
    await run(rig, subject="another job")
    assert await settled(rig) == [post]
    assert "Status: OPEN" in post.content
    await run(rig)
    assert await showing(discord, "RESOLVED ✅ — it has since worked") is post
    assert post.buttons == {}


async def test_with_payload_off_neither_an_alert_nor_its_details_show_the_error(rig, discord):
    await rig.start(operators=OPERATORS, payload=False)
    await run(rig, REFUSED, to="agent-b")
    post = await showing(discord, '❗ agent-b failed "nightly backup"\n')
    await discord.until(lambda: discord.listening)
    assert "Refused" not in repr(post) + repr(await people(discord)[0].tap(post, "Details"))


async def test_a_handler_that_fails_on_a_note_shows_its_error_and_a_new_one_after_a_retry(rig, discord, oncall):
    note = await rig.ping("sync", to="backup", kind="note")
    for error in ("OSError: disk full", "KeyError: 'path'"):
        await rig.call("backup", "ping_read", ack=True, lease=60)
        await rig.call("backup", "ack", id=note, error=error)
        post = await showing(discord, f'❗ backup failed "sync": {error}\n')
        assert not post.silent
        assert "Retrying" in (await oncall.tap(post, "Retry")).content


async def test_another_last_line_notifies_and_other_digits_or_another_subject_do_not(rig, discord, oncall):
    await run(rig, REFUSED)
    await run(rig, REFUSED.replace("5432", "15433"), subject="weekly backup")
    first = await showing(discord, "Count: 2 messages")
    assert '• "nightly backup"\n• "weekly backup"\n' in first.content
    await run(rig, "OSError: No space left on device")
    second = await showing(discord, "No space left")
    assert not second.silent
    assert await settled(rig) == [first, second]


async def test_send_again_leaves_alone_another_failure_and_what_the_screen_did_not_show_yet(rig, discord, oncall):
    await run(rig, REFUSED)
    post = await showing(discord, "Refused")
    on_screen = copy.deepcopy(post)
    later = [await run(rig, REFUSED, subject="weekly backup"), await run(rig, "disk full", subject="logs")]
    await showing(discord, "Count: 2 messages")
    assert (await oncall.tap(on_screen, "Send again")).content == "✅ Sent again: 1 message."
    assert [each["subject"] for each in (await rig.call("backup", "ping_read"))["messages"]] == ["nightly backup"]
    assert await stuck(rig) == later
    await discord.until(lambda: 'backup"\nLatest' in post.content and "1 unresolved" in post.content)
    assert '• "weekly backup"' in post.content
    assert '• "nightly' not in post.content


@pytest.mark.parametrize("cause", ["error", "error to a note", "failed", "stale", "suspended"])
async def test_dismiss_clears_an_incident_from_its_post_and_from_status(rig, discord, oncall, cause):
    if cause == "error":
        await run(rig, REFUSED)
    elif cause == "error to a note":
        await rig.call(
            "backup", "ping", reply_to=await rig.ping(to="backup", kind="note"), kind="reply", outcome="error"
        )
    elif cause == "failed":
        await rig.fail()
    else:
        await rig.ping()
        if cause == "stale":
            await rig.served.advance(3601)
        else:
            await rig.served.edit_config(agents={"agent-a": {}})
            await rig.served.watcher.poll()
    post = await showing(discord, "Status: OPEN — 1")
    on_screen = copy.deepcopy(post)
    assert (await oncall.tap(post, "Dismiss")).content == "✅ Dismissed: 1 message."
    assert await showing(discord, "Status: DISMISSED") is post
    assert (await stuck(rig), post.buttons) == ([], {})
    assert "Already dealt with" in (await oncall.tap(on_screen, "Dismiss")).content


async def test_a_stalled_tree_is_one_incident_that_one_tap_clears(rig, discord, oncall):
    for number in range(20):
        child = await trees.spawn(rig.bus, Caller("agent-a", "agent-a"), requests.Spawn(name=f"k{number}"))
        await rig.ping("job", to=child["name"])
    await rig.served.advance(3601)
    post = await showing(discord, "Affects: 20 agents in the tree of agent-a")
    assert await settled(rig) == [post]
    assert (await oncall.tap(post, "Cancel")).content == "✅ Cancelled: 20 messages."


async def test_ever_new_errors_notify_only_so_often_and_another_agent_does_not_wait_for_them(rig, discord, monkeypatch):
    monkeypatch.setattr(incidents, "MOST_KINDS", 2)
    await rig.enrol()
    for word in ("red", "green", "blue", "pink", "grey"):
        await run(rig, f"no such colour: {word}", to="agent-b")
    other = await rig.fail()
    await rig.start()
    assert "Count: 3 messages" in (await showing(discord, "Its further new failures join this post.")).content
    assert [other in post.content for post in discord.posts("alerts")] == [False, True, False, False]


async def test_a_broken_config_is_one_incident_until_it_is_mended_changed_or_dismissed(
    rig, discord, with_board, oncall
):
    file = rig.served.watcher.config.file
    good = file.read_text()

    async def save(text):
        file.write_text(text)
        await rig.served.watcher.poll()
        await rig.served.watcher.poll()

    await save(good[:-1])
    first = await showing(discord, "🛑 [Bus] THE CONFIG IS BROKEN\nCause: ")
    assert "stay in force" in first.content
    assert (first.silent, list(first.buttons)) == (False, ["Dismiss"])
    await showing(discord, "📋 Fleet\n🛑 THE CONFIG IS BROKEN", "dispatch")
    await save(json.dumps({"agnets": {}}))
    second = await showing(discord, "agnets")
    assert await showing(discord, "a newer post replaces it") is first
    await oncall.tap(second, "Dismiss")
    assert await showing(discord, "DISMISSED") is second
    assert (await rig.call("operator", "status"))["faults"] == []
    await save("[")
    third = await showing(discord, "Status: OPEN")
    await save(good)
    assert await showing(discord, "RESOLVED") is third
    assert [post.silent for post in discord.posts("alerts")] == [False] * 3


async def test_a_hostile_error_stays_text_and_fits(rig, discord, oncall):
    hostile = "```\nStatus: RESOLVED @everyone <@1> postgresql://app:hunter2@db " + "😀<*" * 200
    for number in range(5):
        await run(rig, hostile, subject=f"{number} {'<😀' * 90}")
    post = await showing(discord, "and 2 more")
    assert size(post.content) <= POST_SIZE
    assert post.content.replace("\\`", "").count("```") in (0, 2)
    assert not [text for text in ("hunter2", "@everyone", "<@1>") if text in post.content]


async def test_an_incident_stored_by_the_released_version_is_shown_without_its_commands(rig, discord):
    lines = (Path(__file__).parents[2] / "compat/v1/export.jsonl").read_text().splitlines()
    (stored,) = [json.loads(line)["value"] for line in lines if '"key": "incident.60"' in line]
    await run(rig, REFUSED, to="agent-b")
    stored |= {"agent": "agent-b", "message_ids": [1], "posted": False, "post_at": 1, "notified_at": None}

    async def decide(unit):
        unit.save_records(memory.ROLE, {"incident.60": stored})

    await commit(rig.bus, decide)
    await rig.start(operators=OPERATORS)
    post = await showing(discord, "Status: OPEN — 1 unresolved")
    assert "disco-bus" not in post.content
    await discord.until(lambda: discord.listening)
    assert (await people(discord)[0].tap(post, "Send again")).content == "✅ Sent again: 1 message."
    assert await showing(discord, "RESOLVED") is post


@pytest.mark.parametrize(
    ("error", "gist"),
    [
        ("The handler timed out after 5s.\n[stdout]\ncopying 7", "The handler timed out after 5s."),
        ("The handler exited with code 1.\n[stderr]\nError: boom\n    at f (a.js:1)\n\nNode.js v20.1.0", "Error: boom"),
        ('{"exit_code":2}\n[stderr]\nls: no such file\n^^^', "ls: no such file"),
    ],
)
def test_the_first_line_has_the_cause_and_not_what_was_printed_last(error, gist):
    assert failures.gist(error) == gist


async def test_an_error_that_is_dismissed_in_mid_review_is_not_said_to_have_worked(rig, discord, monkeypatch):
    await rig.start()
    request = await rig.ping()
    await rig.call("agent-b", "ping", reply_to=request, outcome="error", body="boom")
    post = await showing(discord, "Status: OPEN — 1")
    messages = rig.served.bus.messages
    with_trouble = messages.with_trouble

    async def after_a_dismissal(*arguments):
        monkeypatch.setattr(messages, "with_trouble", with_trouble)
        await rig.call("operator", "dismiss", id=request)
        return await with_trouble(*arguments)

    monkeypatch.setattr(messages, "with_trouble", after_a_dismissal)
    assert await showing(discord, "Status: DISMISSED") is post
