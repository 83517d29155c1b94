"""The watcher's version, which anyone may ask for."""

from disco_bus.client.endpoint import Endpoint
from disco_bus.client.transports.base import NoAnswer
from disco_bus.client.transports.blocking_http import BlockingHttp
from disco_bus.model.errors import BusError

PATIENCE_SECONDS = 1


def anonymous() -> Endpoint:
    """For /healthz, which asks for no token, so that there is none to guard."""
    return Endpoint(None, None, "anonymous", allow_http=True)


def watcher_version() -> str | None:
    """None unless a watcher answers at once."""
    try:
        version = BlockingHttp(anonymous()).health(PATIENCE_SECONDS).get("version")
    except (NoAnswer, BusError):
        return None
    return version if isinstance(version, str) else None
