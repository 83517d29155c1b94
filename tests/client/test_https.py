import socket
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from disco_bus import AsyncClient, Invalid, Unreachable
from disco_bus.client.transports.async_http import AsyncHttp
from disco_bus.server.api import server

LOOPBACK = x509.IPAddress(ip_address("127.0.0.1"))


def certify(folder, host=LOOPBACK):
    """A private CA in `ca.pem`, and the config for a certificate that it signed."""
    folder.mkdir(exist_ok=True)
    ca_key, key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    now, issuer = datetime.now(UTC), x509.Name.from_rfc4514_string("CN=Test CA")

    def signed(subject, key, extension):
        day = timedelta(days=1)
        draft = x509.CertificateBuilder(
            issuer, subject, key.public_key(), x509.random_serial_number(), now - day, now + day
        )
        return draft.add_extension(extension, False).sign(ca_key, hashes.SHA256()).public_bytes(Encoding.PEM)

    (folder / "ca.pem").write_bytes(signed(issuer, ca_key, x509.BasicConstraints(True, None)))
    (folder / "cert.pem").write_bytes(
        signed(x509.Name.from_rfc4514_string("CN=bus"), key, x509.SubjectAlternativeName([host]))
    )
    (folder / "key.pem").write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    return {"agents": {"a": {}}, "tls": {"cert_file": str(folder / "cert.pem"), "key_file": str(folder / "key.pem")}}


def test_https_works_at_home_and_with_a_ca_and_is_refused_otherwise(start_watcher, connect, tmp_path, monkeypatch):
    watcher = start_watcher(certify(tmp_path))
    assert watcher.url.startswith("https://")
    connect("operator").ping("a", "in private")

    monkeypatch.setenv("DISCO_BUS_HOME", str(tmp_path / "another machine"))
    place = {"url": watcher.url, "token": watcher.token("operator")}
    certify(tmp_path / "other")
    for ca_file in (None, tmp_path / "other" / "ca.pem"):
        with pytest.raises(Unreachable, match=r"certificate of https://.* was refused .*DISCO_BUS_CA_FILE"):
            connect(**place, ca_file=ca_file).ping("a", "never sent")
    connect(**place, ca_file=tmp_path / "ca.pem").backup_to("copy")
    monkeypatch.setenv("DISCO_BUS_CA_FILE", "ca.pem")
    assert [message.subject for message in connect(**place).search()] == ["in private"]


async def test_the_socket_trusts_the_ca_too(serve, tmp_path, monkeypatch):
    await serve(certify(tmp_path))
    monkeypatch.delattr(AsyncHttp, "call")
    async with AsyncClient("a", ca_file="ca.pem") as client:
        assert (await client.me()).name == "a"


async def test_at_home_only_the_watchers_own_certificate_may_have_another_name(serve, tmp_path):
    await serve(certify(tmp_path, x509.DNSName("bus.example")))
    async with AsyncClient("a") as client:
        assert (await client.me()).name == "a"
    async with AsyncClient("a", ca_file="ca.pem") as client:
        with pytest.raises(Unreachable, match="mismatch"):
            await client.me()
    certify(tmp_path)
    async with AsyncClient("a") as client:
        with pytest.raises(Unreachable, match="was refused"):
            await client.me()


def test_a_bad_ca_file_is_named(connect, tmp_path):
    with pytest.raises(Invalid, match=r"ca\.pem .*No such file"):
        connect("a", ca_file="ca.pem")
    (tmp_path / "ca.pem").write_text("nonsense")
    with pytest.raises(Invalid, match="no PEM certificate"):
        connect("a", ca_file="ca.pem")


@pytest.mark.parametrize(
    ("host", "tls", "warns"), [("0.0.0.0", False, True), ("0.0.0.0", True, False), ("127.0.0.1", False, False)]
)
async def test_plain_http_beyond_loopback_warns(serve, tmp_path, monkeypatch, caplog, host, tls, warns):
    class Posing(socket.socket):
        def getsockname(self):
            return host, super().getsockname()[1]

    monkeypatch.setattr(server, "listen", lambda *_: Posing(fileno=socket.create_server(("127.0.0.1", 0)).detach()))
    await serve(certify(tmp_path) if tls else {})
    assert ("without TLS" in caplog.text) == warns
