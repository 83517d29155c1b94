"""How trouble leaves `status`, and trouble that is no message's."""

import pytest

from disco_bus.model.errors import Conflict, Forbidden, Invalid, NotFound


async def stuck(bus):
    return [(each["id"], each["trouble"]) for each in (await bus.call("operator", "status"))["stuck"]]


async def job(bus, outcome, subject="backup", sender="a"):
    sent = await bus.call(sender, "ping", to="b", subject=subject)
    await bus.call("b", "ping", reply_to=sent["id"], outcome=outcome)
    return sent["id"]


async def test_a_later_success_of_the_same_job_ends_its_error(bus):
    await job(bus, "done")
    failed = await job(bus, "error")
    await job(bus, "done", subject="another job")
    await job(bus, "done", sender="c")
    assert await stuck(bus) == [(failed, "error")]
    await job(bus, "done")
    assert await stuck(bus) == []


async def test_an_error_that_is_sent_again_leaves_its_trouble_to_the_copy(bus):
    failed = await job(bus, "error")
    (copy,) = (await bus.call("operator", "replay", ids=[failed], include_answered=True, apply=True))["messages"]
    await bus.call("b", "ping", reply_to=copy["id"], outcome="error")
    assert await stuck(bus) == [(copy["id"], "error")]


async def test_dismissed_trouble_leaves_status_and_new_trouble_comes_back(bus):
    sent = await bus.call("a", "ping", to="b", subject="s")
    with pytest.raises(Conflict, match="nothing to dismiss"):
        await bus.call("operator", "dismiss", id=sent["id"])
    await bus.advance(3601)
    with pytest.raises(Forbidden):
        await bus.call("a", "dismiss", id=sent["id"])

    dismissed = await bus.call("operator", "dismiss", id=sent["id"])
    assert (dismissed["dismissed"], dismissed["state"], await stuck(bus)) == (True, "DELIVERED", [])

    await bus.call("b", "ping_read", id=sent["id"])
    await bus.advance(14401)
    assert await stuck(bus) == [(sent["id"], "overdue")]
    assert await bus.is_consistent()


async def test_a_broken_config_alerts_once_and_shows_until_it_is_dismissed_or_mended(bus):
    async def faults():
        await bus.watcher.poll()
        return (await bus.call("operator", "status"))["faults"]

    good = (file := bus.watcher.config.file).read_text()
    file.write_text(good + "}")
    (fault,) = await faults()
    assert "last good agents" in fault["text"] and await faults() == [fault]
    assert len(await bus.alerts()) == 1
    assert (await bus.call("a", "status"))["faults"] == []

    await bus.call("operator", "dismiss_fault", id=fault["id"])
    assert await faults() == []
    file.write_text('{"agnets": {}}')
    assert ["agnets" in each["text"] for each in await faults()] == [True]

    file.write_text(good)
    assert await faults() == []
    with pytest.raises(NotFound):
        await bus.call("operator", "dismiss_fault", id=fault["id"])


async def test_a_pause_is_a_nearer_cause_than_an_unrelated_request_back(bus):
    await bus.call("b", "ping", to="a", subject="unrelated")
    await bus.call("operator", "pause", name="b")
    held = await bus.call("a", "ping", to="b", subject="s")
    why = await bus.call("operator", "why", id=held["id"])
    assert (why["cycle"], len(why["chain"]), why["next_step"]) == ([], 1, "disco-bus agent resume b")


async def test_only_mail_to_the_operator_can_notify(bus):
    assert (await bus.call("a", "ping", to="operator", subject="s", kind="note", notify=True))["notify"] is True
    with pytest.raises(Invalid, match="operator"):
        await bus.call("a", "ping", to="b", subject="s", kind="note", notify=True)
