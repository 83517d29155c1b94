"""What `--restricted` drops of a user's Claude Code settings and a run still needs: the denials and the provider."""

import json
import re
from collections.abc import Mapping
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from disco_bus.worker.assistants.program import NETWORK, matching, read_settings, settings_folder

FOLDER_VARIABLE = "CLAUDE_CONFIG_DIR"
_OWN = (
    *(FOLDER_VARIABLE, "CLAUDE_CODE_OAUTH_*", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_BETAS"),
    *("ANTHROPIC_*BASE_URL", "ANTHROPIC_CUSTOM_HEADERS", "ANTHROPIC_*MODEL*", "CLAUDE_CODE_API_KEY_HELPER_TTL_MS"),
    *("CLAUDE_CODE_SKIP_*_AUTH", "CLAUDE_CODE_CLIENT_*", "CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS", "API_TIMEOUT_MS"),
)
# A cloud's keys are its login only while that cloud is its provider.
_CLOUDS = {
    "CLAUDE_CODE_USE_BEDROCK": ("AWS_*", "ANTHROPIC_BEDROCK_*"),
    "CLAUDE_CODE_USE_VERTEX": (
        *("ANTHROPIC_VERTEX_*", "VERTEX_REGION_*", "CLOUD_ML_REGION", "CLOUDSDK_CONFIG"),
        *("GOOGLE_APPLICATION_CREDENTIALS", "GOOGLE_CLOUD_PROJECT", "GCLOUD_PROJECT"),
    ),
    "CLAUDE_CODE_USE_FOUNDRY": ("ANTHROPIC_FOUNDRY_*", "AZURE_*"),
}
_PROVIDER_KEYS = ("apiKeyHelper", "awsAuthRefresh", "awsCredentialExport", "gcpAuthRefresh", "modelOverrides")
_ANCHORED = re.compile(r"(Read|Edit|Write|MultiEdit|NotebookEdit|Glob|Grep)\(/(?!/)(.*)\)", re.DOTALL)


class Carried(NamedTuple):
    settings: dict[str, Any]
    env: dict[str, str]


def variables(env: Mapping[str, str]) -> list[str]:
    return _providers(env, {**env, **_users(env)[1].get("env", {})})


def carried(env: Mapping[str, str], folder: Path, project: Path | None = None, *, can_ask: bool = False) -> Carried:
    """A project adds denials alone: a provider that it named would be sent the user's key."""
    file, users = _users(env)
    rules = {key: _anchored(users, key, [file.parent]) for key in ("deny", "ask")}
    plugins = [*users.get("enabledPlugins", {})]
    places = dict.fromkeys([folder, project or folder])
    for place, name in product(places, ("settings.json", "settings.local.json")):
        projects = read_settings(place / ".claude" / name, _parsed) or {}
        for key, found in rules.items():
            found.extend(_anchored(projects, key, [folder, folder / ".claude"]))
        plugins += projects.get("enabledPlugins", {})
    settings = {key: users[key] for key in _PROVIDER_KEYS if key in users}
    if not can_ask:  # Nobody is there to be asked, so `ask` denies too.
        rules["deny"] += rules.pop("ask")
    settings |= {"permissions": {key: list(dict.fromkeys(found)) for key, found in rules.items()}}
    settings |= {"disableAllHooks": True, "enabledPlugins": dict.fromkeys(plugins, False)}
    given = users.get("env", {})
    return Carried(settings, {name: given[name] for name in _providers(given, {**env, **given})})


def _providers(among: Mapping[str, str], switches: Mapping[str, str]) -> list[str]:
    clouds = [cloud for cloud in _CLOUDS if switches.get(cloud, "").lower() in ("1", "true", "yes", "on")]
    return matching(among, [*NETWORK, *_OWN, *_CLOUDS, *(each for cloud in clouds for each in _CLOUDS[cloud])])


def _users(env: Mapping[str, str]) -> tuple[Path, dict[str, Any]]:
    file = settings_folder(env, FOLDER_VARIABLE, ".claude") / "settings.json"
    return file, read_settings(file, _parsed) or {}


def _parsed(data: bytes) -> dict[str, Any]:
    if not isinstance(settings := json.loads(data), dict):
        raise ValueError("it is not a JSON object")
    for key in ("permissions", "env", "enabledPlugins"):
        settings[key] = settings.get(key) or {}
        if not isinstance(settings[key], dict):
            raise ValueError(f"`{key}` is not an object")
    for key in ("deny", "ask"):
        rules = settings["permissions"][key] = settings["permissions"].get(key) or []
        if not isinstance(rules, list) or not all(isinstance(rule, str) for rule in rules):
            raise ValueError(f"`permissions.{key}` is not a list of rules")
    settings["env"] = {name: str(value) for name, value in settings["env"].items() if value is not None}
    return settings


def rule_under(folder: Path, tool: str, pattern: str) -> str:
    literal = re.sub(r"[\[\]*?\\]", r"\\\g<0>", str(folder))
    return f"{tool}(/{literal}/{pattern})"


def _anchored(settings: dict[str, Any], key: str, anchors: list[Path]) -> list[str]:
    """A rule's `/path` depends on its file, and `//path` does not."""
    found = []
    for rule in settings.get("permissions", {}).get(key, ()):
        if anchored := _ANCHORED.fullmatch(rule):
            found += [rule_under(anchor, anchored[1], anchored[2]) for anchor in anchors]
        else:
            found.append(rule)
    return found
