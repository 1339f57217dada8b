"""Moves a message about a base's file to the line of the house rule that brought it about."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from rulec.check.definitions import Definition, Definitions
from rulec.diagnostics import Diagnostic, Mark, Span
from rulec.model.changes import Change
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq

_ROW_FAULTS = ("gap", "overlap", "unreachable")
_CAUSE = "this change causes it"
_MOST_SHOWN = 4


def _scalars(node: Node) -> Iterator[Scalar]:
    if isinstance(node, Scalar):
        yield node
    for part in node.items if isinstance(node, Seq) else sum(node.pairs, ()) if isinstance(node, Map) else ():
        yield from _scalars(part)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


class Blame:
    """`own` holds the paths of the files that the author can mend."""

    def __init__(self, merged: Definitions, own: Collection[str]) -> None:
        self._own, self._head = own, merged.head
        self._changes = [change for change in merged.record if change.span.source.path in own]
        self._definitions = [each for section in merged.sections.values() for each in section.values()]

    def is_foreign(self, diagnostic: Diagnostic) -> bool:
        return bool(diagnostic.span and diagnostic.span.source.path not in self._own)

    def all_moved(self, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
        """Move each message to its cause. Those with one cause become one, except gaps, which each need a row."""
        groups: dict[tuple[str, ...], list[Diagnostic]] = {}
        for each in map(self._moved, diagnostics):
            is_apart = each.code in _ROW_FAULTS or each.label != _CAUSE
            groups.setdefault((str(each.span), each.severity, each.message if is_apart else ""), []).append(each)
        return [
            replace(group[0], marks=tuple(mark for each in group[:_MOST_SHOWN] for mark in each.marks))
            for group in groups.values()
        ]

    def _moved(self, diagnostic: Diagnostic) -> Diagnostic:
        span = diagnostic.span
        assert span
        if own := next((mark for mark in diagnostic.marks if mark.span.source.path in self._own), None):
            marks = (Mark(span, diagnostic.label), *(mark for mark in diagnostic.marks if mark is not own))
            return replace(diagnostic, span=own.span, label=own.label, marks=marks)
        cause = self._cause(diagnostic, span)
        marks = (Mark(span, diagnostic.label or "in the base"), *diagnostic.marks)
        hint = _hint(diagnostic, span, cause) if cause else diagnostic.hint
        place = cause.span if cause else self._head.key("extends").span
        return replace(diagnostic, span=place, label=_CAUSE if cause else "", marks=marks, hint=hint)

    def _owner(self, span: Span) -> Definition | None:
        before = [each for each in self._definitions if each.key.source is span.source and each.key.start <= span.start]
        return max(before, key=lambda each: each.key.start, default=None)

    def _cause(self, diagnostic: Diagnostic, span: Span) -> Change | None:
        """Find the change that most likely caused a fault.

        The search starts at the definition that holds the faulty line, and spreads to the definitions that it uses.
        """
        owner = self._owner(span)
        mentioned = _words(f"{diagnostic.message} {span.line_text}")
        named = [each for each in self._definitions if each.name in mentioned]
        ring, seen = [owner] if owner else named, set()
        while ring:
            names = {each.name for each in ring}
            if near := [change for change in self._changes if change.name in names]:
                direct = [change for change in self._changes if change.name in mentioned - names]
                return _likeliest([*near, *direct], mentioned, diagnostic.code)
            seen |= names
            used = {word for each in ring for scalar in _scalars(each.node) for word in _words(scalar.text)}
            ring = [each for each in self._definitions if each.name in used - seen]
        return None


def _hint(diagnostic: Diagnostic, span: Span, cause: Change) -> str:
    """Reword a hint for the house rule's author, who cannot edit the faulty line of the base."""
    place = f"{span.source.path}:{span.line}"
    if diagnostic.code == "gap":
        return "Cover it with a row under `add`" + (", or remove less." if cause.action == "removed" else ".")
    if diagnostic.severity == "warning" or diagnostic.code in ("cycle", "conflict", "duplicate"):
        return diagnostic.hint
    if diagnostic.code == "arguments" and (cause.part, cause.action) == ("input", "added"):
        return f"Give the new input a `default`, or change the call at {place} too."
    if cause.action == "removed":
        return f"The base still uses this, at {place}. Keep it, or change that part too, under `change`."
    return f"The base needs this as it was, at {place}. Make it fit, or change that part too, under `change`."


def _likeliest(changes: Sequence[Change], mentioned: Collection[str], code: str) -> Change:
    def suspicion(change: Change) -> tuple[bool, ...]:
        is_prose = change.part == "setting" and change.key in ("title", "label", "about", "source", "notes", "secret")
        reshapes = change.part in ("row", "setting", "whole", "input", "order")
        is_named = (change.key or change.name) in mentioned
        if code in _ROW_FAULTS:
            return not is_prose, reshapes, (change.action == "removed") == (code == "gap")
        if code == "arguments":
            return not is_prose, change.part in ("input", "whole"), is_named
        return not is_prose, change.part not in ("cell", "value"), is_named, change.action != "added"

    return max(changes, key=suspicion)
