"""Every client method, written once. `AsyncClient` inherits them and `Client` drives them to completion.

They may await the session and nothing else, since `Client` runs them with no event loop.
"""

from disco_bus.client.admin import Operating
from disco_bus.client.channels import Publishing
from disco_bus.client.incoming import Incoming
from disco_bus.client.trees import Trees


class Operations(Trees, Publishing, Incoming, Operating):
    """Each subject is a base class in a module of its own."""
