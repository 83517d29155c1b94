"""The report, and spend on a thread and in the metrics."""

import json
from collections import Counter, defaultdict
from decimal import Decimal

import pytest

from disco_bus.model import feed
from disco_bus.model.errors import Forbidden, Invalid
from disco_bus.model.times import iso
from disco_bus.schema import amounts
from disco_bus.server.core.history import report

SUMMED = ("requests", "done", "declined", "error", "failed", "cancelled", "open", "input_tokens", "output_tokens")


async def ask(bus, to="b", **more):
    return (await bus.call("a", "ping", to=to, subject="s", **more))["id"]


async def a_mixed_hour(bus):
    for number in range(12):
        to = "bc"[number % 2]
        asked, usage = await ask(bus, to), {"cost_usd": 0.1 + number / 1e6, "input_tokens": number, "output_tokens": 7}
        await bus.call(to, "progress", id=asked, text="working", usage=usage)
        if number < 9:
            await bus.call(to, "ping", reply_to=asked, outcome=("done", "declined", "error")[number % 3], usage=usage)
    await bus.call("a", "cancel", id=asked)
    await bus.call("a", "pings", pings=[{"to": "b", "subject": "s", "expires_in": 1}] * 8)
    await ask(bus, kind="note")
    await bus.advance(3600)


async def test_a_reports_totals_equal_those_worked_out_from_an_export(bus, monkeypatch):
    monkeypatch.setattr(report, "PAGE", 3)  # Pages then end among requests of one millisecond.
    await a_mixed_hour(bus)
    since = iso(bus.bus.clock.now())
    await a_mixed_hour(bus)
    until = iso(bus.bus.clock.now() - 1000)
    await a_mixed_hour(bus)

    async with bus.request("operator", "GET", "/v1/export") as answer:
        lines = [json.loads(line, parse_float=Decimal) for line in (await answer.text()).splitlines()]
    messages = (line for line in lines if line["type"] == "message")
    asked = {m["id"]: m for m in messages if m["kind"] == "request" and since <= m["created_at"] <= until}
    expected = defaultdict(Counter)
    for each in asked.values():
        ending = each.get("outcome") or {"FAILED": "failed", "CANCELLED": "cancelled"}.get(each["state"], "open")
        expected[each["to"]].update(["requests", ending])
    for line in lines:
        if line.get("event") == "spent" and line["message_id"] in asked:
            expected[asked[line["message_id"]]["to"]].update(line["data"])
    expected["all"] = sum(expected.values(), Counter())

    found = await bus.call("operator", "report", since=since, until=until)
    accounts = {each["name"]: each for each in found["agents"]} | {"all": found["totals"]}
    assert accounts.keys() == expected.keys() and all(found["totals"][field] for field in SUMMED)
    for name, account in accounts.items():
        assert [account[field] for field in SUMMED] == [expected[name][field] for field in SUMMED]
        assert account["cost_usd"] == float(round(expected[name]["cost_usd"], 9))


async def test_a_run_that_never_reported_is_unknown_and_never_free(bus):
    await bus.call("b", "heartbeat", worker={"kind": "claude"})
    await bus.call("b", "ping_read", id=await ask(bus), lease=10)
    await bus.advance(11)
    found = await bus.call("operator", "report")
    assert (found["totals"]["cost_usd"], found["totals"]["unknown_runs"]) == (None, 1)
    assert amounts.spent(found["threads"][0]) == "1 run of unknown cost"


async def test_it_has_what_needs_the_operator_the_median_missed_runs_and_the_costliest_threads(bus):
    await bus.edit_config(agents={"a": {}, "b": {}, "c": {"expect": {"every": 60, "grace": 0}}})
    await bus.advance(0)
    threads = []
    for seconds, cost in ((1000, 1), (9000, 3), (2000, 2)):
        threads.append(await ask(bus))
        await bus.advance(seconds)
        await bus.call("b", "ping", reply_to=threads[-1], usage={"cost_usd": cost})
    await bus.call("b", "ping", reply_to=await ask(bus, kind="note"), usage={"cost_usd": 50})
    question = await ask(bus, "operator")
    await bus.call("operator", "pause", name="b", now=True)

    found = await bus.call("operator", "report")
    assert feed.needs(found["attention"]) == "1 fault, 1 question, 1 agent stopped"
    assert [each["id"] for each in found["attention"]["questions"]] == [question]
    assert [(each["name"], each["missed_runs"]) for each in found["agents"]] == [("c", 1), ("b", 0), ("operator", 0)]
    assert found["totals"]["median_answer_seconds"] == pytest.approx(2000, abs=30)
    assert [each["id"] for each in found["threads"]] == [threads[1], threads[2], threads[0]]
    assert (found["totals"]["cost_usd"], found["other_usage"]["cost_usd"]) == (6, 50)
    assert (await bus.call("operator", "report", since="1h"))["totals"]["missed_runs"] == 0


async def test_only_the_operator_gets_a_report_and_only_of_a_period_that_can_be(bus):
    with pytest.raises(Forbidden):
        await bus.call("a", "report")
    with pytest.raises(Invalid, match="since"):
        await bus.call("operator", "report", since="1h", until="2h")
    assert (await bus.call("operator", "report", since="999999999w", until="9999-12-31"))["totals"]["requests"] == 0


async def test_a_threads_sum_has_only_what_its_viewer_may_see_and_the_metrics_have_all(bus):
    first = await ask(bus)
    inner = await bus.call("b", "ping", to="c", subject="part", reply_to=first, kind="request")
    await bus.call("c", "ping", reply_to=inner["id"], usage={"cost_usd": 0.5, "output_tokens": 3})
    await bus.call("b", "ping", reply_to=first, usage={"cost_usd": 0.25, "input_tokens": 9})
    assert [(await bus.call(name, "thread_usage", id=first))["cost_usd"] for name in ("a", "operator")] == [0.25, 0.75]
    async with bus.request("a", "GET", "/metrics") as answer:
        lines = (await answer.text()).splitlines()
    assert {"disco_bus_cost_usd_total 0.75", 'disco_bus_tokens_total{direction="input"} 9.0'} <= set(lines)


@pytest.mark.parametrize(
    ("usd", "words"), [(0, "$0.00"), (1e-9, "under $0.0001"), (0.004, "$0.0040"), (1234.5, "$1,234.50")]
)
def test_only_nothing_reads_as_no_dollars(usd, words):
    assert amounts.dollars(usd) == words
