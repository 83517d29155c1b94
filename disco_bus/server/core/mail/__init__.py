"""A message's life, from its send to its ending."""
