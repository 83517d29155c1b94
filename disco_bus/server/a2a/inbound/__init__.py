"""Serving agents to A2A clients."""
