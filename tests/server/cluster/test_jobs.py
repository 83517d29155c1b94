"""Budgets and schedules with two watchers on one database."""

import asyncio

HOUR = 3600


async def two_watchers(serve, postgres, tmp_path, **settings):
    config = {"database_url": postgres.new_database(), "agents": {"a": {}, "b": settings}}
    return [await serve(config, home=tmp_path / name) for name in ("one", "two")]


async def advance(watchers, seconds):
    for watcher in watchers:
        watcher.bus.clock.offset += seconds * 1000
    await asyncio.gather(*(watcher.advance(0) for watcher in watchers))


async def test_eight_racing_readers_start_exactly_the_runs_that_a_budget_allows(serve, postgres, tmp_path):
    async def read_all(watcher, limit):
        started = []
        while messages := (await watcher.call("b", "ping_read", limit=limit))["messages"]:
            started += [message["id"] for message in messages]
        return started

    watchers = await two_watchers(serve, postgres, tmp_path, budget={"runs": 11, "per": HOUR}, stale_seconds=0)
    receipts = (await watchers[0].call("a", "pings", pings=[{"to": "b", "subject": "s"}] * 30))["receipts"]
    for first in (0, 11, 22):
        started = await asyncio.gather(*(read_all(watcher, limit) for watcher in watchers for limit in (1, 1, 2, 3)))
        assert sorted(n for each in started for n in each) == [each["id"] for each in receipts[first : first + 11]]
        await advance(watchers, HOUR)
    assert await watchers[1].is_consistent()


async def test_two_watchers_that_both_find_a_schedule_due_send_one_message(serve, postgres, tmp_path):
    watchers = await two_watchers(serve, postgres, tmp_path)
    for number in range(25):
        ping = {"to": "b", "subject": "s"}
        await watchers[number % 2].call("a", "add_schedule", name=f"j{number}", every=HOUR, overlap="allow", ping=ping)
    for _ in range(3):
        await advance(watchers, HOUR)
    sent = (await watchers[0].call("operator", "search", to="b", limit=500))["messages"]
    assert len(sent) == len({(each["schedule"], each["scheduled_for"]) for each in sent}) == 75
