"""Pushing mail to the agents that do not come and fetch it."""
