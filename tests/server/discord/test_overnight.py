"""Spend, budgets, stops and the report, on a phone."""

import asyncio

import pytest

from disco_bus.server import record_shapes
from disco_bus.server.discord.console import fleet
from disco_bus.server.discord.mirror import incidents, memory, reports
from disco_bus.server.discord.mirror.markdown import POST_SIZE, size
from tests.server.discord.conftest import Rig
from tests.server.discord.phone import OPERATORS, people
from tests.support.discord.posts import showing

DAY = 86400


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(incidents, "REVIEW_SECONDS", 0.05)
    monkeypatch.setattr(reports, "LOOK_SECONDS", 0.02)


def stopped(rig):
    return [agent.name for agent in rig.bus.directory if agent.stopped]


async def test_the_boards_stop_asks_first_and_can_be_undone(rig, discord, with_board, oncall):
    await rig.call("agent-b", "ping_read", id=await rig.ping())
    board = await showing(discord, "📋", "dispatch")
    await people(discord)[2].tap(board, "Stop")
    asked = await oncall.tap(board, "Stop")
    assert stopped(rig) == []

    assert "holding 1 message" in (await oncall.tap(asked, "Stop every agent")).content
    await showing(discord, "⏹️ agent-b: stopped", "dispatch")
    assert "agent-b is stopped" in (await oncall.command("why", id=1)).content
    assert "Resumed 2 agents" in (await oncall.tap(await oncall.tap(board, "Resume"), "Resume all")).content

    one = await oncall.command("stop", agent="agent-b")
    assert stopped(rig) == ["agent-b"]
    assert "Still paused" in (await oncall.command("resume")).content
    await oncall.tap(one, "Resume")
    assert stopped(rig) == []


@pytest.mark.parametrize(
    ("feed", "waits"), [("entries", "WAITING for the budget"), ("compact", "Waits for the budget")]
)
async def test_a_spent_budget_is_one_incident_whose_button_allows_one_more(rig, discord, with_board, feed, waits):
    await rig.served.edit_config(agents={"agent-a": {}, "agent-b": {"budget": {"usd": 1}}})
    await rig.start(operators=OPERATORS, feed=feed)
    await discord.until(lambda: discord.listening)
    oncall = people(discord)[0]
    await rig.call("agent-b", "ping", reply_to=await rig.ping(), usage={"cost_usd": 2.5})
    held = await rig.ping("next")
    incident = await showing(discord, "BUDGET SPENT: agent-b")
    await showing(discord, waits, "dispatch")
    assert "$0.00 left" in (await showing(discord, "Last 24 hours: $2.50", "dispatch")).content
    assert "WAITS FOR BUDGET" in (await oncall.command("show", id=held)).content

    assert "Left: $0.00" in (await oncall.tap(incident, "Allow more")).content
    assert "a moment ago" in (await oncall.tap(incident, "Allow more")).content
    rig.skip(fleet._DOUBLE_TAP_MS // 1000)
    assert "Left: $0.50" in (await oncall.tap(incident, "Allow more")).content
    await showing(discord, "RESOLVED")


async def test_an_answer_its_request_its_thread_and_the_report_give_the_cost(rig, discord, oncall):
    await oncall.command("ping", to="agent-b", subject="fix *it*")
    await rig.call("agent-b", "ping", reply_to=1, body="done", usage={"cost_usd": 0.42, "input_tokens": 1200})
    cost = "Cost: $0.42, 1,200 tokens"
    await showing(discord, cost)
    for name in ("show", "why"):
        assert cost in (await oncall.command(name, id=1)).content
    report = await oncall.command("report", since="12h")
    assert "**1 request: 1 done**" in report.content and r"fix \*it\*: $0.42" in report.content
    assert cost in (await oncall.tap(report, "Thread 1")).content
    assert "🚫" in (await oncall.command("report", since="soon")).content


async def test_the_report_of_a_large_fleet_fits_a_post(rig):
    for number in range(30):
        await rig.call("operator", "add_agent", name=(name := f"a{number}{'_' * 55}"))
        asked = await rig.ping("*" * 200, to=name)
        await rig.call(name, "ping", reply_to=asked, outcome="error", usage={"cost_usd": 9999, "input_tokens": 10**9})
    text, _ = reports.texts(await rig.call("operator", "report"))
    assert size(text) <= POST_SIZE and "more\n" in text and "Costliest" in text


def posted(discord):
    return [post for post in discord.posts("alerts") if post.content.startswith("🌅")]


async def start_reporting(rig):
    await rig.start(report_cron="0 7 * * *", report_timezone="Asia/Tokyo")
    while not await rig.bus.records.one(memory.ROLE, reports.UPTO):
        await asyncio.sleep(0.01)


async def test_two_watchers_post_one_report_and_either_can_post_the_next(serve, postgres, discord, tmp_path):
    config = {"agents": {"agent-a": {}, "agent-b": {}}, "database_url": postgres.new_database()}
    one, two = [Rig(await serve(config, home=tmp_path / name), discord) for name in ("one", "two")]

    def skip_a_day():
        one.skip(DAY)
        two.bus.clock.offset += DAY * 1000

    try:
        await start_reporting(one)
        await start_reporting(two)
        skip_a_day()
        await showing(discord, "No requests")
        await one.stop()
        await two.call("agent-b", "ping", reply_to=await two.ping())
        skip_a_day()
        await showing(discord, "1 request: 1 done")
        assert len(posted(discord)) == 2
    finally:
        await one.stop()
        await two.stop()


async def test_the_report_is_posted_once_for_each_due_time_through_restarts(rig, discord):
    await start_reporting(rig)
    await rig.ping()
    rig.skip(DAY)
    await discord.until(lambda: posted(discord))
    await rig.stop()
    await start_reporting(rig)
    await rig.stop()
    await rig.call("agent-b", "ping", reply_to=await rig.ping())
    rig.skip(3 * DAY)
    await start_reporting(rig)
    await showing(discord, "1 request: 1 done")
    first, second = posted(discord)
    assert "1 request: 1 open" in first.content
    upto = await rig.bus.records.one(memory.ROLE, reports.UPTO)
    assert upto // 1000 % DAY == 22 * 3600 and f"<t:{upto // 1000}:f>" in second.content
    record_shapes.check(memory.ROLE, reports.UPTO, upto)
