"""Writes a sheet as one HTML file."""
