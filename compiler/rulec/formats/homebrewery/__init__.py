"""Writes brews for Homebrewery."""
