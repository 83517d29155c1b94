import json
import shutil
import socket
import subprocess

from click.testing import CliRunner

from disco_bus.cli import main
from disco_bus.version import __version__
from tests.support.discord import DiscordStandIn


def doctor(*words):
    result = CliRunner().invoke(main, ["doctor", "--json", *map(str, words)], catch_exceptions=False)
    report = json.loads(result.stdout)
    report["faults"] = {each["check"]: each for each in report["findings"] if each["level"] == "fault"}
    assert (result.exit_code, report["ok"]) == ((1, False) if report["faults"] else (0, True))
    return report


def configure(folder, **config):
    (folder / "config.json").write_text(json.dumps(config))


def test_a_new_installation_has_no_fault_and_is_left_untouched(cli, home):
    assert cli("doctor").out.endswith("No faults.\n")
    assert not home.exists()


def test_it_follows_a_watcher_from_health_through_faults_to_a_damaged_database(watcher, home, dead_url, cli):
    report = doctor()
    assert (report["faults"], report["versions"]) == ({}, {"client": __version__, "watcher": __version__})
    (home / "tokens/bob").chmod(0o644)
    subprocess.run(doctor()["faults"]["modes"]["mend"], shell=True, check=True)
    cli("agent", "add", "hooked", "--url", dead_url)
    assert doctor()["faults"].keys() == {"push"}
    watcher.stop()
    assert doctor()["faults"].keys() == {"watcher"}
    with (home / "bus.sqlite").open("r+b") as database:
        database.seek(-8192, 2)
        database.write(b"\xff" * 8192)
    assert "restore a backup" in doctor()["faults"]["database"]["text"]


def test_a_client_machine_checks_its_token_and_ignores_a_stray_config(watcher, tmp_path, monkeypatch):
    configure(tmp_path, some_other="program")
    monkeypatch.setenv("DISCO_BUS_HOME", str(tmp_path / "elsewhere"))
    monkeypatch.setenv("DISCO_BUS_URL", watcher.url)
    monkeypatch.setenv("DISCO_BUS_TOKEN", watcher.token("bob"))
    assert doctor()["faults"] == {}
    monkeypatch.setenv("DISCO_BUS_TOKEN", "wrong")
    assert doctor()["faults"].keys() == {"identity"}


def test_push_targets_are_sent_nothing_and_their_secrets_are_not_shown(tmp_path, dead_url):
    with socket.create_server(("127.0.0.1", 0)) as server:
        urls = {"up": f"http://127.0.0.1:{server.getsockname()[1]}/hunter2", "down": f"{dead_url}?key=hunter2"}
        configure(tmp_path, agents={name: {"method": "http", "url": url} for name, url in urls.items()})
        report = doctor()
        server.settimeout(5)
        with server.accept()[0] as connection:
            assert connection.recv(1) == b""
    assert [each["level"] for each in report["findings"] if each["check"] == "push"] == ["ok", "fault"]
    assert "hunter2" not in json.dumps(report)


def test_one_fault_does_not_hide_another(tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)._replace(free=1)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    monkeypatch.setenv("DISCORD_BOT_TOKEN", "wrong")
    with DiscordStandIn() as discord:
        configure(tmp_path, agent_cards="missing", tls={"cert_file": "alone"}, discord=discord.config())
        assert doctor()["faults"].keys() == {"agents", "config", "disk", "discord"}


def test_discord_is_not_called_absent_when_only_the_watcher_may_have_its_token(tmp_path, dead_url):
    configure(tmp_path, discord={"operators": ["700000000000000001"], "api_url": f"{dead_url}/api/v10"})
    (finding,) = (each for each in doctor()["findings"] if each["check"] == "discord")
    assert finding["level"] == "note" and "DISCORD_BOT_TOKEN" in finding["text"]


def test_a_broken_config_is_named(tmp_path):
    configure(tmp_path, prot=1)
    assert "prot" in doctor()["faults"]["config"]["text"]


def test_postgres_is_examined_without_being_migrated(tmp_path, postgres, dead_url):
    configure(tmp_path, database_url=postgres.new_database())
    for _ in range(2):
        assert [each["level"] for each in doctor()["findings"] if each["check"] == "database"] == ["note"]
    configure(tmp_path, database_url=dead_url.replace("http://", "postgresql://me:hunter2@"))
    assert "hunter2" not in doctor()["faults"]["database"]["text"]


def test_a_suspended_agent_is_a_fault_that_restoring_it_mends(start_watcher, cli):
    watcher = start_watcher({"agents": {"alice": {}}})
    watcher.stop()
    watcher.config["agents"] = {}
    watcher.start()
    assert "alice is suspended" in cli("doctor", code=1).out
    assert "suspended" in cli("agent", "list").out
    cli("agent", "add", "alice", "--restore")
    cli("doctor")


def test_a_database_that_is_removed_under_the_watcher_is_named(watcher, cli, home):
    (home / "bus.sqlite").unlink()
    (about,) = [
        each for each in json.loads(cli("doctor", "--json", code=1).out)["findings"] if each["check"] == "watcher"
    ]
    assert about["level"] == "fault"
    assert "bus.sqlite" in about["text"] and "removed" in about["text"]


def test_a_kept_config_that_is_gone_is_a_fault(watcher, cli):
    watcher.stop()
    watcher.config_file.unlink()
    assert f"last ran on {watcher.config_file}, which is gone" in cli("doctor", code=1).out
