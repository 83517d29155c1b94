"""Posts that follow one message, and are edited as it moves.

Their follower marks a post as stale in the commit that moves its cursor past the change. The edits are made apart from
it, so none delays a post. Each shows the message as it is by then, so changes that queue up share an edit.
"""

import asyncio
import logging
from abc import abstractmethod
from collections.abc import Collection, Sequence

from disco_bus.model.backoff import Backoff
from disco_bus.server.discord.api.channels import label
from disco_bus.server.discord.api.trouble import Refused, Trouble
from disco_bus.server.discord.mirror import files
from disco_bus.server.discord.mirror.follower import Follower, Step
from disco_bus.server.discord.mirror.memory import POST, ROLE, About
from disco_bus.server.discord.mirror.outbox import Draft, Setting, Shown, Stage, shown_key
from disco_bus.server.entities.message import Message

log = logging.getLogger(__name__)

_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.5, 30


class Reviser(Follower):
    """`run` posts and `revise` edits. Both must be running."""

    def __init__(self, setting: Setting, name: str, channel: str, behind: Sequence[Follower] = ()) -> None:
        super().__init__(setting, name, channel, behind)
        self._stale = f"{name}.stale."
        self._marked = asyncio.Event()

    @abstractmethod
    def stage(self, message: Message) -> Stage:
        """Enough to tell whether its post would change, without writing that."""

    @abstractmethod
    async def write(self, message: Message) -> Draft:
        """Its post, as things stand."""

    async def posted(self, numbers: Collection[int]) -> set[int]:
        """Those of these messages that have a post."""
        keys = [shown_key(self._name, number) for number in numbers]
        found: dict[str, Shown] = await self._bus.records.many(ROLE, keys) if keys else {}
        return {shown["message_id"] for shown in found.values()}

    async def moved_unseen(self) -> set[int]:
        """The messages whose posts are out of date or being edited, for when the events have not been read."""
        marks: dict[str, int] = await self._leader.recall_all(self._stale)
        found: dict[str, Shown] = await self._leader.recall_all(shown_key(self._name, ""))
        stages = {shown["message_id"]: shown["stage"] for shown in found.values() if not shown["is_final"]}
        messages = await self._bus.messages.many(stages) if stages else {}
        return {
            *marks.values(),
            *(each.id for each in messages.values() if self.stage(each)["stage"] != stages[each.id]),
        }

    async def marking(self, step: Step, moved: Collection[int]) -> Step:
        """The step, with one mark for each of these messages, which have posts."""
        marks: dict[str, int] = await self._leader.recall_all(self._stale) if moved else {}
        # A mark has a new key each time, so that the edit for an earlier one cannot clear it.
        put = {f"{self._stale}{step.cursor:019}.{number}": number for number in moved}
        return step._replace(put=put, delete=[key for key, number in marks.items() if number in moved])

    def on_stored(self) -> None:
        self._marked.set()

    async def revise(self) -> None:
        pauses = Backoff(_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS)
        while True:
            self._marked.clear()
            marks: dict[str, int] = await self._leader.recall_all(self._stale)
            try:
                for key in sorted(marks):
                    await self._bring_up_to_date(key, marks[key])
                    pauses.reset()
            except Trouble as trouble:
                if not pauses.failures:
                    log.warning("Edits in %s are waiting: %s.", label(self._channel), trouble.detail)
                await self._bus.clock.sleep(pauses.next(trouble.retry_after))
            if not marks:
                await self._marked.wait()

    async def _bring_up_to_date(self, mark: str, number: int) -> None:
        key = shown_key(self._name, number)
        shown: Shown | None = await self._leader.recall(key)
        message = await self._bus.messages.one(number)
        if not shown or not message or (stage := self.stage(message))["stage"] == shown["stage"]:
            await self._leader.save(delete=[mark])
            return
        post_id, draft = shown["post_id"], await self.write(message)
        about: About = await self._leader.recall(f"{POST}{post_id}") or About()
        about.update(draft["about"])
        for text in files.as_posted(draft["texts"], about):
            try:
                rows = draft["extras"].get("rows", [])
                await self._setting.poster.edit(self._channel, post_id, text, rows=rows, check=self._leader.check)
                break  # A post that was deleted stays deleted.
            except Refused as refusal:
                log.warning("%s.", refusal.detail)
        put = {key: Shown(**stage, post_id=post_id), f"{POST}{post_id}": about}
        await self._leader.save(put=put, delete=[mark])
