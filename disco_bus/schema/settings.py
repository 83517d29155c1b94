"""What an operator can set: the rules of a bus, and each agent's delivery."""

import ipaddress
import re
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from disco_bus.model.backoff import backoff
from disco_bus.model.limits import MAX_BODY_BYTES, MAX_RANK, YEAR
from disco_bus.model.names import DEFAULT_RANK
from disco_bus.schema.body_schema import check_schema
from disco_bus.schema.fields import DiscordRef, Duration, HttpUrl, Line, Strict, Text

_NEEDED_BY_METHOD = {"http": "url", "a2a": "url", "discord": "channel", "command": "command", "claude": "repos"}
# Outside the watcher's own files, a `token_file` is only a name in this folder of the home.
TOKEN_FOLDER = "a2a-tokens"
TOKEN_FILE_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,127}")
_OF_ANY_WORKER = ("concurrency", "run_seconds", "pass_env")
_WORKER_KEYS = {
    "command": ("command", "cwd", *_OF_ANY_WORKER),
    "claude": (
        *("repos", "one_shot", "allow_edits", "tools", "mcp_config", "allow_flagged"),
        *("max_turns", "max_budget_usd", "executable", *_OF_ANY_WORKER),
    ),
}
LOCAL_METHODS = tuple(_WORKER_KEYS)


def _off_as_zero(value: Any) -> Any:
    return 0 if value is None or value is False else value


def _as_rules(accept: Any) -> Any:
    if isinstance(accept, dict):
        return [{"from": name, "subjects": subjects} for name, subjects in accept.items()]
    if isinstance(accept, list):
        return [{"from": rule} if isinstance(rule, str) else rule for rule in accept]
    return accept


def _fit_for_the_system(text: str) -> str:
    if not text.strip() or "\0" in text:
        raise ValueError("must not be blank or hold a NUL")
    return text


def _network(text: str) -> str:
    try:
        return str(ipaddress.ip_network(text.strip()))
    except ValueError:
        raise ValueError("must be an IP address or a network such as 10.1.0.0/16, not a name") from None


SystemText = Annotated[str, Field(max_length=2**15), AfterValidator(_fit_for_the_system)]
Deadline = Annotated[float, Field(ge=0, le=YEAR, description="Seconds; 0 turns it off.")]


class Accept(Strict):
    """Who may write, and about what. Patterns take `*` and `?`, and ignore case."""

    model_config = ConfigDict(serialize_by_alias=True)

    sender: Line = Field(alias="from")
    subjects: list[Line] = Field(default=["*"], max_length=100)


class Retry(Strict):
    attempts: int = Field(default=5, ge=1, le=1000)
    base_seconds: Duration = 5
    max_seconds: Duration = 300

    def backoff(self, failures: int) -> float:
        return backoff(failures, self.base_seconds, self.max_seconds)


class Limits(Strict):
    body_bytes: int = Field(default=1048576, ge=1, le=MAX_BODY_BYTES)
    sends_per_minute: int = Field(default=6000, ge=0)
    thread_depth: int = Field(default=50, ge=0)
    subscriber_backlog: int = Field(default=10_000, ge=0)


class BusSettings(Strict):
    public_url: HttpUrl | None = None
    stale_seconds: Deadline = 3600
    overdue_seconds: Deadline = 14400
    retry: Retry = Retry()
    limits: Limits = Limits()
    a2a_push_allow: list[Annotated[str, AfterValidator(_network)]] = []


class Skill(Strict):
    """An A2A AgentSkill."""

    id: Line
    name: Line
    description: Text
    tags: list[Line] = Field(max_length=50)
    examples: list[Text] = Field(default=[], max_length=50)
    inputModes: list[Line] = Field(default=[], max_length=50)
    outputModes: list[Line] = Field(default=[], max_length=50)
    # The bus does the authenticating, so these are accepted from a card and dropped.
    securityRequirements: Any = Field(default=None, exclude=True)
    security: Any = Field(default=None, exclude=True)

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(exclude_defaults=True)


class AgentSettings(Strict):
    method: Literal["queue", "http", "discord", "a2a", "command", "claude"] = "queue"
    url: HttpUrl | None = None
    token_file: SystemText | None = Field(
        default=None, description=f"For `a2a`: a file's name in <home>/{TOKEN_FOLDER}."
    )
    channel: DiscordRef | None = None
    timeout_seconds: Annotated[float, Field(gt=0, le=300)] = Field(default=15, description="For one try at a push.")
    rank: int = Field(
        default=DEFAULT_RANK, ge=0, le=MAX_RANK, description="At equal priority, mail from a lower rank goes first."
    )
    stale_seconds: Annotated[Deadline | None, BeforeValidator(_off_as_zero)] = None
    overdue_seconds: Annotated[Deadline | None, BeforeValidator(_off_as_zero)] = None
    accept: Annotated[
        Annotated[list[Accept], Field(max_length=1000)] | None,
        BeforeValidator(_as_rules, json_schema_input_type=list[str | Accept] | dict[str, list[str]] | None),
    ] = None
    body_schema: Annotated[dict[str, Any], AfterValidator(check_schema)] | None = None
    children_may_reach: list[Line] = Field(default=[], max_length=100, description="Patterns of names.")
    screen: Literal["off", "flag", "hold"] = "flag"
    expose: bool = Field(default=False, description="Serve it over A2A, at /a2a/<name>.")
    anonymous: bool = Field(default=False, description="With `expose`: admit A2A callers that have no token.")
    description: Text = ""
    skills: list[Skill] = Field(default=[], max_length=100)

    # What the watcher runs. The API refuses these, so its schema leaves them out.
    command: SkipJsonSchema[SystemText | Annotated[list[SystemText], Field(min_length=1)] | None] = None
    cwd: SkipJsonSchema[SystemText | None] = None
    concurrency: SkipJsonSchema[int] = Field(default=1, ge=1, le=256)
    run_seconds: SkipJsonSchema[Duration | None] = None
    pass_env: SkipJsonSchema[list[Line]] = []
    repos: SkipJsonSchema[Annotated[dict[Line, SystemText], Field(min_length=1)] | None] = None
    one_shot: SkipJsonSchema[bool] = False
    allow_edits: SkipJsonSchema[bool] = False
    tools: SkipJsonSchema[list[Line] | None] = None
    mcp_config: SkipJsonSchema[SystemText | None] = None
    allow_flagged: SkipJsonSchema[bool] = False
    max_turns: SkipJsonSchema[Annotated[int, Field(ge=1)] | None] = None
    max_budget_usd: SkipJsonSchema[Annotated[float, Field(gt=0)] | None] = None
    executable: SkipJsonSchema[SystemText | None] = None

    @model_validator(mode="after")
    def _fits_its_method(self) -> Self:
        for method, key in _NEEDED_BY_METHOD.items():
            if self.method == method and getattr(self, key) is None:
                raise ValueError(f"method '{method}' needs '{key}'")
            if _NEEDED_BY_METHOD.get(self.method) != key and getattr(self, key) is not None:
                raise ValueError(f'\'{key}\' goes with "method": "{method}"')
        if self.token_file is not None and self.method != "a2a":
            raise ValueError('\'token_file\' goes with "method": "a2a"')
        for method, keys in _WORKER_KEYS.items():
            for key in keys:
                if key not in _WORKER_KEYS.get(self.method, ()) and self._is_changed(key):
                    raise ValueError(f'\'{key}\' goes with "method": "{method}"')
        return self

    @model_validator(mode="after")
    def _anonymous_needs_expose(self) -> Self:
        if self.anonymous and not self.expose:
            raise ValueError("'anonymous' goes with \"expose\": true")
        return self

    def _is_changed(self, key: str) -> bool:
        return bool(getattr(self, key) != AgentSettings.model_fields[key].default)

    @property
    def pushed(self) -> bool:
        return self.method != "queue" and not self.run_by_watcher

    @property
    def run_by_watcher(self) -> bool:
        """Whether the watcher starts a program for its mail. That program fetches it, as any pull agent does."""
        return self.method in LOCAL_METHODS

    def worker_keys(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in _WORKER_KEYS.get(self.method, ())}

    def taken_over(self, changes: "AgentSettings") -> "AgentSettings":
        """For an agent that leaves its file: every guard stays, but no program and no replaced delivery."""
        kept = self.given()
        if self.run_by_watcher or changes.method != "queue":
            delivery = {"method", "token_file", *_NEEDED_BY_METHOD.values(), *self.worker_keys()}
            kept = {key: value for key, value in kept.items() if key not in delivery}
        return AgentSettings.model_validate(kept | changes.given())

    def given(self) -> dict[str, Any]:
        """The settings that differ from the defaults, as JSON values."""
        return self.model_dump(mode="json", include=set(AgentSettings.model_fields), exclude_defaults=True)


class Declaration(NamedTuple):
    """An agent as a config file or card declares it. `card` holds the card's other A2A fields."""

    name: str
    settings: AgentSettings
    card: dict[str, Any]
    origin: str
