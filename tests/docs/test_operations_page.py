"""The steps on the pages for operators work as written."""

import os
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from disco_bus import Client
from tests.support.pages import blocks, run

BACKUPS, OPERATIONS = "docs/how-to/backups.md", "docs/how-to/operations.md"


def test_the_restore_steps_bring_back_the_backup_despite_a_crashs_wal_file(start_watcher, home, tmp_path):
    watcher = start_watcher({"agents": {"a": {}, "b": {}}})
    backup = Request(f"{watcher.url}/v1/backup", headers={"Authorization": f"Bearer {watcher.token('operator')}"})
    with Client("a") as a:
        a.ping("b", "before")
        with build_opener(ProxyHandler({})).open(backup) as response:
            (tmp_path / "the copy").write_bytes(response.read())
        a.ping("b", "after")
    watcher.kill()
    assert (home / "bus.sqlite-wal").stat().st_size
    (steps,) = (block for block in blocks(BACKUPS, "sh") if "$BACKUP" in block)
    run("sh", "-euc", steps, env={"DB": str(home / "bus.sqlite"), "BACKUP": str(tmp_path / "the copy")})
    watcher.start()
    with Client("b") as b:
        assert [message.subject for message in b.inbox().messages] == ["before"]
    run(sys.executable, "-m", "disco_bus", "verify")


def test_bash_completes_commands_and_options():
    (setup,) = blocks(OPERATIONS, "bash")
    script = f"""{setup}
    COMP_WORDS=(disco-bus doc) COMP_CWORD=1; _disco_bus_completion disco-bus
    COMP_WORDS=(disco-bus doctor --j) COMP_CWORD=2; _disco_bus_completion disco-bus
    echo "${{COMPREPLY[@]}}"
    """
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    assert run("bash", "-c", script, env={"PATH": path}) == "doctor --json\n"
