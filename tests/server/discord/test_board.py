from disco_bus.server.discord.mirror.board import Row, fleet_text
from disco_bus.server.discord.mirror.markdown import POST_SIZE, size
from tests.server.discord.test_operator_page import assert_on_the_page
from tests.support.discord.posts import showing


def boards(discord):
    return [post for post in discord.posts("dispatch") if post.content.startswith("📋")]


async def test_the_board_is_one_silent_post_edited_in_place_across_a_restart(rig, discord, with_board):
    await rig.start()
    post = await showing(discord, "agent-b: never seen\n", "dispatch")
    assert (post.silent, post.entries) == (True, [])
    await rig.stop()
    await rig.ping()
    await rig.start()
    await showing(discord, "agent-b: never seen · 1 unread\n↳ 1 open, oldest <t:", "dispatch")
    assert boards(discord) == [post]


async def test_an_idle_board_shows_the_time_each_minute_and_is_posted_again_if_deleted(rig, discord, with_board):
    await rig.start()
    post = await showing(discord, "📋", "dispatch")
    first = post.content
    rig.skip(61)
    await discord.until(lambda: post.content != first)
    assert post.content.rpartition("\nUpdated")[0] == first.rpartition("\nUpdated")[0]
    post.deleted = True
    rig.skip(61)
    assert await discord.until(lambda: boards(discord)) != [post]


def test_a_large_fleet_fits_with_the_longest_wait_first_and_the_rest_counted():
    idle = {"paused": False, "online": True, "backlog": 0, "owed": 0, "oldest_open_at": None}
    fleet = [{**idle, "name": f"a{number}{'_' * 60}"} for number in range(600)]
    slow = {**idle, "name": "slow", "owed": 1, "oldest_open_at": "2026-04-22T07:00:00.000Z"}
    text = fleet_text([*map(Row, fleet), Row(slow), Row({**idle, "name": "broken"}, {"error": 1})], {})
    _, *shown, rest = (line for line in text.splitlines() if not line.startswith("↳"))
    assert size(text) < POST_SIZE
    assert shown[:2] == ["🔴 broken: 1 error · online", "🟢 slow: online"]
    assert rest == f"…and {602 - len(shown)} more: /bus status"


async def test_the_board_shows_work_in_hand_and_is_not_green_for_an_open_error(rig, discord, with_board):
    await rig.call("operator", "add_agent", name="backup")
    failed = await rig.ping("nightly backup", to="backup")
    await rig.call("backup", "ping", reply_to=failed, outcome="error")
    await rig.ping("update the docs")
    await rig.call("agent-b", "ping_read", id=await rig.ping("fix the tests"))
    await rig.start()
    post = await showing(discord, "📋", "dispatch")
    assert_on_the_page(post)
    assert "🔴 backup: 1 error" in post.content
    assert '↳ on "fix the tests", begun <t:' in post.content
    await rig.call("operator", "dismiss", id=failed)
    await showing(discord, "🟢 backup: online\n", "dispatch")


def test_the_board_shows_a_deliberate_stop_until_the_watcher_is_back(start_watcher, discord):
    watcher = start_watcher({"agents": {"agent-a": {}}, "discord": discord.config()}, env=discord.env)
    (post,) = discord.wait_for(lambda: boards(discord))
    watcher.stop()
    assert_on_the_page(post)
    assert "was stopped" in post.content
    watcher.start()
    discord.wait_for(lambda: "agent-a" in post.content)
