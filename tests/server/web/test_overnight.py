"""Spend, budgets, stops and the report on the page."""

import pytest
from playwright.async_api import expect

from tests.server.web.test_jobs_and_files import button

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_stop_asks_first_shows_and_is_undone(open_page, bus):
    page = await open_page(bus)
    dialog, badges = page.locator("dialog"), page.locator("table .badge")
    await button(page, "Stop all").click()
    await expect(dialog).to_contain_text("Stop every agent?")
    assert not any(agent.stopped for agent in bus.bus.directory)
    await button(dialog, "Stop every agent").click()
    await expect(badges).to_have_text(["stopped"] * 3)
    await button(page, "Resume b").click()
    await button(dialog, "Resume").click()
    await expect(badges).to_have_count(2)
    await button(page, "Resume all").click()
    await button(dialog, "Resume").click()
    await expect(badges).to_have_count(0)


async def test_spend_shows_in_the_report_and_the_thread_and_a_budget_is_allowed_more(open_page, bus):
    await bus.edit_config(agents={"a": {}, "b": {"budget": {"usd": 1}}})
    paid = await bus.call("a", "ping", to="b", subject="costly job")
    await bus.call("b", "ping", reply_to=paid["id"], usage={"cost_usd": 1.25, "input_tokens": 900})
    held = await bus.call("a", "ping", to="b", subject="next job")
    await bus.advance(0)
    page = await open_page(bus)

    await page.get_by_role("link", name="Report").click()
    await expect(page.locator("h1")).to_have_text(
        ["Needs you: 1 fault", "2 requests: 1 done, 1 open", "Costliest threads"]
    )
    await page.get_by_role("link", name="costly job").click()
    await expect(page.locator(".cost")).to_have_text("$1.25, 900 tokens")
    await button(page, "costly job").click()
    await expect(page.locator("dialog")).to_contain_text("Cost: $1.25")
    await button(page, "Close").click()

    await page.get_by_role("link", name="Fleet").click()
    await button(page, "Allow more").click()
    await button(page, "Allow one more budget").click()
    await expect(page.locator("table")).to_contain_text("$0.75 left")
    await bus.until(held, "delivered")


async def test_a_stop_a_broken_chain_and_a_failing_schedule_are_mended_where_they_show(open_page, bus):
    root = (await bus.call("a", "ping", to="b", subject="draft"))["id"]
    step = (await bus.call("a", "ping", to="b", subject="publish", after=[root]))["id"]
    await bus.call("a", "cancel", id=root)
    await bus.call("a", "add_schedule", name="nightly", every=60, ping={"to": "c", "subject": "back up"})
    for _ in range(4):
        await bus.advance(60)
    await bus.call("operator", "pause", name="c", now=True)
    page = await open_page(bus)

    fault = page.locator(".card", has_text="A schedule is not running")
    await button(fault, "Pause it").click()
    await expect(page.get_by_text("nightly is paused.")).to_be_visible()
    held = page.locator(".card", has_text="c is stopped")
    await expect(button(held, "Resume its agent")).to_be_visible()
    await expect(button(held, "Release")).to_have_count(0)
    await button(held, "Resume its agent").click()
    await button(page.locator("dialog"), "Resume").click()
    await expect(page.get_by_text("Resumed c, releasing 1 message.")).to_be_visible()

    await page.goto(f"{bus.url}/#/thread/{step}")
    await button(page, "Run its input again").click()
    await expect(page.get_by_text("A copy of")).to_be_visible()
    await bus.advance(0)
    assert (await bus.call("a", "show", id=step))["held"]["reason"] == "after"
