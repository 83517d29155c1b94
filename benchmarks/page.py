"""How long the web page takes to show its first view."""

from playwright.async_api import Page

from benchmarks.rig import Missing, Rig, client_of
from benchmarks.rows import in_turns, ratio, row
from benchmarks.scale import with_history
from benchmarks.sending import latency_of
from tests.support.browser import browser, chromium

SHOWN = "main:has(.counts) table"


@row
async def page(rig: Rig) -> list[str]:
    """From loading the page to its stuck mail and its agents, with a large history against 1,000 messages."""
    if not chromium():
        raise Missing("Chromium")
    turns = []
    async with browser() as launched:
        for messages in (rig.messages, 1000):
            tab = await launched.new_page()
            async with client_of(await with_history(rig, messages), "operator") as operator:
                await tab.goto(await operator.sign_in_link())
            await tab.wait_for_selector(SHOWN)

            async def load(tab: Page = tab) -> None:
                await tab.reload()
                await tab.wait_for_selector(SHOWN)

            turns.append(latency_of(load, 5))
        times = await in_turns(rig, *turns)
    return [ratio(f"The page's first view at {rig.messages:,} messages, against 1,000", *times, "ms", most=2)]
