"""Brings an output folder up to date without losing anything."""
