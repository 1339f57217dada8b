"""Writes a sheet as Markdown."""
