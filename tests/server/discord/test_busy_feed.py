import asyncio
import re
from collections import Counter

import pytest

from tests.support.discord.posts import PERSON, showing

MARKS = {"📬": "delivered", "✅": "picked up", "🔄": "replied"}


def counted(discord):
    counts = Counter()
    for entry in discord.entries("dispatch"):
        if entry[0] in MARKS:
            counts[MARKS[entry[0]]] += 1
        elif "Counts: " in entry:
            for number, word in re.findall(r"([\d,]*\d) ([a-z ]+)", entry.split("Counts: ")[1].splitlines()[0]):
                counts[word] += int(number.replace(",", ""))
    return counts


@pytest.mark.parametrize("style", ["entries", "compact"])
async def test_1000_exchanges_in_ten_seconds_make_few_posts_with_true_counts_and_delay_no_question(
    rig, discord, with_board, style
):
    await rig.start(operators=[PERSON], feed=style)
    loop = asyncio.get_running_loop()
    started = loop.time()
    for burst in range(50):
        await asyncio.sleep(started + burst / 5 - loop.time())
        await rig.call("agent-a", "pings", pings=[{"to": "agent-b", "subject": "work"}] * 20)
        mail = await rig.call("agent-b", "ping_read", limit=20)
        await rig.call("agent-b", "pings", pings=[{"reply_to": message["id"]} for message in mail["messages"]])
        if burst == 25:
            asked, asked_at = await rig.ping("Ship it?", to="operator"), discord.now()
    assert (await showing(discord, asked)).at - asked_at < 5
    if style == "entries":
        await discord.until(lambda: counted(discord)["replied"] >= 1000)
        assert counted(discord) == {"delivered": 1001, "picked up": 1000, "replied": 1000}
    else:
        await rig.call("operator", "pause", name="agent-a")
        await discord.until(lambda: "paused" in discord.posts("dispatch")[-1].content)
        await discord.until(lambda: not any(post.content[0] == "🔧" for post in discord.posts("dispatch")))
        # An exchange that has a post of its own may be counted too.
        own = sum("\n#" in post.content for post in discord.posts("dispatch"))
        assert 1001 - own <= counted(discord)["delivered"] <= 1001
        assert 1000 - own <= counted(discord)["replied"] <= 1000
    assert len(discord.posts("dispatch")) <= 30


async def test_fifty_waiting_entries_are_all_shown(rig, discord):
    await rig.enrol()
    sent = await rig.call("agent-a", "pings", pings=[{"to": "agent-b", "subject": "work"}] * 50)
    await rig.start()
    entries = await discord.until_entries("dispatch", 50)
    assert all(receipt["tracking_id"] in entry for receipt, entry in zip(sent["receipts"], entries, strict=True))
