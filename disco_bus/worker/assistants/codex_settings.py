"""What a run of Codex still needs of the user's config and rules, which it ignores: the provider and the denials."""

import ast
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

from disco_bus.model.home import write_private
from disco_bus.model.text import decoded
from disco_bus.worker.assistants.program import NETWORK, matching, read_settings, settings_folder

FOLDER_VARIABLE = "CODEX_HOME"
_OWN = (FOLDER_VARIABLE, "CODEX_API_KEY", "CODEX_ACCESS_TOKEN", "CODEX_CA_CERTIFICATE")
_OPENAI = ("OPENAI_API_KEY", "OPENAI_BASE_URL", "OPENAI_ORGANIZATION", "OPENAI_PROJECT")
_PROVIDER_KEYS = ("model_provider", "openai_base_url", "chatgpt_base_url", "cli_auth_credentials_store")
_RULES = {"prefix_rule": 1, "network_rule": 2}  # With the place of the decision among their arguments.
_DENYING = ("forbidden", "prompt", "deny")  # Nobody is there to be prompted.


class Carried(NamedTuple):
    flags: list[str]
    env: dict[str, str]


def variables(env: Mapping[str, str]) -> list[str]:
    config = _config(env)
    provider = _provider(config)
    named = [provider.get("env_key"), *provider.get("env_http_headers", {}).values()]
    cloud = ["AWS_*"] if config.get("model_provider") == "amazon-bedrock" else []
    return matching(env, [*NETWORK, *_OWN, *_OPENAI, *cloud, *(name for name in named if isinstance(name, str))])


def provider(env: Mapping[str, str]) -> Carried:
    config, secrets = _config(env), {}
    settings = {key: config[key] for key in _PROVIDER_KEYS if key in config}
    if config.get("model_provider", "openai") != "openai" and "model" in config:
        settings["model"] = config["model"]  # Another provider has no default.
    if table := _provider(config):
        # Anyone on the machine can read a command line, so what may be secret goes by variables.
        if token := table.pop("experimental_bearer_token", None):
            table["env_key"] = "DISCO_BUS_PROVIDER_KEY"
            secrets[table["env_key"]] = str(token)
        for number, (header, value) in enumerate(table.pop("http_headers", {}).items()):
            secrets[variable := f"DISCO_BUS_PROVIDER_KEY_{number}"] = str(value)
            table.setdefault("env_http_headers", {}).setdefault(header, variable)
        settings["model_providers"] = {config["model_provider"]: table}
    return Carried(_overrides(settings), secrets)


def denials(env: Mapping[str, str], folder: Path) -> str:
    """The user's and the project's rules, but for those that allow: Codex runs their commands outside its sandbox."""
    files = [file for place in (_home(env), folder / ".codex") for file in sorted(place.glob("rules/*.rules"))]
    return "".join(read_settings(file, _without_allowing) or "" for file in files)


def rules(env: Mapping[str, str], folder: Path, project: Path, own_home: Path) -> Carried:
    """No flag gives Codex a rule, so denials need a home of their own. It shares the user's login and sessions."""
    if not (text := denials(env, project)):
        return Carried(["--ignore-rules"], {})
    (own_home / "rules").mkdir(mode=0o700, parents=True, exist_ok=True)
    write_private(own_home / "rules" / "denials.rules", text)
    (_home(env) / "sessions").mkdir(parents=True, exist_ok=True)
    for name in ("auth.json", ".env", "sessions"):
        link, target = own_home / name, _home(env) / name
        if link.is_symlink() and link.readlink() != target:
            link.unlink(missing_ok=True)
        with suppress(FileExistsError):
            link.symlink_to(target)
    # Only a trusted project's rules are loaded.
    untrusted = {str(each): {"trust_level": "untrusted"} for each in (folder, *folder.parents)}
    return Carried(_overrides({"projects": untrusted}), {FOLDER_VARIABLE: str(own_home)})


def writable(folder: Path) -> list[str]:
    return _overrides({"sandbox_workspace_write.writable_roots": [str(folder)]})


def _home(env: Mapping[str, str]) -> Path:
    return settings_folder(env, FOLDER_VARIABLE, ".codex")


def _config(env: Mapping[str, str]) -> dict[str, Any]:
    return read_settings(_home(env) / "config.toml", _parsed) or {}


def _parsed(data: bytes) -> dict[str, Any]:
    config = tomllib.loads(decoded(data))
    try:
        config |= config.get("profiles", {}).get(config.get("profile"), {})
        for key in ("http_headers", "env_http_headers"):
            _provider(config).get(key, {}).items()
    except (AttributeError, TypeError, ValueError):
        raise ValueError("its profile or its provider is not a table") from None
    return config


def _provider(config: dict[str, Any]) -> dict[str, Any]:
    return dict(config.get("model_providers", {}).get(config.get("model_provider"), {}))


def _overrides(settings: dict[str, Any]) -> list[str]:
    return [word for key, value in settings.items() for word in ("-c", f"{key}={_inline(value).as_string()}")]


def _inline(value: Any) -> Any:
    if not isinstance(value, dict):
        return tomlkit.item(value)
    table = tomlkit.inline_table()
    table.update({key: _inline(each) for key, each in value.items()})
    return table


def _without_allowing(data: bytes) -> str:
    """Rules are Starlark, whose syntax is Python's."""
    tree, denies = ast.parse(decoded(data)), False
    unread = {node for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id in _RULES}
    for call in [node for node in ast.walk(tree) if isinstance(node, ast.Call) and node.func in unread]:
        named = {keyword.arg: keyword.value for keyword in call.keywords}
        placed = call.args[_RULES[ast.unparse(call.func)] :]
        decision = named.get("decision", placed[0] if placed else ast.Constant("allow"))
        is_spread = None in named or any(isinstance(argument, ast.Starred) for argument in call.args)
        if is_spread or not isinstance(decision, ast.Constant):
            continue
        unread -= {call.func}
        if decision.value in _DENYING:
            denies = True
        else:
            call.func, call.args, call.keywords = ast.Name("list"), [], []  # It does nothing, wherever it stands.
    if unread:
        raise ValueError(f'write the decision on line {min(node.lineno for node in unread)} out, as in "forbidden"')
    return f"{ast.unparse(tree)}\n" if denies else ""
