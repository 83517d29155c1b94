"""Joining a bus from another machine: an invitation's code becomes an address and a token in this home."""

from disco_bus.client.endpoint import Endpoint
from disco_bus.client.errors import NoAnswer, Unreachable
from disco_bus.client.results import Token
from disco_bus.client.session import DEFAULT_TIMEOUT
from disco_bus.client.transports.blocking_http import BlockingHttp
from disco_bus.model.addresses import is_exposed
from disco_bus.model.errors import Conflict, Invalid
from disco_bus.model.home import Home, write_private


def join(home: Home, url: str, code: str, *, replace: bool = False) -> str:
    """Returns the agent's name. The home is checked first, so that a refusal does not spend the code."""
    if "," in url or not url.strip():
        raise Invalid("Give one address, such as https://bus.example.")
    endpoint = Endpoint(None, url, code)
    url, former = endpoint.locate()[0], home.url()
    elsewhere = "To join from a home of its own, set DISCO_BUS_HOME to another folder. The code was not used."
    if url != former and home.is_a_watchers():
        raise Conflict(f"{home.path} is a watcher's home, and keeps that watcher's address. {elsewhere}")
    moving = former not in (None, url)
    if moving and not replace:
        raise Conflict(f"{home.path} has joined {former}; --replace forgets that address and its tokens. {elsewhere}")
    home.create()
    try:
        joined = Token.from_wire(BlockingHttp(endpoint).exchange("join", {}, DEFAULT_TIMEOUT))
    except NoAnswer as error:
        fate = "may have been used; if it is refused now, ask for another" if error.sent else "was not used"
        raise Unreachable(f"Cannot reach the bus ({error}). Check the address. The code {fate}.") from None
    file = home.token_file(joined.name)  # Refuses a name that would lead out of the folder.
    if moving:  # One bus's tokens must never be sent to another.
        for old in file.parent.iterdir():
            old.unlink()
        home.added_addresses.write([])
    if is_exposed(url):  # The user has allowed it, and is not asked again.
        home.added_addresses.write([*home.added_addresses.read(), url])
    write_private(file, f"{joined.token}\n")
    write_private(home.url_file, f"{url}\n")
    return joined.name
