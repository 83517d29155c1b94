from disco_bus.server.discord.mirror.board import fleet_text
from disco_bus.server.discord.mirror.markdown import POST_SIZE, size
from tests.support.discord.posts import showing


def boards(discord):
    return [post for post in discord.posts("dispatch") if post.content.startswith("📋")]


async def test_the_board_is_one_silent_post_edited_in_place_across_a_restart(rig, discord, with_board):
    await rig.start()
    post = await showing(discord, "agent-b: never seen · 0 unread", "dispatch")
    assert (post.silent, post.entries) == (True, [])
    await rig.stop()
    await rig.ping()
    await rig.start()
    await showing(discord, "agent-b: never seen · 1 unread · 1 open, oldest <t:", "dispatch")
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
    text = fleet_text([*fleet, {**idle, "name": "slow", "owed": 1, "oldest_open_at": "2026-04-22T07:00:00.000Z"}], {})
    _, *shown, rest = text.splitlines()
    assert size(text) < POST_SIZE
    assert shown[0].startswith("🟢 slow: ")
    assert rest == f"…and {601 - len(shown)} more: disco-bus status"
