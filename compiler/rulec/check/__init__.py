"""Turns YAML into the checked model: it resolves names, gives types, orders steps and proves tables."""
