"""The limits that both sides must agree on."""

YEAR = 366 * 86400
MAX_PAGE = 500
MAX_WAIT_SECONDS = 60
MAX_BODY_BYTES = 2**24  # The highest that `limits.body_bytes` can be set to.
MAX_IN_FLIGHT = 1024  # Calls on one socket.
SUBJECT_CHARACTERS = 200
MAX_FILES = 10  # On one message.
MAX_INPUTS = 100  # Of one step in a chain.
MAX_RANK = 2047
ERROR_CHARACTERS = 5000  # Of a failure's text, where it is not a body.
RUN_PICKUP_SECONDS = 180  # A shell command that nobody has taken by then fails.
