"""The addresses at which this bus answers, kept in the home so that its tokens are sent nowhere else."""

import socket
import ssl
from contextlib import suppress
from ipaddress import ip_address

import msgspec

from disco_bus.model import trust
from disco_bus.model.addresses import canonical, is_loopback_url, with_host
from disco_bus.model.home import Home
from disco_bus.model.times import millis
from disco_bus.schema.config import Config
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.units import Unit, commit

SPACE = "watchers"
RENEW_AFTER = millis(86400)
FORGET_AFTER = 30 * RENEW_AFTER


class _Entry(msgspec.Struct):
    machine: str
    addresses: list[str]
    at: int


def own_addresses(config: Config, url: str, bound: str, tls: ssl.SSLContext | None) -> list[str]:
    """`url` is where this machine reaches the socket, which is bound to `bound`."""
    hosts = [socket.gethostname() if ip_address(bound).is_unspecified else config.host]
    if tls and config.tls.cert_file:
        # A wildcard names other machines too.
        hosts += [name for name in trust.names_shown(tls, config.tls.cert_file) if "*" not in name]
    public = [canonical(config.public_url)] if config.public_url else []
    return sorted({canonical(url), *public, *(with_host(url, host) for host in hosts)})


class AddressBook:
    """`source` names this watcher among those that share the database."""

    def __init__(self, bus: Bus, home: Home, source: str, own: list[str]) -> None:
        self._bus, self._home, self._own = bus, home, own
        self._machine = socket.gethostname()
        self._key = f"{source} {self._machine}"

    async def refresh(self, now: int) -> None:
        fellows = await self._fellows(now) if self._bus.database.shared else []
        self._home.watchers_addresses.write([*self._own, *fellows])

    async def _fellows(self, now: int) -> list[str]:
        """Put this watcher in the database, and return the addresses of the others."""
        stored = await self._bus.records.with_prefix(SPACE, "")
        entries: dict[str, _Entry] = {}
        for key, value in stored.items():
            with suppress(msgspec.ValidationError):  # An import can write anything here.
                if now - (entry := msgspec.convert(value, _Entry)).at < FORGET_AFTER:
                    entries[key] = entry
        forgotten = list(stored.keys() - entries.keys() - {self._key})
        mine = entries.pop(self._key, None)

        async def decide(unit: Unit) -> None:
            unit.delete_records(SPACE, forgotten)
            unit.save_records(SPACE, {self._key: msgspec.to_builtins(_Entry(self._machine, self._own, now))})

        if mine is None or mine.addresses != self._own or now - mine.at > RENEW_AFTER:
            await commit(self._bus, decide)
        # On another machine, loopback is another place.
        return [
            address
            for entry in entries.values()
            for address in entry.addresses
            if entry.machine == self._machine or not is_loopback_url(address)
        ]
