"""Allowing and denying an assistant's calls from the phone."""

import asyncio
import copy
import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack

import pytest

from disco_bus import AsyncClient
from disco_bus.schema.approvals import CHOICES
from tests.server.discord.phone import OPERATORS, people, post_with, written_by_operator
from tests.support.assistant_runs import LISTEN, bash, calls_made
from tests.support.assistants import install
from tests.support.discord.interactions import controls_on
from tests.support.watcher import PATIENCE

SECRET = "ghp_" + "a1B2" * 9
WITHOUT_ALLOW = ["Deny", "Deny with a reason", "Details"]


async def approval(rig, call):
    return await post_with(rig.discord, await rig.ping("Allow Bash?", to="operator", body=call, choices=CHOICES))


@pytest.fixture
def watcher(start_watcher, discord):
    config = {"agents": {"alice": {}, "helper": {}}, "discord": discord.config(operators=OPERATORS)}
    return start_watcher(config, env=discord.env)


@pytest.fixture
def spawn(tmp_path):
    env = os.environ | {"PATH": str(install(tmp_path / "bin"))}
    (tmp_path / "repo").mkdir()
    with ExitStack() as stack:

        def start(line, **options):
            process = stack.enter_context(subprocess.Popen(line, env=env, **options))
            stack.callback(process.kill)
            return process

        yield start


async def test_with_real_processes_only_an_operators_tap_on_allow_runs_the_tool(watcher, discord, spawn):
    spawn([*LISTEN, "--claude", "--approve", "--discord-only", "--repo", "repo"])
    oncall, _, stranger = people(discord)
    async with AsyncClient("alice") as alice:
        sent = await alice.ping("helper", "call", [bash(f"make {each}") for each in ("a", "b", "c", "d", "e")])
        post = await post_with(discord, "command: make a")
        assert "not listed" in (await stranger.tap(post, "Allow")).content
        await oncall.tap(post, "Deny")
        await oncall.submit(await oncall.tap(await post_with(discord, "command: make b"), "Deny with"), "Allow")
        await oncall.reply(await post_with(discord, "command: make c"), "go ahead")
        post = await post_with(discord, "command: make d")
        assert calls_made() == []
        await asyncio.gather(oncall.tap(post, "Allow"), oncall.tap(post, "Allow"))

        post = await post_with(discord, "command: make e")
        buttons = list(post.components)
        watcher.kill()
        await asyncio.to_thread(watcher.start)
        outcomes = (await alice.wait(sent, timeout=PATIENCE)).reply.body.split("\n")
        await discord.until(lambda: "CANCELLED" in post.content)
        post.components = buttons  # A phone that has not refreshed.
        assert "withdrawn" in (await oncall.tap(post, "Allow")).content
    denied = "The operator denied this call"
    assert outcomes == [
        f"{denied}.",
        f"{denied}: Allow",
        f"{denied}: go ahead",
        "made",
        "This is denied: its asker lost the bus.",
    ]
    assert calls_made() == [{"command": "make d"}]


async def test_a_terminals_prompt_goes_to_the_phone_and_is_withdrawn_when_its_turn_ends(watcher, discord, spawn):
    connect = [sys.executable, "-m", "disco_bus", "connect", "claude", "--as", "helper", "--approve"]
    await asyncio.to_thread(subprocess.run, connect, check=True, cwd="repo")
    with open("repo/.claude/settings.local.json") as file:  # noqa: PTH123
        hooks = json.load(file)["hooks"]

    def fire(event, command=""):
        hook = spawn(hooks[event][0]["hooks"][0]["command"], shell=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        given = {"hook_event_name": event, "session_id": "one", "tool_name": "Bash", "tool_input": {"command": command}}
        return asyncio.create_task(asyncio.to_thread(hook.communicate, json.dumps(given).encode()))

    allowed, denied, lost = (fire("PermissionRequest", f"make {each}") for each in "abc")
    oncall = people(discord)[0]
    await oncall.tap(await post_with(discord, "make a"), "Allow")
    await oncall.reply(await post_with(discord, "make b"), "not now")
    decisions = [json.loads((await each)[0])["hookSpecificOutput"]["decision"] for each in (allowed, denied)]
    assert decisions == [
        {"behavior": "allow"},
        {"behavior": "deny", "message": "The operator denied this call: not now"},
    ]
    post = await post_with(discord, "make c")
    await fire("Stop")
    assert (await lost)[0] == b""
    await discord.until(lambda: "CANCELLED" in post.content)


@pytest.mark.parametrize("payload", [True, False])
async def test_a_masked_or_hidden_call_can_be_allowed_only_from_its_details(rig, discord, payload):
    await rig.start(operators=OPERATORS, payload=payload)
    oncall, _, stranger = people(discord)
    post = await approval(rig, call := f"Bash\ncommand: curl -u me:{SECRET} example.com")
    assert list(post.buttons) == WITHOUT_ALLOW and SECRET not in post.content and ("curl" in post.content) == payload
    assert (
        "only by its button"
        in (await oncall.command("ping", to="agent-a", subject="s", body="allow", reply_to="1")).content
    )
    await oncall.reply(post, "Allow")
    await post_with(discord, "only by its button")
    assert "curl" not in (await stranger.tap(post, "Details")).content
    assert await written_by_operator(rig) == []

    details = await oncall.tap(post, "Details")
    assert details.private and call in details.content
    await oncall.tap(details, "Allow")
    assert await written_by_operator(rig) == [("reply", "agent-a", "Allow")]


@pytest.mark.parametrize(
    "call", ["echo start\n" + "echo more\n" * 500 + "rm -rf end", "echo ``` @everyone"], ids=["long", "markup"]
)
async def test_a_call_that_a_post_cannot_show_exactly_comes_whole_as_a_file(rig, oncall, call):
    post = await approval(rig, call)
    assert list(post.files.values()) == [call.encode()] and "attached file" in post.content
    assert list(post.buttons) == [*CHOICES, "Deny with a reason", "Details"]


async def test_a_call_whose_file_discord_refuses_cannot_be_allowed(rig, discord, oncall):
    discord.file_refusal = (413, 40005)
    post = await approval(rig, "echo more\n" * 500)
    assert (post.files, list(post.buttons)) == ({}, WITHOUT_ALLOW)
    assert controls_on(await oncall.tap(post, "Details")) == []


async def test_status_why_and_show_each_lead_to_the_buttons_that_allow_a_call(rig, oncall):
    job = (await rig.call("agent-b", "ping", to="agent-a", subject="Build"))["id"]
    await rig.call("agent-a", "ping_read")
    await post_with(rig.discord, await rig.ping("Allow Bash?", "operator", body="make", choices=CHOICES, reply_to=job))

    status = await oncall.command("status")
    assert "You have 1 question to answer" in status.content
    for screen, label in (
        (await oncall.tap(status, "Questions"), "Decide 2"),
        (await oncall.command("why", id=job), "Allow or deny"),
        (await oncall.command("show", id=2), "Allow or deny"),
    ):
        call = await oncall.tap(screen, label)
        assert "make" in call.content
    assert "Answered agent-a: Allow" in (await oncall.tap(call, "Allow")).content


async def test_a_tap_on_a_question_that_is_no_longer_on_record_says_so(rig, oncall):
    post = copy.deepcopy(await approval(rig, "make"))
    await rig.call("operator", "ping", reply_to=1, body="Deny")
    await rig.call("agent-a", "ping_read")
    await rig.served.advance(120)
    await rig.call("operator", "prune", before="1min", apply=True)
    assert "pruned, or lost when the bus was restored" in (await oncall.tap(post, "Allow")).content


@pytest.mark.parametrize("how", ["Allow", "Deny with a reason", "Details", "a reply"])
async def test_the_post_of_a_question_that_a_restore_lost_says_so_once_it_is_used(rig, discord, oncall, how):
    kept, lost = await approval(rig, "make"), await approval(rig, "make\nStatus: WAITING")
    # A backup that lacks a question also lacks the record of its post.
    lost.id, lost.content = discord.new_id(), lost.content.replace("bus-2-", "bus-77-")
    lost.components = json.loads(re.sub(r"(?<=[a-z][:=])2\b", "77", json.dumps(lost.components)))
    await oncall.tap(kept, "Details")
    await (oncall.reply(lost, "no") if how == "a reply" else oncall.tap(lost, how))
    await discord.until(lambda: "Status: LOST" in lost.content)
    assert (lost.buttons, lost.content.count("Status: WAITING"), "make" in lost.content) == ({}, 1, True)
    assert "Status: WAITING" in kept.content


async def test_a_lost_questions_buttons_do_not_answer_another_that_has_its_number(rig, discord, oncall):
    post = await approval(rig, "make")
    post.id, post.content = discord.new_id(), re.sub(r"bus-1-\S+", "bus-1-20200101T000000", post.content)
    stale = copy.deepcopy(post)
    assert "lost when the bus was restored" in (await oncall.tap(stale, "Allow")).content
    await discord.until(lambda: "Status: LOST" in post.content)
    assert "lost when" in (await oncall.submit(await oncall.tap(stale, "Deny with"), "no")).content
    assert not (await rig.bus.messages.one(1)).has_ended
