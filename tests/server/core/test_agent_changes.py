"""Changing an agent's settings in place."""

import json

import pytest

from disco_bus.model.errors import Conflict, Forbidden, Invalid
from disco_bus.server.core.mail import course


async def change(bus, name="new", **given):
    return await bus.call("operator", "update_agent", name=name, **given)


@pytest.fixture
async def fleet(serve):
    bus = await serve({"agents": {"a": {}}, "retry": {"attempts": 2, "base_seconds": 1000, "max_seconds": 1000}})
    await bus.call("operator", "add_agent", name="new", rank=7, accept=["a"])
    return bus


async def test_a_change_keeps_the_rest_and_is_one_event_that_names_no_value(fleet, hook):
    await fleet.call("new", "subscribe", pattern="news.>")
    settings = hook.agent()
    settings["url"] += "?token=hush"
    changed = await change(fleet, **settings, unset=["accept"])
    again = await change(fleet, **settings, unset=["accept"])

    assert (changed["changed"], again["changed"]) == (["accept", "method", "url"], [])
    assert (await fleet.call("operator", "show_agent", name="NEW"))["delivery"] == settings | {"rank": 7}
    assert "delivery" not in await fleet.call("a", "show_agent", name="new")
    assert len((await fleet.call("new", "subscriptions"))["subscriptions"]) == 1
    (event,) = (await fleet.call("operator", "events", type="changed"))["events"]
    assert event["data"] == {"agent": "new", "keys": ["accept", "method", "url"]}
    assert "hush" not in json.dumps(await fleet.call("operator", "events"))


async def test_what_may_not_be_changed_is_refused_with_the_way_to_do_it(fleet):
    for given, error, words in [
        ({"name": "a", "rank": 1}, Conflict, r"\.json\. Edit `rank` there"),
        ({"name": "operator", "rank": 1}, Forbidden, "built in"),
        ({"method": "command", "command": "true"}, Invalid, "config file or a card"),
        ({"command": "true"}, Invalid, "config file or a card"),
        ({"method": "a2a", "url": "http://127.0.0.1:1", "token_file": "../x"}, Invalid, "a path"),
        ({"method": "http"}, Invalid, "needs 'url'"),
        ({"unset": ["rnak"]}, Invalid, "'rank'"),
        ({"unset": ["rank"], "rank": 1}, Invalid, "both"),
    ]:
        with pytest.raises(error, match=words):
            await change(fleet, **given)
    with pytest.raises(Forbidden):
        await fleet.call("new", "update_agent", name="new", rank=0)
    assert (await fleet.call("operator", "events", type="changed"))["events"] == []


@pytest.mark.parametrize("chunk", [2, 500])
async def test_mail_in_the_mailbox_is_pushed_once_when_its_agent_turns_to_pushes(fleet, hook, monkeypatch, chunk):
    monkeypatch.setattr(course, "CHUNK", chunk)
    monkeypatch.setattr(course, "FIRST_CHUNK", chunk)
    sent = [await fleet.call("a", "ping", to="new", subject=str(number)) for number in range(6)]
    await fleet.call("new", "ping_read", limit=1)
    await change(fleet, **hook.agent())
    await fleet.until(await fleet.call("a", "ping", to="new", subject="6"), "delivered")

    assert [each.message["subject"] for each in hook.received] == list("123456")
    assert await fleet.history(sent[1]) == ["sent", "delivered", "held", "released", "delivered"]
    assert (await fleet.call("a", "inbox"))["total"] == 0
    assert await fleet.is_consistent()


async def test_mail_follows_a_change_of_method_that_a_file_makes(fleet, hook):
    sent = await fleet.call("operator", "ping", to="a", subject="s")
    await fleet.edit_config(agents={"a": hook.agent()})

    assert (await hook.next()).message["id"] == sent["id"]


async def test_mail_that_a_dead_webhook_kept_waiting_is_in_the_mailbox_at_once(fleet, hook):
    hook.status = 500
    await change(fleet, **hook.agent())
    await fleet.until(sent := await fleet.call("a", "ping", to="new", subject="s"), "attempt_failed")

    assert "url" not in (await change(fleet, method="queue"))["delivery"]
    assert [each["id"] for each in (await fleet.call("new", "ping_read"))["messages"]] == [sent["id"]]
    assert await fleet.is_consistent()


async def test_a_guard_that_is_put_on_an_agent_covers_its_children(fleet):
    child = (await fleet.call("new", "spawn", name="kid"))["name"]
    await change(fleet, screen="hold")

    assert (await fleet.call("operator", "show_agent", name=child))["delivery"]["screen"] == "hold"
    with pytest.raises(Conflict, match="takes its settings from new"):
        await change(fleet, child, screen="off")
