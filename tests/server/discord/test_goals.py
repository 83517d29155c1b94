"""Starting a goal from Discord, and following it in each feed."""

from pathlib import Path

import pytest

from disco_bus.schema.goals import is_round
from tests.server.discord.phone import OPERATORS, people, post_with
from tests.support.discord.posts import showing
from tests.support.repos import new_repo

SCRIPT = "if [ -e one ]; then until [ -e ~/go ]; do sleep 0.02; done; touch done; fi; touch one"
FIRST = "Round 1: kept, but the check still fails (1 file, +0 -0)"


@pytest.mark.parametrize("feed", ["entries", "compact", "off"])
async def test_the_operator_follows_a_goals_rounds_and_is_told_how_it_ends(rig, discord, worker, tmp_path, feed):
    await rig.start(operators=OPERATORS, feed=feed)
    await discord.until(lambda: discord.listening)
    oncall = people(discord)[0]
    await worker("script", command=SCRIPT, repos={"app": new_repo(tmp_path / "app")}, check="test -e done")
    sent = await oncall.command("goal", to="agent-b", text="Make it pass", repo="App", rounds=3)
    await rig.call("operator", "events", type="progress", wait=30)
    if feed != "off":
        await showing(discord, FIRST, "dispatch")
    assert FIRST in (await oncall.tap(sent, "Rounds")).content
    Path("go").touch()
    answer = await post_with(discord, "The goal is reached, after 2 rounds.")
    assert (answer.silent, "changes.diff" in answer.files, "{" in answer.content) == (False, True, False)
    if feed != "off":
        await showing(discord, "Round 2: kept, and the check passes", "dispatch")


async def test_a_goal_goes_only_to_an_agent_that_takes_them(rig, oncall):
    await rig.call("agent-a", "heartbeat", worker={"kind": "claude", "repos": ["app"]})
    await rig.call("agent-b", "heartbeat", worker={"kind": "claude", "repos": ["app"], "goals": True})
    assert await oncall.suggestions("goal", to="") == ["agent-b"]
    assert "takes no goals" in (await oncall.command("goal", to="agent-a", text="Fix it")).content
    assert "It has: app" in (await oncall.command("goal", to="agent-b", text="Fix it", repo="web")).content


def test_no_free_text_can_pass_for_a_round():
    assert is_round(FIRST)
    assert not any(map(is_round, [f"{FIRST} @everyone", f"{FIRST}\n", FIRST.replace("kept", "**kept**")]))
