"""Reads the tables in Markdown."""
