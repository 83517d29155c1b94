"""An operation's work follows what it returns or changes, not the size of the fleet or of a thread."""

import json
import os
import random
import sqlite3
import sys
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial

import pytest

from disco_bus.model.errors import Unauthorized, UnknownAgent
from disco_bus.model.names import suggestion
from disco_bus.schema import requests
from disco_bus.schema.body import text_of
from disco_bus.server.api.handlers import CALLS
from disco_bus.server.core.agents import invites
from disco_bus.server.core.agents.announcements import Announcer
from disco_bus.server.core.bus import Caller
from disco_bus.server.entities import ordered
from disco_bus.server.entities.agent import Agent
from disco_bus.server.store import rows
from disco_bus.server.store.engine import query
from disco_bus.server.store.transaction import Transaction
from disco_bus.server.store.writer import NO_NEEDS, Writer

CROWD = 3000


@contextmanager
def calls_counted():
    """Counts every call of a function, and every step of a generator, on this thread."""
    count = [0]

    def note(frame, event, arg):
        count[0] += event in ("call", "c_call")

    sys.setprofile(note)
    try:
        yield count
    finally:
        sys.setprofile(None)


async def crowd(bus, names):
    """Half are present and were seen long ago, and half are children that have been closed."""

    async def decide(tx):
        tx.save_agents([Agent(name=name, created_at=tx.now) for name in names])
        tx.save_agents([Agent(name=f"a--{name}", created_at=tx.now, parent="a", removed_at=tx.now) for name in names])

    await bus.bus._store.writer.submit(decide)
    for name in names:
        bus.bus.presence.saw(name)
    await bus.advance(600)
    await Announcer(bus.bus).announce_changes()
    await bus.watcher.poll()


async def a_round(bus):
    async def call(agent, operation, **arguments):
        return await CALLS[operation].run(bus.bus, Caller(agent, agent), CALLS[operation].request(**arguments))

    child = await call("a", "spawn", name="child")
    await bus.bus.authenticate(child["token"])
    await Announcer(bus.bus).announce_changes()
    await call(child["name"], "describe", description="New.")
    await call("a", "remove_agent", name=child["name"])
    await call("a", "agents", limit=3, cursor="b")
    await call("a", "agents", skill="rare")
    await call("a", "me")
    with pytest.raises(UnknownAgent, match="Did you mean 'member-0017'"):
        await call("a", "ping", to="member-0017x", subject="s")
    with pytest.raises(Unauthorized):
        await invites.join(bus.bus, "dbi_guess")
    await bus.watcher.roster.apply(bus.watcher.config.declarations())
    if not bus.bus.database.shared:
        await bus.bus.presence.sync()


async def test_dealing_with_agents_takes_no_more_work_in_a_large_fleet(bus):
    names, work = [f"member-{number:04}" for number in range(CROWD)], []
    for joining in (names[:200], names[200:]):
        await crowd(bus, joining)
        await a_round(bus)
        with calls_counted() as count:
            await a_round(bus)
        work += count
    # One call for each agent, anywhere in the round, would add more than this.
    assert work[1] - work[0] < CROWD * 0.9


async def test_a_removed_agent_leaves_no_presence(bus):
    child = await bus.call("a", "spawn", name="child")
    await bus.bus.authenticate(child["token"])
    await bus.watcher.poll()
    assert await bus.bus.records.one("presence", "a--child")
    await bus.call("a", "remove_agent", name="a--child")
    await bus.watcher.poll()
    assert await bus.bus.records.one("presence", "a--child") is None
    assert "a--child" not in bus.bus.presence.last_seen


async def test_catching_up_with_another_watcher_reads_only_the_agents_that_changed(bus, monkeypatch):
    await crowd(bus, [f"member-{number}" for number in range(100)])
    behind, parse, read = bus.bus.directory, rows.agent_from_json, []
    await bus.call("operator", "pause", name="b")
    await bus.call("operator", "remove_agent", name="member-7")
    monkeypatch.setattr(rows, "agent_from_json", lambda profile: read.append(profile["name"]) or parse(profile))
    caught_up = await bus.bus._store.reader.directory(behind)
    assert sorted(read) == ["b", "member-7"]
    assert (caught_up.version, caught_up.ever()) == (bus.bus.directory.version, bus.bus.directory.ever())


async def test_agents_that_a_restored_database_lacks_are_dropped_by_every_watcher(bus):
    store = bus.bus._store
    ahead = bus.bus.directory.with_agents([Agent(name="lost", created_at=0)])
    store.writer.adopt(ahead)
    for name in ("x", "y", "z"):
        await bus.call("operator", "add_agent", name=name)
    for directory in (bus.bus.directory, await store.reader.directory(ahead)):
        assert [agent.name for agent in directory] == ["a", "b", "bus", "c", "operator", "x", "y", "z"]


async def test_a_changed_directory_leaves_the_old_one_as_it_was(bus):
    before = bus.bus.directory
    token = before.find("a").token_hashes[0]
    after = before.with_agents([replace(before.find("a"), token_hashes=(), removed_at=1)])
    assert (before.owner_of(token).name, next(iter(before)).name) == ("a", "a")
    assert (after.owner_of(token), next(iter(after)).name) == (None, "b")


def test_an_ordered_set_agrees_with_sorting_and_keeps_its_past(monkeypatch):
    monkeypatch.setattr(ordered, "RUN", 2)
    chance, versions = random.Random(1), [(ordered.Ordered(), set())]
    for _ in range(300):
        last, keys = versions[-1]
        flipped = {f"{chance.randrange(60):02}" for _ in range(chance.randrange(12))}
        versions.append((last.changed(sorted(flipped - keys), sorted(flipped & keys)), keys ^ flipped))
    for each, keys in versions:
        assert list(each.starting("")) == sorted(keys)
        assert list(each.starting("3", "4")) == sorted(key for key in keys if "34" < key < "4")


def test_a_suggestion_among_long_repetitive_names_takes_little_work():
    names = [f"{'ab' * 30}{number:04}" for number in range(100)]
    assert suggestion(names[42] + "x", names) == f" Did you mean '{names[42]}'?"
    with calls_counted() as count:
        suggestion("aab" * 21, names)
    assert count[0] < 10_000


@pytest.mark.parametrize("engine", ["sqlite"])  # It counts a query's steps.
async def test_why_and_a_tasks_questions_do_not_walk_the_thread(bus):
    await bus.call("a", "ping", to="b", subject="s")
    await bus.call("b", "ping", reply_to=1, kind="request")
    steps = []
    for _ in range(2):
        more = [("a", {"kind": "request"}), ("b", {"kind": "note"})]
        for sender, kind in more:
            await bus.call(sender, "pings", pings=[{"reply_to": 1, **kind}] * 500)
        steps.append([await steps_in(bus, "delegated", "b"), await steps_in(bus, "questions", "a")])
    assert steps[0] == steps[1]
    assert len((await CALLS["why"].run(bus.bus, Caller("a", "a"), requests.AboutMessage(id=1)))["chain"]) == 2


async def steps_in(bus, name, agent):
    count, asked = [], query(name, id=1, agent=agent, limit=20)
    with closing(sqlite3.connect(bus.watcher.home.path / "bus.sqlite")) as database:
        database.set_progress_handler(lambda: count.append(1), 1)
        assert [row[0] for row in database.execute(asked.sql, asked.params)] == [2]
    return len(count)


async def test_closing_a_child_with_no_mail_weighs_little_and_walks_nobody_elses(bus, monkeypatch):
    await bus.call("a", "spawn", name="child")
    await bus.call("a", "ping", to="b", subject="s")
    submit, select, weights, selected = Writer.submit, Transaction.select, [], []

    def weighed(writer, decide, needs=NO_NEEDS, weight=1):
        weights.append(weight)
        return submit(writer, decide, needs, weight)

    monkeypatch.setattr(Writer, "submit", weighed)
    monkeypatch.setattr(Transaction, "select", lambda tx, name, **by: selected.append(name) or select(tx, name, **by))
    await bus.call("a", "remove_agent", name="a--child")
    assert 0 < sum(weights) < 50
    assert "in_state" not in selected


async def test_closing_a_child_does_not_search_the_folder_of_tokens(bus, monkeypatch):
    await bus.call("a", "spawn", name="child")
    await bus.call("operator", "issue_token", name="a--child")
    file, looks = bus.watcher.home.token_file("a--child"), []
    assert file.exists()
    for name in ("listdir", "scandir"):
        monkeypatch.setattr(os, name, partial(lambda look, *args: looks.append(args) or look(*args), getattr(os, name)))
    await CALLS["remove_agent"].run(bus.bus, Caller("a", "a"), requests.AboutAgent(name="a--child"))
    assert (looks, file.exists()) == ([], False)


def test_the_text_of_a_body_is_found_without_walking_its_values():
    tricky = {'a "key"': ["back\\", '\\"', "\\n", "line\nbreak", "\ud83d", "é😀"]}
    assert text_of(json.dumps(tricky)) == '{"a "key"": ["back\\", "\\"", "\\n", "line\nbreak", "\ud83d", "é😀"]}'
    dense = json.dumps([tricky] * 1000)
    with calls_counted() as count:
        text_of(dense)
    assert count[0] < 50
