"""The names that a formula can see, and what is known not to be none."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from rulec.diagnostics import Report, Span
from rulec.immutable import immutable
from rulec.model.expressions import Apply, Const, Expr, Logic, Var, is_op
from rulec.model.operators import Op
from rulec.model.types import NONE
from rulec.model.uses import Kind

# A variable or member, and the fields read from it.
Path = tuple[object, ...]


@dataclass(eq=False)
class Binding:
    """What a name stands for, and where it is defined. A name that the language supplies has no `kind`.

    `parts` are a walk's values, which are read without building its record.
    """

    value: Expr
    span: Span
    kind: Kind | None
    parts: Mapping[str, Var] = field(default_factory=dict)
    used: bool = False


@immutable
class Scope:
    names: Mapping[str, Binding] = field(default_factory=dict)
    outer: "Scope | None" = None
    present: frozenset[Path] = frozenset()
    step: str = ""  # The step being checked, which cannot see itself.
    row: tuple[str, int] | None = None  # The table and row whose text is being checked.
    later: tuple[str, ...] = ()  # Steps still to be checked, for hints.
    in_table: bool = False  # A row's text or a column's formula, where no step or input can be added.

    def find(self, name: str) -> Binding | None:
        return self.names.get(name) or (self.outer.find(name) if self.outer else None)

    def visible(self) -> Iterator[tuple[str, Binding]]:
        yield from self.names.items()
        if self.outer:
            yield from self.outer.visible()

    def inside(self, names: Mapping[str, Binding]) -> "Scope":
        return replace(self, names=names, outer=self)

    def assuming(self, condition: Expr | None, holds: bool) -> "Scope":
        shown = _shown_present(condition, holds) if condition else frozenset()
        return replace(self, present=self.present | shown) if shown else self


def path_of(expr: Expr) -> Path | None:
    if isinstance(expr, Var):
        return (expr,)
    if isinstance(expr, Const) and isinstance(expr.value, str):
        return (expr.type, expr.value)
    if is_op(expr, Op.FIELD, Op.CELL, Op.KNOWN) and (owner := path_of(expr.args[0])):
        return owner if expr.op is Op.KNOWN else (*owner, expr.name)
    return None


def _shown_present(condition: Expr, holds: bool) -> frozenset[Path]:
    if isinstance(condition, Logic):
        left, right = (_shown_present(arg, holds) for arg in condition.args)
        return left | right if holds == (condition.op == "and") else left & right
    if is_op(condition, Op.NOT):
        return _shown_present(condition.args[0], not holds)
    if isinstance(condition, Apply) and condition.op == (Op.NOT_EQUAL if holds else Op.EQUAL):
        for tested, other in (condition.args, condition.args[::-1]):
            if other.type == NONE and (path := path_of(tested)):
                return frozenset([path])
    return frozenset()


def warn_unused(names: Mapping[str, Binding], report: Report, noun: str = "step") -> None:
    for name, binding in names.items():
        if not binding.used and not report.errors:
            report.warn("unused", f"nothing uses the {noun} `{name}`", binding.span, "Use it, or remove it.")
