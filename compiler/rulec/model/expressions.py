"""Checked formulas and steps. Every name is resolved and every expression has a type."""

from collections.abc import Iterable, Iterator
from dataclasses import field, replace
from typing import Literal, Self, TypeGuard

from rulec.diagnostics import NOWHERE, Span
from rulec.immutable import immutable
from rulec.model.operators import Op
from rulec.model.types import INT, ListOf, Record, Type, Value
from rulec.runtime import DiceTerm
from rulec.syntax.markup import Form


@immutable(eq=False)
class Expr:
    """`span` is where the expression is written. One that the checker adds has the span of the one around it."""

    type: Type
    args: tuple["Expr", ...]
    span: Span = field(default=NOWHERE, kw_only=True, repr=False)

    def given(self, args: Iterable["Expr"]) -> Self:
        # Planning makes many such copies, and `replace` takes several times as long.
        copy = object.__new__(type(self))
        copy.__dict__ = {**self.__dict__, "args": tuple(args)}
        return copy


@immutable(eq=False)
class Const(Expr):
    value: Value
    text: str = ""


@immutable(eq=False)
class Var(Expr):
    """An input, step, item, cell or option.

    Each is one object wherever it is read, so its `span` is that of its definition. `Pack.uses` has the reads.
    """

    name: str
    label: str
    kind: Literal["input", "step", "item", "cell", "option"]


@immutable
class Spelling:
    """One piece of some text as it was typed, and the bare names that it reads if it is a `$(…)`."""

    text: str
    names: frozenset[str] = frozenset()


@immutable(eq=False)
class Apply(Expr):
    """An operator or built-in, applied to `args`. `Op` says which of them use `name` and `names`."""

    op: Op
    name: str = ""
    names: tuple[str, ...] = ()
    spellings: tuple[Spelling, ...] = ()  # One for each argument of `text`.
    markup: Form | None = field(default=None, kw_only=True)  # The emphasis and lists of a text, for print.


@immutable(eq=False)
class Logic(Expr):
    op: Literal["and", "or"]


@immutable(eq=False)
class When(Expr):
    """`args` are condition, result, condition, result, …, and last the result otherwise."""

    @property
    def branches(self) -> list[tuple[Expr, Expr]]:
        return list(zip(self.args[:-1:2], self.args[1::2], strict=True))


@immutable(eq=False)
class SharedCell(When):
    """A cell of an item that may be from several tables. It runs as any `When` does, and only reads otherwise."""

    label: str
    is_once: bool = False  # Its item may roll, so it is the body of a loop of one pass.

    @property
    def owner(self) -> Expr:
        return self.args[0].args[0]


@immutable(eq=False)
class Each(Expr):
    """The list of `body` for each `item`. `args` are the source, the body and perhaps a condition."""

    item: Var


@immutable(eq=False)
class Pool(Expr):
    """The faces that some dice keep. `args` are the count, the sides, and a number for each of `keep`."""

    special: str  # "F", "66" or "666" overrides the sides.
    keep: tuple[str, ...] = ()
    explode: bool = False
    reroll: tuple[int, ...] = ()
    reroll_once: tuple[int, ...] = ()

    @property
    def plain(self) -> bool:
        return not (self.special or self.explode or self.reroll or self.reroll_once)


@immutable(eq=False)
class Call(Expr):
    """A rule or table, with `args` in written order for the inputs `names`.

    `rolls` also takes `_n` and `_different`, and rerolls row `skip`. `draw` may take `_n`, without which it gives one
    row, and `_without`, which lists the names of the cards that are out of the deck.
    """

    kind: Literal["rule", "lookup", "roll", "rolls", "draw"]
    target: str
    names: tuple[str, ...]
    skip: int | None = field(default=None, kw_only=True)


@immutable(eq=False)
class Assign:
    """A step. `written` is its formula, a line for each condition of a `when`."""

    var: Var
    value: Expr
    written: tuple[str, ...]
    span: Span
    about: str = ""
    declared: tuple[str, ...] = ()  # The named types behind its `type`, as for a field.


@immutable(eq=False)
class Require:
    condition: Expr
    message: Expr
    written: str


@immutable(eq=False)
class Walk:
    """`start` gives the `carried` values their first values, and `updates` their next, all at once.

    A walk without `for` `is_open`. Its `source` numbers more passes than a call may make, and no formula reads `item`.
    """

    name: str
    label: str
    item: Var
    source: Expr
    start: tuple["Statement", ...]
    carried: tuple[Var, ...]
    condition: Expr | None
    body: tuple["Statement", ...]
    updates: tuple[Assign, ...]
    written: str
    written_condition: str
    record: Record  # This is the type of the walk's name, which has a field for each carried value.
    is_open: bool = field(default=False, kw_only=True)


Statement = Assign | Require | Walk


def constant(type_: Type, value: Value, text: str = "") -> Const:
    return Const(type_, (), value, text)


def located(expr: Expr, span: Span) -> Expr:
    """Give `span` to the expression, and to those inside it, wherever they have none yet."""
    if expr.span is not NOWHERE or isinstance(expr, Var):
        return expr
    return replace(expr, args=tuple([located(arg, span) for arg in expr.args]), span=span)


def is_op(expr: Expr | None, *ops: Op) -> TypeGuard[Apply]:
    return isinstance(expr, Apply) and expr.op in ops


def bare(expr: Expr) -> Expr:
    """Return the expression without the checks of bounds and of none that the checker wrapped around it."""
    while is_op(expr, Op.FIT, Op.KNOWN):
        expr = expr.args[0]
    return expr


def unshown(expr: Expr) -> Expr:
    """Return the bare expression as it was before the checker turned its value into text."""
    expr = bare(expr)
    return unshown(expr.args[0]) if is_op(expr, Op.SHOW) else expr


def within(*roots: Expr) -> Iterator[Expr]:
    """Yield the expressions and everything inside them."""
    waiting = list(reversed(roots))
    while waiting:
        expr = waiting.pop()
        yield expr
        if expr.args:
            waiting += expr.args[::-1]


def statements_in(block: Iterable[Statement]) -> Iterator[Statement]:
    for statement in block:
        yield statement
        if isinstance(statement, Walk):
            yield from statements_in((*statement.start, *statement.body, *statement.updates))


def formulas_in(block: Iterable[Statement]) -> Iterator[Expr]:
    for statement in statements_in(block):
        if isinstance(statement, Assign):
            yield statement.value
        elif isinstance(statement, Require):
            yield from (statement.condition, statement.message)
        else:
            yield from (statement.source, statement.condition) if statement.condition else (statement.source,)


def reads(*roots: Expr) -> list[Var]:
    """The variables that the expressions read from outside, in order of first use."""
    inside = list(within(*roots))
    items = {expr.item for expr in inside if isinstance(expr, Each)}
    return list(dict.fromkeys(expr for expr in inside if isinstance(expr, Var) and expr not in items))


def term_formula(term: DiceTerm) -> Expr:
    """Return one term of a value of the `dice` type as a formula."""
    if term.die is None:
        return constant(INT, term.times)
    sides, special = (term.die, "") if isinstance(term.die, int) else (6, term.die)
    args = tuple(constant(INT, number) for number in (term.count, sides, *(many for _, many in term.keep)))
    keep = tuple(how for how, _ in term.keep)
    rolled = Apply(INT, (Pool(ListOf(INT), args, special, keep, term.explode, term.reroll, term.reroll_once),), Op.SUM)
    return rolled if term.times == 1 else Apply(INT, (rolled, constant(INT, term.times)), Op.MULTIPLY)


def as_typed(expr: Expr) -> Value:
    """Return the value of a cell with its `$(…)` spelled out, as a row holds it before it is rolled."""
    if isinstance(expr, Const):
        return expr.value
    assert isinstance(expr, Apply)
    if expr.op is Op.TEXT:
        return "".join(each.text for each in expr.spellings).strip()
    parts = tuple(map(as_typed, expr.args))
    return dict(zip(expr.names, parts, strict=True)) if expr.op is Op.RECORD else parts
