"""YAML as written. Every scalar is text, and every node knows its place."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulec.diagnostics import Source, Span
from rulec.syntax.typed_text import TypedText
from rulec.syntax.yaml.alignment import Alignment, align


@dataclass(slots=True, eq=False)
class Placed:
    source: Source
    start: int
    end: int

    @property
    def span(self) -> Span:
        return Span(self.source, self.start, self.end)


@dataclass(slots=True, eq=False)
class Scalar(Placed):
    text: str

    def part(self, start: int, end: int) -> Span:
        """Return where `text[start:end]` stands in the file, whatever the quoting and folding."""
        return self.aligned().part(start, end)

    def aligned(self) -> "AlignedScalar":
        """Return a copy that answers `part` at once, for a caller who will ask about many parts."""
        written = self.source.text[self.start : self.end]
        is_verbatim = written == self.text
        alignment = None if is_verbatim else align(written, self.text)
        return AlignedScalar(self.source, self.start, self.end, self.text, is_verbatim, alignment)

    def saying(self, text: str) -> "Scalar":
        return Scalar(self.source, self.start, self.end, text)


@dataclass(slots=True, eq=False)
class AlignedScalar(Scalar):
    is_verbatim: bool
    alignment: Alignment | None

    def part(self, start: int, end: int) -> Span:
        if self.is_verbatim:
            return Span(self.source, self.start + start, self.start + end)
        if self.alignment is None:
            return self.span  # The checker made this text up, so no part of it has a place of its own.
        starts, ends = self.alignment
        first = starts[min(start, len(self.text))]
        last = ends[min(end - 1, len(self.text))] if end > start else first
        return Span(self.source, self.start + first, self.start + last)


@dataclass(slots=True, eq=False)
class Seq(Placed):
    items: list["Node"]


@dataclass(slots=True, eq=False)
class Map(Placed):
    pairs: list[tuple[Scalar, "Node"]]
    lost_keys: bool = False  # A repeated key was reported and left out.

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None

    def __iter__(self) -> Iterator[tuple[Scalar, "Node"]]:
        return iter(self.pairs)

    def get(self, name: str) -> "Node | None":
        return next((value for key, value in self.pairs if key.text == name), None)

    def key(self, name: str) -> Scalar:
        return next(key for key, _ in self.pairs if key.text == name)

    def holding(self, pairs: list[tuple[Scalar, "Node"]]) -> "Map":
        return Map(self.source, self.start, self.end, pairs)

    # The schema has vouched for the shapes that the methods below ask for.

    def scalar(self, name: str) -> Scalar | None:
        value = self.get(name)
        return value if isinstance(value, Scalar) else None

    def text(self, name: str, default: str = "") -> str:
        value = self.scalar(name)
        return value.text.strip() if value else default

    def entries(self, name: str) -> list[tuple[Scalar, "Node"]]:
        value = self.get(name)
        return value.pairs if isinstance(value, Map) else []

    def items(self, name: str) -> list["Node"]:
        value = self.get(name)
        return value.items if isinstance(value, Seq) else []


Node = Scalar | Seq | Map


def is_blank(node: Node) -> bool:
    return isinstance(node, Scalar) and not node.text.strip()


def written(node: Node) -> str:
    """A node on one line, much as it was typed."""
    if isinstance(node, Scalar):
        return node.text.strip()
    if isinstance(node, Seq):
        return f"[{', '.join(map(written, node.items))}]"
    return "{" + ", ".join(f"{key.text}: {written(value)}" for key, value in node) + "}"


def typed_text(node: Node) -> TypedText:
    """Return what a node says, without its places."""
    if isinstance(node, Scalar):
        return node.text.strip()
    if isinstance(node, Seq):
        return tuple(map(typed_text, node.items))
    return {key.text: typed_text(value) for key, value in node}


def node_from(typed: TypedText, span: Span) -> Node:
    """Turn typed text back into a node, with every part of it placed at `span`."""
    place = span.source, span.start, span.end
    if isinstance(typed, str):
        return Scalar(*place, typed)
    if isinstance(typed, tuple):
        return Seq(*place, [node_from(item, span) for item in typed])
    return Map(*place, [(Scalar(*place, name), node_from(part, span)) for name, part in typed.items()])
