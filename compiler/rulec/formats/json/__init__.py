"""Reads JSON, and hands each table in it to the reader for its tool."""
