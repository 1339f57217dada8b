"""What an editor asks of the compiler: texts in, plain answers or edits out. Nothing here knows of a page."""
