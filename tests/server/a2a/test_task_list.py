import pytest

from disco_bus.server.a2a.inbound import timeline
from tests.server.a2a.test_inbound import AGENTS, INJECTION, rpc, send, state


@pytest.fixture
async def bus(serve, database):
    return await serve({"agents": AGENTS | {"a": {"screen": "hold"}}, **database()})


async def test_a_page_works_out_no_more_timelines_than_it_needs(bus, monkeypatch):
    ids = [(await send(bus))["id"] for _ in range(12)]
    steps, worked_out, listed, token = timeline.steps, [], [], ""

    def counted(bus, request, *more):
        worked_out.append(request.id)
        return steps(bus, request, *more)

    monkeypatch.setattr(timeline, "steps", counted)
    for _ in range(4):
        page = await rpc(bus, "a", "ListTasks", pageSize=3, **({"pageToken": token} if token else {}))
        assert (page["totalSize"], len(worked_out) <= 4) == (12, True)
        listed, token = listed + [task["id"] for task in page["tasks"]], page["nextPageToken"]
        worked_out.clear()
    assert (listed, token) == (ids[::-1], "")


async def test_a_question_or_a_released_answer_moves_its_task_up_and_hidden_progress_does_not(bus):
    asked, answered, cancelled, *_ = [(await send(bus))["id"] for _ in range(6)]

    async def newest(**only):
        (task,) = (await rpc(bus, "a", "ListTasks", pageSize=1, **only))["tasks"]
        await bus.advance(1)
        return task["id"], state(task)

    await bus.advance(1)
    reply = await bus.call("b", "ping", reply_to=answered, body=INJECTION)
    assert await newest(status="TASK_STATE_WORKING") == (answered, "WORKING")
    await bus.call("b", "progress", id=asked, text="Reading")
    assert await newest() == (asked, "WORKING")
    await bus.call("operator", "retry", id=reply["id"])
    assert await newest() == (answered, "COMPLETED")
    question = await bus.call("b", "ping", reply_to=asked, kind="request", body="Formal?")
    assert await newest() == (asked, "INPUT_REQUIRED")
    await bus.call("a", "cancel", id=cancelled)
    assert await newest() == (cancelled, "CANCELED")
    await bus.call("b", "progress", id=asked, text="Not shown while it waits for input")
    assert await newest() == (cancelled, "CANCELED")
    await bus.call("a", "ping", reply_to=question["id"], body="Yes")
    assert await newest() == (asked, "WORKING")
