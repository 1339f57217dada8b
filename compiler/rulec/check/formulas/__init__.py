"""Resolves the names in a formula and gives each part of it a type."""
