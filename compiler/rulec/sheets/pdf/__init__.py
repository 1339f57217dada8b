"""Writes a sheet as Typst source."""
