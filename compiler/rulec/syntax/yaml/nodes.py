"""YAML as written. Every scalar is text, and every node knows its place."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulec.diagnostics import Source, Span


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
        """Where `text[start:end]` stands in the file, whatever the quoting and folding."""
        written = self.source.text[self.start : self.end]
        if written == self.text:
            return Span(self.source, self.start + start, self.start + end)
        at = written.find("\n") + 1 if written[:1] in "|>" else int(written[:1] in "'\"")
        places = []
        for char in self.text[: max(end, start + 1)]:
            found = -1 if char.isspace() else written.find(char, at)
            places.append(at if found < 0 else found)
            at = max(at, found + 1)
        first = places[start] if start < len(places) else at
        return Span(self.source, self.start + first, self.start + max(at, first))

    def saying(self, text: str) -> "Scalar":
        return Scalar(self.source, self.start, self.end, text)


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
DASHES = frozenset("-‐‑‒–—―−")


def is_blank(node: Node) -> bool:
    return isinstance(node, Scalar) and not node.text.strip()


def written(node: Node) -> str:
    """A node on one line, much as it was typed."""
    if isinstance(node, Scalar):
        return node.text.strip()
    if isinstance(node, Seq):
        return f"[{', '.join(map(written, node.items))}]"
    return "{" + ", ".join(f"{key.text}: {written(value)}" for key, value in node) + "}"
