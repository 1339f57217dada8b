"""Writes notes for Obsidian's Dice Roller."""
