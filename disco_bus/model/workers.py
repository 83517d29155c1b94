"""The kinds of worker and their options, declared once.

The flags of `listen`, an agent's keys, and what a handler is given all follow from this file.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, get_args

LEASE_SECONDS = 30.0
TIMEOUT_SECONDS = 3600.0
GRACE_SECONDS = 15.0
GOAL_SECONDS = 4 * 3600.0
MOST_ROUNDS = 100
APPROVE_SECONDS = 3600.0
Trigger = Literal["request", "note", "reply", "notice"]
TRIGGERS: tuple[Trigger, ...] = ("request", "note")


class WorkerKind(NamedTuple):
    method: str | None  # The agent's method under which a watcher runs it; None if only `listen` does.
    needs: str  # The option that it cannot run without.
    help: str = ""  # For the flag of its name. With none, `listen` knows it by the option that it needs.
    run_seconds: float = TIMEOUT_SECONDS
    once: bool = False  # No request is ever run twice.
    triggers: Sequence[Trigger] = ("request",)  # The mail that starts it by default.
    counts: Literal["dollars", "tokens"] | None = None  # It costs money, and this is the most that it can say of that.


KINDS = {
    "script": WorkerKind("command", "command", triggers=TRIGGERS),
    "shell": WorkerKind(None, "allow_from", "Run the commands that 'run' sends.", once=True),
    "claude": WorkerKind("claude", "repos", "Wake Claude Code for each request.", run_seconds=900, counts="dollars"),
    "codex": WorkerKind("codex", "repos", "Wake Codex for each request.", run_seconds=900, counts="tokens"),
}
METHODS = {kind.method: name for name, kind in KINDS.items() if kind.method}
_ANY, ASSISTANTS = tuple(KINDS), ("claude", "codex")
_SCRIPT, _SHELL, _CLAUDE = ("script",), ("shell",), ("claude",)
_GOALS = (*_SCRIPT, *ASSISTANTS)

# How a value is written. `schema.settings` reads each form from a key, and `cli.listen` from a flag.
Form = (
    Literal["switch", "count", "amount", "seconds", "text", "lines", "path"]
    | Literal["time limit", "command", "program", "repos", "folders", "senders", "triggers", "pause"]
)


class Option(NamedTuple):
    kinds: tuple[str, ...]
    form: Form
    flag: str = ""  # As `listen --help` shows it, with the word for its value. With none, it is only a key.
    help: str = ""
    is_key: bool = True
    nullable: bool = True  # The key's default is null, which stands for the default here. A switch is never null.
    most: int | None = None  # For a count.


class WorkerOptions(NamedTuple):
    command: Annotated[
        str | Sequence[str],
        Option(_SCRIPT, "command", "--on-message CMD", "Run CMD with the message on stdin; its stdout is the reply."),
    ] = ""
    cwd: Annotated[Path, Option(_SCRIPT, "path")] = Path()
    allow_from: Annotated[
        Sequence[str], Option(_SHELL, "senders", "--allow-from NAME", "With --shell: who may. Repeat it for more.")
    ] = ()
    folders: Annotated[
        Sequence[Path],
        Option(_SHELL, "folders", "--cwd FOLDER", "A folder to work in. Repeat it for more; the first is the default."),
    ] = ()
    kinds: Annotated[
        Sequence[Trigger],
        Option(_ANY, "triggers", "--kind KIND", "What starts it: request, note, reply or notice. Repeat it for more."),
    ] = ()
    concurrency: Annotated[
        int, Option(_ANY, "count", "--concurrency N", "Messages at once.", nullable=False, most=256)
    ] = 1
    run_seconds: Annotated[
        float | None, Option(_ANY, "time limit", "--timeout TIME", "End a handler after this long, or never with inf.")
    ] = None
    lease: Annotated[
        float, Option(_ANY, "seconds", "--lease TIME", "How long a dead listener keeps its mail.", is_key=False)
    ] = LEASE_SECONDS
    stop_grace_seconds: Annotated[
        float, Option(_ANY, "pause", "--stop-grace TIME", "How long work in hand may go on after a stop.")
    ] = GRACE_SECONDS
    pass_env: Annotated[
        Sequence[str],
        Option(_ANY, "lines", "--pass-env NAME", "A variable that an assistant may see. Repeat it.", nullable=False),
    ] = []
    repos: Annotated[
        Mapping[str, Path],
        Option(_GOALS, "repos", "--repo [NAME=]FOLDER", "Where it works; `repo` in a body picks among several."),
    ] = {}
    check: Annotated[
        str | None, Option(_GOALS, "text", "--check CMD", "Take goals: work in rounds, on a branch, until CMD passes.")
    ] = None
    guard: Annotated[
        str | None, Option(_GOALS, "text", "--guard CMD", "With --check: undo a round after which CMD fails.")
    ] = None
    max_rounds: Annotated[
        int, Option(_GOALS, "count", "--max-rounds N", "With --check: rounds a goal.", most=MOST_ROUNDS)
    ] = 10
    round_seconds: Annotated[
        float | None,
        Option(_GOALS, "seconds", "--round-timeout TIME", "With --check: for one round, as --timeout is for the goal."),
    ] = None
    check_seconds: Annotated[
        float, Option(_GOALS, "seconds", "--check-timeout TIME", "With --check: for one run of it, or of the guard.")
    ] = 600.0
    model: Annotated[str, Option(ASSISTANTS, "text", "--model NAME", "The assistant's model.")] = ""
    instructions: Annotated[
        Path | None, Option(ASSISTANTS, "path", "--instructions FILE", "A text file that gives it its role.")
    ] = None
    one_shot: Annotated[
        bool, Option(ASSISTANTS, "switch", "--one-shot", "Keep no conversation between a sender's requests.")
    ] = False
    allow_edits: Annotated[
        bool, Option(ASSISTANTS, "switch", "--allow-edits", "Let the assistant change files in its folder.")
    ] = False
    tools: Annotated[
        Sequence[str], Option(_CLAUDE, "lines", "--tools LIST", "Tools for Claude Code beside the read-only ones.")
    ] = ()
    mcp_config: Annotated[Path | None, Option(_CLAUDE, "path", "--mcp-config FILE", "MCP servers for it.")] = None
    allow_flagged: Annotated[
        bool, Option(ASSISTANTS, "switch", "--allow-flagged", "Give it mail that the Guardian flagged.")
    ] = False
    approve: Annotated[
        bool, Option(ASSISTANTS, "switch", "--approve", "Ask the operator about each call that it may not make alone.")
    ] = False
    approve_seconds: Annotated[
        float, Option(_CLAUDE, "seconds", "--approve-timeout TIME", "How long a question waits. Then it is denied.")
    ] = APPROVE_SECONDS
    discord_only: Annotated[
        bool, Option(_CLAUDE, "switch", "--discord-only", "With --approve: only an answer made in Discord counts.")
    ] = False
    max_turns: Annotated[int, Option(_CLAUDE, "count", "--max-turns N", "Claude Code's turns a run.")] = 25
    max_budget_usd: Annotated[float, Option(_CLAUDE, "amount", "--max-budget-usd N", "Its cost limit.")] = 2.0
    executable: Annotated[
        str, Option(ASSISTANTS, "program", "--executable PATH", "The assistant's program, if it is not on PATH.")
    ] = ""


OPTIONS: dict[str, Option] = {name: get_args(hint)[1] for name, hint in WorkerOptions.__annotations__.items()}
DEFAULTS = WorkerOptions()._asdict()


def needing_a_check(kind: str) -> tuple[str, ...]:
    """The options that mean something to this kind of worker only if it takes goals."""
    return ("guard", "max_rounds", "round_seconds", "check_seconds", *(("repos",) if kind == "script" else ()))
