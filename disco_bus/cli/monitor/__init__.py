"""Wrapping a job that something else starts."""
