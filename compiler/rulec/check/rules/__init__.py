"""Checks a rule: its inputs, its steps in running order, and its result."""
