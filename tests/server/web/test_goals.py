"""A goal on the page."""

import re

import pytest
from playwright.async_api import expect

from disco_bus.worker.goals.record import Record
from disco_bus.worker.goals.wording import report

pytestmark = pytest.mark.asyncio(loop_scope="module")
LINES = ["Round 1: undone, as the guard failed (1 file, +1 -0)", "Round 2: kept, and the check passes (1 file, +2 -0)"]


async def test_a_goals_rounds_are_listed_as_they_come_and_its_reply_is_in_words(open_page, bus):
    sent = await bus.call("a", "ping", to="b", subject="Make it pass", body={"goal": "Make it pass"})
    await bus.call("b", "ping_read", id=sent["id"])
    for text in ("Using Edit", LINES[0]):
        await bus.call("b", "progress", id=sent["id"], text=text)
    page = await open_page(bus, "phone")
    await page.evaluate("id => location.hash = `#/thread/${id}`", sent["id"])
    await expect(page.locator('[data-type="progress"]')).to_contain_text([LINES[0]])
    await page.locator("button.title").click()
    rounds = page.get_by_role("list", name="Rounds").get_by_role("listitem")
    await expect(rounds).to_have_text(LINES[:1])
    await bus.call("b", "progress", id=sent["id"], text=LINES[1])
    await expect(rounds).to_have_text(LINES)
    await page.keyboard.press("Escape")
    body = dict.fromkeys(["reached", "stopped", "branch", "commit", "rounds"]) | {"summary": "It is reached."}
    await bus.call("b", "ping", reply_to=sent["id"], body=body)
    await page.locator(".arrow.reply button").click()
    await expect(page.locator("pre.prose")).to_have_text("It is reached.")


async def test_lists_preview_a_goals_reply_in_words_wherever_it_is_cut(open_page, bus):
    for shift in range(2):  # One of them is cut inside an escape.
        sent = await bus.call("operator", "ping", to="b", subject="Make it pass")
        record = Record("0" * 40, last_said="x" * shift + '"' * 300)
        await bus.call("b", "ping", reply_to=sent["id"], body=report(record, "time", f"goal/{sent['tracking_id']}"))
    words = "The goal is not reached: its time ran out after 0 rounds."
    page = await open_page(bus)
    await expect(page.locator(".letter .preview")).to_contain_text([words, words])
    assert "summary" not in await page.locator("body").inner_text()
    await page.locator(".letter a").first.click()
    await expect(page.locator(".arrow.reply .preview")).to_have_text(re.compile(f"^{words}"))
