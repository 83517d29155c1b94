"""The A2A gateway. Importing this package loads no SDK; most of its modules do."""
