"""Reads YAML into nodes that keep their places, and checks their shape against the schema."""
