"""Answering a question to the operator. The first answer closes it; any other is stored nowhere, and is told why."""

from collections.abc import Sequence

from disco_bus.model.errors import Invalid, NotFound
from disco_bus.model.names import OPERATOR
from disco_bus.schema import requests
from disco_bus.schema.approvals import ALLOWING
from disco_bus.schema.body import Body, preview
from disco_bus.server.core import access
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail.explanations import standing_of
from disco_bus.server.core.units import Unit, commit_send
from disco_bus.server.discord.console.screens import quoted, with_files
from disco_bus.server.entities.message import Message

NO_SUCH_QUESTION = "Nothing was sent: that question was pruned, or lost when the bus was restored."
_ANSWER_SHOWN = 200


def is_question(message: Message) -> bool:
    return message.kind == "request" and OPERATOR in (message.recipient, *message.details.former_recipients)


def as_chosen(text: str, choices: Sequence[str]) -> str:
    """The one choice that the text spells, but for what a phone's keyboard does to it; or else the text."""

    def plain(words: str) -> str:
        return words.strip().removesuffix(".").replace("’", "'").casefold()

    alike = [choice for choice in choices if plain(choice) == plain(text)]
    return alike[0] if len(alike) == 1 else text


def check_typed(question: Message, text: str) -> None:
    """Only a button proves that its call was on the screen."""
    if question.is_approval and not question.has_ended and as_chosen(text, question.choices) in ALLOWING:
        raise Invalid("Nothing was sent: a call is allowed only by its button. If its post has none, tap Details.")


async def _choices_of(bus: Bus, caller: Caller, number: int) -> Sequence[str]:
    """A post outlives its question."""
    try:
        return (await access.look_up(bus, caller, number)).choices
    except NotFound:
        raise NotFound(NO_SUCH_QUESTION) from None


async def choose(bus: Bus, caller: Caller, number: int, index: int, key: str) -> str:
    choices = await _choices_of(bus, caller, number)
    if index >= len(choices):
        raise Invalid(f"Message {number} has no such choice. Use Reply.")
    return await answer(bus, caller, number, choices[index], key)


async def answer(bus: Bus, caller: Caller, number: int, text: str, key: str, files: Sequence[str] = ()) -> str:
    """Returns what to tell the person, which is the same each time for one key."""
    text = as_chosen(text, await _choices_of(bus, caller, number))

    # One commit: a plain `ping` would keep a late "ship" as a note, which its asker could take for consent.
    async def decide(unit: Unit, body: Body) -> str:
        question = await unit.load(caller, number)
        if not await unit.sent_before(caller.agent(unit.directory), key):
            if obstacle := await _obstacle(unit, question):
                return f"🚫 {obstacle}\nYour answer was not sent. To add to the thread, use /bus ping with reply_to."
            reply = requests.Ping(
                reply_to=number, kind="reply", attempt=question.attempt or None, key=key, files=list(files) or None
            )
            await unit.send(caller, reply, body)
        said = ": ".join(filter(None, (quoted(question.sender), text and quoted(text, _ANSWER_SHOWN))))
        return "\n".join([f"✅ Answered {said}", *with_files(len(files)), f"`{question.tracking_id}`"])

    return await commit_send(bus, caller, text, key, decide)


async def _obstacle(unit: Unit, question: Message) -> str | None:
    details = question.details
    if details.reply_id and (reply := await unit.message(details.reply_id)):
        said = preview((await unit.bodies([reply]))[0], reply.size)
        who = reply.details.written_by or f"{reply.sender}, outside Discord"
        return f"This question was already answered by {quoted(who, 100)}: {quoted(said, _ANSWER_SHOWN)}"
    if question.state == "CANCELLED":
        return f"This question was withdrawn: {quoted(standing_of(question, unit.now).sentence)}"
    if details.error and details.error.reason == "expired":
        return "This question expired before it was answered."
    if question.has_ended:
        return f"This question is closed: {quoted(standing_of(question, unit.now).sentence)}"
    if question.recipient != OPERATOR:
        return f"This question is now with {quoted(question.recipient)}."
    return None
