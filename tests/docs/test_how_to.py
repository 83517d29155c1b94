"""Each how-to page opens with its goal and an example that works, and then gives the catch."""

import asyncio
import json
import os
import re

import pytest

from tests.support.assistants import install
from tests.support.discord import DiscordStandIn
from tests.support.discord.guilds import OWNER_ID
from tests.support.nats import PROGRAM, NatsServer
from tests.support.pages import ROOT, page, run_examples

NAMES = sorted(file.stem for file in (ROOT / "docs" / "how-to").glob("*.md"))
WITH_A_SERVER = {"discord", "nats", "scaling"}  # Each has a test of its own below.
AGENTS = {"agents": {"agent-a": {}, "agent-b": {}}}


def opening(name):
    return page(f"docs/how-to/{name}.md").partition("\n## ")[0]


def around_its_config(name):
    before, config, after = re.split(r"^```json\n(.*?)^```$", opening(name), flags=re.MULTILINE | re.DOTALL)
    return before, json.loads(config), after


@pytest.fixture(autouse=True)
def stand_in_assistants(tmp_path, monkeypatch):
    """They come first on PATH, so a real one can never run."""
    monkeypatch.setenv("PATH", str(install(tmp_path / "bin")), prepend=os.pathsep)


@pytest.mark.parametrize("name", NAMES)
def test_a_how_to_has_a_goal_then_an_example_with_a_check_then_the_catch(name):
    assert re.match(r"# .+\n\n[^`#|\n]|# .+\n\n`\w", opening(name))
    assert re.search(r"^```(sh|python)\n.*(^```text\n|^ +assert )", opening(name), re.MULTILINE | re.DOTALL)
    assert page(f"docs/how-to/{name}.md").startswith(f"{opening(name)}\n## The catch\n")


@pytest.mark.parametrize("name", [name for name in NAMES if name not in WITH_A_SERVER])
def test_a_how_tos_example_prints_what_the_page_shows(start_watcher, name, tmp_path, monkeypatch):
    start_watcher(AGENTS)
    (project := tmp_path / "project").mkdir()  # An assistant may not work in a folder that holds the home.
    monkeypatch.chdir(project)

    run_examples(opening(name))


def test_the_discord_example_passes_its_check_and_reaches_dispatch(start_watcher, monkeypatch):
    with DiscordStandIn() as discord:
        monkeypatch.setenv("DISCORD_BOT_TOKEN", discord.token)
        watcher = start_watcher(AGENTS | {"discord": discord.config(operators=[str(OWNER_ID)])})

        run_examples(opening("discord"))

        discord.wait_for(lambda: any("greeting" in entry for entry in discord.entries("dispatch")))
        watcher.kill()


@pytest.mark.skipif(not PROGRAM, reason="nats-server is not installed")
def test_the_nats_example_gets_its_answer(start_watcher, tmp_path, monkeypatch, request):
    _, config, example = around_its_config("nats")
    server = NatsServer(tmp_path)
    asyncio.run(server.start())
    request.addfinalizer(server.kill)
    monkeypatch.setenv("NATS_URL", server.client_url)
    start_watcher(AGENTS | {"nats": config["nats"] | {"url": server.bridge_url}}).wait_for_output("Connected to NATS")

    run_examples(example)


def test_the_scaling_example_moves_the_mail_to_postgres(start_watcher, postgres):
    export, config, load = around_its_config("scaling")
    watcher = start_watcher(AGENTS)
    run_examples(export)
    watcher.stop()
    watcher.config |= dict.fromkeys(config, postgres.new_database())
    watcher.start()

    run_examples(load)
