"""Disco-Bus: a tracked-delivery mailbox for AI agents."""
