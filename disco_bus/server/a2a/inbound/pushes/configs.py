"""A task's push configs: checking one, and keeping it.

A task's record maps each config's id to its A2A 1.0 fields, plus `legacy` (it was made in 0.3) and `after`, the `seq`
past which it is owed updates.
"""

from contextlib import suppress
from typing import Annotated, Any, Self

from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter, ValidationError, model_validator
from yarl import URL

from disco_bus.model.errors import Invalid
from disco_bus.schema.fields import HttpUrl, Strict, validated
from disco_bus.server.a2a.inbound.call import Call
from disco_bus.server.a2a.inbound.parts import Json
from disco_bus.server.a2a.inbound.pushes import guard
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.history.bounds import MAX_ID
from disco_bus.server.core.units import Unit

SPACE = "secret.a2a_push.message"
FOLLOWER = "a2a_push"
MAX_PER_TASK = 10
_HeaderValue = Annotated[str, Field(max_length=4096, pattern=r"^[ -~]*$")]


def _without_login(url: str) -> str:
    with suppress(ValueError):  # Its text could quote the URL.
        if (parsed := URL(url)).host and parsed.user is None and parsed.password is None:
            return url
    raise ValueError("must be a valid address with no user or password in it; those go in `authentication`")


class _Given(Strict):
    """A2A ignores unknown fields, and reads null as absent."""

    model_config = ConfigDict(extra="ignore")


class _Authentication(_Given):
    scheme: Annotated[str, Field(max_length=64, pattern=r"^[A-Za-z0-9._+-]*$")] | None = None
    credentials: _HeaderValue | None = None

    @model_validator(mode="after")
    def _can_be_a_header(self) -> Self:
        if self.credentials and not self.scheme:
            raise ValueError("credentials need a scheme, such as Bearer")
        return self


class _Config(_Given):
    id: Annotated[str, Field(max_length=200, pattern=r"^[^\x00-\x1f]*$")] | None = None
    url: Annotated[HttpUrl, AfterValidator(_without_login)]
    token: _HeaderValue | None = None
    authentication: _Authentication | None = None


class _Kept(_Config):
    id: str
    legacy: bool
    after: Annotated[int, Field(ge=0, le=MAX_ID)]


def are_well_formed(key: str, value: Any) -> bool:
    """For an import of a task's record. It gives no reason, which could quote a secret."""
    record = TypeAdapter(dict[str, _Kept])
    with suppress(ValidationError):
        return bool(record.dump_python(record.validate_python(value), exclude_none=True) == value)
    return False


def inline(call: Call) -> Json | None:
    """The config that a send carries, if any, checked before anything is sent."""
    configuration = call.params.get("configuration")
    key = "pushNotificationConfig" if call.legacy else "taskPushNotificationConfig"
    given = configuration.get(key) if isinstance(configuration, dict) else None
    return None if given is None else checked(call, given)


def checked(call: Call, given: Any) -> Json:
    """A caller's config, as it is kept. Raises Invalid."""
    if call.legacy and isinstance(given, dict) and isinstance(authentication := given.get("authentication"), dict):
        schemes = authentication.get("schemes") or [None]
        if not isinstance(schemes, list):
            raise Invalid("authentication.schemes: must be a list.")
        given = given | {"authentication": authentication | {"scheme": schemes[0]}}
    config = validated(_Config, given)
    _refuse_early(URL(config.url).host or "", call.bus.settings.a2a_push_allow)
    return config.model_dump(exclude_none=True) | {"legacy": call.legacy}


def _refuse_early(host: str, allowed: list[str]) -> None:
    """A courtesy: the guard itself acts on each connection. No name is looked up, or a caller could map our DNS."""
    addresses = ["127.0.0.1", "::1"] if host.lower().rstrip(".") == "localhost" else [host]
    with suppress(ValueError):
        if not any(guard.is_allowed(address, allowed) for address in addresses):
            raise Invalid(f"url: its host {guard.REFUSAL}.")


async def of_task(bus: Bus, number: int) -> dict[str, Json]:
    return await bus.records.one(SPACE, str(number)) or {}


async def attach(unit: Unit, number: int, task_id: str, config: Json) -> Json:
    """Add a config, or replace the one with its id, which is the task's if it has none. Raises Invalid."""
    kept = await unit.record(SPACE, str(number)) or {}
    name = config.get("id") or task_id
    if name not in kept and len(kept) >= MAX_PER_TASK:
        raise Invalid(f"A task may have {MAX_PER_TASK} push configs. Delete one, or give the id of one to replace.")
    # A replacement inherits what is still undelivered, which is how a caller mends a wrong URL.
    config = config | {"id": name, "after": kept[name]["after"] if name in kept else unit.seq}
    unit.save_records(SPACE, {str(number): kept | {name: config}})
    unit.enrol(FOLLOWER)  # The follower of an agent that was exposed a moment ago may not have begun.
    return config


async def detach(unit: Unit, number: int, name: str) -> None:
    kept = await unit.record(SPACE, str(number)) or {}
    kept.pop(name, None)
    if kept:
        unit.save_records(SPACE, {str(number): kept})
    else:
        unit.delete_records(SPACE, [str(number)])
