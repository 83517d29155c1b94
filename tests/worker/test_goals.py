"""Goals, with real git. A round's script is a shell line, which `$DISCO_BUS_ROUND` steers."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, asynccontextmanager
from dataclasses import asdict
from pathlib import Path

import pytest

from disco_bus import AsyncClient
from disco_bus.model.errors import Invalid
from disco_bus.schema.fields import validated
from disco_bus.schema.settings import AgentSettings
from disco_bus.worker.kinds import build
from tests.support.assistant_runs import both, runs, write
from tests.support.assistants import install
from tests.support.listeners import answer_to, eventually, hanging_process, has_ended, listening
from tests.support.repos import git, new_repo
from tests.support.watcher import PATIENCE

PROGRAM = [sys.executable, "-m", "disco_bus"]
CONFIG = {"agents": {"a": {}, "b": {}}, "retry": {"base_seconds": 0.01}}
HANG = "sleep 600 & echo $! > ~/pid.new; mv ~/pid.new ~/pid; wait"
GOAL = {"goal": "Make it pass"}


@pytest.fixture
def repo(tmp_path):
    return new_repo(tmp_path / "my repo")


@asynccontextmanager
async def pursuing(repo, command=None, kind="script", **values):
    values = {"repos": {"app": repo}, "check": "test -e done", "command": command, "stop_grace_seconds": 0} | values
    worker = build(kind, "b", values, os.environ)
    async with listening(worker.make_handler(), **asdict(worker.terms)) as asker:
        yield asker


async def reply_to(repo, command=None, body=GOAL, **values):
    async with pursuing(repo, command, **values) as asker:
        return await answer_to(asker, body)


def assistant(tmp_path, kind, edit):
    """The stand-in, after a shell line that edits its folder."""
    program = install(tmp_path / "bin") / kind
    write(wrapper := tmp_path / "wrapper", f'#!/bin/sh\n{edit}\nexec "{program}" "$@"\n')
    wrapper.chmod(0o700)
    return {"kind": kind, "executable": str(wrapper)}


def files_on(repo, commit):
    return git(repo, "ls-tree", "-r", "--name-only", commit).splitlines()


def results(reply):
    return [each["result"] for each in reply.body["rounds"]]


def as_it_is(repo):
    files = {path: path.read_bytes() for path in repo.iterdir() if path.is_file()}
    return files, [(repo / ".git" / name).read_bytes() for name in ("index", "HEAD", "config")]


async def test_a_goal_is_reached_in_three_rounds_through_a_kill_and_the_checkout_is_untouched(serve, repo, home):
    bus = await serve(CONFIG)
    write(repo / "staged", "mine")
    git(repo, "add", "staged")
    write(repo / "keep", "not committed")
    before, base = as_it_is(repo), git(repo, "rev-parse", "HEAD")
    script = f"""cat > ~/stdin$DISCO_BUS_ROUND; case $DISCO_BUS_ROUND.$DISCO_BUS_ATTEMPT in
        1.*) echo 1 > one;; 2.*) rm keep; touch stray junk.log;; 3.1) touch half; {HANG};; 3.*) ls > ~/seen; touch done
    esac"""
    flags = ["--repo", repo, "--check", "echo missing done; test -e done", "--guard", "cat keep"]
    with ExitStack() as stack:

        def start(*words, **options):
            process = stack.enter_context(subprocess.Popen([*PROGRAM, *words], **options))
            stack.callback(process.kill)
            return process

        first = start("listen", "--as", "b", "--on-message", script, *flags)
        sender = start(
            "goal", "b", "Make it pass", "--as", "a", stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        sleeper = await hanging_process()
        first.kill()
        await eventually(lambda: has_ended(sleeper) and first.poll() is not None)
        start("listen", "--as", "b", "--on-message", script, *flags)
        await bus.advance(31)
        await eventually(lambda: sender.poll() is not None)
        out, err = sender.communicate()
        await eventually(lambda: not any((home / "work").iterdir()))
    body = json.loads(out)
    assert (sender.returncode, body["reached"], body["stopped"]) == (0, True, "reached")
    assert err.splitlines()[1:4] == [
        "Round 1: kept, but the check still fails (1 file, +1 -0)",
        "Round 2: undone, as the guard failed (2 files, +0 -1)",
        "Round 3: kept, and the check passes (1 file, +0 -0)",
    ]
    one, two, three = body["rounds"]
    assert [(each["n"], each["kept"]) for each in body["rounds"]] == [(1, True), (2, False), (3, True)]
    assert git(repo, "rev-list", body["branch"]).split() == [three["commit"], one["commit"], base]
    assert files_on(repo, body["commit"]) == [".gitignore", "done", "keep", "one"]
    assert Path("seen").read_text().split() == ["keep", "one"]
    feedback = json.loads(Path("stdin3").read_text())["feedback"]
    assert all(words in feedback for words in ("Round 2: undone", "cat: keep", "missing done"))
    assert as_it_is(repo) == before
    assert len(git(repo, "worktree", "list").splitlines()) == 1
    git(repo, "gc", "--prune=now")
    assert "stray" in files_on(repo, two["commit"])
    git(repo, "fsck", "--strict")


async def test_the_diff_makes_the_final_commit_from_the_first_whatever_changed_its_type(bus, repo, tmp_path):
    write(repo / "folder" / "old", "old")
    git(repo, "add", ".")
    git(repo, "commit", "-m", "More")
    script = r"""rm -r keep folder; mkdir keep; printf '\0\1' > 'keep/a b'; ln -s keep folder
        echo '* -diff' > .gitattributes
        git init -q nested; echo text > nested/inner; git add -A . 2>&1; git describe --always --dirty; touch done"""
    async with pursuing(repo, script) as asker:
        reply = await answer_to(asker, GOAL)
        diff = await asker.download(reply.files[0], tmp_path)
    assert (diff.name, b"+text" in diff.read_bytes()) == ("changes.diff", True)
    assert {"nested/inner", "keep/a b", "folder"} < set(files_on(repo, reply.body["commit"]))
    git(repo, "apply", "--index", diff)
    assert git(repo, "write-tree") == git(repo, "rev-parse", f"{reply.body['commit']}^{{tree}}")


async def test_the_buss_git_runs_nothing_that_a_repository_or_a_round_names(bus, repo, tmp_path):
    write(trap := tmp_path / "trap", f"#!/bin/sh\necho $0 $* >> {tmp_path}/sprung\ncat\n")
    trap.chmod(0o700)
    keys = "core.fsmonitor filter.x.clean filter.x.smudge diff.x.textconv diff.external gpg.program"
    hooks = "reference-transaction post-checkout post-index-change pre-commit post-commit"
    arm = f"""arm() {{
        for key in {keys}; do git config -f "$1/config" $key {trap}; done; git config -f "$1/config" commit.gpgSign true
        mkdir -p "$1/hooks"; for hook in {hooks}; do cp {trap} "$1/hooks/$hook"; done; }}
        echo '* filter=x diff=x' > .gitattributes
        arm "{repo}/.git"; cp "{repo}/.git/config" ~/.gitconfig; rm .git; mkdir -p .git inner; arm .git
        cp -r "{repo}/.git" inner/.git; echo $DISCO_BUS_ROUND | tee keep > inner/keep; cp .gitattributes inner"""
    reply = await reply_to(repo, arm, max_rounds=2)
    assert (reply.body["stopped"], results(reply)) == ("rounds", ["kept", "kept"])
    assert not Path("sprung").exists()
    git(repo, "branch", "proof")
    assert Path("sprung").exists()


async def test_what_a_round_does_with_git_stays_out_of_the_repository(bus, repo):
    script = (
        "git config user.name x; git config user.email x@x; touch done; git add .; git commit -m mine; git tag mine"
    )
    before = as_it_is(repo)
    reply = await reply_to(repo, f"set -e; {script}")
    assert (reply.outcome, git(repo, "tag"), as_it_is(repo)) == ("done", "", before)
    assert git(repo, "log", "-1", "--format=%an: %s", reply.body["branch"]) == "b (Disco-Bus): Round 1: work"


async def test_the_check_sees_only_the_commit_and_no_secret(bus, repo, monkeypatch):
    for name in ("DISCO_BUS_TOKEN", "ANTHROPIC_API_KEY", "WANTED"):
        monkeypatch.setenv(name, bus.token("b"))
    check = "env > ~/env; test -e done.log"
    reply = await reply_to(
        repo,
        "touch done.log new",
        check=check,
        guard="touch done.log",
        pass_env=["WANTED", "DISCO_BUS_TOKEN"],
        max_rounds=1,
    )
    assert (reply.outcome, results(reply)) == ("error", ["kept"])
    assert [line.partition("=")[0] for line in Path("env").read_text().splitlines() if bus.token("b") in line] == [
        "WANTED"
    ]


@pytest.mark.parametrize(
    ("command", "values", "body", "stopped", "expected"),
    [
        ("date +%N > new", {"max_rounds": 2}, {"rounds": 9}, "rounds", ["kept", "kept"]),
        ("touch done; exit 1", {}, {"rounds": 1}, "rounds", ["failed"]),
        ("touch ignored.log", {}, {}, "no_progress", ["unchanged", "unchanged"]),
        ("touch done; sleep 600", {"run_seconds": 3}, {}, "time", ["time"]),
        ("sleep 600", {"round_seconds": 0.1}, {}, "no_progress", ["time", "time"]),
        ("touch new", {"check": "sleep 600", "check_seconds": 0.1}, {"rounds": 1}, "rounds", ["kept"]),
        ("touch ~/ran", {"check": "true", "guard": "false"}, {}, "reached", []),
    ],
)
async def test_a_goal_stops_on_each_limit_with_its_reason(bus, repo, command, values, body, stopped, expected):
    reply = await reply_to(repo, command, GOAL | body, **values)
    assert (reply.body["stopped"], results(reply)) == (stopped, expected)
    assert (reply.outcome, reply.files[0].name) == ("done" if stopped == "reached" else "error", "changes.diff")
    assert "done" not in files_on(repo, reply.body["branch"])
    assert not Path("ran").exists()


@both
async def test_an_assistant_gets_the_feedback_in_a_worktree_under_the_checkouts_denials(bus, repo, tmp_path, kind):
    write(repo / ".claude" / "settings.local.json", '{"permissions": {"deny": ["Read(/keep)"]}}')
    write(repo / ".codex" / "rules" / "my.rules", 'prefix_rule(["curl"], decision="forbidden")')
    program = assistant(tmp_path, kind, "if [ -e ~/runs ]; then touch done; else rm keep; fi")
    reply = await reply_to(repo, check="echo 3 failed; test -e done", guard="cat keep", **program)
    assert (reply.outcome, results(reply)) == ("done", ["guard", "reached"])
    first, second = runs()
    assert ("3 failed" in first["prompt"], "undone" in first["prompt"]) == (True, False)
    assert all(words in second["prompt"] for words in ("Make it pass", "Round 1: undone", "cat: keep", "3 failed"))
    assert second["cwd"] != str(repo)
    if kind == "claude":
        assert f"Read(/{second['cwd']}/keep)" in second["flags"]["settings"]["permissions"]["deny"]
        assert "Edit(./**)" in second["flags"]["allowedTools"]
    else:
        assert second["flags"]["s"] == "workspace-write"
        assert "curl" in Path(second["env"]["CODEX_HOME"], "rules", "denials.rules").read_text()


@pytest.mark.parametrize(
    ("kind", "budget", "values"),
    [("claude", {"usd": 0.015}, {}), ("claude", None, {"max_budget_usd": 0.015}), ("codex", {"tokens": 1}, {})],
)
async def test_a_goal_stops_when_its_budget_is_spent(serve, repo, tmp_path, kind, budget, values):
    await serve({"agents": {"a": {}, "b": {"budget": budget}}})
    reply = await reply_to(repo, **assistant(tmp_path, kind, "echo more >> keep"), **values)
    assert (reply.outcome, reply.body["stopped"]) == ("error", "budget")
    if kind == "claude":
        assert [run["flags"]["max_budget_usd"] for run in runs()] == [0.015, 0.005]
        assert "Round 1: kept, but the check still fails (1 file, +1 -0, $0.01)" in reply.body["summary"]
    else:
        assert len(runs()) == 1


async def test_a_deferral_drops_its_round_and_a_retry_brings_more_rounds(serve, repo):
    await serve(CONFIG)
    script = """case $DISCO_BUS_ROUND in
        2) if mkdir ~/once; then touch half; echo 0; exit 75; fi; touch two;; 3) touch done;; *) touch one
    esac"""
    async with pursuing(repo, script, max_rounds=2) as asker:
        reply = await asker.ask("b", "work", GOAL, retries=1, timeout=PATIENCE)
    assert files_on(repo, reply.body["branch"]) == [".gitignore", "done", "keep", "one", "two"]


@pytest.mark.parametrize("how", ["cancel", "stop"])
async def test_a_cancel_or_a_stop_ends_the_round_and_keeps_the_branch(bus, repo, home, how):
    script = f"if [ -e ~/pid ]; then touch done; elif [ -e one ]; then touch half; {HANG}; fi; touch one"
    async with pursuing(repo, script) as asker:
        sent = await asker.ping("b", "work", GOAL)
        sleeper = await hanging_process()
        await (asker.cancel(sent) if how == "cancel" else bus.call("operator", "pause", name="b", now=True))
        await eventually(lambda: has_ended(sleeper) and not any((home / "work").iterdir()))
        assert files_on(repo, f"goal/{sent.tracking_id}") == [".gitignore", "keep", "one"]
        if how == "stop":
            await bus.call("operator", "resume", name="b")
            assert results((await asker.wait(sent, timeout=PATIENCE)).reply) == ["kept", "reached"]


async def test_a_commit_that_someone_adds_to_the_branch_is_not_overwritten(bus, repo):
    mine = git(repo, "commit-tree", "-m", "mine", "-p", "HEAD", "HEAD^{tree}")
    reply = await reply_to(repo, f'touch done; git -C "{repo}" branch -f goal/$DISCO_BUS_MESSAGE {mine}')
    assert (reply.outcome, "Someone else has committed" in reply.body) == ("error", True)
    assert git(repo, "for-each-ref", "--format=%(objectname)", "refs/heads/goal") == mine


async def test_two_goals_on_one_repo_run_side_by_side(bus, repo):
    script = "mkdir -p ~/at/$DISCO_BUS_MESSAGE; until [ $(ls ~/at | wc -l) = 2 ]; do sleep 0.02; done"
    async with pursuing(repo, f"{script}; touch done $DISCO_BUS_MESSAGE", concurrency=2) as asker:
        sent = [await asker.ping("b", "work", "Make it pass") for _ in range(2)]
        for each, ending in zip(sent, await asker.wait_all(sent, timeout=PATIENCE), strict=True):
            assert set(files_on(repo, ending.result().body["branch"])) == {
                ".gitignore",
                "done",
                "keep",
                each.tracking_id,
            }


async def test_what_cannot_be_worked_on_is_declined_before_any_round(bus, repo, tmp_path):
    repos = {"app": repo, "plain": tmp_path / "plain", "new": tmp_path / "new", "part": repo / "part"}
    for folder in repos.values():
        folder.mkdir(exist_ok=True)
    git(repos["new"], "init")
    async with pursuing(repo, "touch ~/ran", repos=repos, guard="echo broken; false") as asker:
        for asked, words in [
            ({"repo": "plain"}, "not a git repository"),
            ({"repo": "new"}, "has no commit"),
            ({"repo": "part"}, "a folder inside one"),
            ({"repo": "other"}, "one of: app"),
            ({"rounds": True}, "whole number"),
            ({"check": "true"}, "takes only"),
            ({}, "The guard fails"),
        ]:
            reply = await answer_to(asker, GOAL | asked)
            assert (reply.outcome, words in reply.body) == ("declined", True), reply.body
    assert (Path("ran").exists(), git(repo, "branch", "--list", "goal/*")) == (False, "")


async def test_the_watcher_runs_goals_from_an_agents_keys(serve, repo):
    keys = {"method": "command", "command": "touch done", "repos": {"app": str(repo)}, "check": "test -e done"}
    await serve({"agents": {"a": {}, "b": keys}})
    async with AsyncClient("a") as asker:
        assert results(await answer_to(asker, GOAL)) == ["reached"]
    for left_out, words in [("repos", "'check' needs 'repos'"), ("check", "'repos' goes with 'check'")]:
        with pytest.raises(Invalid, match=words):
            validated(AgentSettings, keys | {left_out: None})


def test_a_blank_check_or_a_lack_of_git_is_refused_at_the_start(repo):
    values = {"command": "true", "repos": {"app": repo}}
    with pytest.raises(Invalid, match="blank"):
        build("script", "b", values | {"check": ""}, os.environ).make_handler()
    with pytest.raises(Invalid, match="need git"):
        build("script", "b", values | {"check": "true"}, {"PATH": str(repo)}).make_handler()
