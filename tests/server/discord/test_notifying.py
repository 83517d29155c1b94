"""Which of the operator's mail makes a phone ring, and how it leaves the unread count."""

import pytest

from disco_bus.schema import requests
from disco_bus.server.core.bus import Caller
from disco_bus.server.core.mail import sends
from tests.server.discord.phone import OPERATORS, people
from tests.support.discord.posts import showing

EVERYONE = list(map(str, OPERATORS))


async def task_from_discord(rig):
    backup = Caller("operator", people(rig.discord)[1].actor, in_discord=True)
    return (await sends.ping(rig.bus, backup, requests.Ping(to="agent-b", subject="fix the build")))["id"]


@pytest.mark.parametrize(
    ("options", "rings"), [({}, False), ({"priority": 1}, False), ({"priority": 0}, True), ({"notify": True}, True)]
)
async def test_a_note_notifies_only_at_priority_0_or_if_its_sender_asks(rig, discord, options, rings):
    await rig.start(operators=OPERATORS)
    post = await showing(discord, await rig.ping(to="operator", kind="note", **options))
    assert (post.silent, post.mentioned) == (not rings, EVERYONE if rings else [])


async def test_an_answer_notifies_whoever_asked_from_discord_and_nobody_if_a_script_asked(rig, discord):
    await rig.start(operators=OPERATORS)
    scripted = await rig.call("operator", "ping", to="agent-b", subject="from cron")
    await rig.call("agent-b", "ping", reply_to=scripted["id"], body="for the script")
    await rig.call("agent-b", "ping", reply_to=await task_from_discord(rig), body="for the phone", outcome="declined")
    quiet, loud = await showing(discord, "for the script"), await showing(discord, "for the phone")
    assert (quiet.silent, quiet.mentioned, loud.silent, loud.mentioned) == (True, [], False, EVERYONE[1:])
    assert loud.content.startswith("💬 Reply from agent-b: DECLINED\n")


async def test_a_long_deferral_of_a_request_from_discord_notifies_and_a_short_one_does_not(rig, discord):
    await rig.start(operators=OPERATORS)
    for seconds in (60, 86400):
        await rig.call("agent-b", "defer", id=(number := await task_from_discord(rig)), seconds=seconds, reason="quota")
    post = await showing(discord, "💤 agent-b put off your request")
    until = (await rig.bus.messages.one(number)).available_at // 1000
    assert f"Until: <t:{until}:f>\nCause: quota\nTo try now: /bus retry id:{number}\n" in post.content
    assert (post.silent, post.mentioned, discord.posts("alerts")) == (False, EVERYONE[1:], [post])
    assert "disco-bus" not in post.content
    await showing(discord, f"DEFERRED until <t:{until}:f> — quota", "dispatch")


async def test_urgent_mail_does_not_wait_behind_notes(rig, discord):
    await rig.enrol()
    await rig.call("agent-a", "pings", pings=[{"to": "operator", "subject": "news", "kind": "note"}] * 30)
    urgent = await rig.ping(to="operator", kind="note", notify=True)
    await rig.start(operators=OPERATORS)
    post = await showing(discord, urgent)
    assert discord.posts("alerts").index(post) < 10


@pytest.mark.parametrize("where", ["discord", "elsewhere"])
async def test_mail_that_is_read_leaves_the_unread_count_and_loses_its_button(rig, discord, where):
    await rig.start(operators=OPERATORS)
    post = await showing(discord, note := await rig.ping(to="operator", kind="note", body="Version 1.4 is live."))
    assert list(post.buttons) == ["Reply", "Mark read"]
    if where == "discord":
        await discord.until(lambda: discord.listening)
        await people(discord)[0].tap(post, "Mark read")
    else:
        await rig.call("operator", "ping_read", id=note)
    assert (await rig.call("operator", "inbox"))["messages"] == []
    await discord.until(lambda: list(post.buttons) == ["Reply"])
    assert "> Version 1.4 is live." in post.content


async def test_an_error_in_answer_to_a_request_from_discord_notifies_once_each_time(rig, discord):
    await rig.start(operators=OPERATORS)
    for count in (1, 2):
        reply = await rig.call(
            "agent-b", "ping", reply_to=await task_from_discord(rig), body="no disk", outcome="error"
        )
        await showing(discord, reply["tracking_id"])
        await showing(discord, f"{count} unresolved")
    assert sorted((post.content[0], post.silent) for post in discord.posts("alerts")) == [
        ("❗", True),
        ("💬", False),
        ("💬", False),
    ]
