"""Print the extras that a manifest asks for, or what is wrong with it. Run before any library is installed."""

import json
import sys
import tomllib
from pathlib import Path

from disco_bus.model.json_faults import json_fault

KEYS = ("config", "agents", "extras", "start")


def extras_of(manifest: Path, project: Path) -> str:
    """As install.sh takes them: `core` for its default, else a list in pip's brackets. Raises ValueError."""
    if not manifest.is_file():
        raise ValueError("no such file")
    document = json.loads(manifest.read_bytes())
    if not isinstance(document, dict):
        raise ValueError("must hold one JSON object, from { to }")
    for key in document:
        if key not in KEYS and not key.startswith("_"):
            raise ValueError(f"Unknown key {key!r}. Known: {', '.join(KEYS)}")
    if "extras" not in document:
        return "core"
    known = list(tomllib.loads(project.read_text(encoding="utf-8"))["project"]["optional-dependencies"])
    extras = document["extras"]
    if not isinstance(extras, list) or any(extra not in known for extra in extras):
        raise ValueError(f"extras: must be a list of names from {', '.join(known)}")
    return f"[{','.join(sorted(set(extras)))}]"


def main(manifest: Path, project: Path) -> int:
    try:
        print(extras_of(manifest, project))
    except json.JSONDecodeError as error:
        print(f"{manifest}, {json_fault(error)}.")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        print(f"{manifest}, line {line}: not UTF-8; save the file as UTF-8.")
    except (OSError, ValueError, RecursionError) as error:
        print(f"{manifest}: {error}.")
    else:
        return 0
    return 1


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
