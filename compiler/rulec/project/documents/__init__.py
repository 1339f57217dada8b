"""The files that the studio edits: reading, saving and earlier versions."""
