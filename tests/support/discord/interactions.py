"""People in the stand-in's server: their commands, taps, forms and replies, and Discord's rules for answering them."""

import asyncio
import re
import time
from dataclasses import dataclass, field

from tests.support.discord.rest import Refusal, answer, body_and_files, components_fault, message_payload, refuse_files
from tests.support.discord.world import BOT_ID, GUILD_ID, Post

DEADLINE_SECONDS = 3
_COMMAND, _COMPONENT, _AUTOCOMPLETE, _FORM = 2, 3, 4, 5
_MESSAGE, _THINKING, _UPDATE_LATER, _SUGGESTIONS, _OPEN_FORM = 4, 5, 6, 8, 9
_ALLOWED = {
    _COMMAND: {_MESSAGE, _THINKING, _OPEN_FORM},
    _COMPONENT: {_MESSAGE, _THINKING, _UPDATE_LATER, _OPEN_FORM},
    _AUTOCOMPLETE: {_SUGGESTIONS},
    _FORM: {_MESSAGE, _THINKING, _UPDATE_LATER},
}
_EPHEMERAL = 64
_REPLY = 19
_INTEGER, _ATTACHMENT = 4, 11


@dataclass
class Interaction:
    """What one person did, and what they then saw. `first` is the type of the first response."""

    id: int
    type: int
    on: object = None
    began: float = field(default_factory=time.monotonic)
    first: int | None = None
    late: bool = False
    finished: bool = False
    private: bool = False
    content: str = ""
    components: list = field(default_factory=list)
    files: dict = field(default_factory=dict)
    choices: list | None = None
    form: dict | None = None


def controls_on(shown):
    return [control for row in shown.components or () for control in row["components"]]


def _characters(part):
    """Discord counts the names, descriptions and values in a command's definition."""
    own = sum(len(str(part.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(_characters, [*part.get("options", ()), *part.get("choices", ())]))


class Interactions:
    def __init__(self, world):
        self.world = world
        self.commands = []
        self.by_token = {}

    def handlers(self):
        return {
            ("PUT", "/applications/{app}/guilds/{id}/commands"): self.register,
            ("POST", "/applications/{app}/guilds/{id}/commands"): self.upsert,
            ("POST", "/interactions/{id}/{token}/callback"): self.respond,
            ("PATCH", "/webhooks/{app}/{token}/messages/@original"): self.fill_in,
        }

    async def register(self, request):
        commands = await request.json()
        self._require(all(_characters(each) <= 8000 for each in commands), "a command of over 8,000 characters")
        self._check_options(commands)
        self.commands = commands
        return answer(commands)

    async def upsert(self, request):
        command = await request.json()
        self._require(_characters(command) <= 8000, "a command of over 8,000 characters")
        self._check_options([command])
        others = [each for each in self.commands if each["name"] != command["name"]]
        status = 201 if others == self.commands else 200
        self.commands = [*others, command]
        return answer(command, status)

    @property
    def bus_command(self):
        return next((each for each in self.commands if each["name"] == "bus"), None)

    async def respond(self, request):
        interaction, body = self.by_token[request.match_info["token"]], await request.json()
        if interaction.first:
            self.world.violations.append("an interaction answered twice")
            raise Refusal(400, 40060, "Interaction has already been acknowledged.")
        if time.monotonic() - interaction.began > DEADLINE_SECONDS:
            interaction.late = True
            raise Refusal(404, 10062, "Unknown interaction")
        kind, data = body["type"], body.get("data") or {}
        self._require(kind in _ALLOWED[interaction.type], f"response {kind} to an interaction of {interaction.type}")
        if kind == _MESSAGE:
            self._show(interaction, data)
        elif kind == _SUGGESTIONS:
            self._check_choices(data["choices"], "name")
            interaction.choices = data["choices"]
        elif kind == _OPEN_FORM:
            self._check_form(data)
            interaction.form = data
        on_private = isinstance(interaction.on, Interaction) and interaction.on.private
        interaction.private = on_private if kind == _UPDATE_LATER else bool(data.get("flags", 0) & _EPHEMERAL)
        interaction.first, interaction.finished = kind, kind not in (_THINKING, _UPDATE_LATER)
        return answer({"interaction": {"id": str(interaction.id), "type": interaction.type}})

    async def fill_in(self, request):
        interaction = self.by_token[request.match_info["token"]]
        if not interaction.first:
            raise Refusal(404, 10015, "Unknown Webhook")
        self._require(interaction.private, "an answer that is public, or overwrites a public post")
        body, files = await body_and_files(request)
        refuse_files(self.world, files)
        interaction.files = files
        self._show(interaction, body)
        interaction.finished = True
        return answer(message_payload(self.world.channels[0], Post(interaction.id, time.time(), interaction.content)))

    def _show(self, interaction, body):
        interaction.content, interaction.components = body.get("content") or "", body.get("components") or []
        self.world.said.append(interaction.content)
        self._require(0 < len(interaction.content.strip()) <= 2000, f"content of {len(interaction.content)}")
        self._require(body.get("allowed_mentions", {}).get("parse") == [], "an answer that may mention people")
        self._require(not (fault := components_fault(interaction.components)), fault)
        for control in controls_on(interaction):
            self._check_choices(control.get("options", []), "label")

    def _check_choices(self, choices, shown):
        self._require(len(choices) <= 25, "over 25 choices")
        self._require(all(0 < len(c[key]) <= 100 for c in choices for key in (shown, "value")), "a choice's length")

    def _check_form(self, form):
        self._require(len(form["title"]) <= 45 and len(form["custom_id"]) <= 100, "a form's title or custom_id")
        self._require(1 <= len(form["components"]) <= 5, "a form's number of fields")
        for each in form["components"]:
            self._require(len(each["label"]) <= 45 and each["component"]["max_length"] <= 4000, "a form's field")

    def _check_options(self, options):
        required = [option.get("required", False) for option in options]
        self._require(len(options) <= 25 and required == sorted(required, reverse=True), "options' number or order")
        for option in options:
            self._require(re.fullmatch(r"[-_a-z0-9]{1,32}", option["name"]), f"the name {option['name']}")
            self._require(0 < len(option["description"]) <= 100, f"the description of {option['name']}")
            self._require(option.get("max_length", 1) <= 6000, f"the max_length of {option['name']}")
            self._check_choices(option.get("choices", []), "name")
            self._check_options(option.get("options", []))

    def _require(self, allowed, what):
        if not allowed:
            self.world.violations.append(what)
            raise Refusal(400, 50035, "Invalid Form Body")


class Person:
    """Each action returns its `Interaction` once that is answered in full or, with `wait=False`, at once."""

    def __init__(self, discord, user_id, name):
        self.discord = discord
        self.id = user_id
        self.actor = f"discord:{user_id} ({name})"
        self._user = {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}

    async def command(self, name, /, *, wait=True, **options):
        return await self._interact(_COMMAND, await self._typed(name, options), wait=wait)

    async def suggestions(self, name, /, **options):
        """For the last of the options."""
        data = await self._typed(name, options, focused=list(options)[-1])
        return [choice["value"] for choice in (await self._interact(_AUTOCOMPLETE, data)).choices]

    async def tap(self, shown, label, *, wait=True):
        """`shown` is a post or a private answer; a copy of either stands for a screen that has not refreshed."""
        button = next(control for control in controls_on(shown) if control.get("label", "").startswith(label))
        data = {"component_type": 2, "custom_id": button["custom_id"]}
        return await self._interact(_COMPONENT, data, shown, wait)

    async def pick(self, shown, value):
        menu = next(c for c in controls_on(shown) if value in [option["value"] for option in c.get("options", ())])
        data = {"component_type": 3, "custom_id": menu["custom_id"], "values": [value]}
        return await self._interact(_COMPONENT, data, shown)

    async def submit(self, opened, text):
        (label,) = opened.form["components"]
        filled = {"type": 4, "custom_id": label["component"]["custom_id"], "value": text}
        data = {"custom_id": opened.form["custom_id"], "components": [{"type": label["type"], "component": filled}]}
        return await self._interact(_FORM, data, opened.on)

    async def use_another_program(self):
        """Each kind of interaction, meant for another program that shares the bot's application."""
        command = {"id": "2", "name": "weather", "type": 1, "options": [{"name": "status", "type": 1, "options": []}]}
        meant = [
            (_COMMAND, command),
            (_COMMAND, {"id": "3", "name": "bus", "type": 2}),
            (_AUTOCOMPLETE, command),
            (_COMPONENT, {"component_type": 2, "custom_id": "page:2"}),
            (_FORM, {"custom_id": "feedback", "components": []}),
        ]
        await self.discord.until(lambda: self.discord.listening)
        return [await self._interact(kind, data, wait=False) for kind, data in meant]

    async def reply(self, post, text, *, ping=True, files=()):
        """With no privileged intent, the bot gets the text only of a reply that pings it."""
        channel = next(each for each in self.discord.channels if post.id in [kept.id for kept in each.posts])
        written = Post(self.discord.new_id(), self.discord.now(), text, author_id=self.id)
        written.as_seen = {
            "type": _REPLY,
            "author": self._user,
            "content": text if ping and post.author_id == BOT_ID else "",
            "attachments": list(files) if ping else [],
            "message_reference": {"message_id": str(post.id), "channel_id": str(channel.id)},
            "referenced_message": None if post.deleted else message_payload(channel, post),
        }
        channel.posts.append(written)
        await self.repeat(written)
        return written

    async def repeat(self, written):
        """Have the gateway announce a message, as Discord may do more than once."""
        channel = next(each for each in self.discord.channels if written in each.posts)
        await self._announce("MESSAGE_CREATE", {**message_payload(channel, written), "guild_id": str(GUILD_ID)})

    async def _typed(self, name, options, focused=None):
        """Discord offers only what was registered."""
        path = [await self.discord.until(lambda: self.discord.interactions.bus_command)]
        for word in name.split():
            path.append(next(each for each in path[-1]["options"] if each["name"] == word))
        known = {each["name"]: each for each in path[-1]["options"]}
        given, attached = [], {}
        for key, value in options.items():
            if known[key]["type"] == _ATTACHMENT:
                attached[value["id"]], value = value, value["id"]
            assert len(str(value)) <= known[key].get("max_length", 6000)
            assert key != focused or known[key]["autocomplete"]
            value = value if isinstance(value, bool) or known[key]["type"] == _INTEGER else str(value)
            given.append({"name": key, "type": known[key]["type"], "value": value})
            given[-1] |= {"focused": True} if key == focused else {}
        for each in reversed(path):
            given = [{"name": each["name"], "type": each.get("type", 1), "options": given}]
        return {"id": "1", **given[0], **({"resolved": {"attachments": attached}} if attached else {})}

    async def _interact(self, kind, data, on=None, wait=True):
        if wait:
            await self.discord.until(lambda: self.discord.listening)
        interaction = Interaction(self.discord.new_id(), kind, on)
        self.discord.interactions.by_token[token := f"token-{interaction.id}"] = interaction
        place = {"guild_id": str(GUILD_ID), "member": {"user": self._user, "roles": [], "flags": 0}}
        origin = {"id": str(interaction.id), "application_id": str(BOT_ID), "token": token, "version": 1}
        event = {**origin, **place, "type": kind, "data": data, "attachment_size_limit": 10 * 2**20}
        for channel in self.discord.channels if isinstance(on, Post) else ():
            for post in (each for each in channel.posts if each.id == on.id):
                shown_in = {"id": str(channel.id), "type": 0, "name": channel.name, "position": 0}
                event |= {"message": message_payload(channel, post), "channel": shown_in}
        await self._announce("INTERACTION_CREATE", event)
        if wait:
            await self.discord.until(lambda: interaction.finished or interaction.late or self.discord.violations)
            assert interaction.finished, self.discord.violations or "It was not answered within 3 s."
        return interaction

    async def _announce(self, name, data):
        await asyncio.to_thread(self.discord.announce, name, data)
