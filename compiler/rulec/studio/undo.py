"""The edits made in one tab, so that they can be undone and redone."""

from collections.abc import Mapping
from dataclasses import replace

from rulec.immutable import immutable

TYPING = "Typing"
_MOST_STEPS, _MOST_CHARACTERS = 200, 50_000_000


@immutable
class Step:
    """The texts, by path, of the files that one edit changed."""

    label: str
    before: Mapping[str, str]
    after: Mapping[str, str]


class UndoStack:
    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def record(self, step: Step) -> None:
        """Add a step. A run of typing in one file is one step."""
        self.undone.clear()
        if self.done and step.label == self.done[-1].label == TYPING and step.before == self.done[-1].after:
            step = replace(step, before=self.done.pop().before)
            if step.before == step.after:
                return
        size = sum(map(len, step.after.values()))
        room = max(1, min(_MOST_STEPS, _MOST_CHARACTERS // max(size, 1)))
        self.done = [*self.done, step][-room:]
