"""Reads and checks the picture files that a pack names."""
