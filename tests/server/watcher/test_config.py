import json

import pytest

from disco_bus.model.errors import SetupError
from disco_bus.model.home import Home
from disco_bus.schema.config import find_config, load_config

CONFIG = {
    "_note": "ignored",
    "agent_cards": "cards",
    "discord": {"_why": {"x": 1}, "dispatch_channel": 123456789012345678, "alerts_channel": "#alertes-é"},
    "agents": {"_off": {}, "a": {"description": "Café"}},
}
CARD = {"name": "Code Reviewer", "description": "Révise", "delivery": {"method": "discord", "channel": 42}}


def load(tmp_path, config, card=None, save=lambda text: text.encode()):
    (tmp_path / "cards").mkdir(exist_ok=True)
    for name, content in [("config.json", config), ("cards/reviewer.json", card)]:
        if content is not None:
            text = content if isinstance(content, str) else json.dumps(content, indent=1, ensure_ascii=False)
            (tmp_path / name).write_bytes(save(text))
    loaded = load_config(tmp_path / "config.json")
    return loaded, loaded.declarations()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_files_as_people_save_them_read_like_clean_ones(tmp_path, encoding):
    config, (a, reviewer) = load(tmp_path, CONFIG, CARD, lambda text: text.replace("\n", "\r\n").encode(encoding))
    assert (config.discord.dispatch_channel, config.discord.alerts_channel) == ("123456789012345678", "#alertes-é")
    assert (a.name, a.settings.description) == ("a", "Café")
    assert (reviewer.name, reviewer.settings.description, reviewer.settings.channel) == ("reviewer", "Révise", "42")


@pytest.mark.parametrize(
    ("config", "card", "named"),
    [
        ('{\n"port": 1,\n}', None, r"config.json, line 3"),
        ("", None, r"config.json, line 1"),
        ("[]", None, "JSON object"),
        ("[" * 100_000, None, "nested too deeply"),
        ('{"port": 1, "port": 2}', None, "'port' appears twice"),
        ({"prot": 1}, None, "Unknown key 'prot'. Did you mean 'port'"),
        ({"retry": {"atempts": 1}}, None, "'retry.atempts'. Did you mean 'attempts'"),
        ({"agents": {"a": {"methd": "http"}}}, None, "'agents.a.methd'. Did you mean 'method'"),
        ({"port": "80a"}, None, "port: "),
        ({"agents": {"a": {"method": "http"}}}, None, "agents.a: method 'http' needs 'url'"),
        ({"agents": {"a": {"url": "http://localhost/"}}}, None, "'url' goes with"),
        ({"agents": {"a b": {}}}, None, "agents.a b: a name is"),
        ({"agents": {"Operator": {}}}, None, "built in"),
        ({"agents": {"a": {}, "A": {}}}, None, "already declared"),
        ({"discord": {"api_url": "http://discord.example/api"}}, None, "discord.api_url: plain http"),
        ({"agent_cards": "missing"}, None, "missing: No such file"),
        (CONFIG, "{", r"reviewer.json, line 1"),
        (CONFIG, {"name": "r", "delivry": {}}, "reviewer.json: Unknown key 'delivry'. Did you mean 'delivery'"),
        (CONFIG, {"name": "a"}, "already declared"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_broken_file_is_named_with_its_line_or_key(tmp_path, config, card, named):
    with pytest.raises(SetupError, match=named) as refusal:
        load(tmp_path, config, card)
    assert "\n" not in refusal.value.message


def test_a_legacy_encoding_is_named_rather_than_guessed(tmp_path):
    with pytest.raises(SetupError, match=r"line \d+: not UTF-8"):
        load(tmp_path, CONFIG, save=lambda text: text.encode("cp1252"))


def test_paths_start_at_the_files_folder_and_expand_the_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir("/")
    monkeypatch.setenv("HOME", "/users/me")
    config, _ = load(tmp_path, {"db_path": "data/bus.sqlite", "discord": {"token_file": "~/token"}})
    assert (config.db_path, str(config.discord.token_file)) == (tmp_path / "data/bus.sqlite", "/users/me/token")


def test_the_config_is_looked_for_in_the_documented_order(tmp_path, home, monkeypatch):
    assert find_config(None, Home()) is None
    home.mkdir()
    for file in (home / "config.json", tmp_path / "config.json"):
        file.write_text("{}")
        assert find_config(None, Home()) == file
    monkeypatch.setenv("DISCO_BUS_CONFIG", "named.json")
    assert find_config(None, Home()) == tmp_path / "named.json"
    assert find_config(tmp_path / "given.json", Home()) == tmp_path / "given.json"


def test_the_environments_discord_token_wins_over_the_file(tmp_path, monkeypatch):
    config, _ = load(tmp_path, {"discord": {"token_file": "token"}})
    assert config.discord.token(Home()) is None
    (tmp_path / "token").write_text("from-file\r\n", encoding="utf-8-sig")
    assert config.discord.token(Home()) == "from-file"
    monkeypatch.setenv("DISCORD_BOT_TOKEN", "from-environment")
    assert config.discord.token(Home()) == "from-environment"
