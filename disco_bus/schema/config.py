"""Finding, reading and checking the config file and the agent cards."""

import json
import os
import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    PrivateAttr,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from disco_bus.model.addresses import is_loopback
from disco_bus.model.errors import SetupError
from disco_bus.model.home import Home, read_line
from disco_bus.model.json_faults import json_fault
from disco_bus.model.names import BUILT_IN, check_pattern
from disco_bus.model.text import pasted, pasted_token
from disco_bus.schema.cadence import Cron, Zone
from disco_bus.schema.card import CardFile
from disco_bus.schema.fields import DiscordRef, Duration, HttpUrl, Line, Name, Strict, as_meant, explain
from disco_bus.schema.requests import DeclaredSchedule
from disco_bus.schema.settings import AgentSettings, BusSettings, Declaration

MAX_FILE_BYTES = 4 * 2**20
_COMMENTS = 'write it as "_note": "…", inside the braces'
M = TypeVar("M", bound=BaseModel)


def _from_files_folder(value: Any, info: ValidationInfo) -> Any:
    if not isinstance(value, str | Path) or not value or "\0" in str(value):
        raise ValueError("must be a path")
    if re.search("[\b\f\n\r\t]", str(value)):  # As JSON reads "data\bus.sqlite".
        raise ValueError("holds a control character; write each backslash twice, or use /")
    return (info.context or {}).get("folder", Path.cwd()) / os.path.expanduser(value)  # noqa: PTH111 (never raises)


def _encrypted_or_loopback(url: str) -> str:
    parts = urlsplit(url := pasted(url))
    if parts.scheme not in ("https", "wss", "http", "ws") or not parts.hostname:
        raise ValueError("must be an https:// or wss:// address")
    if parts.scheme in ("http", "ws") and not is_loopback(parts.hostname):
        raise ValueError("plain http and ws are for loopback only, since they would expose the secret")
    return url.rstrip("/")


def _webhook_url(url: str) -> str:
    with suppress(ValueError):  # Its text would quote the URL.
        parts = urlsplit(url := pasted(url))
        if parts.scheme in ("https", "http") and parts.hostname and parts.port != 0:
            return url
    raise ValueError("must be the https:// address that Copy Webhook URL gives")


def _postgres_url(url: str) -> str:
    if not url.startswith(("postgresql://", "postgres://")):
        raise ValueError("must start with postgresql://; for SQLite, set db_path")
    return url


def _discord_id(text: str) -> str:
    if not (text.isascii() and text.isdigit()):
        raise ValueError("must be a Discord id, all digits (turn on Developer Mode, then right-click and Copy ID)")
    return text


FilePath = Annotated[Path, BeforeValidator(_from_files_folder)]
SafeUrl = Annotated[str, AfterValidator(_encrypted_or_loopback)]
WebhookUrl = Annotated[str, AfterValidator(_webhook_url), AfterValidator(_encrypted_or_loopback)]
DiscordId = Annotated[DiscordRef, AfterValidator(_discord_id)]


class DiscordConfig(Strict):
    token_file: FilePath | None = None
    guild_id: DiscordId | None = None
    dispatch_channel: DiscordRef = "dispatch"
    alerts_channel: DiscordRef = "alerts"
    operators: list[DiscordId] = []
    feed: Literal["entries", "compact", "off"] = "entries"
    payload: bool = True
    report_cron: Cron | None = None
    report_timezone: Zone = "UTC"
    api_url: SafeUrl | None = None
    gateway_url: SafeUrl | None = None
    dispatch_webhook: WebhookUrl | None = Field(default=None, repr=False)
    alerts_webhook: WebhookUrl | None = Field(default=None, repr=False)

    @model_validator(mode="after")
    def _feed_has_a_place(self) -> Self:
        if self.alerts_webhook and not self.dispatch_webhook:
            raise ValueError("alerts_webhook needs dispatch_webhook too; both may be one URL")
        return self

    def token_file_in(self, home: Home) -> Path | None:
        """The user's own token file serves only the default home, so that a scratch bus posts nothing by accident."""
        return self.token_file if "token_file" in self.model_fields_set else default_token_file(home)

    def token(self, home: Home) -> str | None:
        """The bot's token, or None when there is no bot."""
        if given := pasted_token(os.environ.get("DISCORD_BOT_TOKEN", "")):
            return given
        if (file := self.token_file_in(home)) is None:
            return None
        with _naming(file):
            return pasted_token(read_line(file) or "") or None


def default_token_file(home: Home) -> Path | None:
    return Path.home() / ".sparks" / "discord-token" if home.is_default() else None


def _nats_url(url: str) -> str:
    with suppress(ValueError):  # Its text would quote the URL.
        parts = urlsplit(url := pasted(url))
        # An '@' past the host means that part of a password was taken for the host, which is logged.
        whole = url.count("@") == parts.netloc.count("@")
        if parts.scheme in ("nats", "tls") and parts.hostname and parts.port != 0 and whole:
            return url
    raise ValueError("must be a nats:// or tls:// address, with any credentials percent-encoded")


def _cannot_loop(subject: str) -> str:
    if re.match(r"(\*|>|disco|bus|_INBOX)(\.|$)|agent\.(>|[^.]+\.(\*|>|inbox))$", subject):
        raise ValueError("must not start with a wildcard, disco, bus or _INBOX, or overlap agent.*.inbox")
    return subject


def _not_built_in(name: str) -> str:
    if name.lower() in BUILT_IN:
        raise ValueError("must not be a built-in agent")
    return name


class NatsConfig(Strict):
    url: Annotated[str, AfterValidator(_nats_url)] | None = Field(default=None, repr=False)
    agent: Annotated[Name, AfterValidator(_not_built_in)] = "nats"
    subjects: list[Annotated[Line, AfterValidator(check_pattern), AfterValidator(_cannot_loop)]] = []
    reach: list[Line] = []
    bodies: bool = False
    expires_in: Duration = 3600


class Tls(Strict):
    cert_file: FilePath | None = None
    key_file: FilePath | None = None

    def context(self) -> ssl.SSLContext | None:
        """None for plain HTTP. Raises SetupError."""
        if self.cert_file is None or self.key_file is None:
            if self.cert_file or self.key_file:
                raise SetupError("Give both tls.cert_file and tls.key_file; they may name one file.")
            return None
        for file in (self.cert_file, self.key_file):
            with _naming(file):
                file.open("rb").close()
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        try:
            context.load_cert_chain(self.cert_file, self.key_file, password="")  # Never a prompt.
        except ssl.SSLError:
            raise SetupError(
                f"{self.cert_file} and {self.key_file} are not a PEM certificate and its unencrypted key."
            ) from None
        return context


class Config(BusSettings):
    host: Line = "127.0.0.1"
    port: int = Field(default=7342, ge=0, le=65535)
    db_path: FilePath | None = None
    database_url: Annotated[str, AfterValidator(_postgres_url)] | None = Field(default=None, repr=False)
    poll_interval_seconds: Duration = 30
    heartbeat_url: HttpUrl | None = Field(default=None, repr=False)
    log_format: Literal["text", "json"] = "text"
    tls: Tls = Tls()
    agent_cards: FilePath | None = None
    discord: DiscordConfig = Field(default_factory=DiscordConfig)
    nats: NatsConfig = NatsConfig()
    agents: dict[Name, AgentSettings] = {}
    schedules: list[DeclaredSchedule] = []

    _file: Path | None = PrivateAttr(None)

    @property
    def file(self) -> Path | None:
        return self._file

    def declarations(self) -> list[Declaration]:
        """The agents of this file and of its cards, which are read now. Raises SetupError."""
        found = [Declaration(name, settings, {}, str(self.file)) for name, settings in self.agents.items()]
        if self.agent_cards:
            with _naming(self.agent_cards):
                files = sorted(self.agent_cards.iterdir())
            # Dot files are editors' locks and macOS resource forks, not cards.
            cards = [file for file in files if file.suffix.lower() == ".json" and not file.name.startswith(".")]
            found += [_read_card(file) for file in cards]
        seen: dict[str, Declaration] = {}
        for agent in found:
            if agent.name.lower() in BUILT_IN:
                raise SetupError(f"{agent.origin}: '{agent.name}' is built in; give the agent another name.")
            if (first := seen.setdefault(agent.name.lower(), agent)) is not agent:
                raise SetupError(f"{agent.origin}: '{agent.name}' is already declared in {first.origin}; keep one.")
        if self.nats.url and self.nats.agent.lower() not in seen:
            found.append(Declaration(self.nats.agent, AgentSettings(), {}, str(self.file)))
        return found


def find_config(given: Path | None, home: Home, folder: Path | None = None) -> Path | None:
    """The config file in force, or None for the defaults. Raises SetupError if the one that the home keeps is gone.

    A named file need not exist; reading it will say so. `folder` is looked in instead of the current one.
    """
    if named := given or pasted(os.environ.get("DISCO_BUS_CONFIG", "")):
        return Path(named).expanduser().absolute()
    nearby = ((folder or Path.cwd()) / "config.json", home.path / "config.json")
    return home.kept_config() or next((file for file in nearby if file.exists()), None)


def config_in_use(given: Path | None, home: Home) -> Path | None:
    """The file given, else the running watcher's, else the one that a watcher would find."""
    if given or not home.has_watcher():
        return find_config(given, home)
    fallback = home.path / "config.json"
    return home.watcher_config() or (fallback if fallback.exists() else None)


def load_config(file: Path | None) -> Config:
    """Raises SetupError, naming the file and the line or key."""
    if file is None:
        return Config()
    config = read_file(file, Config)
    config._file = file
    return config


def _read_card(file: Path) -> Declaration:
    card = read_file(file, CardFile)
    with _naming(file):
        return card.declaration(file.stem, str(file))


def read_file(file: Path, model: type[M]) -> M:
    with _naming(file):
        if file.stat().st_size > MAX_FILE_BYTES:
            raise ValueError(f"larger than {MAX_FILE_BYTES // 2**20} MiB")
        document = without_comments(json.loads(file.read_bytes(), object_pairs_hook=_without_repeats))
        try:
            return as_meant(model, document, context={"folder": file.parent})
        except ValidationError as error:
            raise ValueError(explain(error, model, "key")) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    kept: dict[str, Any] = {}
    for key, value in pairs:
        if key in kept and not key.startswith("_"):
            raise ValueError(f"the key {key!r} appears twice in one object; keep one")
        kept[key] = value
    return kept


def without_comments(value: Any) -> Any:
    if isinstance(value, dict):
        # A body's own fields may start with '_', and dropping them from its schema would change what it allows.
        return {k: v if k in ("properties", "$defs") else without_comments(v) for k, v in value.items() if k[:1] != "_"}
    return list(map(without_comments, value)) if isinstance(value, list) else value


@contextmanager
def _naming(file: Path) -> Iterator[None]:
    """Turn whatever goes wrong with a file into one line that names it."""
    try:
        yield
    except json.JSONDecodeError as error:
        raise SetupError(f"{file}, {json_fault(error, _COMMENTS)}.") from None
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise SetupError(f"{file}, line {line}: not UTF-8; save the file as UTF-8.") from None
    except RecursionError:
        raise SetupError(f"{file}: nested too deeply.") from None
    except OSError as error:
        raise SetupError(f"{file}: {error.strerror}.") from None
    except ValueError as error:
        raise SetupError(f"{file}: {error}{'' if str(error).endswith(('.', '?')) else '.'}") from None
