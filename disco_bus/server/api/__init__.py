"""The HTTP API. It translates, and calls the bus."""
