"""Reading a manifest, and laying its settings over the config that is already there."""

import json
import os
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from disco_bus.model.errors import SetupError
from disco_bus.model.home import write_private
from disco_bus.schema.config import Config, load_config, read_file, without_comments
from disco_bus.schema.fields import Name, Strict, as_meant, explain
from disco_bus.schema.settings import AgentSettings


class Manifest(Strict):
    config: Config = Config()
    agents: dict[Name, AgentSettings] = {}
    extras: list[str] = []
    start: bool = False


@dataclass
class Plan:
    """A config that has been checked, and not yet written."""

    file: Path
    document: dict[str, Any]
    changed_keys: list[str]
    agents: list[str]
    start: bool

    @property
    def writes(self) -> bool:
        return bool(self.changed_keys) or not self.file.exists()

    def write(self) -> Path | None:
        """Gives the copy that keeps the earlier config, if there was one."""
        backup = None
        if self.file.exists():
            names = (self.file.with_name(f"{self.file.name}.{number}.bak") for number in count(1))
            backup = next(name for name in names if not name.exists())
            backup.touch(mode=0o600, exist_ok=False)
            backup.write_bytes(self.file.read_bytes())
        self.file.parent.mkdir(parents=True, exist_ok=True)
        write_private(self.file.resolve(), json.dumps(self.document, indent=2) + "\n")  # A link stays a link.
        return backup


def plan(manifest_file: Path, config_file: Path) -> Plan:
    """Changes nothing. Raises SetupError, naming the file and the line or key."""
    manifest = read_file(manifest_file, Manifest)
    written = _with_full_paths(without_comments(json.loads(manifest_file.read_bytes())), manifest)
    wanted = written.get("config", {})
    if twice := manifest.agents.keys() & manifest.config.agents.keys():
        raise SetupError(f"{manifest_file}: '{min(twice)}' is in both agents and config.agents; keep one.")
    if manifest.agents:
        wanted["agents"] = wanted.get("agents", {}) | written["agents"]

    document: dict[str, Any] = {}
    if config_file.exists():
        load_config(config_file)
        document = json.loads(config_file.read_bytes())
    changed_keys = _lay_over(document, wanted)
    try:
        config = as_meant(Config, without_comments(document), context={"folder": config_file.parent})
    except ValidationError as error:
        raise SetupError(f"{manifest_file}, laid over {config_file}: {explain(error, Config, 'key')}") from None
    config._file = manifest_file
    config.tls.context()
    return Plan(config_file, document, changed_keys, [agent.name for agent in config.declarations()], manifest.start)


def _with_full_paths(written: Any, checked: Any) -> Any:
    """A path is relative to the manifest, and the config is in another folder."""
    if isinstance(checked, Path):
        return os.fspath(checked)
    if isinstance(checked, BaseModel) and isinstance(written, dict):
        return {key: _with_full_paths(value, getattr(checked, key, None)) for key, value in written.items()}
    return written


def _lay_over(document: dict[str, Any], wanted: dict[str, Any]) -> list[str]:
    """Set what is wanted, keep the rest, and give the keys that changed."""
    changed = []
    for key, value in wanted.items():
        if isinstance(value, dict) and isinstance(document.get(key), dict):
            changed += [f"{key}.{inner}" for inner in _lay_over(document[key], value)]
        elif key not in document or document[key] != value:
            document[key] = value
            changed.append(key)
    return changed
