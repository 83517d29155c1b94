"""Coding assistants as workers: each request wakes one, and its answer is the reply."""

from disco_bus.worker.assistants.claude import claude_handler
from disco_bus.worker.assistants.codex import codex_handler

__all__ = ["claude_handler", "codex_handler"]
