"""A `postgresql://` address as libpq reads it, made fit for asyncpg.

asyncpg sends each option that it does not know to the server as a setting, and the server refuses libpq's own.
"""

import os
import ssl
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from disco_bus.model.errors import SetupError

CONNECT_SECONDS = 5
MAX_CONNECT_SECONDS = 60
# These only tune what the engine decides for itself.
_IGNORED = {
    "client_encoding",
    "fallback_application_name",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "load_balance_hosts",
    "sslcompression",
    "tcp_user_timeout",
}
# These decide whom to trust or to reach, so each is taken only at a value that asks for nothing.
_HARMLESS_VALUES = {
    "channel_binding": ("disable", "prefer"),
    "gssdelegation": ("0",),
    "gssencmode": ("disable", "prefer"),
    "hostaddr": (),
    "require_auth": (),
    "requirepeer": (),
    "sslcertmode": ("allow",),
    "sslcrldir": (),
    "sslsni": ("1",),
}
_FILES = ("sslcert", "sslcrl", "sslkey", "sslrootcert")


class Target(NamedTuple):
    url: str
    connect_seconds: int
    stands_in_for_binding: bool


def target_of(url: str) -> Target:
    """Raises ValueError for what is no address, and SetupError for an option that cannot be honoured."""
    place, _, query = url.partition("?")
    options = {}
    for pair in filter(None, query.split("&")):
        name, value = pair.split("=", 1)
        if value and name not in _IGNORED:
            options[name] = value
    if options.get("ssl") == "true":  # JDBC's spelling, which libpq takes.
        del options["ssl"]
        options.setdefault("sslmode", "require")
    # asyncpg cannot bind a channel. A verified certificate keeps out the same attacker: a man in the middle.
    if binding := options.get("channel_binding") == "require":
        del options["channel_binding"]
        options["sslmode"] = "verify-full"
        options.setdefault("sslrootcert", quote(os.environ.get("PGSSLROOTCERT") or "system"))
    if options.get("sslrootcert") == "system":
        options |= {"sslmode": "verify-full", "sslrootcert": quote(_systems_authorities())}
    for name, harmless in _HARMLESS_VALUES.items():
        if name in options and options.pop(name) not in harmless:
            raise SetupError(f"The PostgreSQL driver cannot do what {name} asks in database_url. Take it out.")
    for name in _FILES:
        if name in options and not Path(file := unquote(options[name])).is_file():
            raise SetupError(f"{name} in database_url names {file}, which is not a file.")
    seconds = _connect_seconds(options.pop("connect_timeout", "0"))
    rest = "&".join(f"{name}={value}" for name, value in options.items())
    return Target(f"{place}?{rest}" if rest else place, seconds, binding)


def _systems_authorities() -> str:
    if file := ssl.get_default_verify_paths().cafile:
        return file
    raise SetupError("This Python has no file of certificate authorities. Name one as sslrootcert in database_url.")


def _connect_seconds(text: str) -> int:
    try:
        seconds = int(text)
    except ValueError:
        raise SetupError("connect_timeout in database_url must be a whole number of seconds.") from None
    return min(seconds, MAX_CONNECT_SECONDS) if seconds > 0 else CONNECT_SECONDS  # To libpq, 0 is for ever.
