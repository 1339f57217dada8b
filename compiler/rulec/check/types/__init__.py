"""Reads declared types and written values, and decides which type fits where."""
