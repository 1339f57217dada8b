"""Decides how a pack runs, in no target's words.

The plan says which index finds a table's rows, where each limit is checked, which calls need no checks of their inputs,
and in what order dice are thrown. An emitter only spells these decisions, so every target behaves alike.
"""
