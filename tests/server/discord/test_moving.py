"""The console on PostgreSQL: moving there, and a database that stalls."""

import pytest

from tests.server.discord.conftest import Rig
from tests.server.discord.phone import OPERATORS, ask, people, post_with, written_by_operator


@pytest.fixture
async def on_postgres(serve, discord, postgres, tmp_path):
    config = {"database_url": postgres.new_database(), "agents": {"agent-a": {}, "agent-b": {}}}
    rig = Rig(await serve(config, home=tmp_path / "new"), discord)
    yield rig
    await rig.stop()


async def test_an_import_posts_no_history_again_and_its_questions_stay_live(rig, on_postgres, discord):
    await rig.start(operators=OPERATORS)
    _, post = await ask(rig)
    await post_with(discord, await rig.fail())
    shown = await rig.dispatched()
    await rig.stop()
    on_postgres.skip(5)
    await on_postgres.start(operators=OPERATORS)
    await discord.until(lambda: discord.listening)

    async with rig.served.request("operator", "GET", "/v1/export") as export:
        await on_postgres.served.request("operator", "POST", "/v1/import", data=await export.read())
    await people(discord)[0].tap(post, "ship")
    await post_with(discord, "ANSWERED by")
    await ask(on_postgres)
    after = await on_postgres.dispatched()
    assert [after.count(each) for each in shown[1:]] == [1]
    assert len(discord.posts("alerts")) == 3


async def test_a_tap_outlasts_a_locked_database_on_one_sign_in(on_postgres, discord):
    import asyncpg

    await on_postgres.start(operators=OPERATORS)
    await discord.until(lambda: discord.listening)
    _, post = await ask(on_postgres)
    blocker = await asyncpg.connect(on_postgres.served.watcher.config.database_url)
    try:
        await on_postgres.bus._store.writer.submit(
            lambda tx: tx._batch.engine._writer.execute("SET lock_timeout = 100")
        )
        await blocker.execute("BEGIN; SELECT FROM counters FOR UPDATE")
        tap = await people(discord)[0].tap(post, "ship", wait=False)
        await discord.until(lambda: tap.first)
        await blocker.execute("SELECT pg_sleep(2.5)")  # Past two of the lease's beats.
    finally:
        await blocker.close()
    await discord.until(lambda: tap.finished)
    assert await written_by_operator(on_postgres) == [("reply", "agent-a", "ship")]
    assert len(discord.identifies) == 1


async def test_a_digest_names_agents_and_errors(on_postgres, discord):
    await on_postgres.enrol()
    await on_postgres.call("agent-a", "pings", pings=[{"to": "agent-b", "subject": "work"}] * 60)
    await on_postgres.call("agent-b", "ping", reply_to=1, outcome="error")
    await on_postgres.start(feed="compact")
    digest = await post_with(discord, "Too many", "dispatch")
    assert digest.content.endswith("\nBusiest: agent-b (60)\nErrors: agent-b (1)")


async def test_an_error_and_work_in_hand_are_shown_from_postgres(with_board, on_postgres, discord):
    await on_postgres.enrol()
    await on_postgres.call("agent-b", "ping", reply_to=await on_postgres.ping(), outcome="error", body="boom")
    await on_postgres.call("agent-b", "ping_read", id=await on_postgres.ping("next"))
    await on_postgres.start()
    assert "Status: OPEN" in (await post_with(discord, 'failed "subject": boom')).content
    assert '↳ on "next"' in (await post_with(discord, "🔴 agent-b: 1 error", "dispatch")).content
