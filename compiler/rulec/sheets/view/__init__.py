"""Decides what each sheet says, as plain text that suits every format."""
