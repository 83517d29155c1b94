"""Talking with workers from Discord: real listeners, with the stand-in for an assistant."""

import json
from pathlib import Path

import pytest

from disco_bus.server.discord.console import conversation
from disco_bus.server.discord.console.answers import as_chosen
from tests.server.discord.phone import OPERATORS, ask, incident_post, people, post_with, written_by_operator
from tests.support.assistant_runs import runs
from tests.support.listeners import eventually


async def unread(rig):
    return (await rig.call("operator", "inbox"))["total"]


async def test_a_reply_to_an_assistant_resumes_its_conversation_in_its_repo(rig, discord, oncall, worker, tmp_path):
    repos = {name: tmp_path / name for name in ("api", "web")}
    for folder in repos.values():
        folder.mkdir()
    await worker("claude", repos=repos)
    assert await oncall.suggestions("ping", to="agent-b", repo="W") == ["web"]
    assert "It has: api, web" in (await oncall.command("ping", to="agent-b", subject="fix", repo="app")).content
    assert "for an assistant" in (await oncall.command("ping", to="agent-a", subject="fix", fresh=True)).content
    await oncall.command("ping", to="agent-b", subject="fix", body="the login", repo="Web")
    await oncall.reply(await post_with(discord, "agent-b"), "yes please")
    await post_with(discord, "Sent to agent-b as a request")
    await post_with(discord, "fix + re: fix")
    assert await unread(rig) == 1  # Only the second answer.
    await oncall.command("ping", to="agent-b", subject="anew", repo="web", fresh=True)
    await eventually(lambda: len(runs()) == 3)
    assert [(Path(run["cwd"]).name, bool(run["flags"]["resume"])) for run in runs()] == [
        ("web", False),
        ("web", True),
        ("web", False),
    ]
    assert "the login" in runs()[0]["prompt"]
    assert "yes please" in runs()[1]["prompt"]


async def test_thanks_run_no_script_until_they_are_sent_as_a_request(rig, discord, oncall, worker):
    await worker("script", command="cat >> ran; echo >> ran; echo 12 files saved")
    await oncall.command("ping", to="agent-b", subject="backup", body="first")
    result = await post_with(discord, "12 files saved")
    await oncall.reply(result, "thanks")
    confirmation = await post_with(discord, "Sent to agent-b as a remark")
    assert await unread(rig) == 0
    await oncall.reply(result, "really")
    await discord.until(lambda: sum("as a remark" in post.content for post in discord.posts("alerts")) == 2)
    told = [(await oncall.tap(confirmation, "Send as a request")).content for _ in range(2)]
    assert told[0] == told[1]
    await rig.call("operator", "wait", id=told[0].split("`")[1], timeout=30)
    assert [json.loads(line)["body"] for line in Path("ran").read_text().splitlines() if line] == ["first", "thanks"]


async def test_one_tap_makes_a_request_only_a_remark(rig, discord, oncall):
    await rig.call("agent-b", "heartbeat", worker={"kind": "codex"})
    await rig.call("agent-b", "ping", to="operator", subject="Done", kind="note")
    await oncall.reply(await post_with(discord, "Done"), "thanks")
    told = await oncall.tap(await post_with(discord, "as a request"), "Only a remark")
    assert "as a remark" in told.content
    assert (await rig.call("agent-b", "inbox", filter="owed"))["total"] == 0
    assert [(m["kind"], m["body"]) for m in (await rig.call("agent-b", "ping_read"))["messages"]] == [
        ("reply", "thanks")
    ]


async def test_a_long_talk_with_a_person_is_not_held_as_a_loop(rig, oncall):
    await rig.call("agent-b", "heartbeat", worker={"kind": "claude"})
    last = await rig.call("agent-b", "ping", to="operator", subject="Hello", kind="note")
    for _ in range(rig.bus.settings.limits.thread_depth // 2 + 1):
        told = await oncall.command("ping", to="agent-b", subject="More", reply_to=last["id"])
        assert "as a request" in told.content
        assert "held" not in told.content
        last = await rig.call("agent-b", "ping", reply_to=told.content.split("`")[1])
    assert await unread(rig) == 1


async def test_a_reply_to_an_alert_goes_to_the_agent_that_failed(rig, discord, oncall):
    for _ in range(2):
        await rig.call("agent-b", "ping", reply_to=await rig.ping("nightly"), outcome="error", body="no disk")
    await oncall.reply(await incident_post(discord), "Use the other disk")
    await post_with(discord, "Sent to agent-b as a request")
    assert await written_by_operator(rig) == [("request", "agent-b", "Use the other disk")]


async def test_a_capitalised_answer_is_the_choice_that_it_spells(rig, discord, oncall):
    question, post = await ask(rig)
    await oncall.reply(post, "Ship")
    assert (await rig.call("agent-a", "wait", id=question))["reply"]["body"] == "ship"
    assert await unread(rig) == 0


@pytest.mark.parametrize(
    ("typed", "sent"),
    [("Yes.", "yes"), ("Don’t", "don't"), ("Yes?", "Yes?"), ("a", "a"), ("A.", "A."), ("yes no",) * 2],
)
def test_only_an_answer_that_spells_one_choice_is_changed(typed, sent):
    assert as_chosen(typed, ["yes", "don't", "a", "A"]) == sent


async def test_run_shows_a_commands_ending_and_output(rig, discord, oncall, worker, tmp_path, monkeypatch):
    await worker("shell", allow_from=["operator"], folders=[tmp_path])
    assert await oncall.suggestions("run", agent="") == ["agent-b"]
    assert "not a shell listener" in (await oncall.command("run", agent="agent-a", command="true")).content
    told = await oncall.command(
        "run", agent="agent-b", command="echo $((6 * 7)); seq 9999; echo $((8 * 9))x >&2; exit 3"
    )
    assert told.content.startswith("❗ Failed on agent-b: exit 3\n")
    assert "9999" in told.content.partition("```")[2]
    assert (await oncall.tap(await oncall.command("show", id=2), "Output")).content == told.content
    await oncall.tap(told, "Run again")
    assert (await rig.call("operator", "show", id=3))["written_by"] == oncall.actor
    answer = await discord.until(lambda: [post for post in discord.posts("alerts") if "bus-reply-4-" in post.content])
    assert (await oncall.tap(answer[0], "Output")).content.startswith("❗ Failed on agent-b: exit 3\n")
    monkeypatch.setattr(conversation, "RUN_WAIT_SECONDS", 0)
    waiting = await oncall.command("run", agent="agent-b", command="sleep 600")
    assert waiting.content.startswith("⏳")
    await oncall.tap(waiting, "Cancel")
    assert "was cancelled" in (await oncall.tap(waiting, "Look again")).content


@pytest.mark.parametrize(
    ("allowed", "payload", "said"),
    [("agent-a", True, "declined: operator is not in"), ("operator", False, "is hidden")],
)
async def test_run_shows_no_output_that_it_may_not(rig, discord, worker, tmp_path, allowed, payload, said):
    await rig.start(operators=OPERATORS, payload=payload)
    await worker("shell", allow_from=[allowed], folders=[tmp_path])
    told = await people(discord)[0].command("run", agent="agent-b", command="echo $((6 * 7))x")
    assert said in told.content
    assert "42x" not in told.content


async def test_mail_that_is_marked_read_leaves_the_count_and_a_question_does_not(rig, oncall):
    await rig.call("agent-a", "pings", pings=[{"to": "operator", "subject": "news", "kind": "note"}] * 3)
    await rig.ping("Ship?", to="operator")
    inbox = await oncall.command("inbox")
    assert (await oncall.tap(inbox, "Mark 2 read")).content == "✅ Marked read. 3 unread left."
    assert "is a question" in (await oncall.command("read", id=4)).content
    assert (await oncall.tap(inbox, "Mark all read")).content == "✅ Marked 2 messages read."
    await oncall.submit(await oncall.tap(inbox, "Reply 4"), "go")
    assert await unread(rig) == 0
