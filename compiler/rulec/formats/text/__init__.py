"""Reads text that was pasted from a PDF, a blog or a forum."""
