"""The dialogs that make, rename and delete packs and definitions."""
