"""Reads a table, and proves that it has no gap or overlap."""
