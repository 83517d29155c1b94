"""Files, schedules, delayed mail and chains on the page."""

import struct
import zlib
from pathlib import Path

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="module")
DRAWING = b'<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>'


def red_png(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    head, rows = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0), (b"\0" + b"\xff\0\0" * width) * height
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


async def upload(bus, name, content, media_type="application/octet-stream"):
    headers = {"Authorization": f"Bearer {bus.token('a')}", "Content-Type": media_type}
    async with bus.session.post(f"{bus.url}/v1/files", params={"name": name}, data=content, headers=headers) as made:
        return (await made.json())["id"]


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


async def test_images_and_text_are_previewed_nothing_in_a_file_runs_and_a_download_is_exact(open_page, bus):
    log = b"caf\xe9 failed\n" * 2000
    files = [
        await upload(bus, "shot.png", red_png(2000, 500), "image/png"),
        await upload(bus, "build.log", log),
        await upload(bus, "drawing.svg", DRAWING, "image/svg+xml"),
        await upload(bus, "core", b"\0\1\2"),
    ]
    await bus.call("a", "ping", to="operator", subject="Ship it?", files=files)
    page = await open_page(bus, "phone")
    await button(page, "See 4 files").click()

    pixel = "canvas => [...canvas.getContext('2d').getImageData(1599, 399, 1, 1).data].join() === '255,0,0,255'"
    await page.wait_for_function(pixel, arg=await page.get_by_role("img", name="shot.png").element_handle())
    await button(page, "Save core").scroll_into_view_if_needed()
    await expect(page.locator(".files pre")).to_contain_text(["café failed", DRAWING.decode()])
    await expect(page.locator(".files")).to_contain_text("The first 16.0 KiB.")
    async with page.expect_download() as started:
        await button(page, "Save build.log").click()
    saved = await started.value
    assert (saved.suggested_filename, Path(await saved.path()).read_bytes()) == ("build.log", log)


async def test_a_schedule_can_be_run_and_paused_and_delayed_mail_cancelled(open_page, bus):
    await bus.call("a", "add_schedule", name="nightly", cron="@yearly", ping={"to": "b", "subject": "Run the tests"})
    delayed = await bus.call("a", "ping", to="b", subject="Remind me", delay=7200)
    page = await open_page(bus, "phone")
    await page.get_by_role("link", name="Later").click()
    card = page.locator("#later article").first

    await button(card, "Run").click()
    await expect(card).to_contain_text("delivered")
    await button(card, "Pause").click()
    await expect(button(card, "Resume")).to_be_visible()
    (schedule,) = (await bus.call("a", "schedules"))["schedules"]
    assert (schedule["paused"], schedule["last"]["state"]) == (True, "DELIVERED")

    await button(page, "Cancel").click()
    await button(page, "Cancel it").click()
    await bus.until(delayed, "cancelled")


async def test_a_step_links_what_it_waits_for_and_then_shows_its_inputs_with_every_digit(open_page, bus):
    lint, tests = [await bus.call("a", "ping", to="b", subject=subject) for subject in ("lint", "tests")]
    step = await bus.call("a", "ping", to="b", subject="summary", after=[lint["id"], tests["id"]])
    await bus.call("b", "ping", reply_to=lint["id"], body={"body": [2**70 + 1, "],"]})
    page = await open_page(bus, "phone")
    await page.goto(f"{bus.url}/#/thread/{step['id']}")

    waits = page.get_by_role("list", name="Waits for")
    await expect(waits.get_by_role("listitem")).to_have_text(["lint to b replied", "tests to b delivered"])
    await expect(waits.get_by_role("link", name="tests")).to_have_attribute("href", "#/thread/2?at=2")
    await expect(page.locator(".why button")).to_have_text(["Reassign", "Cancel"])

    await bus.call("b", "ping", reply_to=tests["id"], body="all green")
    await bus.until(step, "delivered")
    await page.locator("button.title").click()
    await expect(page.locator(".input pre")).to_contain_text([str(2**70 + 1), "all green"])
