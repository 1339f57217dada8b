"""Parses formulas, and text that holds them, into trees."""
