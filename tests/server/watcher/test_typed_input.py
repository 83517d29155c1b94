"""Files and values as people type, paste and publish them."""

import asyncio
import json

import pytest
from a2a.types import AgentCard
from a2a.utils.proto_utils import validate_proto_required_fields
from google.protobuf.json_format import ParseDict

from disco_bus.model.errors import Invalid, NotFound, SetupError
from disco_bus.model.home import Home
from disco_bus.schema.card import public_card
from disco_bus.schema.config import find_config
from tests.server.watcher.test_config import load

CARDS = {"agent_cards": "cards"}
PUBLISHED = {
    "name": "trains",
    "description": "Finds trains",
    "version": 2,
    "author": "private",
    "homepage": "private",
    "tags": ["private"],
    "metadata": {"tier": "private"},
    "x-acme": {"accept": "private"},
    "capabilities": ["streaming"],
    "provider": {"organization": "Acme", "url": "https://acme.example", "contact": "private"},
    "icon_url": "https://acme.example/icon.png",
    "documentationUrl": None,
    "skills": [{"id": "find", "name": "Find", "examples": None, "price": "private"}, {"name": "Book"}, "refund"],
    "accept": ["a"],
}


@pytest.mark.parametrize("provider", [PUBLISHED["provider"], "Acme", None])
def test_a_published_card_loads_and_is_served_valid_without_its_unknown_keys(tmp_path, provider):
    _, [agent] = load(tmp_path, CARDS, PUBLISHED | {"provider": provider})
    served = public_card(agent.name, agent.settings, agent.card, "http://bus.test")
    validate_proto_required_fields(ParseDict(served, AgentCard()))
    assert "private" not in json.dumps(served)
    assert (served["version"], served["iconUrl"]) == ("2", PUBLISHED["icon_url"])
    assert ("provider" in served) == isinstance(provider, dict)
    assert [skill["tags"] for skill in served["skills"]] == [["find"], ["Book"], ["refund"]]
    assert [rule.sender for rule in agent.settings.accept] == ["a"]


@pytest.mark.parametrize(
    ("keys", "meant"),
    [
        ({"acept": ["a"]}, "accept"),
        ({"Accept": ["a"]}, "accept"),
        ({"bodySchema": {}}, "body_schema"),
        ({"screne": "hold"}, "screen"),
        ({"timeout": 3}, "timeout_seconds"),
        ({"delivery": {"acept": ["a"]}}, "accept"),
        ({"settings": {"accept": ["a"]}}, "accept"),
        ({"capabilities": {"acept": ["a"]}}, "accept"),
        ({"skills": [{"id": "s", "acept": ["a"]}]}, "accept"),
    ],
    ids=str,
)
def test_a_near_miss_of_a_setting_is_named_wherever_it_stands(tmp_path, keys, meant):
    with pytest.raises(SetupError, match=f"Unknown key .* Did you mean '{meant}'"):
        load(tmp_path, CARDS, {"name": "r", **keys})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("// my bus\n{}", "line 1, column 1: a comment"),
        ("# my bus\n{}", "a comment"),
        ('{"port": 1 /* low */}', "a comment"),
        ("{}\n// the end", "line 2, column 1: a comment"),
        ("```json\n{}\n```", "a Markdown fence"),
        ("Here it is:\n{}", "words before the JSON"),
        ('{"port": 1,}', "a trailing comma"),
        ("{'port': 1}", "a single quote"),
        ("{“port”: 1}", "a curly quote"),
        ("{port: 1}", "a key needs double quotes"),
        ('{"port":\u00a01}', "an invisible character"),
        ('{"discord": {"payload": False}}', "true, false and null"),
        ('{"port": 1\n"host": "h"}', "a comma"),
        ('{"port": 1', "ends before its brackets close"),
        (r'{"db_path": "C:\data"}', "a single backslash"),
        (r'{"db_path": "data\bus.sqlite"}', "db_path: .* each backslash twice"),
        (" ", "it is empty"),
        ('{"port": "80"}', "port: .* no quotes"),
        ('{"port": 30.5}', "port: .* integer"),
    ],
)
def test_a_slip_in_a_json_file_is_called_by_its_name(tmp_path, text, cause):
    with pytest.raises(SetupError, match=cause):
        load(tmp_path, text)


def test_capitals_whole_floats_and_stray_blanks_read_as_the_clean_forms(tmp_path):
    clean = {"method": "http", "url": "http://localhost/in", "rank": 30, "screen": "hold"}
    typed = {"method": "HTTP", "url": "http://localhost/in ", "rank": 30.0, "screen": "Hold"}
    config, agents = load(tmp_path, CARDS | {"port": 80.0, "agents": {"a": typed}}, {"name": "b", "delivery": typed})
    assert repr(config.port) == "80"
    assert [json.dumps(agent.settings.given()) for agent in agents] == [json.dumps(clean)] * 2


async def test_the_api_takes_them_too_and_still_starts_no_program(bus):
    sent = await bus.call("a", "ping", to="b", subject="s", priority=2.0, kind="Note", body={"n": 30.0})
    [message] = (await bus.call("b", "ping_read"))["messages"]
    assert json.dumps([sent["kind"], message["priority"], message["body"]]) == '["note", 2, {"n": 30.0}]'
    with pytest.raises(Invalid) as clean:
        await bus.call("operator", "add_agent", name="x", method="command", command="true")
    with pytest.raises(Invalid) as capitals:
        await bus.call("operator", "add_agent", name="x", method="COMMAND", command="true")
    assert capitals.value.message == clean.value.message


async def test_an_id_copied_from_a_sentence_finds_its_message(bus):
    sent = await bus.call("a", "ping", to="b", subject="s")
    for form in ("#{id}", "`{tracking_id}`.", "({tracking_id}),", "\u200b{tracking_id}\r\n"):
        [message] = (await bus.call("b", "ping_read", id=form.format(**sent)))["messages"]
        assert message["id"] == sent["id"]
    with pytest.raises(NotFound):
        await bus.call("b", "ping_read", id="#bus-1-20000101T000000")


@pytest.mark.parametrize(
    ("given", "called"),
    [("/p%3Aq/%7e?sig=a%2Fb%3d+c&d", "/p%3Aq/%7e?sig=a%2Fb%3d+c&d"), ("/é 5%?a=%2F#part", "/%C3%A9%205%25?a=%2F")],
)
async def test_a_webhook_and_a_heartbeat_are_called_with_their_escapes_as_given(serve, given, called):
    lines = asyncio.Queue()

    async def note(reader, writer):
        lines.put_nowait((await reader.readline()).decode().split()[:2])
        writer.write(b"HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(note, "127.0.0.1", 0) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}{given}"
        hook = {"method": "http", "url": url}
        bus = await serve({"heartbeat_url": url, "poll_interval_seconds": 0.1, "agents": {"a": {}, "hook": hook}})
        await bus.call("a", "ping", to="hook", subject="s")
        targets = {}
        while len(targets) < 2:
            targets.update([await lines.get()])
    assert targets == {"GET": called, "POST": called}


def test_paths_from_an_env_file_with_windows_line_ends_lead_to_the_same_place(tmp_path, monkeypatch):
    monkeypatch.setenv("DISCO_BUS_HOME", f"{tmp_path}/h\r")
    monkeypatch.setenv("DISCO_BUS_CONFIG", f'"{tmp_path}/c.json"\r')
    assert (Home().path, find_config(None, Home())) == (tmp_path / "h", tmp_path / "c.json")


@pytest.mark.parametrize("saved", ["abc.def\r\n".encode("utf-16"), b'"abc.def"', b"Bot abc.def\n"])
def test_a_discord_token_is_read_however_it_was_saved(tmp_path, saved):
    config, _ = load(tmp_path, {"discord": {"token_file": "token"}})
    (tmp_path / "token").write_bytes(saved)
    assert config.discord.token(Home()) == "abc.def"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("```jsonl\n", "Line 1: not JSON at column 1: a Markdown fence"),
        ("[\n", "one JSON object on each line"),
        ('{"type": "header", "format": "disco-bus", "version": "1"}', "version is in quotes"),
        ('{"type": "header", "format": "disco-bus", "version": 1, "last_id": null, "last_seq": 0}', "last_id"),
    ],
)
async def test_an_export_that_was_rewritten_is_refused_with_the_cause(serve, text, cause):
    bus = await serve()
    async with bus.request("operator", "POST", "/v1/import", data=text.encode()) as response:
        assert cause in await response.text()
