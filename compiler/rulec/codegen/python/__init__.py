"""Writes a planned pack as one Python module."""
