"""The types that `a`, `plural`, `counted`, `capital`, `lower` and `upper` take, and where a row's own word wins."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from rulec.check.types.coercion import cure, mismatch, shown
from rulec.diagnostics import AlreadyReported, Fault
from rulec.model.expressions import Apply, Const, Expr, Var, When, constant, is_op
from rulec.model.once import once
from rulec.model.operators import Op
from rulec.model.types import (
    BOOL,
    DICE,
    NONE,
    NUMBER,
    TEXT,
    UNKNOWN,
    Choice,
    Field,
    ListOf,
    Maybe,
    Numeric,
    Record,
    RowOf,
    Type,
    describe,
    without_none,
)
from rulec.model.words import CASES, OWN_COLUMNS
from rulec.syntax.formula.tree import Term

if TYPE_CHECKING:
    from rulec.check.formulas.checker import Checker


def check_words(checker: "Checker", op: Op, terms: Sequence[Term]) -> Expr:
    *counts, noun = checker.all_of(
        [*(partial(_count, checker, term) for term in terms[:-1]), partial(_noun, checker, op, terms[-1])]
    )
    plain = Apply(TEXT, (*counts, shown(noun)), op)
    if op in CASES:
        return plain
    row, cases = _without_cases(noun)
    row = _row_named_by(checker, row, terms[-1])
    own = _column(checker, row, OWN_COLUMNS[op], terms[-1])
    name = _name_field(checker, row, terms[-1]) if own or _starts_with_own(checker, row, terms[-1]) else None
    shared = _own_columns(checker, row.type, op, terms[-1])
    if not (name or any(shared.values())):
        return plain
    if name and not own:
        text = Apply(name.type, (row,), Op.FIELD, name.name)
        return plain.given((*counts, _in_cases(shown(text), cases)))
    for column in filter(None, (own, *shared.values())):
        _check_column(column, op, terms[-1])

    def with_own(counts: Sequence[Expr], row: Expr) -> Expr:
        is_member = isinstance(row.type, Choice)
        text = shown(Apply(name.type, (row,), Op.FIELD, name.name) if name and not is_member else row)
        read = Op.CELL if is_member else Op.FIELD
        cell = Apply(own.type, (row,), read, own.name) if own else _own_cell(row, shared)
        if cases and op is not Op.A:
            cell = _in_cases(_or_blank(cell), cases)
        return Apply(TEXT, (*counts, _in_cases(text, cases), cell), op)

    if counts and not isinstance(row, (Const, Var)):
        return once(counts[0], lambda count: once(row, partial(with_own, [count])))
    return once(row, partial(with_own, counts))


def _count(checker: "Checker", term: Term) -> Expr:
    count = checker.check(term)
    if isinstance(count.type, Numeric) and not count.type.measure:
        return count
    need = "`counted` needs a plain number first"
    if isinstance(count.type, Maybe) or count.type == DICE:
        raise mismatch(need, count.type, NUMBER, term.span, term.text)
    hint = 'Write the number and then the thing, as in `counted(3, "wolf")`.'
    raise Fault("type", f"{need}, but this is {describe(count.type)}", term.span, hint)


def _noun(checker: "Checker", op: Op, term: Term) -> Expr:
    noun, name = checker.check(term), op.traits.spelling
    type_ = noun.type
    if isinstance(type_, Maybe):
        raise Fault("type", f"`{name}` needs a word, but this may be none", term.span, cure(type_, TEXT, term.text))
    if op in CASES or not (isinstance(type_, (ListOf, Record)) or type_ in (BOOL, NONE)):
        return noun
    hint = "Give it text, a member or a row."
    if isinstance(type_, ListOf):
        each = f"{name}({'2, ' if op is Op.COUNTED else ''}item)"
        hint = f'For every item, write `join(list({each} for item in …), last = " and ")`. For one, use `pick`.'
    elif isinstance(type_, Record):
        hint = f"Add a dot and one of its fields, such as `.{type_.fields[0].name}`."
    raise Fault("type", f"`{name}` needs a word, but this is {describe(type_)}", term.span, hint)


def _without_cases(noun: Expr) -> tuple[Expr, list[Op]]:
    """Look inside `lower(…)` and the like, so that `plural(lower(row))` still finds the row's own plural."""
    cases: list[Op] = []
    while is_op(noun, *CASES):
        cases.insert(0, noun.op)
        inner = noun.args[0]
        noun = inner.args[0] if is_op(inner, Op.SHOW) else inner
    return noun, cases


def _in_cases(text: Expr, cases: Sequence[Op]) -> Expr:
    for case in cases:
        text = Apply(TEXT, (text,), case)
    return text


def _row_named_by(checker: "Checker", noun: Expr, term: Term) -> Expr:
    """Return the row if the noun is the cell that it goes by, as in `roll(beasts).name`. Otherwise return the noun."""
    if is_op(noun, Op.FIELD) and isinstance(noun.args[0].type, RowOf):
        name = _name_field(checker, noun.args[0], term)
        if name and name.name == noun.name and (name.type == TEXT or name.type == noun.args[0].type.choice):
            return noun.args[0]
    return noun


def _as_row(type_: Type) -> RowOf | None:
    if isinstance(type_, Choice) and type_.table:
        return RowOf(type_.name, type_)
    return type_ if isinstance(type_, RowOf) else None


def _column(checker: "Checker", row: Expr, name: str, term: Term) -> Field | None:
    """Return the row's column of that name. A column that is worked out as `plural(name)` does not read itself."""
    holder, is_own_formula = _as_row(row.type), checker.scope.in_table and checker.scope.step == name
    if not holder or name not in checker.namespace.field_names(holder, term.span):
        return None
    return None if is_own_formula and isinstance(row, Var) else checker.namespace.field(holder, name, term.span)


def _own_columns(checker: "Checker", type_: Type, op: Op, term: Term) -> dict[Choice, Field | None]:
    """For an item that may come from several tables, return each table's column of own words, if it has one."""
    name, namespace = OWN_COLUMNS[op], checker.namespace
    return {
        table: namespace.column_field(table.name, name, term.span)
        if name in namespace.field_names(RowOf(table.name, table), term.span)
        else None
        for table in (type_.tables if isinstance(type_, Choice) else ())
    }


def _own_cell(item: Expr, columns: Mapping[Choice, Field | None]) -> Expr:
    """Ask which table the item is from, and read its own word there. A table without that column gives a blank."""
    args: list[Expr] = []
    for table, own in columns.items():
        if own:
            cell = Apply(own.type, (Apply(table, (item,), Op.MEMBER),), Op.CELL, own.name)
            args += [Apply(BOOL, (item, Apply(ListOf(table), (), Op.ROWS, table.name)), Op.IN), _or_blank(cell)]
    return When(TEXT, (*args, constant(TEXT, "")))


def _or_blank(cell: Expr) -> Expr:
    return cell if cell.type == TEXT else Apply(TEXT, (cell, constant(TEXT, "")), Op.DEFAULT)


def _starts_with_own(checker: "Checker", row: Expr, term: Term) -> bool:
    """Say whether the row's first cell, which is how it reads in text, is its article or plural."""
    return isinstance(row.type, RowOf) and any(
        name in OWN_COLUMNS.values() for name in list(checker.namespace.field_names(row.type, term.span))[:1]
    )


def _name_field(checker: "Checker", row: Expr, term: Term) -> Field | None:
    """Return the field that a row goes by: its name or first cell, leaving aside `article` and `plural`."""
    holder = _as_row(row.type)
    assert holder
    names = [each for each in checker.namespace.field_names(holder, term.span) if each not in OWN_COLUMNS.values()]
    return checker.namespace.field(holder, names[0], term.span) if names else None


def _check_column(own: Field, op: Op, term: Term) -> None:
    if own.type == UNKNOWN:
        raise AlreadyReported
    item = without_none(own.type)
    if item != TEXT and not (op is Op.A and isinstance(item, Choice)):
        message = f"`{op.traits.spelling}` reads this row's `{own.name}` as a word, but it is {describe(own.type)}"
        raise Fault("type", message, term.span, "Make that column `text or none`, or give it another name.")
