"""A checked pack: its types, options, tables, rules and sheets."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import field
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from rulec.diagnostics import Source, Span
from rulec.immutable import immutable
from rulec.model.changes import Change
from rulec.model.expressions import Assign, Expr, Statement, Var, formulas_in, is_op, within
from rulec.model.intervals import Intervals
from rulec.model.operators import Op
from rulec.model.pictures import Picture
from rulec.model.sheets import SheetPlan, Theme
from rulec.model.types import Choice, Field, ListOf, Record, RowOf, Type, Value, Written
from rulec.model.uses import UseIndex
from rulec.runtime import DiceTerm
from rulec.syntax.typed_text import TypedText, one_line


@immutable
class Info:
    """The name, title and prose of a definition. Options are already filled into the prose."""

    name: str
    span: Span
    title: str
    about: str = ""
    source: str = ""
    notes: tuple[str, ...] = ()
    secret: bool = False


@immutable(eq=False)
class Question:
    """An `of` formula. It reads the rule's result, steps and inputs. A table is asked as a rule of one step."""

    rule: "Rule"
    formula: Expr
    text: str

    @property
    def expressions(self) -> tuple[Expr, ...]:
        return (*self.rule.expressions, *within(self.formula))


@immutable(eq=False)
class OddsClaim:
    question: Question
    measure: Literal["chance", "mean"]
    value: Fraction
    within: Fraction


@immutable
class TypedExample:
    """An example as it was typed, so that another pack can read it by its own types. Its place identifies it."""

    span: Span
    parts: Mapping[str, TypedText] = field(compare=False)


@immutable(eq=False)
class Example:
    """An example has one of `expect`, `error` and `odds`. In `expect`, a record may hold only some of its fields."""

    name: str
    span: Span
    given: Mapping[str, Written]
    options: Mapping[str, Written]
    dice: tuple[str, ...] | None
    expect: Written | None
    error: str | None
    odds: OddsClaim | None
    typed: TypedExample


@immutable(eq=False)
class NamedType:
    """`field` is what a field that is declared with this type starts from."""

    info: Info
    field: Field

    @property
    def type(self) -> Type:
        return self.field.type


@immutable(eq=False)
class Option:
    info: Info
    var: Var
    value: Written
    field: Field


@immutable(eq=False, slots=True)
class Key:
    """`values` is what the key matches, after steps and clamping; it is empty on a row that is never rolled."""

    text: str
    source: Source
    start: int
    end: int
    values: Intervals
    otherwise: bool = False
    label: str = ""  # What is printed in place of `text`, if the table has a label for it.

    @property
    def span(self) -> Span:
        return Span(self.source, self.start, self.end)


@immutable(eq=False, slots=True)
class Row:
    """`cells` has the value of each stored column, and `texts` what was typed for it, or None if it was left out.

    A cell whose text holds formulas is also in `live`.
    A named row's one key is its name. `joined` rows were written on one line with the row before.
    """

    keys: tuple[Key, ...]
    cells: tuple[Value, ...]
    texts: tuple[TypedText | None, ...]
    # This has the source, start and end of each cell in turn. It is flat, to spare a large table an object a cell.
    places: tuple[Any, ...]
    live: Mapping[int, Expr] | None = None
    joined: bool = False

    @property
    def label(self) -> str:
        return self.keys[0].text if len(self.keys) == 1 else " / ".join([key.text for key in self.keys])

    @property
    def span(self) -> Span:
        return self.keys[0].span

    def cell_span(self, place: int) -> Span:
        """Return where a stored cell is written. For a cell that was left out, this is the row's key."""
        return Span(*self.places[3 * place : 3 * place + 3])

    @property
    def otherwise(self) -> bool:
        return self.keys[0].otherwise if len(self.keys) == 1 else any(key.otherwise for key in self.keys)


@immutable(eq=False)
class Column:
    """A column with a `formula` is not stored: the formula reads the row's `cell` variables."""

    field: Field
    formula: Assign | None = None


@immutable(eq=False)
class Roll:
    text: str
    terms: tuple[DiceTerm, ...]
    modifier: Field
    totals: Intervals


@immutable(eq=False)
class Table:
    """`keys` are what a lookup takes: `name` for named rows; otherwise `roll`, if rolled, and then `by`.

    A grid has a row for each cell, line by line, and `across` says how many make a line.
    """

    info: Info
    keys: tuple[Field, ...]
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    choice: Choice | None = None
    roll: Roll | None = None
    weights: tuple[int, ...] = ()
    match: str = "one"
    clamp: bool = False
    across: int = 0
    # The records that a row may stand for, by `record_owner`, each with the fields that the row supplies.
    stands_for: Mapping[str, tuple[str, ...]] = field(default_factory=dict, kw_only=True)
    texts: tuple[str, ...] = ()  # The keys of type text; each stands for its position here.
    reachable: frozenset[int] = frozenset()
    examples: tuple[Example, ...] = ()
    chances: bool = False  # Whether sheets print each row's chance.
    deck: bool = False  # Whether sheets treat each unit of weight as a card.
    secret_columns: frozenset[str] = frozenset()  # The sheets print these only for the GM.
    weight: str = ""  # The column that gives the `weights`, if one does.
    # The pictures in its `image` columns, by the number of the row and the name of the column.
    pictures: Mapping[tuple[int, str], Picture] = field(default_factory=dict, kw_only=True)

    @property
    def name(self) -> str:
        return self.info.name

    @property
    def rollable(self) -> bool:
        return bool(self.roll or self.choice)

    @property
    def roll_inputs(self) -> tuple[Field, ...]:
        return (*self.keys[1:], self.roll.modifier) if self.roll else ()

    @property
    def result_type(self) -> Type:
        row = RowOf(self.name, self.choice)
        return ListOf(row) if self.match == "all" else row

    @cached_property
    def column_names(self) -> tuple[str, ...]:
        return tuple(column.field.name for column in self.columns)

    @cached_property
    def stored(self) -> tuple[Field, ...]:
        return tuple(column.field for column in self.columns if not column.formula)

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        """The fields of a row: its name, if rows have names, and then every column."""
        return (*(self.keys if self.choice else ()), *(column.field for column in self.columns))

    @cached_property
    def live_formulas(self) -> tuple[Expr, ...]:
        return tuple(formula for row in self.rows if row.live for formula in row.live.values())

    def cell_text(self, row: Row, place: int) -> str:
        """Return a stored cell as the designer wrote it, or else its column's default."""
        if (typed := row.texts[place]) is not None:
            return one_line(typed)
        default = self.stored[place].default
        return default.text if default else ""

    def formulas(self) -> Iterator[Expr]:
        yield from (column.formula.value for column in self.columns if column.formula)
        yield from self.live_formulas

    @cached_property
    def expressions(self) -> tuple[Expr, ...]:
        return tuple(within(*self.formulas()))


@immutable(eq=False)
class Rule:
    """`variables` stand for `inputs`, in order. `body` is in running order."""

    info: Info
    inputs: tuple[Field, ...]
    variables: tuple[Var, ...]
    body: tuple[Statement, ...]
    result: Assign
    examples: tuple[Example, ...] = ()
    is_withheld: bool = False  # In the players' view, it uses a secret, so its body only refuses.

    @property
    def name(self) -> str:
        return self.info.name

    @property
    def result_type(self) -> Type:
        return self.result.var.type

    def formulas(self) -> Iterator[Expr]:
        return formulas_in((*self.body, self.result))

    @cached_property
    def expressions(self) -> tuple[Expr, ...]:
        """Its formulas, and everything inside them."""
        return tuple(within(*self.formulas()))


@immutable(eq=False)
class Lineage:
    """What a house rule builds on: its direct `base`, and the `game` at the bottom of the stack.

    Several bases are merged into one. If they pass their checks only once the house rule has mended them, `base` is
    None, and `game` holds as much as could be read. `title` is the game's, and `heads` holds the path of each
    base's first file, from the bottom up.
    """

    base: "Pack | None"
    game: "Pack | None"
    title: str
    heads: tuple[str, ...]


@immutable(eq=False)
class Pack:
    info: Info
    credit: str
    license: str
    types: Mapping[str, NamedType]
    options: Mapping[str, Option]
    tables: Mapping[str, Table]
    rules: Mapping[str, Rule]
    changes: tuple[Change, ...] = ()  # Those of every house rule in the stack, from the bottom up.
    sheets: Mapping[str, SheetPlan] = field(default_factory=dict)
    theme: Theme = field(default_factory=Theme)
    lineage: Lineage | None = None
    uses: UseIndex = field(default_factory=UseIndex)
    # These are the examples that its bases give for each rule and table. They describe the bases, so they are not run.
    base_examples: Mapping[str, tuple[TypedExample, ...]] = field(default_factory=dict)
    # In a pack with faults, these are the section and name of each definition that had to be left out.
    omitted: frozenset[tuple[str, str]] = frozenset()
    has_markup: bool = False  # Whether any of its prose or cells has emphasis or a list.

    @property
    def name(self) -> str:
        return self.info.name

    @property
    def credits(self) -> str:
        """The credit, then the licence unless the credit states it in full."""
        is_stated = re.search(rf"(?<!\w){re.escape(self.license)}[.,;)]?$", self.credit)
        return self.credit if is_stated else f"{self.credit}\n{self.license}".strip()

    @cached_property
    def entries(self) -> Mapping[str, Table | Rule]:
        return {**self.tables, **self.rules}

    @cached_property
    def parts_read(self) -> frozenset[str]:
        """The names of all the columns and fields that formulas read."""
        inside = (expr for each in self.entries.values() for expr in each.expressions)
        return frozenset(expr.name for expr in inside if is_op(expr, Op.FIELD, Op.CELL))

    def fields_of(self, type_: Record | RowOf) -> tuple[Field, ...]:
        return type_.fields if isinstance(type_, Record) else self.tables[type_.table].fields
