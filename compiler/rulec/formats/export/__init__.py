"""What the writers for other tools have in common."""
