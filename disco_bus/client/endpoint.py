"""Where the bus is and who the caller is: from arguments, else the environment, else the home."""

import errno
import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from urllib.parse import urlsplit

from disco_bus.client.errors import NoAnswer, NoIdentity
from disco_bus.client.hints import command, operator_command
from disco_bus.model import trust
from disco_bus.model.addresses import ALLOW_HTTP, allows_http, canonical, is_exposed
from disco_bus.model.errors import Invalid, Unauthorized, Unavailable
from disco_bus.model.home import Home
from disco_bus.model.names import OPERATOR, suggestion
from disco_bus.model.text import pasted, pasted_token

IN_PROCESS = "http://in-process"  # The address of a client that runs inside its bus.


def setting(variable: str) -> str | None:
    """An environment variable; an empty one counts as unset."""
    return pasted(os.environ.get(variable, "")) or None


def check_encrypted(url: str) -> None:
    """Refuse to let a token or a code cross the internet in the clear, unless the user has said so. Raises Invalid."""
    if is_exposed(url) and not allows_http():
        with _reading_home():
            if canonical(url) in Home().added_addresses.read():
                return
        raise Invalid(
            f"{canonical(url)} is plain http to a host that may be public, so anyone on the way could read a token. "
            f"Use https, or if the way is private, give --allow-http or set {ALLOW_HTTP}=1."
        )


class Endpoint:
    """A name always decides who acts. A token given beside one must prove to be that agent's (`unproven`).

    A token from the home goes only to an address that is recorded there.
    """

    def __init__(
        self,
        name: str | None,
        url: str | None,
        token: str | None,
        ca_file: str | os.PathLike[str] | None = None,
        *,
        allow_http: bool = False,
    ) -> None:
        if name is not None and not name.strip():
            raise NoIdentity("The agent's name is empty.")
        given = url or setting("DISCO_BUS_URL")
        self._given_urls = _checked_urls(given) if given else []
        self._given_url = self._given_urls[0] if given else None
        self._allow_http = allow_http
        for each in self._given_urls:
            self.check_encrypted(each)
        self.name = name
        if token is None:
            self.name = name or setting("DISCO_BUS_AGENT")
            token = setting("DISCO_BUS_TOKEN")
            if token and self.name and self._is_local() and self._token_on_file(self.name):
                token = None
        if token is None and self.name is None:
            raise NoIdentity(
                "Say which agent this is: give its name or set DISCO_BUS_AGENT. "
                "Away from the watcher's machine, set DISCO_BUS_URL and DISCO_BUS_TOKEN."
            )
        self._given_token = None if token is None else _checked_token(token)
        self.unproven = bool(self.name and self._given_token)
        self._found: tuple[str, str] | None = None
        ca_file = ca_file or setting("DISCO_BUS_CA_FILE")
        self._given_trust = trust.in_file(ca_file) if ca_file else None
        self._found_trust: dict[str, ssl.SSLContext] = {}

    @property
    def given_urls(self) -> list[str]:
        return self._given_urls

    @property
    def given_token(self) -> str | None:
        return self._given_token

    @property
    def is_in_process(self) -> bool:
        return self._given_url == IN_PROCESS

    def locate(self) -> tuple[str, str]:
        """The address and the token. Raises NoAnswer while no watcher has left its address."""
        found = self._found
        if found is None or (self._given_url and found[0] != self._given_url):
            url = self._given_url or self._homes_url()
            token = self._given_token or self._own_token()
            if self._given_url and not self._given_token:
                url = self._given_url = self._first_recorded(url)
            found = self._found = url, token
        return found

    def check_encrypted(self, url: str) -> None:
        if not self._allow_http:
            check_encrypted(url)

    def unrecorded(self) -> list[str]:
        """The addresses given that the token is kept from, because it is the home's."""
        if self._given_token or not self._given_urls:
            return []
        with _reading_home():
            recorded = self._home.addresses()
        return [url for url in self._given_urls if canonical(url) not in recorded]

    def why_not(self, url: str) -> str:
        add = operator_command("address", "add", url, *(["--allow-http"] if is_exposed(url) else []))
        return (
            f"{url} is not recorded as the bus of {self._home.path}, so no token from there was sent to it. "
            f"If it is the same bus, run `{add}`; if not, give its own token in DISCO_BUS_TOKEN."
        )

    def tls(self, url: str) -> ssl.SSLContext | None:
        """What to trust at an address, or None for plain HTTP."""
        if urlsplit(url).scheme != "https":
            return None
        context = self._given_trust or self._found_trust.get(url)
        if context is None:
            own = trust.in_own_watcher(self._home, url)
            context = self._found_trust[url] = own or trust.in_system()
        return context

    def with_token(self, token: str) -> "Endpoint":
        """The same bus, as the owner of another token."""
        other = copy(self)
        other.name, other._given_token, other.unproven, other._found = None, token, False, None
        return other

    def with_name(self, name: str) -> "Endpoint":
        """The same bus, as another agent whose token is in the home."""
        other = copy(self)
        other.name, other._given_token, other.unproven, other._found = name, None, False, None
        return other

    def refresh(self) -> None:
        """Read the home again on the next call: a restart may move the port, and a rotation changes the token."""
        self._found, self._found_trust = None, {}

    def move_on(self, failed: str) -> str:
        """Leave an address that failed, unless another call already has. Returns the address to use now."""
        urls = self._given_urls
        if failed == self._given_url:
            self._given_url = self._first_recorded(urls[(urls.index(failed) + 1) % len(urls)])
        return self._given_url or failed

    def advice(self) -> str:
        """What to do when nothing answers."""
        start = f"`{command('watch')}`"
        if (count := len(self._given_urls)) > 1:
            check = f"Check the {count} addresses (DISCO_BUS_URL), and that a watcher is running at one of them."
            return " ".join([check, *map(self.why_not, self.unrecorded())])
        if self._given_url:
            return f"Check the address (DISCO_BUS_URL), and that the watcher is running there; {start} starts one."
        return f"Start it with {start}, or set DISCO_BUS_URL if it runs elsewhere."

    @cached_property
    def _home(self) -> Home:
        return Home()

    def _first_recorded(self, url: str) -> str:
        """This address, or the next in the list that the token may go to. Raises Unauthorized."""
        urls, barred = self._given_urls, self.unrecorded()
        start = urls.index(url)
        for each in urls[start:] + urls[:start]:
            if each not in barred:
                return each
        raise Unauthorized(self.why_not(url))

    def _homes_url(self) -> str:
        url = self._url_on_file()
        if url is None:
            raise NoAnswer(f"no watcher has left its address in {self._home.path}", sent=False)
        if not self._home.is_a_watchers():  # A watcher's own address never leads off its machine.
            self.check_encrypted(url)
        return url

    def _is_local(self) -> bool:
        with _reading_home():
            return self._given_url is None or not self._home.addresses().isdisjoint(map(canonical, self._given_urls))

    def _url_on_file(self) -> str | None:
        with _reading_home():
            url = self._home.url()
        return url and checked_url(url)

    def _token_on_file(self, name: str) -> str | None:
        try:
            return self._home.token(name)
        except OSError as error:
            _raise_if_passing(error)
            raise Unauthorized(f"Cannot read {error.filename}: {error.strerror}.") from None

    def _own_token(self) -> str:
        name = self.name or ""
        if token := self._token_on_file(name):
            return _checked_token(token)
        folder = self._home.token_file(name).parent
        problem = f"There is no token for '{name}' in {folder}."
        if not self._is_local() or name.lower() == OPERATOR:
            raise Unauthorized(f"{problem} Set DISCO_BUS_TOKEN, or run this on the watcher's machine.")
        hint = suggestion(name, (file.name for file in folder.glob("[!.]*")))
        add = operator_command("agent", "add", name)
        raise Unauthorized(f"{problem}{hint} To add it as a new agent, run `{add}`.")


def anonymous() -> Endpoint:
    """For /healthz, which asks for no token, so that there is none to guard."""
    return Endpoint(None, None, "anonymous", allow_http=True)


@contextmanager
def _reading_home() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        _raise_if_passing(error)
        raise Invalid(f"Cannot read {error.filename}: {error.strerror}. Check DISCO_BUS_HOME.") from None


def _raise_if_passing(error: OSError) -> None:
    """The home is read again after each outage, and a process that is short of files just then must not give up."""
    if error.errno in (errno.EMFILE, errno.ENFILE, errno.ENOMEM):
        raise Unavailable(f"Cannot read {error.filename} for now: {error.strerror}.") from None


def _checked_urls(urls: str) -> list[str]:
    listed = [url for url in urls.split(",") if url.strip()] or [urls]
    return list(dict.fromkeys(map(checked_url, listed)))


def checked_url(url: str) -> str:
    url = pasted(url).rstrip("/")
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or not _is_plain(url) or any(mark in url for mark in "@?#"):
        # The address is not repeated, since it may hold a password.
        raise Invalid("The bus's address (DISCO_BUS_URL) must look like http://127.0.0.1:7342 or https://host/prefix.")
    return url


def _checked_token(token: str) -> str:
    token = pasted_token(token)
    if not _is_plain(token):
        raise Unauthorized("The token is empty or holds characters that no token has; copy it again.")
    return token


def _is_plain(text: str) -> bool:
    return bool(text) and text.isascii() and text.isprintable() and " " not in text
