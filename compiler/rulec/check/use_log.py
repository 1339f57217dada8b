"""Lists each use of a name as the checker meets it, for the model's `UseIndex`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rulec.diagnostics import Source, Span
from rulec.model.types import Choice, Field, ListOf, Record, Type, innermost, without_none
from rulec.model.uses import Kind, Symbol, UseIndex
from rulec.runtime import split_amount
from rulec.syntax.keys import parse_key
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq


class UseLog:
    def __init__(self) -> None:
        self._listed: list[tuple[Source, int, int, Symbol]] = []
        self._redefined: dict[Span, Span] = {}
        self._members: dict[Choice, Sequence[Scalar]] = {}
        self._member_symbols: dict[tuple[Choice, str], Symbol] = {}

    def index(self) -> UseIndex:
        return UseIndex(self._listed, self._redefined)

    def add(self, span: Span, symbol: Symbol) -> None:
        """Note a use, unless the checker made the name up and the file says something else there."""
        if span.text == symbol.name or "\\" in span.text:  # In quotes, a name may be spelled with escapes.
            defined = symbol.span
            if defined.end - defined.start == len(symbol.name) + 2 and defined.text.strip("'\"") == symbol.name:
                # The definition's key is in quotes, which are no part of the name.
                symbol = replace(symbol, span=Span(defined.source, defined.start + 1, defined.end - 1))
            self._listed.append((span.source, span.start, span.end, symbol))

    def name(self, node: Node, kind: Kind, definition: Span) -> None:
        """Note a node whose whole text is a name."""
        if isinstance(node, Scalar):
            self.add(name_span(node), Symbol(kind, node.text.strip(), definition))

    def redefine(self, new: Scalar, kind: Kind, old: Scalar) -> None:
        """Note a house rule's key that takes the place of an earlier definition's."""
        self.name(new, kind, name_span(old))
        first = name_span(old)
        while first in self._redefined:
            first = self._redefined[first]
        if name_span(new) != first:
            self._redefined[name_span(new)] = first

    def define_members(self, choice: Choice, nodes: Sequence[Scalar]) -> None:
        self._members[choice] = nodes

    def member(self, span: Span, choice: Choice, member: str) -> None:
        choice = next((table for table in choice.tables if member in table.positions), choice)
        if (choice, member) not in self._member_symbols:
            if choice not in self._members:
                return
            node = self._members[choice][choice.positions[member] - 1]
            self._member_symbols[choice, member] = Symbol("member", member, name_span(node))
        symbol = self._member_symbols[choice, member]
        if span.start != symbol.span.start or span.source is not symbol.span.source:
            self._listed.append((span.source, span.start, span.end, symbol))

    def value(self, node: Node, type_: Type) -> None:
        """Note the members and fields that a written value names."""
        type_ = without_none(type_)
        if isinstance(type_, Choice) and isinstance(node, Scalar):
            if (member := type_.find(node.text.strip())) is not None:
                self.member(name_span(node), type_, member)
            elif (some := split_amount(node.text, type_.find)) and (at := node.text.find(some[1])) >= 0:
                self.member(node.part(at, at + len(some[1])), type_, some[1])
        elif isinstance(type_, ListOf) and isinstance(node, Seq) and may_hold_names(type_):
            for item in node.items:
                self.value(item, type_.item)
        elif isinstance(type_, Record):
            self.fields(node, type_.fields, "field")

    def fields(self, node: Node, fields: Sequence[Field], kind: Kind) -> None:
        """Note the names in the values of some fields, which are given by name or in order."""
        if isinstance(node, Map):
            by_name = {field.name: field for field in fields}
            for key, value in node:
                if field := by_name.get(key.text):
                    self.name(key, kind, field.span)
                    self.value(value, field.type)
        else:
            for item, field in zip(node.items if isinstance(node, Seq) else [node], fields, strict=False):
                self.value(item, field.type)

    def key(self, node: Node, type_: Type) -> None:
        """Note the members in a row's key or a range, such as `tiny, big..huge`."""
        choice = without_none(type_)
        if not (isinstance(choice, Choice) and isinstance(node, Scalar)):
            return
        if (whole := choice.find(node.text.strip())) is not None:
            self.member(name_span(node), choice, whole)
            return
        members: dict[str, str] = {}

        def position(text: str) -> int | None:
            if (member := choice.find(text)) is None:
                return None
            members[text] = member
            return choice.positions[member]

        parse_key(node.text, position)
        if members:
            words = "|".join(r"\s+".join(map(re.escape, text.split())) for text in sorted(members, key=len)[::-1])
            aligned = node.aligned()
            for found in re.finditer(rf"(?<!\w)(?:{words})(?!\w)", node.text):
                if member := choice.find(" ".join(found[0].split())):
                    self.member(aligned.part(*found.span()), choice, member)


def may_hold_names(type_: Type) -> bool:
    return isinstance(innermost(type_), (Choice, Record))


def name_span(node: Scalar) -> Span:
    """Return where a scalar's text stands, without its quotes or the blanks around it."""
    text = node.text.strip()
    if node.end - node.start == len(text):
        return node.span
    start = node.text.index(text)
    return node.part(start, start + len(text))
