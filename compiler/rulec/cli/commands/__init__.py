"""The commands, in a file each."""
