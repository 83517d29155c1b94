import json

import pytest
from click.testing import CliRunner

from disco_bus.cli import main

LINES = """
    agent add x|agent invite x|agent token bob|agent remove bob|agent pause bob|agent resume bob|retry 1|retry --to bob
    |reassign 1 bob|replay 1|export|import -|verify|backup copy|prune --before 1d|open --print
    |address add http://127.0.0.1:1
"""


@pytest.mark.parametrize("variable", ["DISCO_BUS_AGENT", "DISCO_BUS_TOKEN"])
def test_an_agent_is_not_made_the_operator_by_an_operators_command(watcher, variable):
    env = {variable: "alice" if variable == "DISCO_BUS_AGENT" else watcher.token("alice")}
    for line in LINES.split("|"):
        refused = CliRunner().invoke(main, line.split(), env=env)
        assert (refused.exit_code, "add --as operator" in refused.stderr) == (2, True), line
    assert CliRunner().invoke(main, ["verify", "--as", "alice"], env=env).exit_code == 2
    assert CliRunner().invoke(main, ["verify", "--as", "operator"], env=env).exit_code == 0


def test_the_operators_own_name_or_token_needs_no_option(watcher, cli, tmp_path):
    cli("verify", DISCO_BUS_AGENT="operator")
    away = {"DISCO_BUS_HOME": str(tmp_path / "away"), "DISCO_BUS_URL": watcher.url}
    cli("verify", **away, DISCO_BUS_TOKEN=watcher.token("operator"))


def test_hints_for_the_operator_work_where_an_agent_is_named(watcher, cli, follow_hint, monkeypatch):
    monkeypatch.setenv("DISCO_BUS_AGENT", "alice")
    assert "Resumed" in follow_hint(cli("agent", "pause", "bob", "--as", "operator").out, "To resume: ").out
    cli("ping", "bob", "s", "b")
    cli("cancel", "1")
    assert "Sent 1" in follow_hint(cli("replay", "1", "--as", "operator").out, "To send: ").out
    follow_hint(cli("inbox", "--as", "carol", code=1).err.replace("`.", ""), "run `")


def test_connect_and_doctor_do_not_borrow_the_operators_token(watcher, cli):
    assert "Only the operator" in cli("connect", "claude", "--as", "new", DISCO_BUS_AGENT="alice", code=2).err
    findings = json.loads(cli("doctor", "--json", DISCO_BUS_AGENT="alice").out)["findings"]
    assert any("Only the operator" in finding["text"] for finding in findings)
