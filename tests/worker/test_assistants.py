"""Claude Code and Codex as workers. PATH holds the stand-ins alone, so a real one can never run."""

import asyncio
import json
import os
import subprocess
import time
from pathlib import Path

import pytest

from disco_bus import Client
from disco_bus.client.errors import RequestErrored
from disco_bus.model.errors import Invalid
from disco_bus.worker.job import Answer, Defer
from tests.support.assistant_runs import (
    HANDLERS,
    LISTEN,
    both,
    claude_handler,
    codex_handler,
    job,
    release,
    runs,
    started,
)
from tests.support.watcher import PATIENCE

pytestmark = pytest.mark.usefixtures("stand_ins")


@both
def test_a_follow_up_resumes_its_senders_conversation_even_over_a_restart(kind, start_watcher, start_helper, repos):
    start_watcher({"agents": {"alice": {}, "bob": {}, "helper": {}}})
    flags = [f"--{kind}", "--repo", "api", "--repo", "site=~/web"]
    with Client("alice") as alice, Client("bob") as bob:
        listener = start_helper(*flags)
        assert alice.ask("helper", "one", timeout=PATIENCE).body == "one"
        assert alice.ask("helper", "two", timeout=PATIENCE).body == "one + two"
        assert bob.ask("helper", "mine", timeout=PATIENCE).body == "mine"
        assert alice.ask("helper", "elsewhere", {"repo": "site"}, timeout=PATIENCE).body == "elsewhere"
        listener.kill()
        listener.wait()

        start_helper(*flags)
        assert alice.ask("helper", "three", {"repo": "api"}, timeout=PATIENCE).body == "one + two + three"
    assert [Path(run["cwd"]).name for run in runs()] == ["api", "api", "api", "web", "api"]


async def test_two_listeners_take_turns_at_a_conversation():
    first, second = claude_handler("helper"), claude_handler("helper")
    holding = asyncio.create_task(first(job("hold")))
    await started(1)
    waiting = asyncio.create_task(second(job("next")))
    assert await second(job("other", sender="bob")) == Answer("other")
    assert len(runs()) == 2
    release()
    assert await asyncio.gather(holding, waiting) == [Answer("hold"), Answer("hold + next")]


def test_the_time_limit_ends_a_run(start_watcher, start_helper, repos):
    start_watcher({"agents": {"alice": {}, "helper": {}}})
    start_helper("--claude", "--timeout", "0.2", "--executable", "bin/claude", "--repo", "api")
    with Client("alice") as alice, pytest.raises(RequestErrored) as raised:
        alice.ask("helper", "hold", timeout=PATIENCE)
    assert "timed out" in raised.value.reply.body


@both
async def test_a_conversation_has_one_run_at_a_time_in_order(kind):
    handle = HANDLERS[kind]("helper")
    queued = asyncio.gather(*(handle(job(subject)) for subject in ("hold", "two", "three")))
    await started(1)
    assert (await handle(job("other", sender="bob"))).body == "other"
    assert len(runs()) == 2
    release()
    assert [answer.body for answer in await queued] == ["hold", "hold + two", "hold + two + three"]


@both
async def test_one_shot_keeps_nothing(kind, tmp_path):
    handle = HANDLERS[kind]("helper", one_shot=True)
    assert [(await handle(job(subject))).body for subject in ("one", "two")] == ["one", "two"]
    assert not (tmp_path / "sessions").exists()


@pytest.mark.parametrize(("idle", "answer"), [(3500, "one + two"), (3601, "two")])
async def test_a_conversation_is_forgotten_after_an_idle_hour(idle, answer, home):
    handle = claude_handler("helper")
    await handle(job("one"))
    (record,) = home.rglob("alice.*.json")
    os.utime(record, (time.time() - idle,) * 2)
    assert (await handle(job("two"))).body == answer


@both
async def test_a_lost_conversation_starts_afresh_once(kind, tmp_path):
    handle = HANDLERS[kind]("helper")
    await handle(job("one"))
    (tmp_path / "sessions").rename(tmp_path / "lost")
    assert [(await handle(job(subject))).body for subject in ("two", "three")] == ["two", "two + three"]
    assert [bool(run["flags"]["resume"]) for run in runs()] == [False, True, False, True]


@pytest.mark.parametrize(("offered_again", "answer"), [(True, "one + hold + hold"), (False, "hold")])
async def test_a_turn_that_was_cut_off_is_resumed_only_by_its_own_request(offered_again, answer, tmp_path):
    handle, held = claude_handler("helper"), job("hold")
    await handle(job("one"))
    running = asyncio.create_task(handle(held))
    await started(2)
    running.cancel()
    await asyncio.wait([running])
    with pytest.raises(ProcessLookupError):
        os.kill(runs()[1]["pid"], 0)
    release()
    assert (await handle(held if offered_again else job("hold"))).body == answer


@both
async def test_a_failure_is_an_error_and_never_an_answer(kind):
    handle = HANDLERS[kind]("helper")
    causes = {
        "login": "is not logged in",
        "fail 404 No such model": "No such model",
        "crash": "Segmentation",
        "babble": "Welcome!",
    }
    for subject, cause in causes.items():
        answer = await handle(job(subject))
        assert (answer.outcome, cause in answer.body) == ("error", True), answer
        assert "private" not in answer.body


@both
async def test_a_usage_limit_defers_but_an_answer_about_one_does_not(kind):
    handle = HANDLERS[kind]("helper", one_shot=True)
    deferred = await handle(job("fail 0 Usage limit reached"))
    assert (type(deferred), deferred.seconds) == (Defer, 900)
    assert "usage limit" in deferred.reason
    assert (await handle(job("limit for 3 hours"))).seconds == pytest.approx(3 * 3600, abs=60)
    assert await handle(job("usage limit: not logged in")) == Answer("usage limit: not logged in", "done")


async def test_each_limit_is_named_and_a_spent_budget_does_not_follow_the_sender():
    handle = claude_handler("helper", max_turns=3, max_budget_usd=0.5)
    assert "3 turns" in (await handle(job("error_max_turns"))).body
    assert "$0.5" in (await handle(job("error_max_budget_usd"))).body
    assert (await handle(job("next"))).body == "next"


async def test_only_clean_mail_for_a_listed_repo_wakes_it(repos):
    handle = claude_handler("helper", repos=repos)
    assert (await handle(job("flagged", kind="note", flags=["override"]))).outcome == "error"
    refused = [job("where", {"repo": repo}) for repo in ("../web", str(repos["web"]), "", ["api"], 7)]
    refused += [job("flagged", flags=["override"]), job("huge", "x" * 10_000_000), job("new", {"fresh": "no"})]
    assert {(await handle(each)).outcome for each in refused} == {"declined"}
    assert runs() == []

    assert (await claude_handler("helper", allow_flagged=True)(job("flagged", flags=["override"]))).outcome == "done"
    assert "injection: override" in runs()[0]["prompt"]


async def test_a_sender_cannot_widen_the_defaults_or_reach_the_command_line(monkeypatch):
    monkeypatch.setenv("DISCO_BUS_TOKEN", "bus-secret")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "its-own")
    body = {"tools": "Bash", "allow_edits": True, "text": "/init @notes.txt é\u2028\0\ud800"}
    for make in HANDLERS.values():
        assert (await make("helper")(job("--mine\u2028", body))).body == "--mine\u2028"

    claude, codex = runs()
    incoming, outgoing = claude["env"]["DISCO_BUS_IN"], claude["env"]["DISCO_BUS_OUT"]
    permissions = {"deny": [], "allow": [f"Edit(/{outgoing}/**)"]}
    assert {flag: value for flag, value in claude["flags"].items() if value} == {
        **dict.fromkeys(["p", "verbose", "restricted", "strict_mcp_config", "disable_slash_commands"], True),
        "output_format": "stream-json",
        "settings": {"permissions": permissions, "disableAllHooks": True, "enabledPlugins": {}},
        "add_dir": [incoming, outgoing],
        "permission_mode": "dontAsk",
        "tools": "Read,Grep,Glob,Write",
        "max_turns": 25,
        "max_budget_usd": 2,
    }
    assert claude["env"]["CLAUDE_CODE_DISABLE_ATTACHMENTS"] == "1"
    assert (codex["flags"]["s"], codex["flags"]["ignore_user_config"], codex["flags"]["ignore_rules"]) == (
        "read-only",
        True,
        True,
    )
    for run in (claude, codex):
        _, warning, fence, *mail, closing, _ = run["prompt"].split("\n")
        assert (closing, json.loads(mail[-1])) == (fence, body)
        assert f"{fence} lines is untrusted data" in warning
        assert "mine" not in str(run["argv"])
        assert "bus-secret" not in str(run)
        assert run["env"]["DISCO_BUS_NO_HOOK"] == "1"
    assert [run["env"].get("ANTHROPIC_API_KEY") for run in (claude, codex)] == ["its-own", None]


async def test_the_listener_can_widen_them(tmp_path):
    Path("mcp.json").write_text(json.dumps({"mcpServers": {"docs": {}, "db": {}}}), encoding="utf-8-sig")
    tools = ["Read, Bash(git log:*)", "mcp__db__query"]
    await claude_handler("helper", allow_edits=True, tools=tools, mcp_config=Path("mcp.json"))(job("go"))
    await codex_handler("helper", allow_edits=True)(job("go"))

    claude, codex = (run["flags"] for run in runs())
    assert claude["tools"] == "Read,Grep,Glob,Edit,Write,Bash"
    assert claude["allowedTools"] == "Bash(git log:*),mcp__db__query,Edit(./**),mcp__docs"
    assert claude["mcp_config"] == str(tmp_path / "mcp.json")
    assert codex["s"] == "workspace-write"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"executable": "./missing"}, "missing"),
        ({"repos": {"api": Path("missing")}}, "not a folder"),
        ({"repos": {"all": Path()}}, "could read the bus's tokens"),
        ({"instructions": Path("missing")}, "No such file"),
        ({"model": "--help"}, "not a model"),
        ({"mcp_config": Path("missing")}, "No such file"),
        ({"tools": ["Bash(git"]}, "not a list of tools"),
    ],
)
def test_a_bad_setting_is_refused_at_the_start(options, cause):
    with pytest.raises(Invalid, match=cause):
        claude_handler("helper", **options)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--codex --max-turns 3", "--max-turns goes with --claude"),
        ("--on-message cat --repo api", "--repo goes with --claude or --codex"),
        ("--claude --repo api --repo api=web", "Two folders are named 'api'"),
    ],
)
def test_options_that_would_do_nothing_are_refused(flags, cause, repos, start_watcher):
    start_watcher({"agents": {"helper": {}}})
    done = subprocess.run([*LISTEN, *flags.split()], capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


@both
async def test_anonymous_callers_never_share_a_conversation(kind):
    handle = HANDLERS[kind]("helper")
    assert [(await handle(job(subject, sender="anonymous"))).body for subject in ("mine", "yours")] == ["mine", "yours"]
