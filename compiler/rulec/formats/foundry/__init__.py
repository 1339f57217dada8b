"""Reads and writes Foundry VTT's roll tables."""
