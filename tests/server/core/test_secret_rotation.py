"""Changing a webhook's secret fails no push."""

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from disco_bus.model.errors import Forbidden


@pytest.fixture
async def bus(serve, hook):
    return await serve({"agents": {"a": {}, "b": hook.agent()}})


async def secret(bus, **more):
    return await bus.call("operator", "webhook_secret", name="b", **more)


async def accepted(bus, hook, *answers):
    """Whether a receiver that holds each answer's secret takes the next push."""
    await bus.call("a", "ping", to="b", subject="s", kind="note")
    received = await hook.next()

    def takes(answer):
        try:
            return bool(Webhook(answer["secret"]).verify(received.body, received.headers))
        except WebhookVerificationError:
            return False

    return [takes(answer) for answer in answers]


@pytest.mark.parametrize(("given", "seconds"), [({}, 86400), ({"overlap": 600}, 600)])
async def test_both_secrets_sign_until_the_overlap_is_over(bus, hook, given, seconds):
    old, new = await secret(bus), await secret(bus, rotate=True, **given)
    assert (old["overlap_until"], bool(new["overlap_until"])) == (None, True)
    bus.bus.clock.offset += (seconds - 120) * 1000
    assert await accepted(bus, hook, old, new) == [True, True]
    bus.bus.clock.offset += 120_000
    assert await accepted(bus, hook, old, new) == [False, True]
    assert (await secret(bus, overlap=600))["overlap_until"] is None


@pytest.mark.parametrize("rotate", [False, True])
async def test_only_the_operator_can_end_an_overlap_and_it_ends_at_once(bus, hook, rotate):
    old, new = await secret(bus), await secret(bus, rotate=True)
    with pytest.raises(Forbidden):
        await bus.call("b", "webhook_secret", name="b", overlap=0)
    last = await secret(bus, rotate=rotate, overlap=0)
    assert last["overlap_until"] is None
    assert await accepted(bus, hook, old, new, last) == [False, not rotate, True]


async def test_rotating_again_keeps_the_last_three_earlier_secrets(bus, hook):
    answers = [await secret(bus, rotate=True) for _ in range(5)]
    assert await accepted(bus, hook, *answers) == [False, True, True, True, True]
