"""Coding assistants as workers: each request wakes one, and its answer is the reply."""
