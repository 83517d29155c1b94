"""Claude Code's permission prompts, which come on its output and are answered on its input."""

import asyncio
import json
import logging
from typing import Any

from disco_bus.worker.assistants.events import MAX_DETAIL_BYTES
from disco_bus.worker.assistants.program import Result
from disco_bus.worker.assistants.questions import Questions, Refused
from disco_bus.worker.process import Input
from disco_bus.worker.runs import end

log = logging.getLogger(__name__)
FLAGS = ("--permission-mode", "default", "--permission-prompt-tool", "stdio", "--input-format", "stream-json")
ASKING_TOOL = "AskUserQuestion"
MOST_WAITING = 20
_MOST_QUESTIONS = 10


class Control:
    def __init__(self, prompt: bytes, questions: Questions) -> None:
        self._questions = questions
        self._waiting: dict[str, asyncio.Task[None]] = {}
        self.stdin = Input(b"")
        self._send(type="control_request", request_id="start", request={"subtype": "initialize"})
        self._send(type="user", message={"role": "user", "content": prompt.decode()}, parent_tool_use_id=None)

    def read(self, event: dict[str, Any], result: Result) -> None:
        """After the event has been added to the result."""
        match event:
            case {"type": "control_request", "request_id": str(id), "request": {"subtype": "can_use_tool"} as request}:
                if result.is_cut:
                    self._deny(id, f"A call of over {MAX_DETAIL_BYTES // 2**20} MiB is too large to be approved.")
                elif len(self._waiting) >= MOST_WAITING:
                    self._deny(id, "Too many calls are waiting for approval.")
                elif id not in self._waiting:
                    self._waiting[id] = asyncio.create_task(self._answer(id, request))
                    self._waiting[id].add_done_callback(lambda _: self._waiting.pop(id))
            case {"type": "control_request", "request_id": str(id)}:
                self._respond(id, "error", error="This request is not supported.")
            case {"type": "control_cancel_request", "request_id": str(id)} if id in self._waiting:
                self._waiting[id].cancel()
        if result.finished:  # Any sooner, a prompt would fail and the model would carry on.
            self.stdin.end()

    async def close(self) -> None:
        await end(*self._waiting.values())
        await self._questions.close()

    async def _answer(self, id: str, request: dict[str, Any]) -> None:
        try:
            match request:
                case {"tool_name": str(tool), "input": dict(given)} if tool == ASKING_TOOL:
                    given = {**given, "answers": await self._answers(given.get("questions"))}
                case {"tool_name": str(tool), "input": dict(given)}:
                    await self._questions.permit(tool, given)
                case _:
                    raise Refused("The call could not be read, so it is denied.")
        except Refused as refusal:
            self._deny(id, str(refusal))
        except Exception:
            log.exception("An approval failed.")
            self._deny(id, "The call could not be put to the operator, so it is denied.")
        else:  # What runs is what was shown. `updatedPermissions` is left out, since it can write settings.
            self._respond(id, "success", response={"behavior": "allow", "updatedInput": given})

    async def _answers(self, asked: object) -> dict[str, str]:
        if not isinstance(asked, list) or not 0 < len(asked) <= _MOST_QUESTIONS:
            raise Refused(f"Ask from 1 to {_MOST_QUESTIONS} questions.")
        answers = {}
        for each in asked:
            match each:
                case {"question": str(question), "options": list(offered)} if all(isinstance(o, dict) for o in offered):
                    options = {str(option.get("label")): str(option.get("description", "")) for option in offered}
                    answers[question] = await self._questions.answer_to(
                        question, options, bool(each.get("multiSelect"))
                    )
                case _:
                    raise Refused("The question could not be read.")
        return answers

    def _deny(self, id: str, message: str) -> None:
        self._respond(id, "success", response={"behavior": "deny", "message": message})

    def _respond(self, id: str, subtype: str, **rest: object) -> None:
        self._send(type="control_response", response={"subtype": subtype, "request_id": id, **rest})

    def _send(self, **frame: object) -> None:
        self.stdin.write(json.dumps(frame).encode() + b"\n")
