"""Commands that send, read and work on mail."""
