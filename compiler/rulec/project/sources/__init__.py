"""Finds packs, and reads their files, bases and attachments."""
