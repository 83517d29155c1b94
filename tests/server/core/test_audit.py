"""Search, threads, the log and replay."""

import pytest

from disco_bus.model.errors import Forbidden, Invalid, NotFound, UnknownAgent
from disco_bus.server.core.history import log

BODIES = {
    "ticket": "See PROJ-4711 and #88.",
    "near-ticket": "PROJ 1 has 4711 rows",
    "path": {"changed": {"src/disco_bus/app.py": 3}},
    "accents": "Crème brûlée für Łukasz, Straße",
    "chinese": "请审查这个数据库迁移脚本",
    "japanese": "データベースを確認してください",
    "escapes": 'first\nnew\tline \0 "quoted"',
    "syntax": "cats AND NOT dogs (near*) col:umn ^x",
    "hindi": "नमस्ते दुनिया",
}
SEARCHES = {
    "PROJ-4711": ["ticket"],
    "4711 proj": ["near-ticket", "ticket"],
    "#88": ["ticket"],
    "src/disco_bus/app.py": ["path"],
    "app.py": ["path"],
    "creme BRULEE": ["accents"],
    "cre\u0300me lukasz strasse": ["accents"],
    "数据库": ["chinese"],
    "迁移 审查": ["chinese"],
    "库数据": [],
    "確認": ["japanese"],
    '"new line"': ["escapes"],
    "“line new”": [],
    "nnew": [],
    "AND NOT (near*) col:umn": ["syntax"],
    'dogs "cats': ["syntax"],
    "cats OR unicorns": [],
    "दुनिया": ["hindi"],
    "*": [],
    "'; DROP TABLE messages; --": [],
    "\0": [],
}


async def subjects(bus, agent="operator", **arguments):
    return [message["subject"] for message in (await bus.call(agent, "search", **arguments))["messages"]]


async def test_search_finds_literal_text_in_any_script(bus):
    for subject, body in BODIES.items():
        sent = await bus.call("a", "ping", to="b", subject=subject, body=body)
    assert {text: await subjects(bus, "b", q=text) for text in SEARCHES} == SEARCHES
    assert await subjects(bus, q=sent["tracking_id"]) == [sent["subject"]]


async def test_the_end_of_a_huge_body_of_distinct_words_is_searchable(bus):
    body = " ".join(f"w{number}" for number in range(120_000)) + " " + "z" * 5000
    await bus.call("a", "ping", to="b", subject="huge", body=body)
    assert await subjects(bus, q='"w119998 w119999"') == ["huge"]


async def test_search_filters_and_pages_newest_first(bus):
    await bus.call("a", "ping", to="b", subject="old")
    await bus.advance(1800)
    await bus.call("b", "ping", reply_to=1, subject="answer")
    await bus.call("c", "ping", to="b", subject="note", kind="note")
    assert await subjects(bus, from_="A") == ["old"]
    assert await subjects(bus, to="b") == ["note", "old"]
    assert await subjects(bus, agent="a") == await subjects(bus, "a") == ["answer", "old"]
    assert await subjects(bus, state="replied") == await subjects(bus, until="10m") == ["old"]
    assert await subjects(bus, kind="note", since="10m") == ["note"]
    assert await subjects(bus, since="2999-01-01") == []
    page = await bus.call("operator", "search", limit=2)
    assert await subjects(bus, cursor=page["next"]) == ["old"]
    with pytest.raises(UnknownAgent):
        await subjects(bus, to="bb")


async def test_a_thread_shows_each_agent_its_own_part_oldest_first(bus):
    await bus.call("a", "ping", to="b", subject="s", body=1)
    await bus.call("a", "ping", to="b", subject="unrelated")
    await bus.call("b", "ping", reply_to=1, to="c", body=2)
    await bus.call("c", "ping", reply_to=3, body=3)
    await bus.call("b", "ping", reply_to=1, body=4)
    for agent, start, bodies in [("operator", 4, [1, 2, 3, 4]), ("a", 5, [1, 4]), ("c", 3, [2, 3])]:
        assert [m["body"] for m in (await bus.call(agent, "thread", id=start))["messages"]] == bodies
    page = await bus.call("b", "thread", id=1, limit=3)
    rest = await bus.call("b", "thread", id=1, cursor=page["next"])
    assert ([m["body"] for m in rest["messages"]], rest["next"]) == ([4], None)


async def test_a_message_maps_to_a_task(bus):
    sent = await bus.call("a", "ping", to="b", subject="s")
    child = await bus.call("b", "ping", reply_to=1, to="c", subject="part", body={"x": 1})
    assert await bus.call("c", "task", id=child["id"]) == {
        "id": child["tracking_id"],
        "name": "part",
        "input": {"x": 1},
        "state": "submitted",
        "metadata": {"from": "b", "to": "c", "reply_to": sent["tracking_id"], "created_at": child["created_at"]},
    }


async def test_a_reader_of_the_log_misses_nothing_across_pages_and_windows(bus, monkeypatch):
    monkeypatch.setattr(log, "WINDOW", 5)
    for number in range(20):
        await bus.call("a", "ping", to="c" if number % 7 == 0 else "b", subject="s")
        await bus.advance(60)

    async def all_seqs(caller, **filters):
        seqs, page = [], {"more": True, "next": None}
        while page["more"]:
            resume = {} if page["next"] is None else {"after": page["next"]}
            page = await bus.call(caller, "events", limit=3, **resume, **filters)
            seqs += [event["seq"] for event in page["events"]]
        return seqs

    assert await all_seqs("operator") == list(range(1, 41))
    assert await all_seqs("c") == await all_seqs("operator", agent="c") == [1, 2, 15, 16, 29, 30]
    assert await all_seqs("c", tail=3) == [16, 29, 30]
    assert await all_seqs("c", tail=0) == []
    assert await all_seqs("a", type="sent", since="330s", until="150s") == [31, 33, 35]


async def test_replay_is_a_dry_run_until_applied_and_then_sends_linked_copies(bus):
    for subject, kind in ("answered", "request"), ("read", "note"):
        await bus.call("a", "ping", to="b", subject=subject, kind=kind, body={"n": 1}, priority=2)
    await bus.call("b", "ping_read")
    await bus.call("b", "ping", reply_to=1)
    dry = await bus.call("operator", "replay", since="1h")
    assert ([m["id"] for m in dry["messages"]], len(dry["skipped"])) == ([2], 2)
    assert len(await subjects(bus)) == 3

    applied = {"since": "1h", "to": "c", "include_answered": True, "apply": True, "key": "k"}
    copies = (await bus.call("operator", "replay", **applied))["messages"]
    assert (await bus.call("operator", "replay", **applied))["messages"] == copies
    read = (await bus.call("c", "ping_read"))["messages"]
    assert [(m["replay_of"], m["from"], m["body"], m["priority"]) for m in read] == [
        (1, "a", {"n": 1}, 2),
        (2, "a", {"n": 1}, 2),
    ]
    assert (await bus.until(read[0], "sent"))["actor"] == "operator"


async def test_paging_through_a_replay_never_copies_its_own_copies(bus):
    for _ in range(3):
        await bus.call("a", "ping", to="b", subject="s", kind="note")
    await bus.call("b", "ping_read")
    page = await bus.call("operator", "replay", q="s", apply=True, limit=2)
    page = await bus.call("operator", "replay", q="s", apply=True, limit=2, cursor=page["next"])
    assert ([m["replay_of"] for m in page["messages"]], page["next"]) == ([3], None)


async def test_a_replay_by_filter_skips_what_was_cancelled_or_is_open_and_an_outcome_selects_its_answers(bus):
    for subject in ("cancelled", "open", "error", "done"):
        await bus.call("a", "ping", to="b", subject=subject)
    await bus.call("a", "cancel", id=1)
    await bus.call("b", "ping", reply_to=3, outcome="error")
    await bus.call("b", "ping", reply_to=4)

    everything = await bus.call("operator", "replay", since="1h", kind="request", apply=True)
    assert everything["messages"] == []
    assert ["cancelled" in everything["skipped"][0], "still open" in everything["skipped"][1]] == [True, True]
    (copy,) = (await bus.call("operator", "replay", outcome="error", apply=True))["messages"]
    assert copy["replay_of"] == 3
    again = await bus.call("operator", "replay", outcome="error", apply=True)
    assert (again["messages"], copy["tracking_id"] in again["skipped"][0]) == ([], True)
    assert len((await bus.call("operator", "replay", ids=[1, 2], apply=True))["messages"]) == 2


async def test_a_dry_run_of_a_replay_gives_the_guardians_verdicts(serve):
    bus = await serve({"agents": {"a": {}, "b": {}, "choosy": {"accept": {"a": ["yes"]}}}})
    for subject in ("yes", "no"):
        await bus.call("a", "ping", to="b", subject=subject, kind="note")
    await bus.call("b", "ping_read")

    dry, applied = [await bus.call("operator", "replay", from_="a", to="choosy", apply=each) for each in (False, True)]
    assert [[m["subject"] for m in each["messages"]] for each in (dry, applied)] == [["yes"], ["yes"]]
    assert dry["skipped"] == applied["skipped"] != []
    with pytest.raises(Forbidden):
        await bus.call("operator", "replay", ids=[2], to="choosy")


async def test_replay_needs_a_choice_of_messages_that_exist(bus):
    with pytest.raises(Invalid, match="Choose the messages"):
        await bus.call("operator", "replay", apply=True)
    await bus.call("a", "ping", to="b", subject="s")
    with pytest.raises(NotFound):
        await bus.call("operator", "replay", ids=[1, 9], apply=True)
    assert len(await subjects(bus)) == 1
