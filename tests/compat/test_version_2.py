"""What version 2 left under way carries on. `scenes.py` shows how each piece came about."""

import asyncio
import base64
import hashlib
import json
import subprocess

import pytest

from disco_bus.client.outbox.folder import Outbox
from disco_bus.model.errors import NotFound
from disco_bus.worker.assistants.totals import Totals
from tests.compat.answers import DAY, FILES, HERE, pursuing
from tests.server.discord.conftest import discord  # noqa: F401
from tests.server.discord.phone import people, post_with
from tests.support.assistant_runs import runs
from tests.support.repos import git
from tests.support.watcher import PATIENCE

on_one_engine = pytest.mark.parametrize("engine", ["sqlite"])


async def download(bus, id):
    async with bus.request("operator", "GET", f"/v1/files/{id}") as response:
        response.raise_for_status()
        return await response.read()


async def has_files(old, message, *names):
    found = {file["name"]: await download(old.bus, file["id"]) for file in message["files"]}
    return found == {name: FILES[name] for name in names}


async def read(old, agent, subject, **more):
    (message,) = (await old.call(agent, "ping_read", id=old.message(subject)["id"], **more))["messages"]
    return message


async def found(old, q):
    ids = [each["id"] for each in (await old.call("operator", "search", q=q, from_="a"))["messages"]]
    return [await old.call("operator", "show", id=id) for id in sorted(ids)]


async def faults(old):
    return {fault["id"] for fault in (await old.call("operator", "status"))["faults"]}


async def files_are_whole(old):
    assert await has_files(old, await old.show("with files"), "bytes.bin", "same bytes.bin", "empty")
    assert await has_files(old, await old.show("re: with files"), "résumé.txt")
    assert await download(old.bus, old.given["unused"]) == FILES["unused.txt"]


async def unindexed_mail_is_found(old):
    assert [each["subject"] for each in await found(old, "marzipan")] == ["not yet indexed"]


async def a_step_is_released_with_its_inputs(old):
    assert (await old.show("a waiting step"))["state"] == "SENT"
    await old.call("b", "ping", reply_to=old.message("an open input")["id"], body="at last")
    await old.bus.advance(0)
    earlier, later = (await read(old, "c", "a waiting step"))["inputs"]
    assert (earlier["body"], later["body"]) == ("enclosed", "at last")
    assert await has_files(old, earlier, "résumé.txt")


async def the_budget_still_counts(old):
    assert (await old.show("paid for"))["usage"]["cost_usd"] == 2.25
    assert (await old.show("over budget"))["state"] == "SENT"
    assert (await old.call("operator", "allow_more", name="thrifty"))["usd"] == 0.75  # Of three dollars.
    await old.bus.advance(0)
    assert (await old.show("over budget"))["state"] == "DELIVERED"


async def stops_hold_until_they_are_undone(old):
    await old.call("operator", "add_agent", name="newcomer")
    assert (await old.call("operator", "show_agent", name="newcomer"))["paused"]
    await old.call("operator", "resume_all")
    paused = {each["name"] for each in (await old.call("operator", "agents"))["agents"] if each["paused"]}
    assert paused == {"resting", "halted", "mender"}
    await old.call("operator", "resume", name="halted")
    assert (await read(old, "halted", "stopped in hand"))["attempt"] == 1


async def an_approval_ends_with_its_run(old):
    assert (await old.show("Allow Bash?"))["state"] == "DELIVERED"
    await old.call("b", "ping", reply_to=old.message("needs an approval")["id"])
    await old.bus.advance(0)
    assert (await old.show("Allow Bash?"))["state"] == "CANCELLED"


async def timers_run_out_within_the_hour(old):
    assert await faults(old) == {"missed:nightly"}
    await old.call("nightly", "report_run", seconds=1, exit_code=0)
    assert await faults(old) == set()
    await old.bus.advance(2800)
    assert [(await old.show(each))["state"] for each in ("delayed", "a leased note")] == ["SENT", "PICKED_UP"]
    assert await found(old, '"on the hour"') == []
    await old.bus.advance(800)
    assert [(await old.show(each))["state"] for each in ("delayed", "a leased note")] == ["DELIVERED", "SENT"]
    assert len(await found(old, '"on the hour"')) == len(await found(old, '"never answered"')) == 1
    assert "missed:punctual" in await faults(old)


async def timers_run_out_within_days(old):
    await old.bus.advance(2 * DAY)
    with pytest.raises(NotFound):
        await old.call("operator", "file", id=old.given["unused"])
    assert await has_files(old, (await found(old, '"on the hour"'))[-1], "pinned.txt")
    assert await found(old, '"good morning"') == []
    for agent, outcome in [("flaky", "error"), ("spare", "done")]:  # Its one retry, and then its fallback.
        tried = await read(old, agent, "tried again")
        await old.call(agent, "ping", reply_to=tried["id"], attempt=tried["attempt"], outcome=outcome)
    assert (await old.call("a", "wait", id=tried["id"], timeout=0))["reply"]["from"] == "spare"


@pytest.mark.parametrize("source", ["dump", "export"])
async def test_files_and_jobs_carry_on(source, open_old):
    old = await open_old(2, source)
    for check in (
        files_are_whole,
        unindexed_mail_is_found,
        a_step_is_released_with_its_inputs,
        the_budget_still_counts,
        stops_hold_until_they_are_undone,
        an_approval_ends_with_its_run,
        timers_run_out_within_the_hour,
        timers_run_out_within_days,
    ):
        await check(old)
    assert await old.bus.is_consistent()


async def test_a_file_of_several_chunks_is_imported(bus):
    """Such a file is too large to keep in v2/."""
    content = bytes(range(256)) * 2048 + b"the rest"
    lines = list(map(json.loads, (HERE / "v2/export.jsonl").read_bytes().splitlines()))
    file = next(line for line in lines if line["type"] == "file")
    file |= {"size": len(content), "sha256": hashlib.sha256(content).hexdigest(), "uploaded_at": bus.bus.clock.now()}
    chunks = [{"type": "chunk", "base64": base64.b64encode(part).decode()} for part in (content[:-8], content[-8:])]
    text = "\n".join(map(json.dumps, [lines[0], *chunks, file, {"type": "end", "chunks": 2, "files": 1}]))
    async with bus.request("operator", "POST", "/v1/import", data=text) as response:
        assert response.ok, await response.text()
    assert await download(bus, file["id"]) == content


@on_one_engine
async def test_the_outbox_is_sent_and_a_conversation_goes_on(open_old, home):
    old = await open_old(2, "dump", outbox=True)
    first, second = await found(old, "spooled")
    assert (first["body"], second["subject"]) == ({"n": 1}, "spooled second")
    assert await has_files(old, first, "spooled.txt")
    assert "missed:nightly" not in await faults(old)
    outbox = Outbox(old.bus.watcher.home)
    assert outbox.waiting() == []
    assert [(each.label().subject, "guarded" in each.refusal()) for each in outbox.refused()] == [("refused", True)]

    (totals,) = home.glob("assistants/coder/claude/*.totals")
    assert Totals(totals.parent).of(totals.stem).cost_usd == 0.01
    answer = old.message("re: a conversation")["id"]
    await old.bus.until(await old.call("a", "ping", reply_to=answer, kind="request"), "replied")
    assert runs()[0]["flags"]["resume"] == totals.stem


@on_one_engine
async def test_a_stopped_goal_goes_on_from_its_last_round(open_old, tmp_path):
    old, repo = await open_old(2, "dump"), tmp_path / "repo"
    git(repo, "init", "-q")
    git(repo, "symbolic-ref", "HEAD", old.given["branch"])
    await asyncio.to_thread(
        subprocess.run, ["git", "fast-import", "--quiet"], cwd=repo, input=old.given["repo"], text=True, check=True
    )
    await old.call("operator", "resume", name="mender")
    async with pursuing(old.bus.url, old.given["tokens"]["mender"], repo, "test -e first && touch done"):
        reply = (await old.call("a", "wait", id=old.message("a goal")["id"], timeout=PATIENCE))["reply"]
    assert [each["result"] for each in reply["body"]["rounds"]] == ["kept", "reached"]


async def test_old_posts_are_still_edited_and_their_buttons_work(open_old, discord):  # noqa: F811
    old = await open_old(2, "dump", discord=discord)
    await discord.until(lambda: discord.listening)
    oncall, incident = people(discord)[0], await post_with(discord, "BUDGET SPENT")

    await oncall.tap(await post_with(discord, old.message("Allow Bash?")["tracking_id"]), "Allow")
    assert (await old.call("b", "wait", id=old.message("Allow Bash?")["id"], timeout=0))["reply"]["body"] == "Allow"
    await oncall.tap(incident, "Allow more")
    await discord.until(lambda: "RESOLVED" in incident.content)
    assert (await old.show("over budget"))["state"] == "DELIVERED"
    assert len(discord.posts("alerts")) == len(old.given["posts"])  # No trouble was raised twice.
