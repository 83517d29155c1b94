"""The record as a whole."""
