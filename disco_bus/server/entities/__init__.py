"""What the bus keeps, as the store, the core and the ways in and out all see it. No I/O happens here."""
