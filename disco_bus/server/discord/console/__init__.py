"""Everything that comes in from Discord: commands, taps, forms and replies. Each calls the bus as the operator."""
