"""Explains a call of a rule in words that a GM can read aloud."""

from rulec.explain.story import tell
from rulec.wording.results import result_lines

__all__ = ["result_lines", "tell"]
