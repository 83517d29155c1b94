import asyncio
import re
from types import SimpleNamespace

import pytest
from hypothesis import example, given, settings

from disco_bus.model.errors import Invalid
from disco_bus.model.feed import entry_for
from disco_bus.schema import requests
from disco_bus.schema.config import DiscordConfig
from disco_bus.server.core.bus import Caller
from disco_bus.server.core.mail import sends
from disco_bus.server.discord.api import channels
from disco_bus.server.discord.mirror import alerts, editor, incidents, memory
from disco_bus.server.discord.mirror.markdown import size
from disco_bus.server.discord.mirror.outbox import Setting
from disco_bus.server.discord.push import push_to_channel
from tests.server.discord.test_markdown import LONGEST_NAME, hostile
from tests.support.discord import rest
from tests.support.discord.examples import event
from tests.support.discord.posts import PERSON, showing

IN_DISCORD = Caller("operator", f"discord:{PERSON} (ada)", in_discord=True)


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(editor, "LOOK_SECONDS", 0.05)


async def ask(rig, **more):
    await rig.start(operators=[PERSON])
    asked = await rig.ping("Ship it?", to="operator", **more)
    return asked, await showing(rig.discord, asked)


async def test_a_question_notifies_the_operators_offers_its_choices_and_is_no_pickup(rig, discord):
    asked, post = await ask(rig, choices=["ship", "wait"], body="<@5> says so")
    assert (post.silent, post.mentioned, post.entries) == (False, [PERSON], [])
    assert post.buttons == {"ship": "bus:choice:1:0", "wait": "bus:choice:1:1", "Reply": "bus:reply:1"}
    assert (await rig.call("agent-a", "show", id=asked))["state"] == "DELIVERED"
    await sends.ping(rig.bus, IN_DISCORD, requests.Ping(reply_to=asked, body="ship"))
    assert await showing(discord, f"Status: ANSWERED by discord:{PERSON} (ada): ship") is post
    assert (post.buttons, post.mentioned) == ({}, [])
    assert await memory.messages_in(rig.bus, post.id) == [1]


@pytest.mark.parametrize(
    ("agent", "operation", "arguments", "status"),
    [
        ("operator", "ping", {"reply_to": 1, "body": "no"}, "ANSWERED ELSEWHERE: no"),
        ("agent-a", "cancel", {"id": 1, "reason": "too late"}, "CANCELLED — too late"),
        ("operator", "reassign", {"id": 1, "to": "agent-b"}, "REASSIGNED to agent-b"),
    ],
)
async def test_a_question_that_ends_while_the_bot_is_down_says_how(rig, discord, agent, operation, arguments, status):
    _, post = await ask(rig)
    await rig.stop()
    await rig.call(agent, operation, **arguments)
    await rig.start(operators=[PERSON])
    assert await showing(discord, f"Status: {status}") is post
    assert post.buttons == {}


async def test_a_question_that_expires_says_so(rig, discord):
    await rig.start(operators=[PERSON])
    await rig.ping(to="operator", expires_in=0.5)
    assert (await showing(discord, "Status: EXPIRED")).buttons == {}


async def test_with_no_operators_a_question_has_no_buttons_and_says_what_is_missing(rig, discord):
    await rig.start()
    await rig.ping(to="operator", choices=["ship", "wait"])
    post = await showing(
        discord, "Choices: ship, wait\nStatus: WAITING — answering here needs a bot and discord.operators"
    )
    assert (post.buttons, post.mentioned) == ({}, [])


@pytest.mark.parametrize("body", ["long " * 100_000, "\x1b[31mred"], ids=["long", "altered"])
async def test_a_body_that_cannot_be_shown_exactly_is_attached(rig, discord, body):
    asked, post = await ask(rig, kind="note", body=body)
    assert post.files == {f"{asked}.md": body.encode()}
    assert post.silent


async def test_without_attach_files_the_post_goes_without_its_file(rig, discord):
    discord.channel("alerts").can_attach = False
    _, post = await ask(rig, body="long " * 1000)
    assert (post.files, list(post.buttons)) == ({}, ["Reply"])
    assert "characters left out" in post.content


async def test_with_payload_off_no_body_is_posted(rig, discord):
    await rig.start(payload=False)
    post = await showing(discord, await rig.ping(to="operator", body="the plans"))
    await rig.call("operator", "ping", reply_to=1, body="more plans")
    await showing(discord, "ANSWERED ELSEWHERE")
    assert "plans" not in post.content
    assert post.files == {}


async def test_a_question_does_not_wait_behind_notes(rig, discord):
    await rig.enrol()
    await rig.call("agent-a", "pings", pings=[{"to": "operator", "subject": "news", "kind": "note"}] * 30)
    _, post = await ask(rig)
    assert discord.posts("alerts").index(post) < 10


async def test_hostile_mail_never_trips_the_stand_in_or_mentions_anyone_else(rig, discord, monkeypatch):
    monkeypatch.setattr(channels, "_WINDOW_SECONDS", 0)
    monkeypatch.setattr(rest, "_POSTS_PER_WINDOW", 10_000)
    operators = [str(10**19 + number) for number in range(12)]
    await rig.call("operator", "add_agent", name=LONGEST_NAME)
    await rig.start(operators=operators)
    loop = asyncio.get_running_loop()

    async def exchange(field, body):
        line = " ".join(re.sub("[\0-\x1f\x7f-\x9f]", " ", field).split()) or "x"
        choices = [f"{number}{line}"[:80] for number in range(5)]
        try:
            asked = await rig.call(LONGEST_NAME, "ping", to="operator", subject=line[:200], body=body, choices=choices)
        except Invalid:
            return
        post = await showing(discord, f"Tracking: {asked['tracking_id']}\n")
        assert (post.mentioned, len(post.buttons)) == (operators[:10], 6)
        waiting = post.content.rpartition("\n")[0]
        person = Caller("operator", f"discord:{PERSON} ({field[:32]})", in_discord=True)
        await sends.ping(rig.bus, person, requests.Ping(reply_to=asked["id"], body=body))
        await discord.until(lambda: post.edits)
        for text in (waiting, post.content):
            assert not re.search(r"@everyone|@here|<[@#]|\[Bus\]|[\0\r\x1b\u202e]", text)
            assert len(re.findall("^Status: ", text, re.MULTILINE)) == 1
            assert "```" not in text
            assert size(text) <= 2000

    @settings(max_examples=25, deadline=None)
    @given(field=hostile, body=hostile)
    @example(field="😀" * 999, body="😀" * 496)
    @example(field="<" * 999, body="<@" * 330)
    def check(field, body):
        asyncio.run_coroutine_threadsafe(exchange(field, body), loop).result()

    await asyncio.to_thread(check)
    assert len(discord.posts("alerts")) > 10


@given(field=hostile)
@example(field="<" * 999)
def test_a_hostile_incident_fits_and_forges_nothing(field):
    names = {"from": LONGEST_NAME, "to": LONGEST_NAME, "subject": field[:200]}
    held = event("held", data={"reason": "guardian", "detail": field}, **names)
    record = incidents._opened(held, incidents._Kind(LONGEST_NAME, "held"), entry_for(held), None)
    record |= {"total": 10**9, "message_ids": [1]}
    setting = Setting(None, DiscordConfig(operators=[PERSON]), SimpleNamespace(is_bot=True), None)
    texts, rows = alerts.appearance(record, {"until": 2**41, "by": field}, setting)
    assert rows[0][0]["label"] == "Release"
    assert rest.components_fault([{"components": row} for row in rows]) is None
    for text in texts:
        assert size(text) <= 2000
        assert (text.count("[Bus]"), text.count("\nStatus: ")) == (1, 1)
        assert not re.search("@everyone|@here|<[@#]", text)


async def test_half_an_emoji_in_a_body_holds_up_no_post(rig, discord):
    await rig.start(operators=[PERSON])
    for kind in ("request", "note"):
        sent = await rig.ping(to="operator", kind=kind, body="cut \ud83d")
        assert "cut " in (await showing(discord, sent)).content
    discord.add_channel("desk")
    message = await rig.call("operator", "show", id=sent)
    await push_to_channel(rig.service._channels, "desk", {**message, "body": rb'"cut \ud83d"'}, payload=True)
    assert "cut " in discord.posts("desk")[0].content
