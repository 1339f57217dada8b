"""Changes to a rule."""

from collections.abc import Callable

from rulec.check.house_rules.ledger import Editor, as_parts, changed_field, overlaid, with_part, without
from rulec.check.rules.drafts import WALK_PARTS
from rulec.diagnostics import Fault
from rulec.model.changes import Part
from rulec.model.uses import Kind
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq, written

# Each part of a rule that holds named things, and what one of them is called.
_PARTS: dict[str, Part] = {"inputs": "input", "steps": "step", "require": "require", "returns": "returns"}
_NOUNS = {"inputs": "input", "steps": "step", "require": "requirement", "returns": "result"}
_SYMBOLS: dict[str, Kind] = {"inputs": "input", "steps": "step", "returns": "field"}
_KINDS = ("formula", "when", "text", "for")


def changed_rule(editor: Editor, parts: Map, change: Map) -> Map:
    rule = _Rule(editor, parts)
    removals, additions = change.get("remove"), change.get("add")
    for section, node in removals if isinstance(removals, Map) else [(None, removals)] if removals else ():
        for item in node.items if isinstance(node, Seq) else [node]:
            rule.attempt(rule.remove, section.text if section else "", item)
    for name in ("formula", "returns"):
        if (ending := change.get(name)) is not None and not (name == "returns" and rule.has_fields(ending)):
            rule.end_with(change.key(name), ending)
            change = without(change, name)
    for section_name in _PARTS:
        for key, node in change.entries(section_name):
            rule.attempt(rule.change, section_name, key, node)
    for section, node in additions if isinstance(additions, Map) else ():
        if section.text == "examples":
            rule.parts = with_part(rule.parts, section, node)
        for key, value in _pairs(node) if section.text in _PARTS else ():
            rule.attempt(rule.add, section.text, key, value)
    return rule.finished()


def _pairs(node: Node | None) -> list[tuple[Scalar, Node]]:
    """A list of names, as in `returns`, stands for each name giving itself."""
    if isinstance(node, Map) or node is None:
        return node.pairs if node else []
    return [(item, item) for item in (node.items if isinstance(node, Seq) else [node]) if isinstance(item, Scalar)]


def _same(one: str, other: str) -> bool:
    return "".join(one.split()) == "".join(other.split())


class _Rule:
    def __init__(self, editor: Editor, parts: Map) -> None:
        self.editor, self.parts = editor, parts

    def attempt(self, work: Callable[..., None], *args: object) -> None:
        with self.editor.report.recovering():
            work(*args)

    def entries(self, section: str) -> list[tuple[Scalar, Node]]:
        node = self.parts.get(section)
        return _pairs(node) if isinstance(node, (Map, Seq)) else []

    def has_fields(self, ending: Node) -> bool:
        """A mapping changes some fields of a record; anything else is a whole new result."""
        return isinstance(ending, Map) and bool(self.entries("returns"))

    def store(self, section: str, place: Node, pairs: list[tuple[Scalar, Node]]) -> None:
        key = (
            self.parts.key(section) if section in self.parts else Scalar(place.source, place.start, place.end, section)
        )
        self.parts = with_part(self.parts, key, Map(place.source, place.start, place.end, pairs))

    def may(self, section: str, key: Node, new: Node | None) -> bool:
        name = written(key)
        return self.editor.may((section, "".join(name.split())), f"the {_NOUNS[section]} `{name}`", key, new)

    def remove(self, section: str, name: Node) -> None:
        """Remove an input, step, requirement or result. With no section given, it is looked for in all of them."""
        sections = [section] if section else list(_PARTS)
        holders = [each for each in sections if any(_same(key.text, written(name)) for key, _ in self.entries(each))]
        if not self.editor.may(("removed", section, written(name)), f"`{written(name)}`", name, None):
            return
        disputed = [each for each in sections if self.editor.can_settle((each, "".join(written(name).split())))]
        for each in disputed:
            self.may(each, name, None)
        if not holders and not disputed:
            known = dict.fromkeys(key.text for each in sections for key, _ in self.entries(each))
            raise self.editor.missing(_NOUNS.get(section, "step or input"), name, known, "remove")
        for holder in (each for each in holders if self.may(each, name, None)):
            key, old = next(pair for pair in self.entries(holder) if _same(pair[0].text, written(name)))
            if holder in _SYMBOLS:
                self.editor.ledger.uses.name(name, _SYMBOLS[holder], key.span)
            self.store(holder, name, [pair for pair in self.entries(holder) if pair[0] is not key])
            self.editor.note(_PARTS[holder], name, key.text, old, None)

    def change(self, section: str, key: Scalar, new: Node) -> None:
        if not self.may(section, key, new):
            return
        pairs = self.entries(section)
        place = next((at for at, (each, _) in enumerate(pairs) if _same(each.text, key.text)), None)
        if place is None:
            raise self.editor.missing(_NOUNS[section], key, (each.text for each, _ in pairs))
        old_key, old = pairs[place]
        if section in _SYMBOLS:
            self.editor.ledger.uses.redefine(key, _SYMBOLS[section], old_key)
        merged = changed_field(old, new) if section == "inputs" else self.step(old, new) if section == "steps" else new
        self.store(section, key, [*pairs[:place], (key, merged), *pairs[place + 1 :]])
        self.editor.note(_PARTS[section], key, pairs[place][0].text, old, new)

    def step(self, old: Node, new: Node) -> Map:
        """A step keeps its label and type. A walk can be changed a part at a time."""
        parts, change = as_parts(old, "formula"), as_parts(new, "formula")
        if "type" in change or "one_of" in change:
            parts = without(parts, "type", "one_of", "min", "max")
        was_walk, is_new_head = "start" in parts, "for" in change and "start" not in change
        is_whole_walk = "while" in change and not was_walk
        if is_whole_walk or any(kind in change for kind in _KINDS) and not (was_walk and is_new_head):
            return overlaid(without(parts, *_KINDS, *WALK_PARTS, "about"), change)
        for key, block in change:
            inner = parts.get(key.text)
            if key.text in WALK_PARTS and isinstance(inner, Map) and isinstance(block, Map):
                for name, value in block:
                    if (before := inner.get(name.text)) is None:
                        raise self.editor.missing(f"`{key.text}` step", name, (each.text for each, _ in inner))
                    if key.text != "next":  # The keys under `next` define nothing: they use those under `start`.
                        self.editor.ledger.uses.redefine(name, "step", inner.key(name.text))
                    inner = with_part(inner, name, self.step(before, value))
                block = inner
            parts = with_part(parts, key, block)
        return parts

    def end_with(self, key: Scalar, new: Node) -> None:
        if self.editor.may(("returns",), "the result", key, new):
            self.editor.note("returns", key, "", self.parts.get("formula") or self.parts.get("returns"), new)
            self.parts = with_part(without(self.parts, "formula", "returns"), key, new)

    def add(self, section: str, key: Scalar, new: Node) -> None:
        if not self.may(section, key, new):
            return
        pairs = self.entries(section)
        if section == "returns" and not pairs and (lone := self.parts.get("returns") or self.parts.get("formula")):
            name = written(lone) if written(lone).isidentifier() else "result"
            pairs = [(Scalar(lone.source, lone.start, lone.end, name), lone)]
            self.parts = without(self.parts, "formula")
        if any(_same(each.text, key.text) for each, _ in pairs):
            message = f"`{self.editor.name}` has the {_NOUNS[section]} `{key.text}` already"
            raise Fault("duplicate", message, key.span, f"To change it, put it under `{section}` and not under `add`.")
        self.store(section, key, [*pairs, (key, new)])
        self.editor.note(_PARTS[section], key, key.text, None, new)

    def finished(self) -> Map:
        parts, formula = self.parts, self.parts.get("formula")
        if isinstance(returns := parts.get("returns"), Map) and not returns.pairs:
            raise Fault("shape", f"this leaves `{self.editor.name}` with no result", returns.span, "Keep or add one.")
        if not parts.entries("steps"):
            return without(parts, "steps")
        if formula is None:
            return parts
        # A rule that has gained steps gives its formula through `returns`.
        ending = Scalar(formula.source, formula.start, formula.end, written(formula))
        return with_part(without(parts, "formula"), parts.key("formula").saying("returns"), ending)
