import pytest

import disco_bus
from disco_bus import Client


def test_a_client_never_acts_as_anyone_but_the_name_given(watcher, connect, monkeypatch, tmp_path):
    with pytest.raises(disco_bus.NoIdentity):
        connect()
    with pytest.raises(disco_bus.Unauthorized, match="Did you mean 'alice'"):
        connect("alise").me()
    with pytest.raises(disco_bus.Forbidden, match="belongs to 'bob', not 'alice'"):
        connect("alice", token=watcher.token("bob")).ping("bob", "forged")

    monkeypatch.setenv("DISCO_BUS_TOKEN", watcher.token("bob"))
    assert connect().me().name == "bob"
    assert connect("ALICE").me().name == "alice"

    monkeypatch.setenv("DISCO_BUS_HOME", str(tmp_path / "another machine"))
    monkeypatch.setenv("DISCO_BUS_URL", watcher.url + "/")
    with pytest.raises(disco_bus.Forbidden, match="belongs to 'bob', not 'alice'"):
        connect("alice").ping("bob", "forged")
    assert connect("Bob").inbox("all").total == 0


@pytest.mark.parametrize("url", ["127.0.0.1:1", "ftp://127.0.0.1", "http://127.0.0.1:x", "http://me:hunter2@127.0.0.1"])
def test_a_malformed_address_is_refused_without_being_repeated(url):
    with pytest.raises(disco_bus.Invalid, match="must look like") as raised:
        Client(url=url, token="secret")
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("token", ["", "two\nlines", "“half-quoted"])
def test_a_mangled_token_is_refused_and_never_replaced_by_the_environment(token, monkeypatch):
    monkeypatch.setenv("DISCO_BUS_AGENT", "operator")
    with pytest.raises(disco_bus.Unauthorized, match="copy it again"):
        Client(token=token)
