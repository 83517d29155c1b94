import json
from pathlib import Path

import pytest

from disco_bus import AsyncClient, Invalid
from disco_bus.schema.fields import validated
from disco_bus.schema.settings import AgentSettings
from tests.support.assistants import install
from tests.support.listeners import HANGS, answer_to, eventually, hanging_process, has_ended


def agents(command, **more):
    return {"a": {}, "b": {"method": "command", "command": command, **more}}


async def test_a_handler_inherits_only_what_is_listed(serve, monkeypatch):
    monkeypatch.setenv("PGPASSWORD", "secret")
    monkeypatch.setenv("WANTED", "given")
    await serve({"agents": agents(["env"], pass_env=["WANTED"])})
    async with AsyncClient("a") as asker:
        seen = (await answer_to(asker)).body
    assert {"WANTED=given", "DISCO_BUS_AGENT=b"} <= set(seen.splitlines())
    assert "PGPASSWORD" not in seen


async def test_a_cards_paths_start_at_the_card(serve):
    Path("cards/work").mkdir(parents=True)
    Path("cards/work/answer").write_text("found")
    delivery = {"method": "command", "command": "cat answer", "cwd": "work"}
    Path("cards/b.json").write_text(json.dumps({"name": "b", "delivery": delivery}))
    await serve({"agents": {"a": {}}, "agent_cards": "cards"})
    async with AsyncClient("a") as asker:
        assert (await answer_to(asker)).body == "found"


async def test_claude_is_an_error_until_its_program_is_there_and_then_answers_from_its_repo(serve):
    Path("site").mkdir()
    result = {"type": "result", "subtype": "success", "is_error": False, "result": "Looks fine."}
    Path("site/result").write_text(json.dumps(result))
    await serve({"agents": {"a": {}, "b": {"method": "claude", "repos": {"site": "site"}, "executable": "./stand-in"}}})
    async with AsyncClient("a") as asker:
        reply = await answer_to(asker, "Review it.")
        assert (reply.outcome, "stand-in" in reply.body) == ("error", True)
        Path("stand-in").write_text("#!/bin/sh\ncat result\n")
        Path("stand-in").chmod(0o700)
        assert (await answer_to(asker, "Review it.")).body == "Looks fine."


async def test_codex_runs_in_its_repo_with_its_keys_and_resumes(serve, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(install(tmp_path / "bin")))  # The stand-ins alone, so a real one can never run.
    Path("site").mkdir()
    await serve({"agents": {"a": {}, "b": {"method": "codex", "repos": {"site": "site"}, "allow_edits": True}}})
    async with AsyncClient("a") as asker:
        assert [(await answer_to(asker)).body for _ in range(2)] == ["work", "work + work"]
    run = json.loads((Path.home() / "runs").read_text().splitlines()[0])
    assert (Path(run["cwd"]).name, run["flags"]["s"]) == ("site", "workspace-write")


async def test_the_poll_starts_restarts_and_stops_a_worker(bus):
    async with AsyncClient("a") as asker:
        sent = await asker.ping("b", "work")
        await bus.edit_config(agents=agents(HANGS))
        first = await hanging_process()
        await bus.edit_config(agents=agents(HANGS, description="Not about its program."))
        assert not has_ended(first)

        await bus.edit_config(agents=agents("printf new"))
        assert (await asker.wait(sent)).reply.body == "new"
        await eventually(lambda: has_ended(first))

        await bus.edit_config(agents={"a": {}, "b": {}})
        await bus.parked(0)
        assert (await asker.show(await asker.ping("b", "work"))).state == "DELIVERED"


async def test_an_import_starts_nothing(serve, tmp_path):
    await serve({"agents": agents("touch ran")})
    async with AsyncClient("operator") as operator:
        await operator.export_to("export.jsonl")
    other = await serve(home=tmp_path / "other")
    async with AsyncClient(url=other.url, token=other.token("operator")) as operator:
        await operator.import_from("export.jsonl")
        sent = await operator.ping("b", "work")
        await other.watcher.poll()
        assert (await operator.wait(sent, timeout=0.2)).message.state == "DELIVERED"
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    "delivery", [{"method": "command", "command": "true"}, {"method": "claude"}, {"method": "codex"}]
)
async def test_the_api_cannot_set_a_method_that_runs_a_program(bus, delivery):
    for given in (delivery, {"delivery": delivery}):
        with pytest.raises(Invalid, match="only the watcher's config file or a card"):
            await bus.call("operator", "add_agent", name="new", **given)


@pytest.mark.parametrize(
    ("settings", "told"),
    [
        ({"method": "command"}, "needs 'command'"),
        ({"method": "codex"}, "needs 'repos'"),
        ({"method": "codex", "repos": {"a": "a"}, "max_turns": 3}, "'max_turns' goes with"),
        ({"method": "shell"}, "method: Input should be"),
        ({"concurrency": 2}, "'concurrency' goes with"),
        ({"method": "command", "command": "true", "allow_edits": True}, 'goes with "method": "claude"'),
        ({"method": "command", "command": " "}, "must not be blank"),
    ],
)
def test_settings_that_do_not_fit_their_method_are_named(settings, told):
    with pytest.raises(Invalid, match=told):
        validated(AgentSettings, settings)
