"""Delays, chains, retries and schedules, as an assistant meets them."""

from disco_bus.mcp import arguments
from tests.mcp.test_http import over_http
from tests.mcp.test_tools import refusal, tools_of, use


async def answered(bus, bodies):
    sent = (await bus.call("a", "pings", pings=[{"to": "c", "subject": "part"}] * len(bodies)))["receipts"]
    replies = [{"reply_to": each["id"], "body": body} for each, body in zip(sent, bodies, strict=True)]
    await bus.call("c", "pings", pings=replies)
    return [each["id"] for each in sent]


async def test_delayed_mail_says_when_it_will_be_offered(bus):
    async with tools_of("a") as a, tools_of("b") as b:
        soon = await use(a, "ping", to="b", subject="soon", delay="600")
        await use(a, "ping", to="b", subject="as soon", not_before=soon["available_at"])
        assert "not_before" in await refusal(a, "ping", to="b", subject="s", not_before="teatime")
        assert soon["problem"].startswith("delay") and soon["available_at"] > soon["created_at"]
        assert (await use(b, "ping_read"))["messages"] == []
        await bus.advance(601)
        assert (await use(b, "ping_read"))["messages"][1]["subject"] == "as soon"


async def test_a_step_is_read_with_its_inputs_and_their_files(bus):
    async with tools_of("a") as a, tools_of("b") as b, tools_of("c") as c:
        good, bad = [(await use(a, "ping", to="c", subject=name))["id"] for name in ("good", "bad")]
        await use(a, "ping", to="b", subject="sum up", after=f"[{good}, {bad}]", always=True)
        await use(c, "ping", reply_to=good, body={"n": 1}, files=[{"name": "out.txt", "text": "passed"}])
        await use(c, "ping", reply_to=bad, body="broke", outcome="error")
        (step,) = (await use(b, "ping_read", wait=30))["messages"]

        assert [(i["from"], i["outcome"], i["body"]) for i in step["inputs"]] == [
            ("c", "done", {"n": 1}),
            ("c", "error", "broke"),
        ]
        assert (await use(b, "get_file", id=step["inputs"][0]["files"][0]["id"]))["text"] == "passed"


async def test_a_hundred_inputs_fit_the_budget_and_all_can_be_reached(bus):
    bodies = [f"{n} " * (15_000 if n in (0, 50) else 100) for n in range(100)]
    ids = await answered(bus, bodies)
    await bus.call("a", "ping", to="b", subject="sum up", body="x" * 30_000, after=ids)

    async with tools_of("b") as b:

        async def read(**given):
            return (await use(b, "ping_read", **given))["messages"][0]

        page, found = await read(wait=30), []
        while page:
            for each in page["inputs"]:
                found.append(each["body"])
                while "next_offset" in each:
                    each = (await read(id=page["id"], input=len(found), offset=each["next_offset"]))["inputs"][0]
                    found[-1] += each["body"]
            page = "next_input" in page and await read(id=page["id"], input=page["next_input"])
    assert found == bodies


async def test_over_http_a_retry_and_a_fallback_give_the_asker_one_answer(bus):
    async with over_http(bus, "a") as a, over_http(bus, "b") as b, over_http(bus, "c") as c:
        sent = await use(a, "ping", to="b", subject="flaky", retries=1, fallback="c")
        for _ in range(2):
            assert (await use(b, "ping_read"))["messages"][0]["id"] == sent["id"]
            assert (await use(b, "ping", reply_to=sent["id"], outcome="error"))["kind"] == "reply"
            assert (await use(a, "wait", id=sent["id"], timeout=0))["status"] == "still working"
            await bus.advance(600)
        await use(c, "ping", reply_to=sent["id"], body="fine")

        assert (await use(a, "wait", id=sent["id"]))["reply"]["body"] == "fine"
        replies = [each for each in (await use(a, "thread", id=sent["id"]))["messages"] if each["kind"] == "reply"]
    assert ["set aside" in each.get("problem", "") for each in replies] == [True, True, False]


async def test_a_wait_for_several_gives_every_status_and_the_answers_that_fit(bus, monkeypatch):
    monkeypatch.setattr(arguments, "MAX_WAIT_SECONDS", 0.05)
    ids = await answered(bus, ["yes", *["y" * 5000] * 98])
    slow = (await bus.call("a", "ping", to="b", subject="slow"))["id"]

    async with tools_of("a") as a:
        many, two = await use(a, "wait", ids=[slow, *ids]), await use(a, "wait", ids=ids[:2])
        assert "either" in await refusal(a, "wait")
        assert "9999" in await refusal(a, "wait", ids=[slow, 9999])

    assert [each["status"] for each in many["requests"]] == ["still working", *["done"] * 99]
    assert f"wait(ids=[{slow}])" in many["next_step"] and "did not fit" in many["next_step"]
    assert (two["status"], [each["reply"]["body"] for each in two["requests"]]) == ("ended", ["yes", "y" * 5000])


async def test_a_schedule_is_added_steered_and_removed(bus):
    ping = {"to": "b", "subject": "Run the tests", "retries": "2", "files": [{"name": "plan.md", "text": "all"}]}
    nightly = {"action": "add", "name": "nightly", "timezone": "Europe/Berlin", "ping": ping}

    async with over_http(bus, "a") as a, tools_of("b") as b:
        assert "61" in await refusal(a, "schedule", **nightly, cron="61 2 * * *")
        assert "`subject`" in await refusal(a, "schedule", action="add", name="n", every=60, ping={"to": "b"})
        assert 'action="add"' in await refusal(a, "schedule", name="n", every=60)
        added = await use(a, "schedule", **nightly, cron="30 2 * * *")
        assert (added["meaning"], len(added["upcoming"])) == ("At 02:30 every day (Europe/Berlin)", 3)

        ran = await use(a, "schedule", action="run", name="nightly")
        (run,) = (await use(b, "ping_read"))["messages"]
        assert (run["id"], run["schedule"], run["retries"]) == (ran["last"]["id"], "nightly", 2)
        assert run["files"][0]["name"] == "plan.md"
        await use(a, "schedule", action="pause", name="nightly")
        assert (await use(a, "schedule"))["schedules"][0]["paused"]
        assert (await use(b, "schedule"))["schedules"] == []
        assert "paused" not in await use(a, "schedule", action="resume", name="nightly")
        await use(a, "schedule", action="remove", name="nightly")
        assert (await use(a, "schedule"))["schedules"] == []
