"""Every hint is a button or a `/bus` command, and every list has actions."""

import httpx
import pytest

from disco_bus.server.core import faults
from disco_bus.server.discord.console import table
from disco_bus.server.discord.console.hints import step_button, worded
from disco_bus.server.discord.console.screens import Screen
from tests.server.discord.phone import OPERATORS, people
from tests.server.discord.test_commands import listed
from tests.support.discord import DiscordStandIn
from tests.support.discord.hints import shell_hints
from tests.support.discord.interactions import controls_on


@pytest.fixture
async def oncall(rig, discord):
    await rig.start(operators=OPERATORS)
    return people(discord)[0]


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("It is DELIVERED. `replay` sends a copy.", "It is DELIVERED. /bus again sends a copy."),
        ("No such agent. `disco-bus agent list` shows who.", "No such agent. /bus status shows who."),
        ("Run `disco-bus agent resume a.b`.", "Run /bus resume agent:a.b."),
        ("'a.b' was removed. `disco-bus agent add a.b --restore` brings it back.", "'a.b' was removed."),
        ("Gone. Cancel it, or hand it over with `disco-bus agent add a --restore`. Soon.", "Gone. Cancel it. Soon."),
        ("No message '`a'. Try `search`.", "No message '\\`a'. Try /bus search."),
        ("Use `disco-bus export`.", "That cannot be done from Discord."),
        ("It said “`retry`”.", "It said “\\`retry\\`”."),
        ("It lapses 2026-04-22T07:00:00.000Z.", "It lapses <t:1776841200:R>."),
    ],
)
def test_the_cores_hints_are_worded_for_discord(said, shown):
    assert worded(said) == shown


def test_another_agents_step_is_no_button():
    assert step_button("disco-bus read bus-1-20260422T070000 --as agent-b") is None
    assert step_button("disco-bus reply bus-1-20260422T070000 TEXT --as agent-b") is None
    assert step_button("disco-bus reply bus-1-20260422T070000 TEXT --as operator").custom_id == "bus:reply:1"


async def test_a_new_subcommand_is_registered_hinted_at_and_tapped_with_no_more_code(rig, discord, monkeypatch):
    monkeypatch.setitem(table.COMMANDS, "kettle boil", None)

    @table.command("kettle boil", "Boil it", table.text_option("cups", "How many", 9))
    async def boil(viewer, cups):
        return Screen(f"Boiling {cups}.", [step_button("disco-bus kettle boil 2 --hard")])

    await rig.start(operators=OPERATORS)
    oncall = people(discord)[0]
    told = await oncall.command("kettle boil", cups="1")
    assert (told.content, (await oncall.tap(told, "Kettle boil")).content) == ("Boiling 1.", "Boiling 2.")
    assert worded("Try `disco-bus kettle boil 3`.") == "Try /bus kettle boil cups:3."


async def test_stuck_mail_is_dealt_with_from_the_status(rig, oncall):
    await rig.fail()
    await rig.call("agent-b", "ping", reply_to=(errored := await rig.ping()), outcome="error", body="no disk")
    number = (await rig.call("operator", "show", id=errored))["id"]
    status = await oncall.command("status")
    opened = await oncall.tap(status, f"Open {number}")
    assert "❗ no disk" in opened.content
    assert "Dismissed" in (await oncall.tap(opened, "Dismiss")).content
    assert "Reassigned to agent-b" in (await oncall.pick(await oncall.tap(status, "Reassign 1"), "agent-b")).content
    assert "nothing is stuck" in (await oncall.command("status")).content
    assert "Sent again to agent-b" in (await oncall.tap(await oncall.command("why", id=number), "Send again")).content
    assert "already sent again" in (await oncall.command("again", id=errored)).content
    assert "Reassigned to agent-a" in (await oncall.command("reassign", id=1, to="Agent-a")).content
    assert "/bus again sends a copy" in (await oncall.command("retry", id=1)).content
    assert (await oncall.command("ping", to="leaver-1", subject="Hi")).content == "🚫 'leaver-1' was removed."


async def test_the_status_shows_a_fault_until_it_is_dismissed(rig, oncall):
    await faults.note_config(rig.bus, "config", "line 3: a comma is missing")
    status = await oncall.command("status")
    assert "1 fault\n" in status.content
    assert "a comma is missing" in status.content
    assert await oncall.suggestions("dismiss", id="comma") == ["config"]
    await oncall.tap(status, "Dismiss")
    assert (await rig.call("operator", "status"))["faults"] == []


async def test_search_keeps_its_filters_from_page_to_page(rig, oncall):
    await rig.call("operator", "add_agent", name=(name := "n" * 64))

    async def errors(to, count, outcome="error"):
        sent = (await rig.call("agent-a", "pings", pings=[{"to": to, "subject": "nightly"}] * count))["receipts"]
        replies = [{"reply_to": each["id"], "outcome": outcome, "subject": "over"} for each in sent]
        await rig.call(to, "pings", pings=replies)
        return [each["id"] for each in reversed(sent)]

    await errors(name, 1)
    rig.skip(7200)
    await errors("agent-b", 1)
    await errors(name, 1, "done")
    wanted = await errors(name, 7)
    found = await oncall.command("search", text="nightly", agent=name, since="1h", outcome="error")
    assert "since <t:" in found.content
    assert await listed(oncall, found) == wanted
    assert [each["label"] for each in controls_on(found)] == [*(f"Open {number}" for number in wanted[:5]), "Next"]
    table._long_ids.clear()
    assert "out of date" in (await oncall.tap(found, "Next")).content
    assert "an age" in (await oncall.command("search", since="lately")).content


def test_the_check_on_every_post_allows_only_the_command_for_a_hidden_body():
    show, others = "In full: disco-bus show 1", ["To clear it: disco-bus retry 1", "\\`replay\\` sends a copy."]
    post = "\n".join([show, *others, "/bus retry id:1", "`bus-1-20260422T070000`"])
    assert shell_hints([post], hides_bodies=True) == others
    assert shell_hints([post], hides_bodies=False) == [show, *others]


def test_a_post_that_names_a_shell_command_fails_its_test():
    def post():
        with DiscordStandIn() as discord:
            httpx.post(discord.webhooks.url("alerts"), params={"wait": "true"}, json={"content": "disco-bus retry 1"})

    with pytest.raises(AssertionError, match="disco-bus retry 1"):
        post()
