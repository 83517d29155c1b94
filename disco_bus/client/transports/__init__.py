"""Ways to make one try at one call."""
