"""Building any kind of worker from its options, for `listen` and for the watcher alike."""

import math
import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from disco_bus.model.workers import DEFAULTS, KINDS, OPTIONS, WorkerOptions
from disco_bus.worker.assistants.claude import Claude, check_approvals
from disco_bus.worker.assistants.codex import Codex
from disco_bus.worker.assistants.handler import Assistant
from disco_bus.worker.goals.handler import Goals, MakeHandler
from disco_bus.worker.job import Handler
from disco_bus.worker.script import script_handler
from disco_bus.worker.shell import shell_handler
from disco_bus.worker.terms import Terms


class Worker(NamedTuple):
    make_handler: Callable[[], Handler]  # Raises Invalid while a program, a folder or a file cannot be used.
    terms: Terms
    # Given a way to learn whether the bus has Discord, raises Invalid if nobody could answer its questions.
    check_approvals: Callable[[Callable[[], bool]], None]


def build(kind: str, agent: str, values: Mapping[str, Any], env: Mapping[str, str], folder: str = "") -> Worker:
    """A value that is None or left out takes its default. A relative path starts at `folder`."""
    given = DEFAULTS | {name: value for name, value in values.items() if value is not None}
    options = WorkerOptions(**{name: _located(name, value, folder) for name, value in given.items()})
    handlers: dict[str, MakeHandler] = {
        "script": script_handler,
        "shell": shell_handler,
        "claude": partial(Assistant, agent, Claude),
        "codex": partial(Assistant, agent, Codex),
    }
    make_handler: Callable[[], Handler] = partial(handlers[kind], options, env)
    triggers = KINDS[kind].triggers
    timeout = None if options.run_seconds == math.inf else options.run_seconds or KINDS[kind].run_seconds
    if options.check is not None:  # A goal keeps its own time, so that it can say what it had done by then.
        make_handler, triggers, timeout = partial(Goals, kind, handlers[kind], options, env), ["request"], None
    terms = Terms(
        concurrency=options.concurrency,
        timeout=timeout,
        lease=options.lease,
        once=KINDS[kind].once,
        kinds=options.kinds or triggers,
        stop_grace=options.stop_grace_seconds,
        worker=kind,
        repos=list(options.repos),
        goals=options.check is not None,
    )
    return Worker(make_handler, terms, partial(check_approvals, options))


def _located(name: str, value: Any, folder: str) -> Any:
    def whole(path: str | Path) -> str:
        # Path would drop a leading "./", and raises for a user that it does not know.
        return os.path.join(folder, os.path.expanduser(path))  # noqa: PTH111, PTH118

    match OPTIONS[name].form:
        case "path" if value is not None:
            return Path(whole(value))
        case "repos":
            return {label: Path(whole(path)) for label, path in value.items()}
        case "program" if "/" in value:
            return whole(value)
    return value
