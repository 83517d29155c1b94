"""The pydantic shapes of requests, answers, settings and cards, and the config file."""
