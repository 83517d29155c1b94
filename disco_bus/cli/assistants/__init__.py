"""Commands that give a coding assistant a mailbox."""
