"""Public names here are only ever refused or printed: nothing connects to one."""

import socket

import pytest
from cryptography import x509

from disco_bus import AsyncClient, Client, Invalid, Unauthorized
from disco_bus.client import enrolment
from disco_bus.client.endpoint import Endpoint
from disco_bus.model.home import Home
from tests.client.proxy import Proxy
from tests.client.test_https import certify

PUBLIC = "http://bus.example:7342"


def test_a_homes_token_goes_to_another_address_only_once_it_is_added(watcher, cli, follow_hint):
    with socket.create_server(("127.0.0.1", 0)) as other:
        other.setblocking(False)
        url = f"http://127.0.0.1:{other.getsockname()[1]}"
        assert "is not recorded" in cli("status", DISCO_BUS_URL=url, code=1).err
        cli("inbox", "--as", "alice", DISCO_BUS_URL=f"{url},{watcher.url}")
        with pytest.raises(BlockingIOError):
            other.accept()
    with Proxy(watcher.url) as proxy:
        assert "is not recorded" in cli("doctor", DISCO_BUS_URL=proxy.url, code=1).out
        follow_hint(cli("status", DISCO_BUS_URL=proxy.url, code=1).err.replace("`;", "\n"), "run `")
        cli("status", DISCO_BUS_URL=proxy.url)
        assert proxy.url in cli("address", "list").out
        cli("address", "remove", proxy.url)
        cli("status", DISCO_BUS_URL=proxy.url, code=1)


def test_a_home_with_only_its_url_works_by_either_loopback_name(watcher, home):
    (home / "watcher-addresses").unlink()
    with Client("alice", url=watcher.url.replace("127.0.0.1", "localhost")) as alice:
        assert alice.me().name == "alice"
    with pytest.raises(Unauthorized, match="not recorded"):
        Endpoint("alice", f"{watcher.url}/another-bus", None).locate()


@pytest.mark.parametrize(("name", "recorded"), [("bus.example", True), ("*.example", False)])
async def test_the_watcher_records_its_public_url_and_its_certificates_names(serve, tmp_path, name, recorded):
    bus = await serve(certify(tmp_path, x509.DNSName(name)) | {"public_url": "https://Proxy.example/bus/"})
    named = {bus.url.replace("127.0.0.1", name)} if recorded else set()
    local = {bus.url, bus.url.replace("127.0.0.1", "localhost")}
    assert Home().addresses() == local | named | {"https://proxy.example/bus"}


def test_an_address_that_the_watcher_has_left_is_forgotten(start_watcher):
    start_watcher({"public_url": "https://old.example"}).stop()
    start_watcher()
    assert "https://old.example" not in Home().addresses()


async def test_watchers_on_postgres_record_each_other_but_not_another_machines_loopback(
    serve, postgres, tmp_path, monkeypatch
):
    shared = {"database_url": postgres.new_database(), "agents": {"a": {}}}
    one, two = await serve(shared), await serve(shared, home=tmp_path / "two")
    monkeypatch.setattr(socket, "gethostname", lambda: "elsewhere")
    far = await serve(shared | {"public_url": "https://far.example"}, home=tmp_path / "far")
    await one.watcher.poll()
    async with AsyncClient("a", url=two.url) as client:
        assert (await client.me()).name == "a"
    assert {far.url, "https://far.example"} & Home().addresses() == {"https://far.example"}
    one.bus.clock.offset += 31 * 86400 * 1000
    await one.watcher.poll()
    assert two.url not in Home().addresses()


@pytest.mark.parametrize("kind", [Client, AsyncClient])
def test_a_client_refuses_plain_http_to_a_public_host_unless_it_is_allowed(kind, monkeypatch):
    monkeypatch.setenv("DISCO_BUS_ALLOW_HTTP", "0")
    with pytest.raises(Invalid, match="--allow-http"):
        kind(url=f"http://127.0.0.1:1,{PUBLIC}", token="t")
    kind(url=PUBLIC, token="t", allow_http=True)
    monkeypatch.setenv("DISCO_BUS_ALLOW_HTTP", "1")
    kind(url=PUBLIC, token="t")


def test_no_code_is_printed_for_plain_http_unless_it_is_allowed(start_watcher, cli):
    start_watcher({"public_url": PUBLIC})
    assert "--allow-http" in cli("agent", "invite", "first", "--url", PUBLIC, code=1).err
    assert "first" not in cli("agent", "list").out
    for words in (["agent", "invite", "vm"], ["open", "--print"]):
        assert cli(*words, code=1).out == ""
    assert cli("agent", "invite", "vm", "--allow-http").out.endswith(" --allow-http\n")
    assert cli("open", "--print", "--allow-http").out.startswith(f"{PUBLIC}/#sign-in=")


def test_a_home_that_joined_over_plain_http_is_not_asked_again(home, monkeypatch):
    monkeypatch.setattr(enrolment.BlockingHttp, "exchange", lambda *_: {"name": "vm", "token": "secret"})
    with pytest.raises(Invalid, match="--allow-http"):
        enrolment.join(Home(), PUBLIC, "code")
    with monkeypatch.context() as allowed:
        allowed.setenv("DISCO_BUS_ALLOW_HTTP", "1")
        enrolment.join(Home(), PUBLIC, "code")
    assert Endpoint("vm", None, None).locate() == (PUBLIC, "secret")

    enrolment.join(Home(), "https://other.example", "code", replace=True)
    assert Home().addresses() == {"https://other.example"}
    (home / "url").write_text(PUBLIC)
    with pytest.raises(Invalid, match="--allow-http"):
        Endpoint("vm", None, None).locate()


def test_a_watcher_leaves_a_joined_home_alone(new_watcher, home):
    home.mkdir()
    (home / "url").write_text("https://bus.example\n")
    refused = new_watcher().launch()
    assert refused.exit_code() == 1
    assert "has joined" in refused.output()
    assert [file.name for file in home.iterdir()] == ["url"]
