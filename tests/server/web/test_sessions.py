"""What a session of the page may do, and for how long."""

from functools import partial

import pytest

from disco_bus.model.errors import Forbidden, Unauthorized
from tests.support.watcher import call

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def new_session(bus):
    code = (await bus.call("operator", "sign_in_link"))["code"]
    async with bus.session.post(f"{bus.url}/v1/join", headers={"Authorization": f"Bearer {code}"}) as response:
        return (await response.json())["token"]


async def test_a_session_can_get_no_lasting_token_or_secret(bus):
    token = await new_session(bus)
    for operation in ("issue_token", "add_agent", "invite", "webhook_secret"):
        with pytest.raises(Forbidden):
            await call(bus.session, bus.url, token, operation, name="a")
    with pytest.raises(Forbidden):
        await call(bus.session, bus.url, token, "sign_in_link")
    for path in ("/v1/export", "/v1/backup", "/v1/ws"):
        async with bus.session.get(bus.url + path, headers={"Authorization": f"Bearer {token}"}) as response:
            assert response.status == 403
    with pytest.raises(Forbidden):
        await bus.call("a", "sign_in_link")


@pytest.mark.parametrize("ending", ["time", "sign out", "rotation"])
async def test_a_session_ends(bus, ending):
    as_session = partial(call, bus.session, bus.url, await new_session(bus))
    assert (await as_session("status"))["stuck"] == []
    if ending == "time":
        await bus.advance(12 * 3600)
    elif ending == "sign out":
        await as_session("sign_out")
    else:
        await bus.call("operator", "issue_token", name="operator", rotate=True)
    with pytest.raises(Unauthorized):
        await as_session("status")


async def test_the_page_has_a_strict_policy_and_other_sites_get_no_leave_to_call(bus):
    async with bus.session.get(f"{bus.url}/") as response:
        policy = response.headers["Content-Security-Policy"]
        assert ("default-src 'none'" in policy, "frame-ancestors 'none'" in policy, "unsafe-" in policy) == (
            True,
            True,
            False,
        )
    preflight = {"Origin": "https://elsewhere.example", "Access-Control-Request-Method": "POST"}
    async with bus.session.options(f"{bus.url}/v1/ping", headers=preflight) as response:
        assert not [name for name in response.headers if name.lower().startswith("access-control")]
    await new_session(bus)
    async with bus.request("operator", "POST", "/v1/sign_in_link") as response:
        assert "Set-Cookie" not in response.headers
