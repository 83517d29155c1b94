"""Which certificates an HTTPS address may show."""

import json
import os
import re
import ssl
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from disco_bus.model.errors import Invalid
from disco_bus.model.home import Home
from disco_bus.model.text import decoded

_CERTIFICATE = re.compile(r"-----BEGIN CERTIFICATE-----.+?-----END CERTIFICATE-----", re.DOTALL)


@cache
def in_system() -> ssl.SSLContext:
    return ssl.create_default_context()


def in_file(ca_file: str | os.PathLike[str]) -> ssl.SSLContext:
    """Raises Invalid."""
    try:
        return _trusting(_certificates(Path(ca_file)))
    except (ssl.SSLError, ValueError, TypeError):  # The last, for text that is not ASCII.
        problem = "it holds no PEM certificate"
    except OSError as error:
        problem = str(error.strerror)
    raise Invalid(f"Cannot use {os.fspath(ca_file)} as the CA file (DISCO_BUS_CA_FILE): {problem}.")


def in_own_watcher(home: Home, url: str) -> ssl.SSLContext | None:
    """The one certificate that this home's watcher is set to show, if the address is that watcher's."""
    try:
        config = home.watcher_config() if home.url() == url else None
        if config is None:
            return None
        file = config.parent / Path(json.loads(config.read_bytes())["tls"]["cert_file"]).expanduser()
        context = _trusting(_certificates(file)[:1])
    except (OSError, ValueError, LookupError, TypeError):
        return None
    # The home's address is numeric, which a certificate seldom names. Its issuers are not trusted, only itself.
    context.check_hostname = False
    return context


def names_shown(server: ssl.SSLContext, cert_file: Path) -> list[str]:
    """The host names and addresses in a server's certificate, or none if no client would accept it."""
    # The standard library decodes only a peer's certificate, so this shakes hands in memory.
    client = _trusting(_certificates(cert_file)[:1])
    client.check_hostname = False
    there, back = ssl.MemoryBIO(), ssl.MemoryBIO()
    asking, showing = client.wrap_bio(back, there), server.wrap_bio(there, back, server_side=True)
    with suppress(ssl.SSLError, ValueError):
        for side in (asking, showing) * 3:
            with suppress(ssl.SSLWantReadError):
                side.do_handshake()
        certificate: Any = asking.getpeercert()
        return [name for kind, name in certificate.get("subjectAltName", ()) if kind in ("DNS", "IP Address")]
    return []


def _certificates(file: Path) -> list[str]:
    return _CERTIFICATE.findall(decoded(file.expanduser().read_bytes()))


def _trusting(certificates: list[str]) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(cadata="\n".join(certificates))
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN  # They need not be roots.
    return context
