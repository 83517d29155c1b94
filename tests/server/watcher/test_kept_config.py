"""What a home takes from its surroundings: its config, and the user's Discord token."""

import shutil

import pytest

from disco_bus.installer.__main__ import _config_file
from disco_bus.model.errors import SetupError
from disco_bus.model.home import Home
from disco_bus.schema.config import DiscordConfig, config_in_use, find_config


def ran_on(file):
    (home := Home()).create()
    with home.noting_config(file):
        return home


def test_a_home_keeps_its_config_until_another_is_named(start_watcher, tmp_path, monkeypatch):
    (watcher := start_watcher()).stop()
    (near := tmp_path / "config.json").write_text("{}")
    finders = [lambda: find_config(None, Home()), lambda: config_in_use(None, Home())]
    finders.append(lambda: _config_file(tmp_path, Home()))
    assert {find() for find in finders} == {watcher.config_file}

    watcher.config_file.unlink()
    for find in finders:
        with pytest.raises(SetupError, match=f"last ran on {watcher.config_file}, which is gone"):
            find()
    assert find_config(near, Home()) == near
    monkeypatch.setenv("DISCO_BUS_CONFIG", "config.json")
    assert {find() for find in finders} == {near}


@pytest.mark.parametrize("name", [None, "config.example.json"])
def test_the_example_and_having_no_config_are_never_kept(tmp_path, name):
    ran_on(tmp_path / "a much longer name.json")
    home = ran_on(name and tmp_path / name)
    (near := tmp_path / "config.json").write_text("{}")
    assert find_config(None, home) == near


def test_a_copy_of_a_home_uses_its_own_copy_of_the_config(home, tmp_path):
    ran_on(home / "config.json")
    (home / "config.json").write_text("{}")
    copy = shutil.copytree(home, tmp_path / "copy")
    assert find_config(None, Home(copy)) == copy / "config.json"


def test_the_users_discord_token_serves_only_the_default_home_or_a_config_that_names_it(tmp_path, monkeypatch):
    (tmp_path / ".sparks").mkdir()
    (tmp_path / ".sparks" / "discord-token").write_text("mine\n")
    assert DiscordConfig().token(Home()) is None
    assert DiscordConfig(token_file="~/.sparks/discord-token").token(Home()) == "mine"
    monkeypatch.delenv("DISCO_BUS_HOME")
    assert DiscordConfig().token(Home()) == "mine"
    assert DiscordConfig(token_file=None).token(Home()) is None
    monkeypatch.setenv("DISCO_BUS_HOME", str(Home().path))  # As a service names it.
    assert DiscordConfig().token(Home()) == "mine"
