import json
import signal
from pathlib import Path

import pytest

from disco_bus import AsyncClient, Invalid
from disco_bus.schema.fields import validated
from disco_bus.schema.settings import AgentSettings
from tests.support.assistants import install
from tests.support.listeners import UNTIL_GO, answer_to, hanging_process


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


async def test_claudes_mail_waits_until_its_program_is_there_and_is_then_answered_from_its_repo(serve):
    Path("site").mkdir()
    result = {"type": "result", "subtype": "success", "is_error": False, "result": "Looks fine."}
    Path("site/result").write_text(json.dumps(result))
    claude = {"method": "claude", "repos": {"site": "site"}, "executable": "./stand-in"}
    bus = await serve({"agents": {"a": {}, "b": claude}})
    async with AsyncClient("a") as asker:
        sent = await asker.ping("b", "work", "Review it.")
        (told,) = (await bus.call("operator", "ping_read", wait=30))["messages"]
        assert "stand-in" in told["body"]
        Path("stand-in").write_text("#!/bin/sh\ncat result\n")
        Path("stand-in").chmod(0o700)
        assert (await asker.wait(sent)).reply.body == "Looks fine."


async def test_codex_runs_in_its_repo_with_its_keys_and_resumes(serve, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(install(tmp_path / "bin")))  # The stand-ins alone, so a real one can never run.
    Path("site").mkdir()
    await serve({"agents": {"a": {}, "b": {"method": "codex", "repos": {"site": "site"}, "allow_edits": True}}})
    async with AsyncClient("a") as asker:
        assert [(await answer_to(asker)).body for _ in range(2)] == ["work", "work + work"]
    run = json.loads((Path.home() / "runs").read_text().splitlines()[0])
    assert (Path(run["cwd"]).name, run["flags"]["s"]) == ("site", "workspace-write")


async def test_the_poll_starts_changes_and_stops_a_worker_and_work_in_hand_finishes_as_it_began(bus):
    async with AsyncClient("a") as asker:
        sent = await asker.ping("b", "work")
        await bus.edit_config(agents=agents(f"{UNTIL_GO}; printf old"))
        await hanging_process()

        await bus.edit_config(agents=agents("printf new"))
        Path("go").touch()
        ending = await asker.wait(sent)
        assert (ending.reply.body, ending.message.attempt) == ("old", 1)
        assert (await answer_to(asker)).body == "new"

        await bus.edit_config(agents={"a": {}, "b": {}})
        await bus.parked(0)
        assert (await asker.show(await asker.ping("b", "work"))).state == "DELIVERED"


@pytest.mark.parametrize(("second_signal", "state"), [(False, "REPLIED"), (True, "DELIVERED")])
async def test_a_stopping_watcher_lets_work_finish_unless_signalled_again(start_watcher, second_signal, state):
    watcher = start_watcher({"agents": agents(UNTIL_GO, cwd=str(Path.cwd()), stop_grace_seconds=600)})
    async with AsyncClient("a") as asker:
        sent = await asker.ping("b", "work")
        await hanging_process()
        watcher.process.send_signal(signal.SIGTERM)
        watcher.wait_for_output("A second signal")
        watcher.process.send_signal(signal.SIGTERM) if second_signal else Path("go").touch()
        assert watcher.exit_code() == 0
        watcher.config["agents"]["b"] = {}
        watcher.start()
        assert (await asker.show(sent)).state == state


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
