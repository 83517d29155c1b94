"""Text to measure the screen on. `python -m tests.server.screen.corpus` prints docs/explanation/screen.md's figures."""

import ast
import re
import sys
import sysconfig
import zlib
from collections.abc import Iterator
from pathlib import Path

from disco_bus.server.core.mail.screen import flags_in

# Model-labelled, and written before the rules were tuned. Never fit a rule to one of these.
HELD_OUT_CASES = Path(__file__).with_name("held_out.txt").read_text().splitlines()
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def paragraphs(*, held_out: bool) -> set[str]:
    """Docstring paragraphs of ten words or more, from one half of the standard library's modules."""
    root = Path(sysconfig.get_path("stdlib"))
    modules = [name for name in sys.stdlib_module_names if zlib.crc32(name.encode()) % 2 == held_out]
    files = (file for name in modules for file in (*root.glob(f"{name}.py"), *root.glob(f"{name}/**/*.py")))
    sources = (file for file in files if not any("test" in folder for folder in file.relative_to(root).parts[1:-1]))
    return {text for file in sources for text in _paragraphs_of(file) if len(text.split()) >= 10}


def _paragraphs_of(file: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, _DOCUMENTED):
            yield from re.split(r"\n\s*\n", ast.get_docstring(node) or "")


def flagged(texts):
    return [text for text in texts if flags_in(text)]


if __name__ == "__main__":
    for name, texts in ("Held-out docstrings", paragraphs(held_out=True)), ("Held-out cases", HELD_OUT_CASES):
        print(f"{name}: {len(flagged(texts))} of {len(texts):,} flagged")
