"""Discord: the mirror of the event log, and delivery to bots that live in a channel. No mail waits for the mirror."""
