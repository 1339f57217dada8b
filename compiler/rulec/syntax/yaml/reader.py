"""Builds nodes from the events of PyYAML's C parser, within limits."""

import re
from bisect import bisect_left
from typing import Any

import yaml
from yaml import AliasEvent, MappingEndEvent, MappingStartEvent, ScalarEvent, SequenceEndEvent
from yaml.cyaml import CSafeLoader

from rulec.diagnostics import Fault, Mark, Report, Source, Span, quoted
from rulec.syntax.typed_text import DASHES
from rulec.syntax.yaml import lists, traps
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq

MOST_LEVELS = 64
MOST_VALUES = 5_000_000
MOST_EXPANDED_TEXT = 64 * 1024 * 1024
# Each pattern starts with one fixed character, which makes searching a large file several times as quick.
_SUSPECT = re.compile(r"#(?<=[ \t]#)[^\s#]")
_MAY_BE_CUT = re.compile(r",\d{3}"), re.compile(r"\(")


def read_yaml(source: Source, report: Report) -> Node:
    """The file's one document. Raises a `Fault` if it cannot be read at all."""
    try:
        return _Reader(source, report).document()
    except yaml.YAMLError as error:
        raise traps.explain(error, source) from None


class _Reader:
    def __init__(self, source: Source, report: Report) -> None:
        self.source = source
        self.report = report
        self.next_event: Any = CSafeLoader(source.text).get_event
        # For each anchor: its node, and the values, characters and levels that an alias to it adds.
        self.anchors: dict[str, tuple[Node, int, int, int]] = {}
        self.never_aliased: dict[str, int] = {}
        self.values = self.aliased_text = self.deepest = 0
        # Scalars that end at these places may have been cut short by a `#`.
        self.suspects = {match.start() - 1 for match in _SUSPECT.finditer(source.text)}
        # Only a list that holds one of these places may have had an item cut in two at a comma.
        self.cuts = sorted(match.start() for sign in _MAY_BE_CUT for match in sign.finditer(source.text))

    def document(self) -> Node:
        self.next_event()
        if not isinstance(self.next_event(), yaml.DocumentStartEvent):
            return Map(self.source, 0, 0, [])
        root = self.node(self.next_event(), 1, False)
        self.next_event()
        while isinstance(extra := self.next_event(), yaml.DocumentStartEvent):
            if getattr(self.next_event(), "value", None) != "":
                raise self.fault(extra, "yaml", "this `---` starts a second document", "Remove the line.")
            self.next_event()
        for start in self.never_aliased.values():
            traps.warn_of_anchor(self.source, start, self.report)
        return root

    def fault(self, event: Any, code: str, message: str, hint: str) -> Fault:
        return Fault(code, message, Span(self.source, event.start_mark.index, event.end_mark.index), hint)

    def node(self, event: Any, level: int, in_flow: bool) -> Node:
        kind = type(event)
        if kind is AliasEvent:
            return self.alias(event, level)
        if event.tag:
            raise traps.leading_symbol(self.source, event.start_mark.index)
        if event.anchor:
            return self.anchored(event, level, in_flow)
        self.count(event, 1)
        if kind is not ScalarEvent:
            if level > self.deepest:
                self.reach(event, level)
            return self.collection(event, level)
        scalar = Scalar(self.source, event.start_mark.index, event.end_mark.index, event.value)
        if event.style or scalar.end in self.suspects:
            traps.check_scalar(scalar, event.style, in_flow, self.report)
        return scalar

    def count(self, event: Any, values: int) -> None:
        self.values += values
        if self.values > MOST_VALUES:
            message = f"this file holds more than the limit of {MOST_VALUES:,} values, once aliases are expanded"
            raise self.fault(event, "limit", message, "Repeat less, or split the file.")

    def reach(self, event: Any, level: int) -> None:
        self.deepest = max(self.deepest, level)
        if level > MOST_LEVELS:
            message = f"this is nested deeper than the limit of {MOST_LEVELS} levels"
            raise self.fault(event, "limit", message, "Look for a bracket that is never closed.")

    def anchored(self, event: Any, level: int, in_flow: bool) -> Node:
        name, event.anchor = event.anchor, None
        values, text, deepest, self.deepest = self.values, self.aliased_text, self.deepest, level - 1
        node = self.node(event, level, in_flow)
        if isinstance(node, Scalar) and not event.style:
            self.never_aliased[name] = node.start
        size = node.end - node.start + self.aliased_text - text
        self.anchors[name] = (node, self.values - values, size, self.deepest - level + 1)
        self.deepest = max(self.deepest, deepest)
        return node

    def alias(self, event: Any, level: int) -> Node:
        if event.anchor not in self.anchors:
            raise traps.leading_symbol(self.source, event.start_mark.index)
        self.never_aliased.pop(event.anchor, None)
        node, values, size, levels = self.anchors[event.anchor]
        self.count(event, values)
        self.reach(event, level + levels - 1)
        self.aliased_text += size
        if self.aliased_text > MOST_EXPANDED_TEXT:
            message = "this file grows past the limit of 64 MB once aliases are expanded"
            raise self.fault(event, "limit", message, "Repeat less, or split the file.")
        return node

    def collection(self, opening: Any, level: int) -> Node:
        source, next_event, suspects, in_flow = self.source, self.next_event, self.suspects, bool(opening.flow_style)
        items: list[Node] = []
        plain = 0
        while True:
            event = next_event()
            kind = type(event)
            # Most of a large file is plain cells, so they skip the general route.
            if kind is ScalarEvent and not (event.style or event.anchor or event.tag):
                end = event.end_mark.index
                if end not in suspects:
                    items.append(Scalar(source, event.start_mark.index, end, event.value))
                    plain += 1
                    if plain > MOST_VALUES:
                        self.count(event, plain)
                    continue
            elif kind is SequenceEndEvent or kind is MappingEndEvent:
                break
            items.append(self.node(event, level + 1, in_flow))
        self.count(event, plain)
        start = opening.start_mark.index
        end = event.end_mark.index if in_flow or not items else max(start, items[-1].end)
        if type(opening) is MappingStartEvent:
            pairs = list(zip(items[::2], items[1::2], strict=True))
            return self.mapping(start, end, traps.mend_pairs(pairs, self.report) if in_flow else pairs)
        if not in_flow:
            return Seq(source, start, end, lists.part_stray_items(items, start, self.report))
        if opening.start_mark.line != event.end_mark.line:
            lists.warn_of_missing_commas(items, start, self.report)
        if self.cuts and bisect_left(self.cuts, start) < bisect_left(self.cuts, end):
            items = traps.mend_items(items, self.report)
        return Seq(source, start, end, items)

    def mapping(self, start: int, end: int, written: list[tuple[Node, Node]]) -> Map:
        pairs: list[tuple[Scalar, Node]] = []
        seen: dict[str, Scalar] = {}
        for key, value in written:
            if not isinstance(key, Scalar):
                hint = "Write the row as one list, keys first: `- [1, big, 4]`. If this is text, put it in quotes."
                raise Fault("yaml", "something in brackets stands before a colon", key.span, hint)
            if key.text in seen and key.text not in DASHES:
                hint = "Remove one of them, or give it another name."
                if isinstance(value, Map) and key.span.column == 1:
                    hint = f"Remove this line, and keep all that is below it under the first {quoted(key.text)}."
                first = Mark(seen[key.text].span, "first written here")
                self.report.error("duplicate", f"{quoted(key.text)} is written twice", key.span, hint, marks=[first])
            else:
                seen[key.text] = key
                pairs.append((key, value))
        return Map(self.source, start, end, _merged(pairs) if "<<" in seen else pairs, len(pairs) < len(written))


def _merged(pairs: list[tuple[Scalar, Node]]) -> list[tuple[Scalar, Node]]:
    """Expand `<<` where it stands. A key written beside it overrides the merged one, in that one's place."""
    own = {key.text: (key, value) for key, value in pairs}
    result: dict[object, tuple[Scalar, Node]] = {}
    for key, value in pairs:
        if key.text != "<<":
            result.setdefault(key if key.text in DASHES else key.text, (key, value))
            continue
        for base in value.items if isinstance(value, Seq) else [value]:
            if not isinstance(base, Map):
                raise Fault("yaml", "`<<` can only copy in `name: value` lines", key.span, "Write `<<: *anchor`.")
            for pair in base:
                result.setdefault(pair[0].text, own.get(pair[0].text, pair))
    return list(result.values())
