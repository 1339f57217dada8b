"""Keeps the record of changes, and notices when two bases change one thing differently."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from rulec.check.house_rules.row_lines import Line
from rulec.check.use_log import UseLog
from rulec.diagnostics import Fault, Mark, Report, Span, did_you_mean, quoted
from rulec.immutable import immutable
from rulec.model.changes import Action, Change, Part
from rulec.syntax.yaml.nodes import Map, Node, Scalar, written

Target = tuple[Hashable, ...]


@immutable(eq=False)
class Layer:
    """One pack of the stack. `beneath` holds all that it extends, directly or not."""

    name: str
    title: str
    beneath: frozenset["Layer"]


@immutable
class _Claim:
    target: Target
    layer: Layer
    text: str
    span: Span
    what: str


@dataclass
class Past:
    """What earlier packs did to one table. `entries` belongs to `rows`, a plain list as it was last left."""

    removed: dict[Target, tuple[int, Line]] = field(default_factory=dict)
    resized_by: list[Layer] = field(default_factory=list)
    rows: Node | None = None
    entries: list[str] = field(default_factory=list)


def _settles(layer: Layer, target: Target, pair: tuple[_Claim, _Claim]) -> bool:
    """Return whether a change settles a conflict. It must build on both packs and touch the disputed part."""
    return all(each.layer in layer.beneath and _touch(each.target, target) for each in pair)


def _touch(one: Target, other: Target) -> bool:
    return one[: len(other)] == other[: len(one)]


class Ledger:
    def __init__(self, uses: UseLog) -> None:
        self.uses = uses
        self.changes: list[Change] = []
        self.past: defaultdict[str, Past] = defaultdict(Past)
        self._claims: dict[Target, list[_Claim]] = {}
        self._conflicts: list[tuple[_Claim, _Claim]] = []

    def can_settle(self, layer: Layer, target: Target) -> bool:
        return any(_settles(layer, target, pair) for pair in self._conflicts)

    def admits(self, claim: _Claim) -> bool:
        """Return whether a change may be made. If another base got there first, it is a repeat or a conflict."""
        layer, claims = claim.layer, self._claims.setdefault(claim.target[:2], [])
        self._conflicts = [pair for pair in self._conflicts if not _settles(layer, claim.target, pair)]
        others = [each for each in claims if each.layer is not layer and _touch(each.target, claim.target)]
        if rivals := [each for each in others if each.layer not in layer.beneath]:
            if not any((each.target, each.text) == (claim.target, claim.text) for each in rivals):
                self._conflicts.append((rivals[-1], claim))
            return False
        for overruled in (each for each in others if len(each.target) >= len(claim.target)):
            claims.remove(overruled)
        claims.append(claim)
        return True

    def report_conflicts(self, extends: Span, report: Report) -> None:
        for first, second in self._conflicts:
            files = " and ".join(f"{each.span.source.path}:{each.span.line}" for each in (first, second))
            message = f"`{first.layer.name}` and `{second.layer.name}` change {second.what} differently: {files}"
            marks = [Mark(each.span, f"`{each.layer.name}` changes it here") for each in (first, second)]
            hint = "Settle it by changing the same thing in this pack, under `change`."
            report.error("conflict", message, extends, hint, marks=marks)


@immutable
class Editor:
    """One pack's changes to one definition."""

    ledger: Ledger
    layer: Layer
    report: Report
    section: str
    name: str
    why: str

    def may(self, target: Target, what: str, place: Node, new: Node | None) -> bool:
        text = "\0" if new is None else written(new)
        whole = f"{what} of `{self.name}`" if what else f"`{self.name}`"
        return self.ledger.admits(_Claim((self.section, self.name, *target), self.layer, text, place.span, whole))

    def can_settle(self, target: Target) -> bool:
        return self.ledger.can_settle(self.layer, (self.section, self.name, *target))

    def note(self, part: Part, place: Node, key: str, old: Node | None, new: Node | None, column: str = "") -> None:
        action: Action = "removed" if new is None else "added" if old is None else "changed"
        before, after = (written(each) if each and part != "whole" else "" for each in (old, new))
        if part == "whole" or action != "changed" or before != after:
            where = (self.layer.title, self.section, self.name)
            self.ledger.changes.append(Change(*where, part, action, place.span, self.why, key, column, before, after))

    def missing(self, noun: str, key: Node, known: Iterable[str], verb: str = "change") -> Fault:
        hint = did_you_mean(written(key), known)
        if verb == "change" and noun in ("row", "input", "step", "requirement", "result"):
            hint += " To bring in a new one, put it under `add`."
        if noun == "written column":
            hint += " To bring in a new one, give its type under `columns`."
        message = f"`{self.name}` has no {noun} {quoted(written(key))} to {verb}"
        return Fault("unknown-name", message, key.span, hint)

    def settings(self, parts: Map, change: Map, names: Iterable[str]) -> Map:
        """Return `parts` with the change's value for each of these settings that the change gives."""
        for name in names:
            if (new := change.get(name)) is not None and self.may((name,), f"`{name}`", change.key(name), new):
                self.note("setting", change.key(name), name, parts.get(name), new)
                parts = with_part(parts, change.key(name), new)
        return parts


def with_part(parts: Map, key: Scalar, value: Node) -> Map:
    """Return `parts` with this key and value in place of the part of that name, or else at the end."""
    pairs = [(key, value) if each.text == key.text else (each, old) for each, old in parts]
    return parts.holding(pairs if key.text in parts else [*pairs, (key, value)])


def without(parts: Map, *names: str) -> Map:
    return parts.holding([(key, value) for key, value in parts if key.text not in names])


def overlaid(parts: Map, change: Map) -> Map:
    for key, value in change:
        parts = with_part(parts, key, value)
    return parts


def as_parts(node: Node, name: str) -> Map:
    """`height: distance` is short for `height: {type: distance}`, and likewise a step for its `formula`."""
    if isinstance(node, Map):
        return node
    return Map(node.source, node.start, node.end, [(Scalar(node.source, node.start, node.end, name), node)])


def changed_field(old: Node, new: Node) -> Map:
    """Lay a change over a field's declaration, keeping whatever the change does not mention."""
    change = as_parts(new, "type")
    retyped = any(name in change for name in ("type", "one_of", "formula"))
    parts = as_parts(old, "type")
    return overlaid(without(parts, "type", "one_of", "formula") if retyped else parts, change)
