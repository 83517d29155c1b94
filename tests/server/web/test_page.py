"""The page, in a real browser."""

import asyncio

import pytest
from playwright.async_api import expect

from disco_bus import Client
from tests.support.browser import browser, chromium

pytestmark = pytest.mark.skipif(not chromium(), reason="Chromium is not installed")
expect.set_options(timeout=30_000)
MARKUP = "<img src=x onerror=alert(1)></script><b>bold</b>"
DESK, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 800}


@pytest.fixture
async def page():
    async with browser() as launched:
        opened = await launched.new_page()
        opened.complaints, opened.addresses = [], []
        opened.on("console", lambda line: line.type in ("error", "warning") and opened.complaints.append(line.text))
        opened.on("pageerror", lambda error: opened.complaints.append(str(error)))
        opened.on("dialog", lambda dialog: opened.complaints.append("a script in a message ran"))
        opened.on("request", lambda request: opened.addresses.append(request.url))
        yield opened


async def sign_in(page, bus):
    link = f"{bus.url}/#sign-in={(await bus.call('operator', 'sign_in_link'))['code']}"
    await page.goto(link)
    await expect(page.get_by_role("heading", name="Needs attention")).to_be_visible()
    return link


async def is_sound(page):
    assert await page.locator("main img, main b, main script, dialog img, dialog b").count() == 0
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "it scrolls sideways"
    return True


@pytest.mark.parametrize(("size", "scheme"), [(DESK, "light"), (PHONE, "dark")], ids=["desk", "phone"])
async def test_the_operator_finds_a_message_replays_its_thread_and_retries_its_failure(page, serve, hook, size, scheme):
    agents = {"a": {"description": MARKUP}, "b": {}, "deployer": hook.agent()}
    bus = await serve({"agents": agents, "retry": {"attempts": 1}})
    hook.status = 500
    await bus.call("a", "ping", to="b", subject=f"needle {MARKUP}", body={MARKUP: [MARKUP, 10**30]})
    await bus.call("b", "progress", id=1, text=MARKUP)
    await bus.call("b", "heartbeat", status=MARKUP)
    await bus.until(await bus.call("b", "ping", reply_to=1, to="deployer", subject=MARKUP, body=MARKUP), "failed")
    await page.set_viewport_size(size)
    await page.emulate_media(color_scheme=scheme)
    await sign_in(page, bus)
    await expect(page.locator("article")).to_contain_text(MARKUP)
    assert await is_sound(page)

    await page.get_by_role("link", name="Search").click()
    await page.get_by_role("searchbox").fill("needle")
    await page.keyboard.press("Enter")
    await expect(page.locator(".row")).to_have_count(1)
    assert await is_sound(page)
    await page.locator(".row").press("Enter")
    await expect(page.locator(".lane")).to_have_text(["a", "b", "deployer", "bus"])
    assert page.url == f"{bus.url}/#/thread/1"

    steps = await page.locator(".step").count()
    await page.get_by_role("slider").press("Home")
    await expect(page.locator(".step:visible")).to_have_count(1)
    await page.get_by_role("button", name="Replay").click()
    await expect(page.locator(".mark:visible").filter(has_text="picked up")).to_have_count(1)
    await page.get_by_role("slider").press("End")
    await expect(page.locator(".step:visible")).to_have_count(steps)

    await page.locator("button.label").first.click()
    await expect(page.locator("dialog pre")).to_contain_text(str(10**30))
    assert await is_sound(page)
    await page.keyboard.press("Escape")

    await expect(page.locator(".why").first).to_contain_text("a waits on b, which waits on deployer")
    hook.status = 200
    await page.get_by_role("button", name="Retry", exact=True).click()
    await expect(page.locator(".badge").filter(has_text="failed")).to_have_count(0)
    await bus.call("deployer", "ping", reply_to=2, body="shipped")
    await expect(page.locator(".arrow.reply")).to_contain_text("shipped")

    await page.get_by_role("link", name="Feed").click()
    await expect(page.locator(".row").filter(has_text=f"progress: {MARKUP}")).to_have_count(1)
    assert await is_sound(page)
    assert page.complaints == []
    assert [address for address in page.addresses if not address.startswith(bus.url) or "dbt_" in address] == []


async def test_the_operator_answers_reassigns_cancels_and_pages(page, bus):
    await sign_in(page, bus)
    await expect(page.get_by_text("Nothing is stuck")).to_be_visible()
    await bus.call("a", "ping", to="operator", subject="Ship it?", choices=["ship", MARKUP])
    await page.get_by_role("button", name="Reply").click()
    await page.get_by_role("button", name=MARKUP).click()
    await page.get_by_role("button", name="Send").click()
    assert (await bus.call("a", "wait", id=1))["reply"]["body"] == MARKUP

    stale = await bus.call("a", "ping", to="b", subject="stale")
    await bus.advance(3600)
    await page.locator("article", has_text="stale").get_by_role("button", name="Reassign").click()
    await page.get_by_label("To").select_option("c")
    await page.locator("dialog").get_by_role("button", name="Reassign").click()
    await bus.until(stale, "reassigned")
    await page.goto(f"{bus.url}/#/thread/{stale['tracking_id']}")
    await page.get_by_role("button", name="Cancel").click()
    await page.get_by_role("button", name="Cancel it").click()
    await bus.until(stale, "cancelled")

    await bus.call("a", "pings", pings=[{"reply_to": stale["id"], "subject": "many", "kind": "note"}] * 110)
    await expect(page.locator(".step")).to_have_count(200)
    await page.get_by_role("button", name="Show later events").click()
    await expect(page.locator(".arrow", has_text="many")).to_have_count(110)
    await page.goto(f"{bus.url}/#/search?q=many")
    for _ in range(3):
        newest = await page.locator(".row").first.element_handle()
        await page.get_by_role("button", name="Older").click()
        await newest.wait_for_element_state("hidden")
    await expect(page.locator(".row")).to_have_count(20)
    assert page.complaints == []

    await page.goto(f"{bus.url}/#/thread/9999")
    await expect(page.get_by_role("alert")).to_contain_text("There is no message")


async def test_the_feed_resumes_after_a_restart_and_a_link_works_once(page, start_watcher):
    watcher = start_watcher({"agents": {"a": {}, "b": {}}})
    with Client("operator") as operator, Client("a") as a:
        link = operator.sign_in_link()
        await page.goto(link)
        await page.get_by_role("link", name="Feed").click()
        await expect(page.get_by_text("Nothing has happened yet")).to_be_visible()
        a.ping("b", "before")
        await expect(page.locator(".row")).to_have_count(1)
        watcher.kill()
        await expect(page.get_by_text("Reconnecting")).to_be_visible()
        await asyncio.to_thread(watcher.start)
        a.ping("b", "after")
    await expect(page.locator(".row .subject")).to_have_text(["after", "before"])
    await page.get_by_role("button", name="Sign out").click()
    await expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    await page.goto(link)
    await expect(page.get_by_role("alert")).to_contain_text("has been used")


async def test_the_feed_starts_again_from_the_end_of_a_log_that_became_shorter(page, start_watcher, home):
    watcher = start_watcher({"agents": {"a": {}, "b": {}}})
    with Client("operator") as operator, Client("a") as a:
        await page.goto(operator.sign_in_link())
        await page.get_by_role("link", name="Feed").click()
        operator.backup_to(copy := home / "copy.sqlite")
        a.pings([{"to": "b", "subject": "lost"}] * 5)
        await expect(page.locator(".row")).to_have_count(5)
        watcher.stop()
        copy.replace(home / "bus.sqlite")
        (home / "issued").unlink()  # As it was then, so nothing remembers the lost mail.
        async with page.expect_response(lambda response: response.status == 409):
            await asyncio.to_thread(watcher.start)
        await expect(page.get_by_text("Live", exact=True)).to_be_visible()
        a.ping("b", "after")
    await expect(page.locator(".row .subject")).to_have_text(["after"])
