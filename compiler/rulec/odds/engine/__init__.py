"""Follows a rule step by step over every way that its dice can fall."""
