"""A whole import, in memory. `entry.import_files` is what the command and an editor call."""
