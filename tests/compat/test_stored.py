"""What each version stored opens whole. If one of these fails, mend the code: the files in v*/ never change."""

import re
from functools import partial

import pytest

from disco_bus.model.errors import Unauthorized
from disco_bus.model.operations import OPERATIONS
from disco_bus.server.discord.mirror import entries
from disco_bus.server.store import migrations
from tests.compat.answers import DAY, FROZEN, HERE, KEYED, answers, checksums
from tests.server.discord.conftest import discord  # noqa: F401
from tests.support.discord import standin
from tests.support.watcher import call

VERSIONS = sorted(int(folder.name[1:]) for folder in HERE.glob("v[0-9]*"))
EXPIRING, LEASED, DEFERRED = 28, 30, 31


def as_far_as_known(now, then):
    """`now` without the fields that were added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_far_as_known(value, then[name]) for name, value in now.items() if name in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as_known, now, then))
    return now


@pytest.mark.parametrize("source", ["dump", "export", "killed migration"])
async def test_a_bus_of_version_1_opens_whole_and_carries_on(source, open_old):
    await check_whole_and_usable(await open_old(1, source), source)


@pytest.mark.parametrize("source", ["dump", "export"])
@pytest.mark.parametrize("version", VERSIONS[1:])
async def test_a_bus_of_each_later_version_opens_whole_and_carries_on(version, source, open_old):
    await check_whole_and_usable(await open_old(version, source), source)


async def check_whole_and_usable(stored, source):
    bus, given, expected = stored.bus, stored.given, stored.expected
    await bus.watcher.poll()

    assert await bus.is_consistent()
    found = await answers(bus)
    since = found["events"][len(expected["events"]) :]
    assert [event for event in since if event["message_id"]] == []  # Only presence may have been announced.
    del found["events"][len(expected["events"]) :]
    for kind, rows in expected.items():
        for now, then in zip(found[kind], rows, strict=True):
            assert as_far_as_known(now, then) == then

    using = partial(call, bus.session, bus.url)
    for name, token in given["tokens"].items():
        assert (await using(token, "me"))["name"] == name
        assert source == "export" or bus.token(name) == token
    assert (await using(given["session"], "show", id=1))["id"] == 1
    with pytest.raises(Unauthorized):
        await using(given["revoked"], "me")
    invitation = {"Authorization": f"Bearer {given['invitation']}"}
    async with bus.session.post(bus.url + OPERATIONS["join"].path, json={}, headers=invitation) as joined:
        assert (await joined.json())["name"] == "invited"

    a, b = (partial(using, given["tokens"][name]) for name in "ab")
    old = await a("ping", **KEYED)
    assert old["duplicate"]
    new = await a("ping", to="b", subject="crème anglaise")
    assert new["id"] == len(expected["messages"]) + 1
    for asked in (old, new):
        await b("ping", reply_to=asked["id"], body="yes")
        assert (await a("wait", id=asked["id"]))["reply"]["body"] == "yes"
    assert {old["id"], new["id"]} <= {each["id"] for each in (await a("search", q="creme"))["messages"]}
    by_stem = (await bus.call("operator", "search", q="translat"))["messages"]
    assert stored.message("translate")["id"] in [each["id"] for each in by_stem]
    assert len((await a("publish", channel="build.again", subject="s"))["receipts"]) == 2
    assert (await bus.call("operator", "resume", name="resting"))["messages"] == 1
    assert await bus.is_consistent()


@pytest.mark.parametrize("source", ["dump", "export"])
async def test_leases_and_deferrals_of_version_1_run_on_and_end_in_their_time(source, open_old):
    old = await open_old(1, source)
    bus, a, b = old.bus, partial(old.call, "a"), partial(old.call, "b")

    async def states():
        return [(await a("show", id=id))["state"] for id in (EXPIRING, LEASED, DEFERRED)]

    assert [each["id"] for each in (await b("ping_read", id=LEASED, lease=DAY, key="read"))["messages"]] == [LEASED]
    await bus.advance(DAY - 60)
    assert await states() == ["DELIVERED", "PICKED_UP", "SENT"]
    await bus.advance(120)
    await bus.advance(600)  # The pause before another attempt.
    assert (await states())[0] == "FAILED"
    for id, attempt in [(LEASED, 2), (DEFERRED, 1)]:
        assert [each["attempt"] for each in (await b("ping_read", id=id))["messages"]] == [attempt]
        await b("ping", reply_to=id, attempt=attempt, body="at last")
        assert (await a("wait", id=id, timeout=0))["reply"]["body"] == "at last"
    assert await bus.is_consistent()


async def test_the_discord_feed_of_version_1_goes_on_from_its_cursor(open_old, discord, monkeypatch):  # noqa: F811
    monkeypatch.setattr(entries, "DIGEST_OVER", 500)
    monkeypatch.setattr(standin, "shell_hints", lambda *_: [])  # Version 1 left an unconfirmed post that has one.
    expected = (await open_old(1, "dump", discord=discord)).expected

    def shown():
        discord.skip(5)  # So that its rate limit holds nothing up.
        return [int(id) for entry in discord.entries("dispatch") for id in re.findall(r"Tracking: bus-(\d+)", entry)]

    await discord.until(lambda: LEASED in shown())
    records = {each["key"]: each["value"] for each in expected["records"]}
    assert shown()[0] == records["discord.dispatch.outbox"]["about"]["messages"][0]
    assert not {1, 2, 3, 4} & set(shown())  # Version 1 posted these.
    assert {8, 9, 10, 19, 20, EXPIRING} <= set(shown())


def test_released_migrations_and_stored_files_never_change():
    """A change to the schema is a new migration, and `make.py` then freezes it with a new folder."""
    assert checksums() == dict(line.split()[::-1] for line in FROZEN.read_text().splitlines())
    assert list(range(1, len(migrations.scripts("sqlite")) + 1)) == VERSIONS
