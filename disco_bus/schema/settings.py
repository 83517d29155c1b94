"""What an operator can set: the rules of a bus, and each agent's delivery."""

import ipaddress
import re
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, create_model, model_validator
from pydantic.json_schema import SkipJsonSchema

from disco_bus.model.backoff import backoff
from disco_bus.model.limits import MAX_BODY_BYTES, MAX_RANK, YEAR
from disco_bus.model.names import DEFAULT_RANK
from disco_bus.model.times import span
from disco_bus.model.workers import DEFAULTS, KINDS, METHODS, OPTIONS, Form, Option, Trigger, needing_a_check
from disco_bus.schema.amounts import dollars
from disco_bus.schema.body_schema import check_schema
from disco_bus.schema.cadence import Expect
from disco_bus.schema.fields import DiscordRef, Duration, HttpUrl, Line, Strict, Text, validated

# Outside the watcher's own files, a `token_file` is only a name in this folder of the home.
TOKEN_FOLDER = "a2a-tokens"
TOKEN_FILE_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,127}")
LOCAL_METHODS = tuple(METHODS)
_WORKER_KEYS = {
    key: methods
    for key, option in OPTIONS.items()
    if option.is_key and (methods := [method for method, kind in METHODS.items() if kind in option.kinds])
}
FILE_ONLY_KEYS = frozenset(_WORKER_KEYS)
_METHODS_BY_KEY = {"url": ["http", "a2a"], "token_file": ["a2a"], "channel": ["discord"]} | _WORKER_KEYS
_NEEDED_BY_METHOD = {"http": "url", "a2a": "url", "discord": "channel"}
_NEEDED_BY_METHOD |= {method: KINDS[kind].needs for method, kind in METHODS.items()}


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
# The API refuses a worker's keys, so its schema leaves them out.
_UNLISTED = SkipJsonSchema()  # type: ignore[type-arg]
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


class Budget(Strict):
    """Caps on what an agent and its children use in any window of `per` seconds."""

    usd: Annotated[float, Field(gt=0, le=10**6)] | None = None
    tokens: Annotated[int, Field(ge=1, le=10**13)] | None = None
    runs: Annotated[int, Field(ge=1, le=10**9)] | None = None
    per: Duration = 86400

    @model_validator(mode="after")
    def _has_a_cap(self) -> Self:
        if (self.usd, self.tokens, self.runs) == (None, None, None):
            raise ValueError("give `usd`, `tokens` or `runs`")
        return self

    @property
    def meaning(self) -> str:
        counts = (
            f"{cap:,} {unit}{'s' * (cap != 1)}" for cap, unit in ((self.tokens, "token"), (self.runs, "run")) if cap
        )
        money = [dollars(self.usd).removesuffix(".00")] if self.usd else []
        return f"{' or '.join([*money, *counts])} in {span(self.per)}"


class Limits(Strict):
    body_bytes: int = Field(default=1048576, ge=1, le=MAX_BODY_BYTES)
    file_bytes: int = Field(default=100 * 2**20, ge=0, le=2**40)
    storage_bytes: int = Field(default=10 * 2**30, ge=0, le=2**50)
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


class _CommonSettings(Strict):
    method: str = "queue"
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
    expect: Expect | None = None
    budget: Budget | None = None
    screen: Literal["off", "flag", "hold"] = "flag"
    expose: bool = Field(default=False, description="Serve it over A2A, at /a2a/<name>.")
    anonymous: bool = Field(default=False, description="With `expose`: admit A2A callers that have no token.")
    description: Text = ""
    skills: list[Skill] = Field(default=[], max_length=100)


def _worker_key(key: str, option: Option) -> tuple[Any, Any]:
    forms: dict[Form, Any] = {
        "switch": bool,
        "count": Annotated[int, Field(ge=1, le=option.most)],
        "amount": Annotated[float, Field(gt=0)],
        "seconds": Duration,
        "time limit": Duration,
        "pause": Annotated[float, Field(ge=0, le=86400)],
        "triggers": Annotated[list[Trigger], Field(min_length=1)],
        "lines": list[Line],
        "command": SystemText | Annotated[list[SystemText], Field(min_length=1)],
        "repos": Annotated[dict[Line, SystemText], Field(min_length=1)],
    }
    kind = forms.get(option.form, SystemText)
    if option.nullable and option.form != "switch":
        return Annotated[kind | None, _UNLISTED], None
    return Annotated[kind, _UNLISTED], DEFAULTS[key]


if TYPE_CHECKING:
    _WithWorkerKeys = _CommonSettings
else:
    _WithWorkerKeys = create_model(
        "WithWorkerKeys",
        __base__=_CommonSettings,
        method=(Literal["queue", "http", "discord", "a2a", *METHODS], "queue"),
        **{key: _worker_key(key, OPTIONS[key]) for key in _WORKER_KEYS},
    )


class SomeSettings(_WithWorkerKeys):
    """A few of an agent's settings, which need not fit together until they join the rest."""

    def changes(self) -> dict[str, Any]:
        return self.model_dump(mode="json", include=self.model_fields_set & SomeSettings.model_fields.keys())


class AgentSettings(_WithWorkerKeys):
    @model_validator(mode="after")
    def _fits_its_method(self) -> Self:
        if (needed := _NEEDED_BY_METHOD.get(self.method)) and getattr(self, needed) is None:
            raise ValueError(f"method '{self.method}' needs '{needed}'")
        for key, methods in _METHODS_BY_KEY.items():
            if self.method not in methods and getattr(self, key) != AgentSettings.model_fields[key].default:
                fitting = " or ".join(f'"{method}"' for method in methods)
                raise ValueError(f"'{key}' goes with \"method\": {fitting}")
        return self

    @model_validator(mode="after")
    def _goals_need_a_check(self) -> Self:
        keys = self.worker_keys()
        if keys.get("check") and (keys["repos"] is None or keys.get("cwd")):
            raise ValueError("'check' needs 'repos', and takes no 'cwd'")
        for key in needing_a_check(METHODS[self.method]) if keys and not keys["check"] else ():
            if keys[key] is not None:
                raise ValueError(f"'{key}' goes with 'check'")
        return self

    @model_validator(mode="after")
    def _anonymous_needs_expose(self) -> Self:
        if self.anonymous and not self.expose:
            raise ValueError("'anonymous' goes with \"expose\": true")
        return self

    @property
    def pushed(self) -> bool:
        return self.method != "queue" and not self.run_by_watcher

    @property
    def run_by_watcher(self) -> bool:
        """Whether the watcher starts a program for its mail. That program fetches it, as any pull agent does."""
        return self.method in LOCAL_METHODS

    @property
    def route(self) -> tuple[str | None, ...]:
        """Where its mail goes."""
        return self.method, self.url, self.token_file, self.channel

    def changed(self, changes: dict[str, Any], unset: list[str]) -> "AgentSettings":
        """A new method drops the old one's keys. Raises Invalid."""
        kept = {key: value for key, value in self.given().items() if key not in unset}
        if (kept | changes).get("method", "queue") != self.method:
            kept = {key: value for key, value in kept.items() if key not in _METHODS_BY_KEY}
        return validated(AgentSettings, kept | changes)

    def worker_keys(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key, methods in _WORKER_KEYS.items() if self.method in methods}

    def taken_over(self, changes: "AgentSettings") -> "AgentSettings":
        """For an agent that leaves its file: every guard stays, but no program and no replaced delivery."""
        kept = self.given()
        if self.run_by_watcher or changes.method != "queue":
            kept = {key: value for key, value in kept.items() if key != "method" and key not in _METHODS_BY_KEY}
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
