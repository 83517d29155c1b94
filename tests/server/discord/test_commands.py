"""`/bus`, through real discord.py. The stand-in refuses any answer that is public or over a limit."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from disco_bus.server.discord.console.screens import quoted
from disco_bus.server.discord.mirror.markdown import size
from tests.server.discord.phone import OPERATORS, people, written_by_operator
from tests.support.discord.interactions import controls_on

AWKWARD = "<@1>*_`|😀@everyone[Bus]\u202e"


@pytest.fixture
async def oncall(rig, discord):
    await rig.start(operators=OPERATORS)
    return people(discord)[0]


async def listed(person, page):
    """The ids on this page and all that follow."""
    ids = [int(number) for number in re.findall(r"^\*\*(\d+)\*\* ", page.content, re.MULTILINE)]
    more = any(control["label"] == "Next" for control in controls_on(page))
    return ids + (await listed(person, await person.tap(page, "Next")) if more else [])


async def test_commands_steer_mail_as_the_person_who_typed_them(rig, oncall):
    assert "as a request" in (await oncall.command("ping", to="agent-b ", subject="Look", body="here")).content
    await oncall.command("ping", to="agent-b", subject="Also", body="this", reply_to=1, note=True)
    assert await written_by_operator(rig) == [("request", "agent-b", "here"), ("note", "agent-b", "this")]
    assert (await oncall.command("pause", agent="agent-b")).content == "✅ Paused agent-b, holding 2 messages."
    assert await oncall.suggestions("resume", agent="") == ["agent-b"]
    assert "is paused" in (await oncall.command("why", id=1)).content
    await oncall.command("retry", id=1)
    assert (await oncall.command("resume", agent="agent-b")).content == "✅ Resumed agent-b, releasing 1 message."
    await oncall.command("cancel", id=1, reason="No need")
    events = (await rig.call("operator", "show", id=1))["events"]
    assert [event["type"] for event in events if event["actor"] == oncall.actor] == ["sent", "retried", "cancelled"]


async def test_bad_input_is_refused_with_its_cause(rig, oncall):
    assert "agent-b" in (await oncall.command("ping", to="agnet-b", subject="Look")).content
    assert "no message" in (await oncall.command("show", id="`@everyone")).content
    assert "either an id" in (await oncall.command("retry")).content
    assert "🚫" in (await oncall.command("inbox", agent="a:b")).content
    assert await written_by_operator(rig) == []


async def test_lists_page_through_everything_and_pick_nothing_up(rig, oncall):
    name = "x" + "_" * 63
    await rig.call("operator", "add_agent", name=name)
    mail = {"to": name, "subject": "needle: " + AWKWARD * 7, "body": AWKWARD * 100}
    await rig.call("agent-a", "pings", pings=[mail, *[{**mail, "reply_to": 1}] * 11])
    numbers = list(range(1, 13))
    assert await listed(oncall, await oncall.command("inbox", agent=name, filter="unread")) == numbers
    assert await listed(oncall, await oncall.command("thread", id=3)) == numbers
    found = await oncall.command("search", text="needle:".rjust(60, ":"), state="DELIVERED")
    assert await listed(oncall, found) == numbers[::-1]
    assert (await oncall.tap(await oncall.tap(found, "Next"), "First")).content == found.content
    assert not re.search(r"<@1>|@everyone|\u202e", found.content)
    shown = await oncall.command("show", id=1)
    assert [file.decode() for file in shown.files.values()] == [mail["body"]]
    assert (await rig.call("operator", "inbox", agent=name))["total"] == 12
    await rig.call("operator", "pause", name=name)
    status = await oncall.command("status")
    assert "12 paused" in status.content
    assert await listed(oncall, status) == numbers


async def test_ids_are_suggested_by_number_or_words_and_agents_by_name(rig, oncall):
    wanted = await rig.ping("Quarterly report " + AWKWARD * 7)
    await rig.call("agent-a", "pings", pings=[{"to": "agent-b", "subject": "other"}] * 30)
    failed = await rig.fail()
    assert len(await oncall.suggestions("show", id="")) == 25
    assert await oncall.suggestions("show", id="quarterly") == [wanted]
    assert (await oncall.suggestions("thread", id="1"))[0] == wanted
    assert await oncall.suggestions("retry", id="") == [failed]
    assert await oncall.suggestions("ping", to="T-B") == ["agent-b"]


async def test_with_payload_off_no_command_shows_a_body(rig, discord):
    await rig.start(operators=OPERATORS, payload=False)
    await rig.ping("Visible", body="private " * 100)
    for name, options in {"show": {"id": 1}, "thread": {"id": 1}, "search": {}, "inbox": {"agent": "agent-b"}}.items():
        told = await people(discord)[0].command(name, **options)
        assert "Visible" in told.content
        assert "private" not in told.content
        assert not told.files


@given(st.text(AWKWARD + "a \n", max_size=300), st.integers(8, 200))
def test_quoted_text_is_one_inert_line_within_its_room(text, most):
    shown = quoted(text, most)
    assert size(shown) <= most
    assert not re.search(r"\n|<@|@everyone|[*`|]", re.sub(r"\\.", "x", shown))
