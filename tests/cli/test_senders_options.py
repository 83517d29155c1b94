"""Each option that `model.options` declares, through each way in."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import pytest
from mcp import Client as Assistant

from disco_bus import AsyncClient, Client
from disco_bus.mcp.server import server_for
from disco_bus.model.options import LASTING, OPTIONS, SHOWN_IF_GIVEN, TYPES, PublicationOptions

SAMPLES = {
    int: 2,
    float: 600,
    bool: True,
    str: (datetime.now(UTC) + timedelta(days=30)).isoformat(timespec="seconds"),
    Sequence[str]: ["yes", "no"],
}


def flags(options):
    for name, value in options.items():
        flag = (name in OPTIONS and OPTIONS[name].flag) or f"--{name.replace('_', '-')}"
        for each in value if isinstance(value, list) else [value]:
            yield flag if each is True else f"{flag}={each}"


@pytest.mark.parametrize("timing", [*(name for name in OPTIONS if name not in LASTING), "after"])
async def test_every_option_reaches_the_message_by_every_way_in(start_watcher, cli, timing):
    # One timing would hide another, `always` needs `after`, and `discord_only` rules out a `fallback`.
    lasting = [
        name for name in LASTING if name not in (("discord_only",) if timing == "after" else ("always", "fallback"))
    ]
    options = {name: SAMPLES[TYPES[name]] for name in (*lasting, timing) if name in OPTIONS}
    after = {"after": [1]} if timing == "after" else {}
    every = options | after
    published = {name: value for name, value in every.items() if name in PublicationOptions.__annotations__}
    start_watcher({"agents": {"a": {}, "b": {}, "yes": {}, "no": {}}})
    with Client("a") as a, Client("operator") as operator:
        a.ping("a", "an input")
        async with AsyncClient("a") as on_loop, Assistant(server_for(on_loop)) as assistant:
            first = a.ping("operator", "blocking", **every)
            a.pings([{"to": "operator", "subject": "batch", **after}], **options)
            await on_loop.ping("operator", "async", **every)
            shown = await assistant.call_tool("ping", {"to": "operator", "subject": "mcp", **every})
        cli("ping", "operator", "cli", "--as", "a", *flags(every))
        cli("ask", "operator", "cli ask", "--as", "a", "--timeout", 0, *flags(every), code=3)
        a.publish(None, "publication", **published)
        cli("publish", "--all", "cli publication", "--as", "a", *flags(published))
        sent, copies = a.search(to="operator", kind="request").messages, a.search(to="b").messages
        (replayed,) = operator.replay(first, apply=True, include_answered=True)

    assert (len(sent), len(copies)) == (6, 2)
    for message, given in [*((each, every) for each in sent), *((each, published) for each in copies)]:
        seen = {name: getattr(message, name) for name in LASTING}
        due = message.available_at or message.expires_at
        seen[timing] = due and (due - message.created_at).total_seconds()
        seen |= {"not_before": due and due.isoformat(), "after": message.after}
        assert seen.items() >= given.items(), message.subject
    assert [getattr(replayed, name) for name in lasting] == [every[name] for name in lasting]
    assert [shown.structured_content.get(name) for name in SHOWN_IF_GIVEN] == list(map(every.get, SHOWN_IF_GIVEN))


@pytest.mark.parametrize(
    ("method", "keyword"),
    [("ping", "prio"), ("ask", "outcome"), ("publish", "pickup_in"), ("gather", "choices")],
)
def test_a_keyword_that_a_method_does_not_take_is_refused_before_any_call(method, keyword, dead_url):
    with Client(url=dead_url, token="t") as bus, pytest.raises(TypeError, match=f"keyword argument '{keyword}'"):
        getattr(bus, method)("a", "subject", **{keyword: None})
