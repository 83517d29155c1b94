"""Every error the bus raises, sorted by what the caller can do next.

BusError
    mend the request:   Invalid, TooLarge, NotFound, UnknownAgent, Conflict
    mend the identity:  Unauthorized, Forbidden
    try again later:    RateLimited, Unavailable
"""


class BusError(Exception):
    """The base of all bus errors. `code` is stable; the message says what to do next."""

    code = "error"
    status = 500

    def __init__(self, message: str, *, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.retry_after = retry_after


class Invalid(BusError):
    """The request is malformed."""

    code, status = "invalid", 400


class Unauthorized(BusError):
    """The token is missing, unknown or revoked. With `retry_after`, its agent is only suspended."""

    code, status = "unauthorized", 401


class Forbidden(BusError):
    """The caller is known, but may not do this."""

    code, status = "forbidden", 403


class NotFound(BusError):
    """There is no such thing, or the caller may not see it."""

    code, status = "not_found", 404


class UnknownAgent(NotFound):
    """No agent has that name."""

    code = "unknown_agent"


class Conflict(BusError):
    """The request is well formed, but the present state rules it out."""

    code, status = "conflict", 409


class TooLarge(BusError):
    """The request is past a size limit."""

    code, status = "too_large", 413


class RateLimited(BusError):
    """Too many requests; try again in `retry_after` seconds."""

    code, status = "rate_limited", 429


class Unavailable(BusError):
    """The bus cannot serve this now. Repeating the call with the same key is safe."""

    code, status = "unavailable", 503

    def __init__(self, message: str, *, retry_after: float | None = 1) -> None:
        super().__init__(message, retry_after=retry_after)


class SetupError(BusError):
    """The watcher cannot start with this configuration, port or database."""

    code = "setup"


BY_CODE: dict[str, type[BusError]] = {
    error.code: error
    for error in (
        Invalid,
        Unauthorized,
        Forbidden,
        NotFound,
        UnknownAgent,
        Conflict,
        TooLarge,
        RateLimited,
        Unavailable,
    )
}
