"""Goals: a handler run in rounds until a check passes, with each good round kept as a commit."""
