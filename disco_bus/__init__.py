"""Disco-Bus: a tracked-delivery mailbox for AI agents.

Names load on first use, so that a short-lived command pays only for what it touches.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from disco_bus.version import __version__

if TYPE_CHECKING:
    from disco_bus.client.asks import Ask, BlockingAsk
    from disco_bus.client.asynchronous import AsyncChild, AsyncClient
    from disco_bus.client.blocking import Child, Client, ping, ping_read
    from disco_bus.client.errors import (
        NoIdentity,
        ReplyHeld,
        RequestCancelled,
        RequestDeclined,
        RequestErrored,
        RequestFailed,
        RequestNotDone,
        TimedOut,
        Unreachable,
    )
    from disco_bus.client.mail import Ending
    from disco_bus.client.results import Agent, Envelope, Event, File, Message, Receipt, Summary
    from disco_bus.model.errors import (
        BusError,
        Conflict,
        Forbidden,
        Invalid,
        NotFound,
        RateLimited,
        TooLarge,
        Unauthorized,
        Unavailable,
        UnknownAgent,
    )
    from disco_bus.server.embedded import EmbeddedBus, embedded
    from disco_bus.worker.function import BlockingJob, listener
    from disco_bus.worker.job import Answer, Defer, Job

__all__ = [
    "Agent",
    "Answer",
    "Ask",
    "AsyncChild",
    "AsyncClient",
    "BlockingAsk",
    "BlockingJob",
    "BusError",
    "Child",
    "Client",
    "Conflict",
    "Defer",
    "EmbeddedBus",
    "Ending",
    "Envelope",
    "Event",
    "File",
    "Forbidden",
    "Invalid",
    "Job",
    "Message",
    "NoIdentity",
    "NotFound",
    "RateLimited",
    "Receipt",
    "ReplyHeld",
    "RequestCancelled",
    "RequestDeclined",
    "RequestErrored",
    "RequestFailed",
    "RequestNotDone",
    "Summary",
    "TimedOut",
    "TooLarge",
    "Unauthorized",
    "Unavailable",
    "UnknownAgent",
    "Unreachable",
    "__version__",
    "embedded",
    "listener",
    "ping",
    "ping_read",
]

# Cheapest first, and what needs Unix last: a name is taken from the first of these that has it.
_SOURCES = (
    "model.errors",
    "client.results",
    "client.errors",
    "client.mail",
    "client.asks",
    "client.blocking",
    "client.asynchronous",
    "worker.job",
    "worker.function",
    "server.embedded",
)

if not TYPE_CHECKING:  # A type checker that saw this would accept any misspelt import.

    def __getattr__(name: str) -> object:
        if name in __all__:
            for source in _SOURCES:
                if found := getattr(import_module(f"{__name__}.{source}"), name, None):
                    return globals().setdefault(name, found)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
