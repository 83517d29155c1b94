"""A remote agent's description and skills, from its card, cut to what the directory allows."""

from a2a.types import AgentCard, AgentSkill

from disco_bus.schema import requests
from disco_bus.schema.settings import AgentSettings, Skill
from disco_bus.server.core.agents.profiles import MAX_PROFILE_BYTES

MAX_SKILLS = 100


def profile_from(card: AgentCard, settings: AgentSettings) -> requests.Profile:
    """What the operator wrote wins over the card."""
    description, skills = card.description[:2000], []
    room = MAX_PROFILE_BYTES - len(requests.Profile(description=description, skills=[]).model_dump_json().encode())
    for skill in filter(None, map(_skill, card.skills[:MAX_SKILLS])):
        if (size := len(skill.model_dump_json().encode()) + 1) <= room:
            skills.append(skill)
            room -= size
    return requests.Profile(
        description=None if settings.description else description, skills=None if settings.skills else skills
    )


def _skill(skill: AgentSkill) -> Skill | None:
    if not (name := _line(skill.name) or _line(skill.id)):
        return None
    tags = list(filter(None, map(_line, skill.tags[:50])))
    return Skill(id=_line(skill.id) or name, name=name, description=skill.description[:500], tags=tags)


def _line(text: str) -> str:
    return " ".join(text.replace("\0", " ").split())[:200]
