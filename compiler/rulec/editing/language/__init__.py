"""What an editor can say about the word at the cursor. None of it knows the studio, so a language server could use it."""
