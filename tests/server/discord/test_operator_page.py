"""The manual shows each post as the bot makes it, but for times and the tracking ids that hold them."""

import re

from disco_bus.schema import requests
from disco_bus.server.core.bus import Caller
from disco_bus.server.core.mail import sends
from disco_bus.server.discord.mirror import editor
from tests.support.discord.interactions import Person
from tests.support.discord.posts import PERSON, showing
from tests.support.pages import page


def timeless(text):
    return re.sub(r"-\d{8}T\d{6}|(?<=<t:)\d+", "", text)


def assert_on_the_page(post):
    buttons = ["".join(f"[{button['label']}]" for button in row["components"]) for row in post.components]
    shown = "\n".join([post.content, *buttons])
    assert timeless(f"text\n{shown}\n```") in timeless(page("docs/reference/operator.md")), shown


async def test_the_page_shows_each_post_as_it_is_made(rig, discord, with_board, monkeypatch):
    monkeypatch.setattr(editor, "LOOK_SECONDS", 0.2)
    await rig.call("operator", "add_agent", name="builder")
    await rig.enrol()
    await rig.call("agent-a", "pings", pings=[{"to": "builder", "subject": "nightly build"}] * 147)
    await rig.call("operator", "remove_agent", name="builder")
    await rig.start(operators=[PERSON])
    assert_on_the_page(await showing(discord, "Too many", "dispatch"))
    assert_on_the_page(await showing(discord, "147 unresolved"))
    await rig.call("operator", "add_agent", name="builder", restore=True)
    await rig.call("operator", "retry_all", to="builder")
    assert_on_the_page(await showing(discord, "RESOLVED"))

    asked = await rig.ping("Ship it?", to="operator", body="All 412 tests pass.", choices=["ship", "wait"])
    assert_on_the_page(await showing(discord, "WAITING"))
    person = Caller("operator", f"discord:{PERSON} (ada)", in_discord=True)
    await sends.ping(rig.bus, person, requests.Ping(reply_to=asked, body="ship"))
    assert_on_the_page(await showing(discord, "ANSWERED"))
    await rig.ping("Shipped", to="operator", kind="note", body="Version 1.4 is live.")
    assert_on_the_page(await showing(discord, "📝"))


async def test_the_page_shows_both_confirmations_of_a_reply(rig, discord):
    await rig.start(operators=[PERSON])
    for name, kind, how in (("helper", "claude", "a request"), ("backup", "script", "a remark")):
        await rig.call("operator", "add_agent", name=name)
        await rig.call(name, "heartbeat", worker={"kind": kind})
        note = await rig.call(name, "ping", to="operator", subject="Done", kind="note")
        await Person(discord, int(PERSON), "ada").reply(await showing(discord, note["tracking_id"]), "thanks")
        assert_on_the_page(await showing(discord, f"Sent to {name} as {how}"))
