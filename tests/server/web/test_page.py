"""What the page shows, in a real browser: all of it, as it was sent, and where the operator left it."""

import asyncio
import json
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.async_api import expect

from disco_bus import Client

pytestmark = pytest.mark.asyncio(loop_scope="module")
MARKUP = "<img src=x onerror=alert(1)></script><b>bold</b>"


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


async def is_sound(page):
    assert await page.locator("main img, main b, main script, dialog img, dialog b").count() == 0
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "it scrolls sideways"
    return True


async def test_the_operator_finds_a_message_reads_it_as_sent_and_replays_its_thread(open_page, serve, hook):
    agents = {"a": {"description": MARKUP}, "b": {}, "deployer": hook.agent()}
    bus = await serve({"agents": agents, "retry": {"attempts": 1}})
    hook.status = 500
    hebrew = "\u200fשלום, world\u200f!"
    body = f'{{"9":1.10,"1":[{10**30},1e400],"{MARKUP}":"{hebrew}","long":"{"x " * 60_000}the end"}}'
    sent = f'{{"to":"b","subject":{json.dumps(f"needle {MARKUP}")},"body":{body}}}'
    async with bus.request("a", "POST", "/v1/ping", data=sent.encode()) as response:
        assert response.status == 201
    await bus.call("b", "progress", id=1, text=MARKUP)
    await bus.until(await bus.call("b", "ping", reply_to=1, to="deployer", subject=MARKUP, body=MARKUP), "failed")
    page = await open_page(bus, "phone")
    await expect(page.locator("article")).to_contain_text(MARKUP)
    assert await is_sound(page)

    await page.get_by_role("link", name="Search").click()
    await page.get_by_role("searchbox").fill("needle")
    await page.keyboard.press("Enter")
    await expect(page.locator(".row")).to_have_count(1)
    assert await is_sound(page)
    await page.locator(".row").press("Enter")
    await expect(page.locator(".lane")).to_have_text(["a", "b", "deployer", "bus"])

    steps = await page.locator(".step").count()
    await page.get_by_role("slider").press("Home")
    await expect(page.locator(".step:visible")).to_have_count(1)
    await button(page, "Replay").click()
    await expect(page.locator(".mark:visible").filter(has_text="delivered")).to_have_count(1)
    await page.get_by_role("slider").press("End")
    await expect(page.locator(".step:visible")).to_have_count(steps)

    await page.locator("button.label").first.click()
    shown = await page.locator("dialog pre").text_content()
    assert "".join(shown.split()) == "".join(body.split())
    async with page.expect_download() as download:
        await button(page, "Download").click()
    assert (await (await download.value).path()).read_text() == body
    assert await is_sound(page)
    await page.keyboard.press("Escape")

    await expect(page.locator(".why").first).to_contain_text("a waits on b, which waits on deployer")
    hook.status = 200
    await button(page, "Retry").click()
    await bus.until({"id": 2}, "delivered")
    await bus.call("deployer", "ping", reply_to=2, body="no disk", outcome="error")
    await bus.call("operator", "reassign", id=1, to="deployer")
    await page.get_by_role("link", name="Feed").click()
    rows = page.locator(".row")
    await expect(rows.filter(has_text=f"progress: {MARKUP}").locator(".parties")).to_have_text("a → b")
    await expect(rows.filter(has_text="b → deployer").filter(has_text="delivered")).to_have_count(1)
    await expect(rows.locator(".bad", has_text="sent a reply")).to_have_count(1)
    assert await is_sound(page)
    assert [address for address in page.addresses if bus.url not in address or "dbt_" in address] == []


async def test_a_long_thread_opens_at_its_end_with_live_output_and_pages_backwards(open_page, bus, traffic):
    async with traffic(bus) as job:
        notes = [{"reply_to": job["id"], "subject": f"step {n}.", "kind": "note"} for n in range(520)]
        steps = (await bus.call("a", "pings", pings=notes))["receipts"]
        await bus.call("a", "pings", pings=[{"reply_to": job["id"], "to": "b", "subject": "open"}] * 12)
        await bus.call("c", "progress", id=job["id"], text="still going")
        page = await open_page(bus)
        await page.goto(f"{bus.url}/#/thread/{job['tracking_id']}")
        output = page.locator(".output")
        await expect(output).to_contain_text("line 0")
        await bus.call("c", "progress", id=job["id"], output=[{"stream": "stderr", "text": "\x1b[31mred\x1b[0m alert"}])
        await expect(output).to_contain_text("red alert")
        await bus.call("c", "ping", reply_to=job["id"], to="a", subject="the latest", kind="note")
        await expect(page.get_by_text("the latest")).to_be_in_viewport()
        await expect(page.locator(".why")).to_have_count(13)

        for loaded in (400, 600, 800, 1000, 1060):
            await page.locator(".sheet .gap button").click()
            await page.wait_for_function("n => document.querySelectorAll('.step').length > n", arg=loaded)
        await expect(page.locator(".arrow", has_text="step ")).to_have_count(520)
        await expect(page.locator(".sheet .gap")).to_have_count(0)
        reading = page.get_by_text("step 40.")
        await reading.scroll_into_view_if_needed()
        await bus.call("c", "ping", reply_to=job["id"], to="a", subject="later still", kind="note")
        await expect(page.get_by_text("later still")).to_be_attached()
        await expect(reading).to_be_in_viewport()

        await page.goto(f"{bus.url}/#/thread/{job['id']}?at={steps[200]['id']}")
        await expect(page.locator(".step.now", has_text="step 200.")).to_be_in_viewport()
        await expect(page.locator(".sheet .gap")).to_have_count(2)


async def test_a_true_cycle_links_its_requests_and_a_large_fleet_is_listed_whole(open_page, serve):
    bus = await serve({"agents": {name: {} for name in ("a", "b", *(f"m{n}" for n in range(510)))}})
    await bus.call("a", "ping", to="b", subject="one way")
    await bus.call("b", "ping", to="a", subject="the other way")
    page = await open_page(bus)
    for listed in (100, 200, 400, 512):
        await page.locator("#agents > button").click()
        await expect(page.locator("tbody tr")).to_have_count(listed)
    await page.goto(f"{bus.url}/#/thread/1")
    await page.get_by_role("list", name="The requests in the cycle").get_by_text("the other way").click()
    await expect(page.get_by_role("heading")).to_have_text("the other way")


async def test_search_keeps_its_page_and_reads_dates_in_the_browsers_zone(open_page, bus):
    sent = (await bus.call("a", "pings", pings=[{"to": "b", "subject": f"many {n}."} for n in range(70)]))["receipts"]
    at = datetime.fromisoformat(sent[0]["created_at"])
    zone = "Pacific/Kiritimati" if at.hour >= 10 else "Pacific/Pago_Pago"  # Where it is another day than in UTC.
    page = await open_page(bus, timezone_id=zone, excused=["400", "404"])

    async def search(day):
        await page.goto(f"{bus.url}/#/search?q=many&since={day}&until={day}")

    await search(at.date())
    await expect(page.get_by_text("No message matches")).to_be_visible()
    await search(at.astimezone(ZoneInfo(zone)).date())
    await page.get_by_role("link", name="Older").click()
    await page.get_by_text("many 12.").click()
    await expect(page.get_by_role("heading")).to_have_text("many 12.")
    for step in (page.go_back, page.reload):
        await step()
        await expect(page.locator(".row").first).to_contain_text("many 39.")
        await expect(page.get_by_text("many 12.")).to_be_in_viewport()

    await search("2026-02-31")
    await expect(page.get_by_role("alert")).to_contain_text("“Since” takes a date")
    await page.goto(f"{bus.url}/#/thread/9999")
    await expect(page.get_by_role("alert")).to_contain_text("not on this bus")


async def test_the_feed_shows_all_that_happened_while_it_was_offline_or_offers_to(open_page, bus, traffic):
    async with traffic(bus):
        page = await open_page(bus, excused=["ERR_INTERNET_DISCONNECTED"])
        await page.get_by_role("link", name="Feed").click()
        await expect(page.get_by_text("printing job").first).to_be_attached()
        await page.context.set_offline(True)
        await expect(page.get_by_text("Reconnecting")).to_be_visible()
        await bus.call("a", "pings", pings=[{"to": "b", "subject": f"missed {n}."} for n in range(260)])
        await page.context.set_offline(False)
        await page.locator(".gap button", has_text="Show what is missing").click()
        missed = page.locator(".row", has_text="missed").filter(has_text="sent a request")
        await expect(missed).to_have_count(260)

        reading = missed.filter(has_text="missed 5.")
        await reading.click()
        await expect(page.get_by_role("heading")).to_have_text("missed 5.")
        await bus.call("a", "ping", to="b", subject="meanwhile")
        await page.go_back()
        await expect(reading).to_be_in_viewport()
        await page.locator(".news").click()
        await expect(page.get_by_text("meanwhile")).to_be_attached()


async def test_the_feed_outlives_a_restart_and_a_restore_and_a_link_works_once(open_page, start_watcher, home):
    watcher = start_watcher({"agents": {"a": {}, "b": {}}})
    page = await open_page(excused=["Failed to load resource"])
    with Client("operator") as operator, Client("a") as a:
        await page.goto(link := operator.sign_in_link())
        await page.get_by_role("link", name="Feed").click()
        await expect(page.get_by_text("Nothing has happened yet")).to_be_visible()
        operator.backup_to(copy := home / "copy.sqlite")
        a.ping("b", "before")
        await expect(page.locator(".row")).to_have_count(1)
        watcher.kill()
        await expect(page.get_by_text("Reconnecting")).to_be_visible()
        await asyncio.to_thread(watcher.start)
        a.ping("b", "after")
        await expect(page.locator(".row .subject")).to_have_text(["after", "before"])

        watcher.stop()
        copy.replace(home / "bus.sqlite")
        (home / "issued").unlink()  # As it was then, so nothing remembers the lost mail.
        async with page.expect_response(lambda response: response.status == 409):
            await asyncio.to_thread(watcher.start)
        await expect(page.get_by_text("Nothing has happened yet")).to_be_visible()
        a.ping("b", "anew")
    await expect(page.locator(".row .subject")).to_have_text(["anew"])
    await button(page, "Sign out").click()
    await expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    await page.goto(link)
    await expect(page.get_by_role("alert")).to_contain_text("has been used")
