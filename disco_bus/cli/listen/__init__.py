"""`listen`, and its kinds of worker."""
