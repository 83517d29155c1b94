import json

import pytest

from disco_bus.installer.manifest import Manifest, plan
from disco_bus.installer.preflight import KEYS, extras_of
from disco_bus.model.errors import SetupError
from tests.support.pages import ROOT


def test_both_checks_know_the_same_keys():
    assert set(KEYS) == Manifest.model_fields.keys()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_manifest_as_people_save_it_reads_like_a_clean_one(tmp_path, encoding):
    text = '{"_": 1,\r\n"extras": ["mcp"], "config": {"db_path": "é.db"},\r\n"agents": {"_why": "", "ada": {}}}\r\n'
    (file := tmp_path / "manifest.json").write_bytes(text.encode(encoding))

    assert extras_of(file, ROOT / "pyproject.toml") == "[mcp]"
    assert plan(file, tmp_path / "elsewhere/config.json").document == {
        "db_path": str(tmp_path / "é.db"),
        "agents": {"ada": {}},
    }


def test_an_existing_config_keeps_its_other_keys_and_is_backed_up(tmp_path):
    own = b'{"_note": "mine", "port": 1, "agents": {"old": {}}}'
    (config := tmp_path / "config.json").write_bytes(own)
    (file := tmp_path / "manifest.json").write_text('{"config": {"port": 2}, "agents": {"new": {}}}')

    wanted = plan(file, config)

    assert wanted.changed_keys == ["port", "agents.new"]
    assert wanted.write().read_bytes() == own
    assert json.loads(config.read_text()) == {"_note": "mine", "port": 2, "agents": {"old": {}, "new": {}}}
    assert not plan(file, config).writes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"start": "yes"}', "start: "),
        ('{"start": true, "start": false}', "'start' appears twice"),
        ('{"agents": {"operator": {}}}', "'operator' is built in"),
        ('{"agents": {"ada": {}}, "config": {"agents": {"ada": {}}}}', "'ada' is in both"),
    ],
)
def test_a_broken_manifest_names_the_key(tmp_path, text, cause):
    (file := tmp_path / "manifest.json").write_text(text)

    with pytest.raises(SetupError, match=cause):
        plan(file, tmp_path / "config.json")
