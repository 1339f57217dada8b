"""Lists the formulas of a rule, each with a route that names it however it is written."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rulec.check.house_rules.ledger import as_parts
from rulec.check.house_rules.merge import short_of_change
from rulec.editing.house_rules.draft import merged
from rulec.editing.outline import Place, place_of
from rulec.editing.snapshot import Snapshot
from rulec.immutable import immutable
from rulec.syntax.yaml.nodes import Map, Node, Seq, written

FormulaRoute = tuple[str, ...]
_TOKEN = re.compile(r""""[^"]*"|'[^']*'|[\w.]+|\S""")
_WALK_LABELS = {"start": "starts as", "steps": "is", "next": "becomes"}


@immutable
class Formula:
    """`group` is the heading that it stands under. `base` is the base's text, where a house rule has changed it.

    A rule's one result is at `("formula",)`, and a step's at `("steps", name, "formula")`, also in their short forms.
    A case of a `when` is at `(…, "when", position, "if")` and `(…, "when", position, "then")`.
    """

    route: FormulaRoute
    group: str
    label: str
    text: str
    place: Place
    is_words: bool = False
    base: str | None = None

    def says(self, text: str) -> bool:
        return self.text == text.strip() if self.is_words else is_same_formula(self.text, text)


def is_same_formula(one: str, other: str) -> bool:
    return _TOKEN.findall(one) == _TOKEN.findall(other)


def formulas_of(snapshot: Snapshot, name: str) -> list[Formula]:
    """Return the formulas of a rule as the pack plays it."""
    rule = merged(snapshot)[0].sections["rules"].get(name)
    if rule is None:
        return []
    base = short_of_change(snapshot.files, "rules", name)[1].rules.get(name) if snapshot.files.bases else None
    olds = {old.route: old for old, _ in formulas_in(base.parts)} if base else {}
    return [
        replace(each, base=old.text) if (old := olds.get(each.route)) and not old.says(each.text) else each
        for each, _ in formulas_in(rule.parts)
    ]


def formulas_in(rule: Map) -> Iterator[tuple[Formula, Node]]:
    for key, node in rule.entries("inputs"):
        if (default := as_parts(node, "type").scalar("default")) is not None:
            yield _found(("inputs", key.text, "default"), "Defaults", key.text, default, is_words=True)
    for key, node in rule.entries("steps"):
        yield from _in_step(("steps", key.text), "Steps", key.text, node)
    result = rule.get("formula") or rule.get("returns")
    if isinstance(result, Map):
        yield from (_found(("returns", key.text), "Results", key.text, node) for key, node in result)
    elif isinstance(result, Seq) and "returns" in rule:
        yield from (_found(("returns", written(item)), "Results", written(item), item) for item in result.items)
    elif result is not None:
        yield _found(("formula",), "Result", "result", result)
    # The words are printed above the formulas, so they often have to change with them.
    if (about := rule.scalar("about")) is not None:
        yield _found(("about",), "In words", "about", about, is_words=True)


def _in_step(route: FormulaRoute, group: str, label: str, node: Node) -> Iterator[tuple[Formula, Node]]:
    parts = as_parts(node, "formula")
    for kind in ("formula", "text"):
        if (body := parts.get(kind)) is not None:
            yield _found((*route, kind), group, label, body, is_words=kind == "text")
    for position, (condition, result) in enumerate(parts.entries("when")):
        case, is_words = (*route, "when", str(position)), parts.text("type").startswith("text")
        is_last = condition.text.lower() == "otherwise"
        if not is_last:
            yield _found((*case, "if"), group, f"{label}: when", condition)
        yield _found(
            (*case, "then"), group, f"{label}: {'otherwise' if is_last else 'then'}", result, is_words=is_words
        )
    for kind in ("for", "start", "while", "steps", "next"):
        if kind not in _WALK_LABELS and (head := parts.scalar(kind)) is not None:
            yield _found((*route, kind), group, f"{label}: {kind}", head)
        for key, inner in parts.entries(kind) if kind in _WALK_LABELS else ():
            yield from _in_step((*route, kind, key.text), group, f"{label}: {key.text} {_WALK_LABELS[kind]}", inner)


def _found(route: FormulaRoute, group: str, label: str, node: Node, *, is_words: bool = False) -> tuple[Formula, Node]:
    text = written(node)
    place = place_of(node.span)
    return Formula(route, group, label, text if is_words else re.sub(r"\s*\n\s*", " ", text), place, is_words), node
