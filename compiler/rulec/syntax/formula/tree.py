"""A formula as written. `start` and `end` are places in its scalar's text."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rulec.diagnostics import Span
from rulec.syntax.numbers import Number
from rulec.syntax.yaml.nodes import Scalar


@dataclass(eq=False)
class Term:
    scalar: Scalar
    start: int
    end: int
    depth: int = field(default=1, init=False)

    def __post_init__(self) -> None:
        self.depth += max((child.depth for child in self.children()), default=0)

    @property
    def span(self) -> Span:
        return self.scalar.part(self.start, self.end)

    @property
    def text(self) -> str:
        return self.scalar.text[self.start : self.end]

    def children(self) -> Iterator["Term"]:
        for value in vars(self).values():
            for item in value if isinstance(value, list) else [value]:
                if isinstance(item, Term):
                    yield item


@dataclass(eq=False)
class Amount(Term):
    value: Number
    unit: str
    more: list[tuple[Number, str]] = field(default_factory=list)  # The `5 sp` of `1 gp 5 sp`.


@dataclass(eq=False)
class Quote(Term):
    words: str


@dataclass(eq=False)
class Keyword(Term):
    """`yes`, `no` or `none`."""

    value: bool | None


@dataclass(eq=False)
class Name(Term):
    name: str


@dataclass(eq=False)
class Keep(Term):
    how: str
    many: Term


@dataclass(eq=False)
class Dice(Term):
    count: Term
    die: Term | str
    keep: list[Keep]
    explode: bool
    reroll: list[int]
    reroll_once: list[int]


@dataclass(eq=False)
class Items(Term):
    items: list[Term]


@dataclass(eq=False)
class Unary(Term):
    operator: str
    operand: Term


@dataclass(eq=False)
class Binary(Term):
    operator: str
    left: Term
    right: Term


@dataclass(eq=False)
class Cases(Term):
    """An `if` or a `when`. The last result has no condition."""

    conditions: list[Term]
    results: list[Term]
    block: Span | None = None  # This holds all the lines of a `when`. Its `span` is just the step's name, for messages.


@dataclass(eq=False)
class Sentence(Term):
    parts: list[str | Term]


@dataclass(eq=False)
class Unreadable(Term):
    """Stands for a formula whose fault has been reported."""


@dataclass(eq=False)
class Dot(Term):
    owner: Term
    name: str


@dataclass(eq=False)
class Index(Term):
    items: Term
    place: Term


@dataclass(eq=False)
class Argument(Term):
    name: str | None
    value: Term


@dataclass(eq=False)
class Call(Term):
    name: str
    arguments: list[Argument]


@dataclass(eq=False)
class Each(Term):
    """`body for name in source if condition`."""

    body: Term
    name: str
    source: Term
    condition: Term | None
    name_span: Span
