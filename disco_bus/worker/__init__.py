"""Workers: programs that answer an agent's mail. They are built on `client/`, and know nothing of the server."""
