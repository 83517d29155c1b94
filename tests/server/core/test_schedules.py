"""Schedules and expected runs, on a moved clock."""

import pytest

from disco_bus.model.errors import Conflict, Invalid, NotFound, UnknownAgent
from disco_bus.model.times import parse_iso

HOUR, DAY = 3600, 86400


async def add(bus, name="job", by="a", **given):
    return await bus.call(by, "add_schedule", name=name, **{"ping": {"to": "b", "subject": "s"}} | given)


async def go_to(bus, moment):
    await bus.advance((parse_iso(moment) - bus.bus.clock.now()) / 1000)


async def sent(bus):
    found = (await bus.call("operator", "search", to="b"))["messages"]
    return [message["scheduled_for"][:16] for message in reversed(found)]


async def faults(bus):
    return [(each["kind"], each["text"]) for each in (await bus.call("operator", "status"))["faults"]]


async def skips(bus):
    return [event["data"]["runs"] for event in (await bus.call("operator", "events", type="skipped"))["events"]]


@pytest.mark.parametrize(
    ("zone", "cron", "start", "expected"),
    [
        ("America/New_York", "30 2 * * *", "2031-03-08T12:00", ["2031-03-09T07:00", "2031-03-10T06:30"]),
        ("America/New_York", "30 1 * * *", "2031-11-01T12:00", ["2031-11-02T05:30", "2031-11-03T06:30"]),
        ("Europe/Berlin", "30 2 * * *", "2031-03-29T12:00", ["2031-03-30T01:00", "2031-03-31T00:30"]),
        ("Europe/Berlin", "30 2 * * *", "2031-10-25T12:00", ["2031-10-26T00:30", "2031-10-27T01:30"]),
        ("UTC", "0 18 L * *", "2032-02-28T12:00", ["2032-02-29T18:00"]),
    ],
)
async def test_a_job_runs_once_when_the_clocks_change_and_at_a_months_end(bus, zone, cron, start, expected):
    await go_to(bus, start)
    schedule = await add(bus, cron=cron, timezone=zone, overlap="allow")
    assert [time[:16] for time in schedule["upcoming"]][: len(expected)] == expected
    for hours in [11, *[0.5] * 20, 24]:
        await bus.advance(hours * HOUR)
    assert await sent(bus) == expected and await skips(bus) == []


@pytest.mark.parametrize(("catch_up", "expected", "skipped"), [(True, ["2031-01-08T00:00"], 6), (False, [], 7)])
async def test_after_a_week_down_it_sends_the_latest_run_once(bus, catch_up, expected, skipped):
    await go_to(bus, "2031-01-01T12:00")
    await add(bus, cron="@daily", catch_up=catch_up)
    await bus.advance(7 * DAY)
    assert (await sent(bus), await skips(bus)) == (expected, [skipped])


async def test_a_clock_set_back_a_little_repeats_no_run(bus):
    await go_to(bus, "2031-01-01T23:59")
    await add(bus, cron="@daily", overlap="allow")
    for seconds in (120, -600, 900):
        await bus.advance(seconds)
    assert await sent(bus) == ["2031-01-02T00:00"]


async def test_runs_are_skipped_while_the_last_is_open_and_repeated_skips_alert(bus):
    await add(bus, every=60)
    for _ in range(4):
        assert await faults(bus) == []
        await bus.advance(60)
    assert len(await sent(bus)) == 1 and "keeps being skipped" in (await faults(bus))[0][1]

    await bus.call("b", "ping", reply_to=1)
    await bus.advance(60)
    assert (len(await sent(bus)), await faults(bus), sum(await skips(bus))) == (2, [], 3)


async def test_it_sends_through_the_guardian_of_that_moment_and_a_refusal_alerts_once(bus):
    await add(bus, every=60)
    await bus.edit_config(agents={"a": {}, "b": {"accept": ["c"]}, "c": {}})
    await bus.advance(60)
    await bus.advance(60)
    assert "does not accept mail from a" in (await faults(bus))[0][1]
    assert (await sent(bus), len(await bus.alerts())) == ([], 1)


async def test_only_its_owner_and_the_operator_see_or_change_it(bus):
    assert await add(bus, every=60) == await add(bus, every=60)
    with pytest.raises(Conflict):
        await add(bus, every=61)
    assert (await bus.call("b", "schedules"))["schedules"] == []
    with pytest.raises(NotFound):
        await bus.call("b", "pause_schedule", name="job", owner="a")

    assert (await bus.call("operator", "pause_schedule", name="JOB"))["paused"]
    await bus.advance(600)
    ran = [await bus.call("a", "run_schedule", name="job", key="k") for _ in range(2)]
    assert [each["last"]["id"] for each in ran] == [1, 1]
    await add(bus, by="c", every=60)
    with pytest.raises(Invalid, match="owner"):
        await bus.call("operator", "remove_schedule", name="job")


@pytest.mark.parametrize(
    ("bad", "named"),
    [
        ({"cron": "0 25 * * *"}, "bad hour"),
        ({"cron": "0 0 30 2 *"}, "0 0 30 2"),
        ({"cron": "0 0 0 * * *"}, "6 fields"),
        ({"cron": "@reboot"}, "@daily"),
        ({"every": 60, "timezone": "Europe/Berlim"}, "Europe/Berlin"),
        ({"every": 60, "ping": {"to": "nobody", "subject": "s"}}, "nobody"),
    ],
)
async def test_a_bad_schedule_is_named_and_stores_nothing(bus, bad, named):
    with pytest.raises((Invalid, UnknownAgent), match=named):
        await add(bus, **bad)
    assert (await bus.call("a", "schedules"))["schedules"] == []


async def test_the_config_declares_changes_and_removes_schedules(bus):
    async def listed():
        return [each["every"] for each in (await bus.call("a", "schedules"))["schedules"]]

    declared = {"name": "job", "from": "a", "every": 60, "ping": {"to": "b", "subject": "s", "body": [1]}}
    await bus.edit_config(schedules=[declared])
    with pytest.raises(Conflict, match="config"):
        await bus.call("a", "remove_schedule", name="job")
    await bus.edit_config(schedules=[declared | {"every": 90}])
    await bus.edit_config(schedules=[declared | {"from": "nobody"}])
    assert (await listed(), (await faults(bus))[0][0]) == ([90], "config")
    await bus.edit_config(schedules=[])
    assert await listed() == []


async def test_a_schedule_and_its_file_last_through_days_and_an_import(bus, serve, tmp_path):
    async with bus.request("a", "POST", "/v1/files?name=x", data=b"x") as response:
        file = await response.json()
    await add(bus, every=3 * DAY, ping={"to": "b", "subject": "s", "files": [file["id"]]})
    async with bus.request("operator", "GET", "/v1/export") as response:
        export = await response.read()
    other = await serve({"agents": {"b": {}}}, home=tmp_path / "other")
    async with other.request("operator", "POST", "/v1/import", data=export) as response:
        assert response.status == 200, await response.text()
    for each in (bus, other):
        await each.advance(2 * DAY)
        await each.advance(DAY)
        assert [message["files"] for message in (await each.call("b", "ping_read"))["messages"]] == [[file]]


async def test_a_missed_run_alerts_once_and_only_a_finished_run_ends_that(bus):
    await bus.edit_config(agents={"a": {}, "b": {"expect": {"every": HOUR, "grace": 60}}})
    await bus.advance(HOUR)
    await bus.call("b", "report_run", seconds=1, exit_code=0)
    await bus.advance(HOUR + 50)
    assert await faults(bus) == [] and (await bus.call("b", "ping_read"))["messages"] == []

    await bus.call("b", "heartbeat")
    await bus.advance(20)
    await bus.advance(2 * HOUR)
    assert await faults(bus) == [("missed", "b missed a run, 1h after its last. It is expected every hour.")]
    assert len(await bus.alerts()) == 1

    await bus.call("b", "ping", reply_to=(await bus.call("a", "ping", to="b", subject="s"))["id"])
    assert await faults(bus) == []
    assert await bus.is_consistent()


async def test_a_paused_agent_is_not_missed_and_downtime_starts_the_grace_again(bus):
    await bus.edit_config(agents={name: {"expect": {"every": HOUR, "grace": 60}} for name in "ab"})
    await bus.call("operator", "pause", name="a")
    await bus.advance(0)
    bus.watcher.timers._database_was_down = True
    await bus.advance(DAY)
    assert await faults(bus) == []
    await bus.advance(61)
    assert [text.split()[0] for _, text in await faults(bus)] == ["b"]


async def test_a_failed_run_alerts_with_its_output_and_the_next_success_ends_that(bus):
    failed = [await bus.call("b", "report_run", seconds=3, exit_code=2, output="disk full", key="k") for _ in "12"]
    assert [each["duplicate"] for each in failed] == [False, True] and len(await bus.alerts()) == 1
    assert (await bus.call("operator", "why", id=1))["error_text"].endswith("code 2 after 3s.\ndisk full")
    await bus.call("b", "report_run", seconds=3, exit_code=0)
    assert (await bus.call("operator", "status"))["stuck"] == []
