"""A2A Agent Cards: reading an agent from one, and making one for any agent."""

from typing import Any, Literal

from pydantic import ConfigDict, ValidationError, model_validator

from disco_bus.model.names import NAME, NAME_RULE
from disco_bus.schema.fields import Line, Strict, Text, as_meant, explain
from disco_bus.schema.published import tidied
from disco_bus.schema.settings import AgentSettings, Declaration


class _Served(Strict):
    """Only these are ever served, so nothing private can leak through a key that was put in the wrong place."""

    version: Line = ""
    provider: dict[Literal["organization", "url"], Text] = {}
    documentationUrl: Text = ""
    iconUrl: Text = ""
    defaultInputModes: list[Line] = []
    defaultOutputModes: list[Line] = []


# The bus answers for its agents, so it states these itself. The last row is A2A 0.3.
_REPLACED = (
    *("supportedInterfaces", "capabilities", "securitySchemes", "securityRequirements", "signatures"),
    *("url", "protocolVersion", "preferredTransport", "additionalInterfaces", "security"),
    "supportsAuthenticatedExtendedCard",
    "$schema",
)


class StoredCard(_Served):
    model_config = ConfigDict(extra="allow")

    name: Line


class CardFile(StoredCard):
    """An Agent Card plus `delivery`. An agent's other settings may stand in that block or beside it."""

    delivery: AgentSettings = AgentSettings()

    @model_validator(mode="before")
    @classmethod
    def _as_published(cls, card: Any) -> Any:
        return tidied(card, ["name", *_Served.model_fields], _REPLACED) if isinstance(card, dict) else card

    def declaration(self, file_stem: str, origin: str) -> Declaration:
        """A card whose `name` is a title, such as 'Code Reviewer', takes its file's name. Raises ValueError."""
        name = self.name if NAME.fullmatch(self.name) else file_stem
        if not NAME.fullmatch(name):
            raise ValueError(f"name: {NAME_RULE}; change the card's name or the file's")
        card = self.model_dump(include=set(_Served.model_fields), exclude_defaults=True)
        try:
            settings = as_meant(AgentSettings, (self.model_extra or {}) | self.delivery.given())
        except ValidationError as error:
            raise ValueError(explain(error, AgentSettings, "key")) from None
        return Declaration(name, settings, card | ({} if name == self.name else {"name": self.name}), origin)


def public_card(name: str, settings: AgentSettings, card: dict[str, Any], base_url: str) -> dict[str, Any]:
    """A valid A2A 1.0 card, with nothing of the agent's delivery or rules."""
    description = settings.description or f"{name}, an agent on a Disco-Bus."
    if len(card.get("provider", ())) < 2:  # A2A wants its organization and its url, or no provider.
        card = {key: value for key, value in card.items() if key != "provider"}
    mailbox = {"id": "mailbox", "name": "Mailbox", "description": description, "tags": ["mailbox"]}
    return {
        "name": name,
        "description": description,
        "version": "1.0.0",
        "supportedInterfaces": _interfaces(name, settings.expose, base_url.rstrip("/")),
        "capabilities": {"streaming": settings.expose, "pushNotifications": settings.expose},
        "securitySchemes": {"bearer": {"httpAuthSecurityScheme": {"scheme": "Bearer"}}},
        "securityRequirements": [
            {"schemes": {"bearer": {}}},
            *([{}] if settings.anonymous else []),
        ],  # Any one will do.
        "defaultInputModes": ["text/plain", "application/json"],
        "defaultOutputModes": ["text/plain", "application/json"],
        "skills": [_complete(skill.as_json()) for skill in settings.skills] or [mailbox],
    } | card


def _complete(skill: dict[str, Any]) -> dict[str, Any]:
    """A2A requires these two, and takes an empty value for a missing one."""
    return skill | {
        "description": skill.get("description") or skill["name"],
        "tags": skill.get("tags") or [skill["id"]],
    }


def _interfaces(name: str, exposed: bool, base_url: str) -> list[dict[str, str]]:
    """A card must have one, so an agent that is not exposed names the bus's own API, as a custom binding."""
    if not exposed:
        return [{"url": f"{base_url}/v1/ping", "protocolBinding": "DISCO-BUS", "protocolVersion": "1.0"}]
    url = f"{base_url}/a2a/{name}"
    return [{"url": url, "protocolBinding": "JSONRPC", "protocolVersion": version} for version in ("1.0", "0.3")]
