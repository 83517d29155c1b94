"""The Guardian: one gate on every way in, before any handler sees a message."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import TypeVar

from disco_bus.model.errors import BusError, Forbidden, Invalid, Unavailable
from disco_bus.model.names import BUS, OPERATOR
from disco_bus.schema.body import Body, is_light, same_value, text_of
from disco_bus.schema.body_schema import CHECK_SECONDS, misfit
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail import packing, verdicts
from disco_bus.server.core.mail.screen import flags_in
from disco_bus.server.entities.agent import Agent, Directory
from disco_bus.server.entities.message import Input
from disco_bus.server.store.batch import Needs
from disco_bus.server.store.transaction import Transaction

T = TypeVar("T")


class Refusal(Exception):
    """The gate's no. `error` is for the sender; the rest is for the log, and holds nothing of the body."""

    def __init__(self, error: BusError, to: str, reason: str) -> None:
        self.error = error
        self.to = to
        self.reason = reason


def admit(directory: Directory, sender: Agent, recipient: Agent, subject: str, body_json: str) -> None:
    """Raises Refusal, for `commit`. Answers to the recipient's own requests are not put to this."""
    root, schema = directory.root_of(sender), recipient.schema_json
    if (sender.parent or recipient.parent) and _are_family(sender, recipient):
        return
    if sender.parent and not any(_matches(recipient.name, name) for name in root.settings.children_may_reach):
        reach = f"{sender.name} can reach only its parent, siblings and children"
        raise Refusal(
            Forbidden(f"{reach}. The operator can set `children_may_reach` on {root.name}."), recipient.name, "reach"
        )
    # On both sides a child stands for its root, so spawning opens no door that was shut.
    rules = directory.root_of(recipient).settings.accept
    if rules is not None and sender.name not in (OPERATOR, BUS) and root is not directory.root_of(recipient):
        own = [rule for rule in rules if _matches(root.name, rule.sender)]
        if not any(_matches(subject, pattern) for rule in own for pattern in rule.subjects):
            what = f"this subject from {sender.name}" if own else f"mail from {sender.name}"
            error = Forbidden(f"{recipient.name} does not accept {what}. The operator can change its `accept` list.")
            raise Refusal(error, recipient.name, "subject" if own else "sender")
    if schema is None or sender.name == BUS:
        return
    if wrong := verdicts.of(misfit, schema, body_json, CHECK_SECONDS, meanwhile=None):
        error_at = Invalid(f"The body does not fit the schema of {recipient.name} at {wrong[0]}: {wrong[1]}.")
        raise Refusal(error_at, recipient.name, "schema")


def _are_family(one: Agent, other: Agent) -> bool:
    return one.parent in (other.name, other.parent) or other.parent == one.name


def _matches(text: str, pattern: str) -> bool:
    # Subjects such as "[ci] build" are common, so a bracket is only a bracket.
    return fnmatchcase(text.casefold(), pattern.casefold().replace("[", "[[]"))


def screened(body: Body) -> Body:
    if body.flags is not None or is_light(body.json):
        return packing.screened(body)
    flags = verdicts.of(packing.flags_of, body.json, meanwhile=tuple[str, ...]())
    return body._replace(flags=flags)


def is_same(body_json: str, stored_json: str) -> bool:
    """Whether two bodies differ at most in the order of their keys."""
    if body_json == stored_json or (is_light(body_json) and is_light(stored_json)):
        return same_value(body_json, stored_json)
    return verdicts.of(same_value, body_json, stored_json, meanwhile=True)


def screen(recipient: Agent, subject: str, body: Body) -> tuple[str, ...]:
    if recipient.settings.screen == "off":
        return ()
    if body.flags is None and is_light(body.json):
        return flags_in(f"{subject}\n{text_of(body.json)}")
    return tuple(sorted({*flags_in(subject), *(screened(body).flags or ())}))


async def screen_inputs(tx: Transaction, recipient: Agent, inputs: Sequence[Input]) -> set[str]:
    flags: set[str] = set()
    for each in inputs:
        reply = await tx.message(each.reply_id) if each.reply_id else None
        (body,) = await tx.bodies([reply]) if reply else ("null",)
        headings = " ".join((each.subject, *(file.name for file in each.files)))
        flags.update(screen(recipient, headings, Body(body, each.size)))
        await tx.breathe()
    return flags


def log_refusal(tx: Transaction, caller: Caller, refusal: Refusal, skipped: int) -> None:
    tx.log("refused", caller.actor, {"to": refusal.to, "reason": refusal.reason, "skipped": skipped})


def may_log(bus: Bus, caller: Caller) -> int | None:
    """How many of the caller's refusals went unlogged before this one, or None if this one must go unlogged too."""
    if bus.refusal_rate.take(caller.name, bus.clock.now()):
        bus.unlogged_refusals[caller.name] += 1
        return None
    return bus.unlogged_refusals.pop(caller.name, 0)


async def commit(
    bus: Bus, caller: Caller, decide: Callable[[Transaction], Awaitable[T]], needs: Needs, weight: int = 1
) -> T:
    """Commit an operation that passes the gate. A refused operation changes nothing, so its refusal is logged apart.

    `decide` may run more than once: see `verdicts`.
    """
    try:
        return await verdicts.commit(bus, caller, decide, needs, weight)
    except Refusal as refusal:
        if (skipped := may_log(bus, caller)) is not None:

            async def log(tx: Transaction, refusal: Refusal = refusal) -> None:
                log_refusal(tx, caller, refusal, skipped)

            with suppress(Unavailable):
                await bus._store.writer.submit(log)
        raise refusal.error from None
