"""The reference pages name everything that the code has, and their links lead somewhere."""

import json
import re

import pytest

from disco_bus.model.errors import BY_CODE
from disco_bus.model.operations import OPERATIONS
from disco_bus.schema.config import Config, load_config
from disco_bus.schema.settings import AgentSettings
from disco_bus.server.api.handlers import handler_of
from tests.support.pages import ROOT, blocks, page, quoted, rows

CONFIGURATION, API = "docs/reference/configuration.md", "docs/reference/api.md"
PAGES = sorted(str(file.relative_to(ROOT)) for file in (ROOT / "docs").rglob("*.md"))


def defaults():
    """Every config key, dotted, and every key of an agent."""
    found = AgentSettings().model_dump(mode="json")
    for key, value in Config().model_dump(mode="json").items():
        section = value if isinstance(value, dict) else {}
        found |= {f"{key}.{inner}": default for inner, default in section.items()} or {key: value}
    return found


def test_the_configuration_page_names_every_key():
    named = quoted(page(CONFIGURATION))

    assert [key for key in defaults() if key not in named and key.removeprefix("discord.") not in named] == []


def test_the_configuration_page_gives_the_true_defaults():
    written = [(key.strip("`"), json.loads(default.strip("`"))) for key, default, _ in rows(CONFIGURATION, "Key")]
    first_of_an_agent = [key for key, _ in written].index("method")

    assert written[:first_of_an_agent] == [(key, defaults()[key]) for key, _ in written[:first_of_an_agent]]
    assert dict(written[first_of_an_agent:]) == AgentSettings().model_dump(mode="json")


def test_the_configuration_pages_example_loads(tmp_path):
    (example,) = blocks(CONFIGURATION, "json")
    (file := tmp_path / "config.json").write_text(example)

    assert [agent.name for agent in load_config(file).declarations()] == ["planner", "deployer"]


async def test_the_api_page_lists_exactly_the_routes_that_are_served(bus):
    async with bus.session.get(f"{bus.url}/openapi.json") as response:
        paths = (await response.json())["paths"]
    served = {f"`{method.upper()} {path}`" for path, methods in paths.items() for method in methods}

    assert {route for route, _, _ in rows(API, "Route")} == served | {"`GET /healthz`", "`GET /openapi.json`"}


def test_the_api_page_names_what_each_route_takes():
    takes = {route: quoted(cell) for route, cell, _ in rows(API, "Route")}
    told_elsewhere = {"id", "name", "limit", "cursor", "delivery", *AgentSettings.model_fields}

    takes["`POST /v1/ask`"] = [*takes["`POST /v1/ask`"], *takes["`POST /v1/ping`"]]

    for name, operation in OPERATIONS.items():
        fields = handler_of(name).request.model_json_schema()["properties"].keys() - told_elsewhere
        assert fields <= set(takes[f"`{operation.method} {operation.path}`"]), name


def test_the_api_page_gives_every_error_its_status():
    written = {code.strip("`"): int(status) for status, code, _ in rows(API, "Status")}

    assert written == {code: error.status for code, error in BY_CODE.items()}


def test_the_readme_lists_every_page():
    assert [name for name in PAGES if f"]({name})" not in page("README.md")] == []


@pytest.mark.parametrize("name", ["README.md", "examples/README.md", *PAGES])
def test_links_lead_to_a_file_and_heading(name):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page(name)):
        target = (ROOT / name).parent / path if path else ROOT / name
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", page(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
