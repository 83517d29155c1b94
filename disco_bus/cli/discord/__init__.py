"""`disco-bus discord`."""
