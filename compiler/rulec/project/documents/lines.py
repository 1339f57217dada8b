"""Compares and merges texts line by line."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Literal

from rulec.immutable import immutable

Kind = Literal["same", "removed", "added", "gap"]
_CONTEXT = 2


@immutable(order=True)
class Change:
    """Puts `lines` in place of the old lines `start` up to `end`."""

    start: int
    end: int
    lines: tuple[str, ...]


def differences(old: Sequence[str], new: Sequence[str]) -> list[Change]:
    """Return the changes that turn one list of lines into another, in order."""
    # Most edits are small, so the lines that both start and end with are set aside first.
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    return [
        Change(head + start, head + end, tuple(new[new_start:new_end]))
        for kind, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes()
        if kind != "equal"
    ]


def merged(base: str, mine: str, theirs: str) -> str | None:
    """Return `base` with the changes of both sides, or None if they change the same line or add at the same place."""
    old = base.split("\n")
    lines: list[str] = []
    last = Change(-1, 0, ())
    for change in sorted({*differences(old, mine.split("\n")), *differences(old, theirs.split("\n"))}):
        adds_at_edge = change.start == last.end and (change.start == change.end or last.start == last.end)
        if change.start < last.end or (adds_at_edge and last.start >= 0):
            return None
        lines += [*old[last.end : change.start], *change.lines]
        last = change
    return "\n".join([*lines, *old[last.end :]])


def compared(before: str, after: str) -> list[tuple[Kind, str]]:
    """Return the lines that differ, with a few on either side. A gap stands for the lines left out between."""
    old, new = (text.removesuffix("\n").split("\n") if text else [] for text in (before, after))
    shown: list[tuple[Kind, str]] = []
    done = 0
    for change in differences(old, new):
        between = old[done : change.start]
        if not shown:
            between = between[-_CONTEXT:]
        elif len(between) > 2 * _CONTEXT + 1:
            shown += [("same", line) for line in between[:_CONTEXT]]
            shown.append(("gap", ""))
            between = between[-_CONTEXT:]
        shown += [("same", line) for line in between]
        shown += [("removed", line) for line in old[change.start : change.end]]
        shown += [("added", line) for line in change.lines]
        done = change.end
    if shown:
        shown += [("same", line) for line in old[done : done + _CONTEXT]]
    return shown


def _shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    unlike = (number for number, (left, right) in enumerate(zip(one, other, strict=False)) if left != right)
    return next(unlike, min(len(one), len(other)))
