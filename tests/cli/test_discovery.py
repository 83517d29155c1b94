import json

from disco_bus import Client

REVIEW = {"id": "review", "name": "Review", "description": "Reads diffs", "tags": ["Python"]}


def test_an_agent_describes_itself_and_is_listed_by_skill(watcher, cli, tmp_path):
    (file := tmp_path / "skills.json").write_text(json.dumps([REVIEW]), encoding="utf-8-sig")
    said = cli("agent", "describe", "Reviews code", "--skill", "sql", "--skills-file", file, "--as", "bob").out
    assert "Review, sql" in said
    (found,) = json.loads(cli("agent", "list", "--skill", "python", "--json").out)["agents"]
    assert (found["name"], found["description"]) == ("bob", "Reviews code")
    assert "No agent has the skill 'rust'" in cli("agent", "list", "--skill", "rust").err
    file.write_text("{}")
    assert "JSON list" in cli("agent", "describe", "--skills-file", file, "--as", "bob", code=2).err


def test_what_is_left_out_of_a_profile_stays_unless_it_is_reset(start_watcher):
    start_watcher({"agents": {"bob": {"description": "From the file"}}})
    with Client("bob") as bob:
        bob.describe("Reviews code")
        assert bob.describe(skills=[REVIEW]).description == "Reviews code"
        assert [agent.name for agent in bob.agents(skill="review")] == ["bob"]
        assert bob.describe(reset=True).description == "From the file"
        assert bob.agents(skill="review") == []
