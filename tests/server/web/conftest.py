import asyncio
import itertools
from contextlib import asynccontextmanager, suppress
from types import FunctionType

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests import conftest as common
from tests.support.browser import browser, chromium

expect.set_options(timeout=30_000)
SCREENS = {
    "desk": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 390, "height": 800}, "has_touch": True, "color_scheme": "dark"},
}


# A module's tests share one browser, so they and their fixtures share its event loop.
in_modules_loop = pytest_asyncio.fixture(loop_scope="module")


def _copy(function):
    """pytest-asyncio notes the loop on the function itself, and every other folder's tests use the original."""
    return FunctionType(function.__code__, function.__globals__, None, function.__defaults__, function.__closure__)


serve, bus, hook = (in_modules_loop(_copy(each.__wrapped__)) for each in (common.serve, common.bus, common.hook))


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def launched():
    if not chromium():
        pytest.skip("Chromium is not installed")
    async with browser() as running:
        yield running


@in_modules_loop
async def open_page(launched, serve, new_watcher):
    """Opens a tab, signed in to a bus if given one. A console error fails the test, unless it is `excused`.

    It asks for the watchers' fixtures so that its tabs close before they stop.
    """
    complaints, excuses, contexts = [], [], []

    async def open_one(bus=None, screen="desk", *, excused=(), **options):
        excuses.extend(excused)
        contexts.append(context := await launched.new_context(**SCREENS[screen], **options))
        context.on("console", lambda line: line.type in ("error", "warning") and complaints.append(line.text))
        context.on("weberror", lambda error: complaints.append(str(error.error)))
        context.on("dialog", lambda dialog: complaints.append("a script in a message ran"))
        page = await context.new_page()
        page.addresses = []
        page.on("request", lambda request: page.addresses.append(request.url))
        if bus:
            await page.goto(f"{bus.url}/#sign-in={(await bus.call('operator', 'sign_in_link'))['code']}")
            await page.locator("table").wait_for(state="attached")
        return page

    yield open_one
    for context in contexts:
        await context.close()
    assert [text for text in complaints if not any(excuse in text for excuse in excuses)] == []


@pytest.fixture
def traffic():
    """While it is entered, `a` writes to `c` and `c`'s job prints, each several times a second. Gives the job."""

    @asynccontextmanager
    async def running(bus):
        job, stop = await bus.call("a", "ping", to="c", subject="printing job"), asyncio.Event()

        async def run():
            for number in itertools.count():
                await bus.call("c", "progress", id=job["id"], output=[{"stream": "stdout", "text": f"line {number}\n"}])
                await bus.call("a", "ping", to="c", subject=f"chatter {number}", kind="note")
                with suppress(TimeoutError):
                    return await asyncio.wait_for(stop.wait(), 0.25)
            return None

        task = asyncio.create_task(run())
        try:
            yield job
        finally:
            stop.set()
            await task

    return running
