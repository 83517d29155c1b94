"""Every client method, written once. `AsyncClient` inherits them and `Client` drives them to completion.

They may await the session and nothing else, since `Client` runs them with no event loop.
"""

from disco_bus.client.mailing import Mailing
from disco_bus.client.operating import Operating


class Operations(Mailing, Operating):
    """Each subject is a base class in a module of its own."""
