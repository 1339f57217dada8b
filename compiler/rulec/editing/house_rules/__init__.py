"""Writes the smallest `change` that makes a base's table, option or rule what the designer asks for."""
