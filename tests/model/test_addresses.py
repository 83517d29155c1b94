import pytest

from disco_bus.model.addresses import canonical, is_exposed, spellings

PRIVATE = """
    127.0.0.1 127.8.8.8 [::1] localhost bus.localhost 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 169.254.1.1
    100.64.0.1 100.127.255.254 [fd7a:115c:a1e0::1] [fe80::1] [::ffff:10.0.0.1] bus BUS-1 bus_1 1bus bus.local bus.local.
    bus.lan a.b.internal bus.home.arpa bus.tail1234.ts.net
"""
PUBLIC = """
    bus.example.com 203.0.113.5 172.32.0.1 100.128.0.1 [2001:db8::1] [::ffff:203.0.113.5] 3405803781 0xcb007105
    10.0.0.1.example.com localhost.example.com bus.local.example.com notts.net bus.notlan bus. bus。example
    010.0.0.1 localhost@bus.example.com
"""


@pytest.mark.parametrize(("hosts", "exposed"), [(PRIVATE, False), (PUBLIC, True)], ids=["private", "public"])
def test_plain_http_is_judged_by_the_address_as_written(hosts, exposed):
    assert [host for host in hosts.split() if is_exposed(f"http://{host}:7342/bus") != exposed] == []
    assert not any(is_exposed(f"https://{host}") for host in hosts.split())


def test_only_spellings_of_one_socket_are_equal():
    assert canonical("HTTPS://user:password@Bus.Example:443/One/?key=1") == "https://bus.example/One"
    assert spellings("http://127.0.0.1:1") == ["http://127.0.0.1:1", "http://localhost:1"]
    assert spellings("http://[0::1]:80") == ["http://[::1]", "http://localhost"]
