"""The vocabulary of the bus. No I/O happens here, and importing this package loads nothing."""
