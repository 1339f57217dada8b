"""Runs Typst, and turns what it says into messages."""
