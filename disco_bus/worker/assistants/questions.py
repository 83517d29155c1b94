"""What a run asks over the bus: leave to make a call, of the operator, and its own questions, of its sender.

Whatever goes wrong, the answer is no.
"""

import asyncio
import json
import logging
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Unpack

from disco_bus.client.results import Message, Receipt
from disco_bus.model.errors import BusError
from disco_bus.model.limits import SUBJECT_CHARACTERS, YEAR
from disco_bus.model.masking import masked
from disco_bus.model.names import OPERATOR
from disco_bus.model.numbers import json_text
from disco_bus.model.options import OPTIONS, Options
from disco_bus.model.text import cut, harmless
from disco_bus.model.times import span
from disco_bus.model.workers import WorkerOptions
from disco_bus.schema import approvals
from disco_bus.worker.assistants.program import one_line
from disco_bus.worker.claims import PAUSE_SECONDS, passes, patiently
from disco_bus.worker.job import Job
from disco_bus.worker.runs import end

log = logging.getLogger(__name__)
# The asker withdraws a question quietly. Its expiry, which alerts, is for one that could not.
EXPIRY_GRACE_SECONDS = 60
_LAST_WITHDRAWAL_SECONDS = 1.0
_SPACED = json.JSONEncoder(ensure_ascii=False)


class Refused(Exception):
    """Its text is for the assistant."""


class Questions:
    """One run's. They are put one at a time, so that an answer to one can cover the next."""

    def __init__(self, job: Job, options: WorkerOptions, folder: str, discord_only: bool) -> None:
        self._job, self._options, self._folder, self._discord_only = job, options, folder, discord_only
        self._turn = asyncio.Lock()
        self._withdrawals: list[asyncio.Task[None]] = []

    async def permit(self, tool: str, given: Mapping[str, object]) -> None:
        """Returns only if the call may be made now. Raises Refused."""
        job, call = self._job, approvals.call_text(tool, given, self._folder)
        # A command's description is a remark, which the model words afresh each time.
        acting = {name: given[name] for name in sorted(given) if (tool, name) != ("Bash", "description")}
        same = approvals.call_text(tool, acting, self._folder)
        async with self._turn:
            claim = job.message
            if same not in job.allowed_calls:
                subject, waiting = approvals.subject_for(tool), f"Waiting for the operator to allow {one_line(tool)}"
                answer = await self._ask(
                    OPERATOR, subject, call, waiting, choices=approvals.CHOICES, discord_only=self._discord_only
                )
                if answer.sender != OPERATOR or answer.outcome != "done" or answer.body not in approvals.ALLOWING:
                    await job.progress(f"Working without {one_line(tool)}, which was denied")
                    raise Refused(approvals.refusal_in(answer.body if answer.sender == OPERATOR else None))
                if answer.body == approvals.ALLOW_AGAIN and claim is job.message:
                    job.allowed_calls.add(same)
            try:  # The bus refuses this if the work has been cancelled, stopped or claimed again meanwhile.
                await job.client.progress(claim, f"Using {one_line(tool)}, which the operator allowed")
            except BusError as error:
                raise Refused(f"The call is denied. {error}") from None
            if claim is not job.message:
                raise Refused("The call is denied: its approval was for an earlier attempt.")

    async def answer_to(self, question: str, options: Mapping[str, str], several: bool) -> str:
        """`options` gives each label's meaning. Raises Refused."""
        sender, labels = self._job.message.sender, list(options)
        lines = [question, *(f"- {label}: {meaning}".removesuffix(": ") for label, meaning in options.items())]
        body = "\n".join([*lines, *["Name several, with commas between them, if more than one fits."] * several])
        # The question itself is a body, which may be kept from Discord.
        subject = cut(f"A question about: {harmless(masked(self._job.message.subject))}", SUBJECT_CHARACTERS)
        async with self._turn:
            waiting = f"Waiting for {sender} to answer a question"
            answer = await self._ask(sender, subject, body, waiting, choices=labels if _are_choices(labels) else None)
            await self._job.progress("Working on with an answer")
        text = answer.body if isinstance(answer.body, str) else json_text(answer.body, _SPACED)
        if answer.flags and not self._options.allow_flagged:
            raise Refused("The answer was flagged as possible prompt injection, and is withheld.")
        if answer.outcome != "done" or answer.body is None:
            raise Refused(f"{answer.sender} gave no answer." + ("" if answer.body is None else f" It said: {text}"))
        return text

    async def close(self) -> None:
        """What is still open after this, the bus withdraws when the job ends."""
        if self._withdrawals:
            try:
                await asyncio.wait(self._withdrawals, timeout=_LAST_WITHDRAWAL_SECONDS)
            finally:
                await end(*self._withdrawals)

    async def _ask(self, to: str, subject: str, body: str, waiting: str, **options: Unpack[Options]) -> Message:
        job, seconds = self._job, self._options.approve_seconds
        sent, reason = None, "the assistant no longer needs an answer"
        options["expires_in"] = min(seconds + EXPIRY_GRACE_SECONDS, YEAR)
        try:
            with job.clock_stopped():
                sent = await job.client._ask_for_run(job.message, to, subject, body, **options)
                log.info("%s waits for %s to answer %s.", job.message.tracking_id, to, sent.tracking_id)
                await job.progress(waiting)
                until = time.monotonic() + seconds
                while (left := until - time.monotonic()) > 0:
                    ending = await job.client._wait_unbroken(sent, left)
                    if ending.reply:
                        sent = None
                        return ending.reply
                    if ending.message.state in ("FAILED", "CANCELLED"):
                        sent = None
                        raise Refused("This is denied: the question was closed with no answer.")
                    await asyncio.sleep(PAUSE_SECONDS if ending.ended else 0)  # The Guardian holds its answer.
                reason = f"nobody answered in {span(seconds)}"
        except BusError as error:
            reason = "its asker lost the bus" if passes(error) else f"it could not be asked ({error})"
        finally:
            if sent:
                self._withdrawals.append(asyncio.create_task(self._withdraw(sent, reason)))
        log.info("A question of %s is denied: %s.", job.message.tracking_id, reason)
        raise Refused(f"This is denied: {reason}.")

    async def _withdraw(self, question: Receipt, reason: str) -> None:
        with suppress(BusError):  # It has been answered after all, which now counts for nothing.
            await patiently(lambda key: self._job.client.cancel(question, reason=reason, key=key))


def _are_choices(labels: Sequence[str]) -> bool:
    """Others are only listed in the body. So is a pair that would make the question look like an approval."""
    choices = OPTIONS["choices"]
    fit = all(
        each.isprintable() and each == each.strip() and 0 < len(each) <= choices.item_rules["max_length"]
        for each in labels
    )
    return fit and 0 < len(labels) <= choices.rules["max_length"] and not approvals.is_approval(OPERATOR, labels)
