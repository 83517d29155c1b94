"""The NATS bridge: events and publications go out, requests and chosen subjects come in."""
