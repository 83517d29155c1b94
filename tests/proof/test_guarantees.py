"""docs/explanation/guarantees.md points only at tests that exist."""

import re

from tests.support.pages import page, quoted, rows

PAGE = "docs/explanation/guarantees.md"


def test_every_promise_names_a_test():
    promises = rows(PAGE, "Promise")

    assert promises
    assert [promise for promise, tests in promises if "::test_" not in tests] == []


def test_every_test_that_the_page_names_exists():
    named = [text.split("::") for text in quoted(page(PAGE)) if "::test_" in text]

    assert named
    assert [name for file, name in named if not re.search(rf"def {name}\(", page(f"tests/{file}"))] == []
