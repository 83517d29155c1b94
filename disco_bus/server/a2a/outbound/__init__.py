"""The `a2a` delivery method: a remote A2A server as a name to ping. `service` is the way in, and loads no SDK."""
