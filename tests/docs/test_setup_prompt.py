import json
import re
import sqlite3
from contextlib import closing
from itertools import product
from typing import get_args

from disco_bus.model.lifecycle import MOVES, Kind, Outcome, State, a2a_state
from disco_bus.model.operations import OPERATIONS
from disco_bus.schema import wire
from disco_bus.server.api.handlers import handler_of
from disco_bus.server.store import migrations
from tests.support.pages import blocks, page, quoted, rows

PROMPT = "SETUP-PROMPT.md"


def schema_of(scripts):
    """Every definition that the scripts leave, apart from comments and spacing, and the row that they seed."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript("\n".join(scripts))
        definitions = database.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL")
        schema = {name: re.findall(r"\w+|\S", re.sub("--.*", "", sql)) for name, sql in definitions}
        return schema, database.execute("SELECT * FROM counters").fetchall()


def test_its_sql_makes_the_same_database_as_the_migrations():
    assert schema_of(blocks(PROMPT, "sql")) == schema_of(migrations.scripts("sqlite"))


def test_its_moves_are_the_lifecycle_table():
    written = [tuple(cell.strip("`") for cell in row) for row in rows(PROMPT, "From")]

    assert sorted(written) == sorted((state, *move) for state, moves in MOVES.items() for move in moves.items())


def test_its_a2a_mapping_covers_every_case_as_the_code_does():
    kinds, outcomes = get_args(Kind), get_args(Outcome)
    written = {
        case: task.strip("`")
        for state, kind, outcome, task in rows(PROMPT, "State")
        for case in product(quoted(state), quoted(kind) or kinds, quoted(outcome) or outcomes)
    }

    assert written == {case: a2a_state(*case) for case in product(get_args(State), kinds, outcomes)}


def test_its_routes_exist_and_take_the_fields_it_names():
    models = {f"`{each.method} {each.path}`": handler_of(name).request for name, each in OPERATIONS.items()}
    written = rows(PROMPT, "Route")

    assert written
    for route, takes, _ in written:
        assert set(quoted(takes)) <= models[route].model_json_schema()["properties"].keys(), route


def test_its_message_has_the_fields_of_the_wire():
    (message,) = blocks(PROMPT, "json")

    assert json.loads(message).keys() == wire.Message.__required_keys__


def test_it_leans_on_no_other_page():
    assert not re.findall(r"\]\(|\w\.md\b", page(PROMPT))
