"""A table as a grid: what it shows, and the edits that a spreadsheet's gestures make in its text."""
