"""Reads what a pack asks to have printed."""
