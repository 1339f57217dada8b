"""Takes the footnote marks off a cell before its value is read. The row keeps the cell's text for print."""

from rulec.check.types.literals import read_value
from rulec.diagnostics import CompileError
from rulec.model.types import TEXT, ListOf, Maybe, Record, Type, without_none
from rulec.syntax.footnotes import split_mark
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq


def unmarked(node: Node, type_: Type) -> Node:
    inner = without_none(type_)
    if isinstance(inner, Record):
        types = {field.name: field.type for field in inner.fields}
        if isinstance(node, Map):
            return node.holding([(key, unmarked(part, types.get(key.text, TEXT))) for key, part in node])
        if isinstance(node, Seq) and len(node.items) <= len(types):
            return Seq(node.source, node.start, node.end, list(map(unmarked, node.items, types.values())))
    if isinstance(inner, ListOf) and isinstance(node, Seq):
        return Seq(node.source, node.start, node.end, [unmarked(item, inner.item) for item in node.items])
    if not isinstance(node, Scalar):
        return node
    text, mark = split_mark(node.text)
    if mark and (text or isinstance(type_, Maybe)):
        try:
            read_value(node, type_, "")  # Text, and a member or unit whose name ends in a mark, keep it.
        except CompileError:
            return node.saying(text)
    return node
