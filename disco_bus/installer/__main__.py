"""Apply a manifest and print one JSON result. The arguments are the manifest and the checkout."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from disco_bus.installer.detached import COMMAND, DetachedWatcher
from disco_bus.installer.manifest import plan
from disco_bus.model.errors import SetupError
from disco_bus.model.home import Home
from disco_bus.model.text import decoded
from disco_bus.schema.config import find_config
from disco_bus.version import __version__


def apply(manifest: Path, checkout: Path, result: dict[str, Any]) -> None:
    """Fills in `result` as it goes, so that a failure still tells what was changed."""
    home = Home()
    wanted = plan(manifest, _config_file(checkout, home))
    running = home.has_watcher()
    if running and ((used := home.watcher_config()) is None or used.resolve() != wanted.file.resolve()):
        raise SetupError(
            f"A watcher is running in {home.path} on {used or 'the defaults'}, not on {wanted.file}. "
            "Stop it, or name its config in DISCO_BUS_CONFIG."
        )
    result |= {"home": str(home.path), "config": str(wanted.file), "agents": wanted.agents}
    _check_an_exchange()
    result |= {"exchange": "LOOP CLOSED", "changed_keys": [], "backup": None, "watcher": None, "warnings": []}

    home.create()
    if wanted.writes:
        backup = wanted.write()
        result |= {"changed": True, "changed_keys": wanted.changed_keys, "backup": backup and str(backup)}
    if running and not home.is_watcher_newer_than(wanted.file):
        result["warnings"].append(
            "The config is newer than the running watcher. Agents apply at its next poll; other keys need a restart."
        )
    watcher = DetachedWatcher(home)
    if wanted.start and not running:
        watcher.start(wanted.file)
        result["changed"] = True
    if wanted.start or running:
        result["watcher"] = watcher.describe()


def _config_file(checkout: Path, home: Home) -> Path:
    """Never the current folder's config.json, which may be another program's."""
    return find_config(None, home, checkout) or home.path / "config.json"


def _check_an_exchange() -> None:
    """On the demo's throwaway bus, so that the user's record stays as it is. The demo bounds its own waits."""
    demo = subprocess.run([*COMMAND, "demo"], capture_output=True)
    if demo.returncode or b"LOOP CLOSED" not in demo.stdout:
        raise SetupError(f"The trial exchange failed. {decoded(demo.stderr).strip().removeprefix('Error: ')}")


def main(manifest: Path, checkout: Path) -> int:
    result: dict[str, Any] = {"ok": True, "changed": False, "version": __version__}
    try:
        apply(manifest.absolute(), checkout, result)
    except (SetupError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        result |= {"ok": False, "error": str(error)}
    print(json.dumps(result))
    return 0 if result["ok"] else 1


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
