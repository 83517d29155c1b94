"""A job's files: the folders that hold them, and their way from the bus and back."""
