"""The modes `listen --claude` and `listen --codex`."""

from pathlib import Path
from typing import Any

import click

from disco_bus.cli.listen.mode import Mode
from disco_bus.worker.assistants import claude_handler, codex_handler
from disco_bus.worker.assistants.defaults import MAX_BUDGET_USD, MAX_TURNS, RUN_SECONDS
from disco_bus.worker.job import Handler


def _repos(given: tuple[str, ...]) -> dict[str, Path]:
    repos: dict[str, Path] = {}
    for text in given or (".",):
        label, equals, path = text.partition("=")
        if not equals or "/" in label:
            label, path = Path(text).expanduser().resolve().name, text
        if not path or (equals and not label):
            raise click.UsageError(f"--repo takes FOLDER or NAME=FOLDER, not {text!r}.")
        if label in repos:
            raise click.UsageError(f"Two folders are named {label!r}. Name one with --repo NAME=FOLDER.")
        repos[label] = Path(path)
    return repos


def _claude(name: str, claude: bool, repo: tuple[str, ...], **options: Any) -> Handler:
    return claude_handler(name, repos=_repos(repo), **options)


def _codex(name: str, codex: bool, repo: tuple[str, ...], **options: Any) -> Handler:
    return codex_handler(name, repos=_repos(repo), **options)


_FOR_BOTH = [
    click.Option(
        ["--repo"],
        multiple=True,
        metavar="[NAME=]FOLDER",
        help="A folder for the assistant; `repo` in a body picks among several.  [default: this one]",
    ),
    click.Option(["--one-shot"], is_flag=True, help="Keep no conversation between a sender's requests."),
    click.Option(["--allow-edits"], is_flag=True, help="Let the assistant change files in its folder."),
    click.Option(["--allow-flagged"], is_flag=True, help="Give it mail that the Guardian flagged."),
    click.Option(["--executable"], metavar="PATH", help="The assistant's program, if it is not on PATH."),
]
_FOR_CLAUDE = [
    click.Option(["--tools"], multiple=True, metavar="LIST", help="Tools for Claude Code beside the read-only ones."),
    click.Option(["--mcp-config"], type=click.Path(path_type=Path), metavar="FILE", help="MCP servers for it."),
    click.Option(
        ["--max-turns"], type=click.IntRange(1), metavar="N", help=f"Its turns a run.  [default: {MAX_TURNS}]"
    ),
    click.Option(
        ["--max-budget-usd"],
        type=click.FloatRange(0, min_open=True),
        metavar="N",
        help=f"Its cost limit.  [default: {MAX_BUDGET_USD:g}]",
    ),
]
_TIME_LIMIT = f"--timeout defaults to {RUN_SECONDS / 60:g}m."
CLAUDE = Mode(
    click.Option(["--claude"], is_flag=True, help=f"Wake Claude Code for each request. {_TIME_LIMIT}"),
    _claude,
    [*_FOR_BOTH, *_FOR_CLAUDE],
    timeout=RUN_SECONDS,
)
CODEX = Mode(
    click.Option(["--codex"], is_flag=True, help=f"Wake Codex for each request. {_TIME_LIMIT}"),
    _codex,
    _FOR_BOTH,
    timeout=RUN_SECONDS,
)
