"""Trying a rule or table out: its form, one answer, its odds, and its examples."""
