"""Holds what the readers found, and writes it as a pack."""
