"""Export, import and verify."""

import pytest

from tests.support.watcher import call


@pytest.fixture
async def used(serve, dead_url):
    agents = {"a": {}, "B": {}, "dead": {"method": "http", "url": dead_url}}
    bus = await serve({"agents": agents, "retry": {"attempts": 1}})
    await bus.call("a", "ping", to="b", subject="crème", body={"nul": "\0", "line": "\u2028", "big": 10**30}, key="k")
    await bus.call("b", "ping", reply_to=1, body="x" * 600_000, outcome="error")
    await bus.until(await bus.call("a", "ping", to="dead", subject="lost", kind="note"), "failed")
    return bus


@pytest.fixture
async def empty(serve, tmp_path):
    return await serve({"agents": {"b": {}}}, home=tmp_path / "other-home")


async def export(bus, **params):
    async with bus.request("operator", "GET", "/v1/export", params=params) as response:
        return await response.read()


async def restore(bus, data):
    async with bus.request("operator", "POST", "/v1/import", data=data) as response:
        return response.status, await response.json()


async def record(bus):
    messages = (await bus.call("operator", "search"))["messages"]
    return [await bus.call("operator", "show", id=m["id"]) for m in messages], await bus.call("operator", "events")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
async def test_an_import_restores_ids_states_events_keys_and_tokens(used, empty, encoding):
    data = (await export(used)).decode().replace("\n", "\r\n").encode(encoding)
    status, imported = await restore(empty, data)
    assert (status, imported["messages"]) == (200, 3)
    assert await record(empty) == await record(used)
    assert await empty.is_consistent()
    assert len((await empty.call("b", "search", q="creme"))["messages"]) == 2

    body = {"nul": "\0", "line": "\u2028", "big": 10**30}
    again = await call(empty.session, empty.url, used.token("a"), "ping", to="b", subject="crème", body=body, key="k")
    assert again["duplicate"]
    await empty.watcher.poll()
    assert (await empty.call("b", "ping", to="a", subject="next"))["id"] == 4


async def test_a_bus_moves_with_a_config_that_declares_a_schedule_and_that_config_stays_in_force(
    serve, database, tmp_path
):
    def config(subject):
        nightly = {"name": "nightly", "from": "a", "cron": "@yearly", "ping": {"to": "a", "subject": subject}}
        return {**database(), "agents": {"a": {}}, "schedules": [nightly]}

    old, new = await serve(config("old")), await serve(config("new"), home=tmp_path / "other-home")
    await old.call("a", "ping", to="a", subject="s")
    assert (await restore(new, await export(old)))[0] == 200
    assert await record(new) == await record(old)
    await new.watcher.poll()
    assert [each["ping"]["subject"] for each in (await new.call("a", "schedules"))["schedules"]] == ["new"]
    assert await new.is_consistent()


async def test_webhook_secrets_are_exported_only_when_asked_for(used, empty):
    secret = await used.call("operator", "webhook_secret", name="dead", rotate=True)
    assert b"whsec_" not in await export(used)
    assert (await restore(empty, await export(used, secrets="true")))[1]["warnings"] == []
    assert await empty.call("operator", "webhook_secret", name="dead") == secret


async def test_an_import_needs_an_empty_bus(used):
    assert (await restore(used, await export(used)))[0] == 409


async def test_a_damaged_export_is_refused_with_its_cause_and_nothing_is_kept(used, empty):
    whole = await export(used)
    lines = whole.splitlines(keepends=True)
    for data, cause in [
        (b"", "cut short"),
        (b"".join(lines[:-1]), "cut short"),
        (whole[:-20], f"Line {len(lines)}"),
        (b"".join(lines[:-2] + lines[-1:]), "events, and the file has"),
        (b"".join(lines[:-2] + lines[-3:-2] + lines[-1:]), "repeats an id"),
        (b"".join(lines[1:]), "header"),
        (whole.replace(b'"version":2', b'"version":3'), "upgrade"),
        (whole.replace(b'"state":"FAILED"', b'"state":"LOST"'), "LOST"),
        (whole.replace(b'"to":"dead"', b'"to":"ghost"'), "ghost"),
        (whole.replace(b'"rank":1024', b'"rank":' + b"9" * 30), "out of range"),
        (b"\x1f\x8b\x08\x00\xff\xfe", "unpack"),
    ]:
        status, answer = await restore(empty, data)
        assert status == 400
        assert cause in answer["error"]["message"]
    assert [agent["name"] for agent in (await empty.call("b", "agents"))["agents"]] == ["b", "operator"]
    assert (await restore(empty, whole))[0] == 200


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        ("UPDATE messages SET state = 'PICKED_UP' WHERE id = 2", "is PICKED_UP, but its events leave it DELIVERED"),
        ("UPDATE messages SET picked_up_at = 1 WHERE id = 1", "picked_up_at"),
        ("DELETE FROM events WHERE type = 'picked_up'", "has 'replied'"),
        ("DELETE FROM messages WHERE id = 3", "Message 3 has events, but is missing"),
        ("DELETE FROM bodies WHERE id = 1", "lost its body"),
        ("UPDATE mailboxes SET unread = 7 WHERE agent = 'a'", "unread 7, not"),
    ],
)
async def test_verify_reports_a_record_that_disagrees_with_itself(used, damage, finding):
    assert await used.is_consistent()
    await used.tamper(damage)
    assert finding in (await used.call("operator", "verify"))["differences"][0]


async def test_records_travel_with_an_export_and_secret_ones_only_on_request(used, empty):
    async with used.bus._store.writer.alone("a test") as tx:
        tx.save_records("plain", {"k": [1.5]})
        tx.save_records("secret.push", {"k": "hunter2"})
    assert b"hunter2" not in await export(used)
    assert (await restore(empty, await export(used, secrets="true")))[0] == 200
    assert [await empty.bus._store.reader.record(space, "k") for space in ("plain", "secret.push")] == [
        [1.5],
        "hunter2",
    ]


async def prune(bus, **arguments):
    steps = [await bus.call("operator", "prune", **arguments)]
    while steps[-1]["next"]:
        steps.append(await bus.call("operator", "prune", **arguments, cursor=steps[-1]["next"]))
    return sum(step["threads"] for step in steps), sum(step["messages"] for step in steps)


async def test_a_prune_removes_only_old_threads_that_have_ended_and_been_read(serve, empty, monkeypatch):
    monkeypatch.setattr("disco_bus.server.core.history.prune.STEP", 2)
    bus = await serve({"agents": {"a": {}, "b": {}, "c": {}}, "stale_seconds": 0})
    for subject in ("over", "moved", "unread answer", "read lately", "open"):
        await bus.call("a", "ping", to="b", subject=subject, body="needle", key=subject)
    await bus.call("operator", "reassign", id=2, to="c")
    for number, agent in [(1, "b"), (2, "c"), (3, "b"), (4, "b")]:
        await bus.call(agent, "ping", reply_to=number)
    for number in (1, 2):
        await bus.call("a", "wait", id=number)
    async with bus.bus._store.writer.alone("a test") as tx:
        for space in ("x.message", "secret.x.message"):
            tx.save_records(space, {"1": "gone", "3": "kept"})
    await bus.advance(100 * 86400)
    await bus.call("a", "wait", id=4)

    assert await prune(bus, before="90d") == (2, 4)
    assert (await restore(empty, await export(bus, prunable_before="90d")))[1]["messages"] == 4
    assert await prune(bus, before="90d", apply=True) == (2, 4)
    assert await prune(bus, before="90d", apply=True) == (0, 0)
    for where, numbers in [(bus, [5, 4, 3]), (empty, [2, 1])]:
        assert [m["id"] for m in (await where.call("operator", "search", q="needle"))["messages"]] == numbers
        assert await where.is_consistent()
    assert await bus.bus._store.reader.records("x.message", "") == {"3": "kept"}
    imported = await empty.bus._store.reader.every_record(("", ""), 9)
    assert [record for record in imported if record[0] != "watchers"] == [("x.message", "1", "gone")]
    assert (await bus.call("a", "ping", to="b", subject="over", body="needle", key="over"))["id"] == 10


async def test_a_plain_export_holds_no_configured_secret_and_its_import_pushes_nowhere(serve, empty, dead_url):
    agents = {
        "login": {"method": "http", "url": dead_url.replace("//", "//ci:made-up-password@")},
        "query": {"method": "a2a", "url": dead_url.replace("/hook", "?key=made-up-key")},
        "path": {"method": "http", "url": f"{dead_url}/T0/made-up-path"},
        "script": {"method": "command", "command": ["true", "--key", "made-up-argument"]},
    }
    bus = await serve({"agents": agents})
    async with bus.bus._store.writer.alone("a test") as tx:
        tx.save_records("watchers", {"made-up-watcher": {}})
    assert (await export(bus, secrets="true")).count(b"made-up") == len(agents)
    plain = await export(bus)
    assert b"made-up" not in plain

    warnings = (await restore(empty, plain))[1]["warnings"]
    assert {warning.split()[0] for warning in warnings if "Set it again" in warning} == set(agents)
    sent = await empty.call("b", "ping", to="path", subject="s")
    assert (sent["held"]["reason"], await empty.notices("b")) == ("paused", ["paused"])
    await empty.edit_config(agents={"b": {}, "path": agents["path"]})
    await empty.call("operator", "resume", name="path")
    await empty.until(sent, "attempt_failed")


async def test_an_export_in_another_encoding_is_refused_with_the_cause(used, empty):
    status, refusal = await restore(empty, (await export(used)).decode().encode("utf-16"))
    assert (status, "save it as UTF-8" in refusal["error"]["message"]) == (400, True)
