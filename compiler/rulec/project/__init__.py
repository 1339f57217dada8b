"""The only code that touches the user's files: it finds and reads packs, and writes and compares outputs."""
