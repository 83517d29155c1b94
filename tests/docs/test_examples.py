import re
import sys

import pytest

from tests.support.pages import blocks, follow, run


@pytest.mark.parametrize("name", ["docs/quickstart.md", "SETUP-PROMPT.md"])
def test_a_pages_commands_run_and_print_what_it_shows(example_bus, name):
    follow(name)


def test_the_readmes_program_makes_the_readmes_feed(example_bus):
    (program,), (feed,) = blocks("README.md", "python"), blocks("README.md", "text")

    assert run(sys.executable, "-c", program) == "Solarpunk, risograph and neo-brutalism\n"

    example_bus.wait_for_output("LOOP CLOSED")
    printed, shown = (re.sub(r"\d{8}T\d{6}", "TIME", text) for text in (example_bus.output(), feed))
    places = [printed.index(entry.strip()) for entry in shown.split("\n\n")]
    assert len(places) == 3
    assert places == sorted(places)
