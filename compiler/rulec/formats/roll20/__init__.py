"""Writes tables for Roll20."""
