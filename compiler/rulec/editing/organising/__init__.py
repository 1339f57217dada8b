"""Makes, finds, renames and deletes whole packs and whole definitions."""
