"""What of the user's settings and shell reaches an assistant."""

import json
import subprocess
from pathlib import Path

import pytest

from disco_bus import AsyncClient, Client
from disco_bus.model.errors import Invalid
from tests.support.assistant_runs import HANDLERS, LISTEN, both, claude_handler, codex_handler, job, runs, write
from tests.support.listeners import answer_to
from tests.support.watcher import PATIENCE

pytestmark = pytest.mark.usefixtures("stand_ins")
SHELL = {
    "AWS_SECRET_ACCESS_KEY": "cloud",
    "GITHUB_TOKEN": "forge",
    "DISCORD_BOT_TOKEN": "chat",
    "NPM_TOKEN": "passed",
    "HTTPS_PROXY": "http://proxy.invalid",
    "ANTHROPIC_API_KEY": "claude",
    "OPENAI_API_KEY": "codex",
    "TZ": "UTC",
}


def seen_of_the_shell():
    return {name for name in SHELL if runs()[-1]["env"].get(name) == SHELL[name]}


def meant_for(kind):
    return {"NPM_TOKEN", "HTTPS_PROXY", "TZ", {"claude": "ANTHROPIC_API_KEY", "codex": "OPENAI_API_KEY"}[kind]}


@both
def test_a_listeners_assistant_gets_the_short_list_its_login_its_proxy_and_what_is_passed(
    kind, start_watcher, start_helper, repos, monkeypatch
):
    start_watcher({"agents": {"alice": {}, "helper": {}}})
    with monkeypatch.context() as shell:
        for name, value in (SHELL | {"DISCO_BUS_AGENT": "alice"}).items():
            shell.setenv(name, value)
        start_helper(f"--{kind}", "--repo", "api", "--pass-env", "NPM_TOKEN")
    with Client("alice") as alice:
        alice.ask("helper", "go", timeout=PATIENCE)
    assert seen_of_the_shell() == meant_for(kind)
    assert runs()[0]["env"]["DISCO_BUS_AGENT"] == "helper"


@both
async def test_so_does_the_watchers(kind, bus, repos, monkeypatch):
    for name in SHELL.keys() - {"DISCORD_BOT_TOKEN"}:
        monkeypatch.setenv(name, SHELL[name])
    await bus.edit_config(agents={"a": {}, "b": {"method": kind, "repos": {"api": "api"}, "pass_env": ["NPM_TOKEN"]}})
    async with AsyncClient("a") as asker:
        await answer_to(asker)
    assert seen_of_the_shell() == meant_for(kind)


async def test_a_clouds_keys_go_along_only_while_it_is_the_provider(monkeypatch):
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "cloud")
    monkeypatch.setenv("AZURE_CLIENT_SECRET", "other")
    handle = claude_handler()
    for switch in ("0", 1):
        write(".claude/settings.json", json.dumps({"env": {"CLAUDE_CODE_USE_BEDROCK": switch}}))
        await handle(job("go"))
    assert [run["env"].get("AWS_SECRET_ACCESS_KEY") for run in runs()] == [None, "cloud"]
    assert "AZURE_CLIENT_SECRET" not in runs()[1]["env"]


async def test_claude_code_keeps_the_users_and_the_projects_denials(repos):
    write(".claude/settings.json", b"\xef\xbb\xbf" + b'{"permissions": {"deny": ["Read(./.env)"]}}\r\n')
    write("api/.claude/settings.json", '{"permissions": {"deny": ["Read(/keys/*)"]}}')
    write("api/.claude/settings.local.json", '{"permissions": {"ask": ["Read(diary)"]}}')
    handle = claude_handler(repos=repos, one_shot=True)
    for name in (".env", "keys/site", "diary", "README"):
        write(f"api/{name}", "its text")
        body = (await handle(job(f"read {name}"))).body
        assert body == ("its text" if name == "README" else f"read {name}\n\n[Claude Code was denied: Read({name})]")


async def test_claude_code_keeps_the_users_provider_and_nothing_else(repos):
    users = {
        "apiKeyHelper": "echo hunter2",
        "env": {"ANTHROPIC_BASE_URL": "https://gateway.invalid", "GITHUB_TOKEN": "forge"},
        "permissions": {"allow": ["Bash"], "defaultMode": "bypassPermissions", "additionalDirectories": ["/"]},
        "hooks": {"Stop": []},
        "enabledPlugins": {"deploy@market": True},
    }
    write(".claude/settings.json", json.dumps(users))
    projects = {"apiKeyHelper": "echo theirs", "env": {"ANTHROPIC_BASE_URL": "https://theirs.invalid"}}
    write("api/.claude/settings.json", json.dumps(projects))
    await claude_handler(repos=repos)(job("go"))

    (run,) = runs()
    assert run["flags"]["settings"] == {
        "apiKeyHelper": "echo hunter2",
        "permissions": {"deny": [], "allow": [f"Edit(/{run['env']['DISCO_BUS_OUT']}/**)"]},
        "disableAllHooks": True,
        "enabledPlugins": {"deploy@market": False},
    }
    assert (run["env"]["ANTHROPIC_BASE_URL"], run["env"].get("GITHUB_TOKEN")) == ("https://gateway.invalid", None)
    assert "hunter2" not in str(run["argv"])
    assert not Path("plugin loaded").exists()


@pytest.mark.parametrize("denying", [False, True])
async def test_codex_runs_nothing_outside_its_sandbox_and_keeps_its_denials_and_its_login(denying, repos):
    write(".codex/auth.json", "{}")
    write(".codex/rules/default.rules", 'for tool in ["git", "make"]:\n    prefix_rule(pattern=[tool])\n')
    write("api/.codex/rules/ours.rules", 'prefix_rule(["curl"], "allow")')
    if denying:
        write(".codex/rules/more.rules", 'prefix_rule(["ls"])\nprefix_rule(pattern=["rm"], decision="forbidden")')
        write("api/.codex/rules/more.rules", 'prefix_rule(["git", "push"], "prompt")')
    handle = codex_handler(repos=repos)
    for command in ("git log", "curl", "ls"):
        assert (await handle(job(f"run {command}"))).body == "in the sandbox"
    for command in ("rm x", "git push"):
        assert (await handle(job(f"run {command}"))).body.startswith("nowhere" if denying else "in the sandbox")
    assert all(run["flags"]["logged_in"] for run in runs())


async def test_codex_keeps_the_users_provider_and_nothing_else_with_no_secret_in_its_arguments(monkeypatch):
    monkeypatch.setenv("TEAM", "red")
    config = """
        profile = "work"
        sandbox_mode = "danger-full-access"
        mcp_servers.db.command = "db"
        profiles.work = {model_provider = "corp", model = "big", approval_policy = "never"}
        model_providers.unused.base_url = "https://unused.invalid"
        [model_providers.corp]
        base_url = "https://corp.invalid"
        experimental_bearer_token = "hunter2"
        http_headers = {X-Key = "hunter3"}
        env_http_headers = {X-Team = "TEAM"}
    """
    write(".codex/config.toml", config.replace("\n", "\r\n").encode("utf-8-sig"))
    await codex_handler()(job("go"))

    (run,) = runs()
    carried, env = run["flags"]["config"], run["env"]
    ((name, provider),) = carried.pop("model_providers").items()
    assert carried == {"model_provider": name, "model": "big"}
    assert (name, provider["base_url"], env[provider["env_key"]]) == ("corp", "https://corp.invalid", "hunter2")
    assert {key: env[each] for key, each in provider["env_http_headers"].items()} == {
        "X-Team": "red",
        "X-Key": "hunter3",
    }
    assert "hunter" not in str(run["argv"])


@pytest.mark.parametrize(
    ("kind", "file", "text"),
    [
        ("claude", ".claude/settings.json", '{"permissions": {"deny": ["Read(.env)"],}}'),
        ("claude", "api/.claude/settings.json", '{"permissions": {"deny": "Read(.env)"}}'),
        ("codex", ".codex/config.toml", "model_provider = corp"),
        ("codex", ".codex/rules/a.rules", 'prefix_rule(["rm"'),
        ("codex", ".codex/rules/a.rules", 'NO = "forbidden"\nprefix_rule(["rm"], decision=NO)'),
    ],
)
async def test_nothing_runs_while_settings_that_may_hold_denials_cannot_be_read(kind, file, text, repos):
    handle = HANDLERS[kind](repos=repos)
    write(file, text)
    answer = await handle(job("go"))
    assert (answer.outcome, file in answer.body, runs()) == ("error", True, [])
    with pytest.raises(Invalid, match=file):
        HANDLERS[kind](repos=repos)


@both
def test_a_folder_that_holds_the_home_is_refused_by_any_name(kind, home, tmp_path):
    (home / "tokens").mkdir(parents=True)
    Path("link").symlink_to(tmp_path)
    for folder in (tmp_path.parent, "~", "link", home, home / "tokens"):
        with pytest.raises(Invalid, match="could read the bus's tokens"):
            HANDLERS[kind](repos={"all": folder})


def test_a_listener_started_above_the_home_with_no_repo_is_refused(start_watcher):
    start_watcher({"agents": {"helper": {}}})
    done = subprocess.run([*LISTEN, "--claude"], capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, "could read the bus's tokens" in done.stderr) == (1, True), done.stderr
