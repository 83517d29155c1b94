import json

from tests.server.a2a.test_inbound import AGENTS

CARD = "/a2a/b/.well-known/agent-card.json"


async def fetch(bus, etag=None, path=CARD):
    async with bus.session.get(bus.url + path, headers={"If-None-Match": etag} if etag else {}) as response:
        assert response.headers["Cache-Control"] == "max-age=60"
        return response.status, response.headers["ETag"], await response.text()


async def test_a_card_keeps_its_etag_until_it_changes(serve):
    bus = await serve({"agents": AGENTS})
    status, etag, body = await fetch(bus)
    assert (status, json.loads(body)["name"]) == (200, "b")
    for known in (etag, f"W/{etag}", f'"other", {etag}', "*"):
        assert await fetch(bus, known) == (304, etag, "")
    assert (await fetch(bus, path="/a2a/b/.well-known/agent.json"))[:2] == (200, etag)
    await bus.call("b", "describe", description="Now with sums.")
    status, new_etag, body = await fetch(bus, etag)
    assert (status, new_etag == etag, json.loads(body)["description"]) == (200, False, "Now with sums.")


async def test_no_required_field_of_a_served_card_is_empty(serve, tmp_path):
    (folder := tmp_path / "cards").mkdir()
    skill = {"id": "sums", "name": "Sums", "description": "", "tags": []}
    card = {"name": "b", "expose": True, "skills": [skill], "defaultInputModes": [], "provider": {"organization": "Us"}}
    (folder / "b.json").write_text(json.dumps(card))
    bus = await serve({"agents": {"a": {}}, "agent_cards": str(folder)})
    for served in (json.loads((await fetch(bus))[2]), await bus.call("a", "card", name="b")):
        assert served["skills"] == [skill | {"description": "Sums", "tags": ["sums"]}]
        assert all(served[key] for key in ("description", "version", "defaultInputModes", "defaultOutputModes"))
        assert "provider" not in served
