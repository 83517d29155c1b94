"""Agents, their tokens, and what each may see and do."""

import asyncio
import json

import pytest

from disco_bus.model.errors import Conflict, Forbidden, Invalid, NotFound, Unauthorized, UnknownAgent
from disco_bus.model.operations import OPERATIONS
from disco_bus.server.api.local import local_client
from tests.support.watcher import call


async def test_every_route_but_two_needs_a_token(bus):
    routes = [(o.method, o.path.format(id=1, name="a")) for o in OPERATIONS.values() if o.bearer]
    for method, path in routes:
        for headers in ({}, {"Authorization": "Bearer wrong"}):
            async with bus.session.request(method, bus.url + path, headers=headers) as response:
                assert (path, response.status) == (path, 401)
    for path in ("/healthz", "/openapi.json"):
        async with bus.session.get(bus.url + path) as response:
            assert response.status == 200


async def test_only_the_operator_manages_the_bus(bus):
    for operation, arguments in {
        "add_agent": {"name": "x"},
        "remove_agent": {"name": "b"},
        "issue_token": {"name": "a"},
        "webhook_secret": {"name": "b"},
        "retry": {"id": 1},
        "retry_all": {"to": "a"},
        "replay": {"ids": [1]},
        "verify": {},
        "inbox": {"agent": "b"},
    }.items():
        with pytest.raises(Forbidden):
            await bus.call("a", operation, **arguments)
    for method, path in [("GET", "/v1/export"), ("POST", "/v1/import")]:
        async with bus.request("a", method, path) as response:
            assert response.status == 403


async def test_others_mail_is_not_found_by_any_route(bus):
    sent = await bus.call("a", "ping", to="b", subject="secret")
    for operation in ("show", "thread", "task", "wait", "ping_read"):
        with pytest.raises(NotFound):
            await bus.call("c", operation, id=sent["id"])
    assert (await bus.call("c", "search", q="secret"))["messages"] == []
    assert (await bus.call("c", "search", from_="a"))["messages"] == []
    assert (await bus.call("c", "events", agent="a"))["events"] == []


async def test_an_added_agent_is_reachable_at_once(bus):
    reading = asyncio.create_task(bus.call("a", "ping_read", wait=60))
    added = await bus.call("operator", "add_agent", name="New")
    assert bus.token("new") == added["token"]
    await bus.call("a", "ping", to="new", subject="welcome")
    await bus.call("New", "ping", reply_to=1)
    assert (await reading)["messages"][0]["from"] == "New"


async def test_a_name_is_taken_once_but_a_repeated_add_is_no_error(bus):
    for _ in range(2):
        await bus.call("operator", "add_agent", name="x", key="k")
    for name in ("X", "a", "Operator", "bus"):
        with pytest.raises(Conflict):
            await bus.call("operator", "add_agent", name=name)
    with pytest.raises(Invalid, match="letters, digits"):
        await bus.call("operator", "add_agent", name="../x")


async def test_delivery_is_given_flat_or_in_a_block_and_shown_to_the_operator_alone(bus, dead_url):
    await bus.call("operator", "add_agent", name="flat", method="http", url=dead_url)
    await bus.call("operator", "add_agent", name="block", delivery={"method": "http", "url": dead_url})
    listed = {agent["name"]: agent for agent in (await bus.call("operator", "agents"))["agents"]}
    assert listed["flat"]["delivery"] == listed["block"]["delivery"] == {"method": "http", "url": dead_url}
    for seen in (await bus.call("a", "agents"), await bus.call("a", "card", name="flat")):
        assert dead_url not in json.dumps(seen)


async def test_a_further_token_keeps_the_others_and_rotation_ends_them_even_in_mid_wait(bus):
    first = bus.token("b")
    second = (await bus.call("operator", "issue_token", name="b"))["token"]
    assert (await call(bus.session, bus.url, second, "me"))["name"] == "b"
    reading = asyncio.create_task(call(bus.session, bus.url, first, "ping_read", wait=60))
    await bus.parked(1)
    await bus.call("operator", "issue_token", name="b", rotate=True)
    await bus.call("a", "ping", to="b", subject="s")
    with pytest.raises(Unauthorized):
        await reading
    with pytest.raises(Unauthorized):
        await call(bus.session, bus.url, second, "me")
    assert len((await bus.call("b", "ping_read"))["messages"]) == 1


async def test_a_missing_or_unknown_token_file_gets_a_further_token(bus, home):
    old = bus.token("a")
    (home / "tokens" / "a").unlink()
    (home / "tokens" / "b").write_text("from another bus")
    await bus.watcher.poll()
    assert [(await bus.call(name, "me"))["name"] for name in "ab"] == ["a", "b"]
    assert (await call(bus.session, bus.url, old, "me"))["name"] == "a"


async def test_removing_an_agent_keeps_its_history_and_fails_what_it_left(bus):
    token = (await bus.call("operator", "add_agent", name="Temp"))["token"]
    asked = await bus.call("temp", "ping", to="a", subject="asked")
    left = await bus.call("a", "ping", to="temp", subject="left")
    assert await bus.call("operator", "remove_agent", name="temp") == {"name": "Temp", "failed": 1}
    with pytest.raises(Unauthorized):
        await call(bus.session, bus.url, token, "me")
    with pytest.raises(UnknownAgent, match="was removed"):
        await bus.call("a", "ping", to="temp", subject="s")
    assert (await bus.call("a", "show", id=left["id"]))["error"]["reason"] == "agent_removed"
    assert len((await bus.call("a", "search", agent="temp"))["messages"]) == 2
    assert (await bus.call("a", "ping", reply_to=asked["id"]))["kind"] == "reply"

    await bus.call("operator", "add_agent", name="temp", restore=True)
    assert (await bus.call("operator", "retry_all", to="temp"))["retried"] == 2
    assert [m["subject"] for m in (await bus.call("temp", "ping_read"))["messages"]] == ["left", "re: asked"]


async def test_the_poll_follows_the_config_and_leaves_added_agents_alone(bus):
    await bus.call("operator", "add_agent", name="added")
    with pytest.raises(Conflict, match="Delete it there"):
        await bus.call("operator", "remove_agent", name="c")
    await bus.edit_config(agents={"a": {"description": "Edited"}, "d": {}})
    assert (await bus.call("c", "me"))["name"] == "c", "one poll without it may be an editor at work"
    await bus.watcher.poll()
    listed = (await bus.call("d", "agents"))["agents"]
    assert [agent["name"] for agent in listed if "suspended" not in agent] == ["a", "added", "d", "operator"]
    assert listed[0]["description"] == "Edited"


FEED = "disco_bus.feed"  # It prints the alert.


async def test_a_broken_edit_is_logged_once_and_the_last_good_agents_stay(bus, caplog):
    bus.watcher.config.file.write_text('{"agents": {')
    await bus.watcher.poll()
    await bus.watcher.poll()
    assert len([record for record in caplog.records if "line 1" in record.getMessage() and record.name != FEED]) == 1
    assert (await bus.call("a", "ping", to="b", subject="s"))["state"] == "DELIVERED"


async def test_a_poll_with_nothing_to_do_writes_nothing(bus):
    before = await bus.bus._store.reader.counters()
    await bus.watcher.poll()
    assert await bus.bus._store.reader.counters() == before


async def test_an_invitation_gives_a_token_once_and_only_in_time(bus):
    async def join(code):
        async with bus.session.post(f"{bus.url}/v1/join", headers={"Authorization": f"Bearer {code}"}) as response:
            return (await response.json()).get("token")

    code = (await bus.call("operator", "invite", name="vm"))["code"]
    with pytest.raises(Unauthorized):
        await call(bus.session, bus.url, code, "me")
    (token,) = filter(None, await asyncio.gather(*(join(code) for _ in range(5))))
    assert (await call(bus.session, bus.url, token, "me"))["name"] == "vm"
    late = (await bus.call("operator", "invite", name="vm"))["code"]
    await bus.advance(600)
    assert await join(late) is await join(token) is None
    with pytest.raises(Forbidden):
        await bus.call("operator", "invite", name="operator")


async def test_a_client_inside_the_watcher_acts_as_its_agent(bus, tmp_path):
    asking = asyncio.create_task(local_client(bus.bus, "A").ask("b", "s", {"n": 10**30}))
    (message,) = await local_client(bus.bus, "b").ping_read(wait=30)
    await bus.call("b", "ping", reply_to=message.id, body=message.body)
    assert (await asking).body == {"n": 10**30}
    with pytest.raises(Unauthorized):
        await local_client(bus.bus, "nobody").me()


async def test_an_agent_publishes_its_own_skills_but_not_its_rules_and_is_found_by_them(bus):
    skill = {"id": "review", "name": "Review", "description": "Reads diffs", "tags": ["Python"]}
    await bus.call("b", "describe", description="Reviewer", skills=[skill])
    await bus.edit_config(agents={"a": {}, "b": {"description": "From the file", "rank": 1}, "c": {}})
    for wanted, names in [("python", ["b"]), ("review", ["b"]), ("rust", [])]:
        assert [agent["name"] for agent in (await bus.call("a", "agents", skill=wanted))["agents"]] == names
    card = await bus.call("a", "card", name="b")
    assert (card["description"], card["skills"]) == ("Reviewer", [skill])
    assert (await bus.call("b", "describe", description=None))["description"] == "From the file"
    for rule in ({"accept": []}, {"method": "queue"}, {"rank": 0}):
        with pytest.raises(Invalid, match="Unknown field"):
            await bus.call("b", "describe", **rule)
