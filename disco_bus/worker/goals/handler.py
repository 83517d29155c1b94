"""The handler that takes goals: which requests it takes, and where each is worked on."""

import asyncio
from collections.abc import Callable, Mapping

from disco_bus.client.results import Message
from disco_bus.model.errors import BusError, Invalid
from disco_bus.model.workers import ASSISTANTS, KINDS, WorkerOptions
from disco_bus.worker.environment import confined
from disco_bus.worker.files.folders import sweep
from disco_bus.worker.files.transfers import fetch
from disco_bus.worker.goals.git import Git, GitError, find_git, repository_at
from disco_bus.worker.goals.pursuit import Plan, Pursuit, Refused
from disco_bus.worker.job import Answer, Defer, Handler, HandlerError, Job, shortage_in

_SHAPE = 'This agent takes only {"goal": "TEXT"}, with an optional "repo" and "rounds". Use `disco-bus goal`.'
# A listener that a git hook started has these, and they would lead a round's git to the user's checkout.
_GIT_PLACES = ("GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY")

MakeHandler = Callable[[WorkerOptions, Mapping[str, str]], Handler]


class Goals:
    def __init__(self, kind: str, make_handler: MakeHandler, options: WorkerOptions, env: Mapping[str, str]) -> None:
        """Raises Invalid."""
        if not all(line is None or line.strip() for line in (options.check, options.guard)):
            raise Invalid("A goal's check and guard cannot be blank.")
        if set(options.kinds) - {"request"}:
            raise Invalid("Only a request can start a goal, so leave out the other kinds.")
        self._repos = {label: path.resolve() for label, path in options.repos.items()}
        for label, folder in self._repos.items():
            if not folder.is_dir():
                raise Invalid(f"The repo {label!r} is not a folder: {folder}.")
        env = {name: value for name, value in env.items() if name not in _GIT_PLACES}
        self._kind, self._options, self._env, self._git = kind, options, env, find_git(env)
        self._handler = make_handler(options._replace(allow_edits=True), env)

    async def __call__(self, job: Job) -> Answer | Defer:
        try:
            plan = self._plan_for(job.message)
            try:
                repository = await repository_at(self._git, plan.repo, self._env)
            except Invalid as error:
                raise Refused(error.message) from None
            await asyncio.to_thread(sweep)  # An earlier attempt's listener may have been killed.
            await fetch(job)
            root = job.made_folders().root
            return await Pursuit(job, plan, Git(self._git, repository, root / "git", job.message.to), root).run()
        except Refused as refusal:
            return Answer(f"No round was run. {refusal}", "declined")
        except GitError as error:
            raise HandlerError(f"The goal cannot go on. Any rounds that it kept are on its branch. {error}") from None
        except BusError as error:  # The request is no longer this listener's.
            return Defer(0, error.message)
        except OSError as error:
            words = "A goal's worktree cannot be used"
            raise shortage_in(error, words) or HandlerError(f"{words}: {error}.") from None

    def _plan_for(self, message: Message) -> Plan:
        options = self._options
        if message.flags and self._kind in ASSISTANTS and not options.allow_flagged:
            raise Refused(f"{message.to} takes no mail that the Guardian flagged ({', '.join(message.flags)}).")
        match message.body:
            case {"goal": str(goal), **rest} if goal.strip() and rest.keys() <= {"repo", "rounds"}:
                label, rounds = rest.get("repo"), rest.get("rounds")
            case str() | None if not message.reply_to:  # "Thanks" in a goal's thread must not start another.
                label = rounds = None
            case _:
                raise Refused(_SHAPE)
        if label is not None and not (isinstance(label, str) and label in self._repos):
            raise Refused(f"For {message.to}, `repo` must be one of: {', '.join(self._repos)}.")
        if rounds is not None and (isinstance(rounds, bool) or not isinstance(rounds, int) or rounds < 1):
            raise Refused("`rounds` must be a whole number, at least 1.")
        return Plan(
            handler=self._handler,
            options=options,
            repo=self._repos[label or next(iter(self._repos))],
            env=confined(self._env, (name for name in options.pass_env if name != "DISCO_BUS_TOKEN")),
            rounds=min(rounds or options.max_rounds, options.max_rounds),
            round_seconds=options.round_seconds or KINDS[self._kind].run_seconds,
            usd=options.max_budget_usd if self._kind == "claude" else None,
        )
