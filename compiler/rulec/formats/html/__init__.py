"""Reads the tables and lists in HTML. Nothing in a page is loaded or run."""
