"""What an editor can say about the word at the cursor. It knows no page, so a language server could use it."""
