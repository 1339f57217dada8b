"""Checks `with`, `most`, `least`, a column picked by a choice, and a row's bare name where a record is wanted."""

from functools import partial
from typing import TYPE_CHECKING

from rulec.check.formulas.row_records import copied, copy_type, holder_of, once, part_of
from rulec.check.types.coercion import by_name, common_type, converted, cure, held_to_bounds, mismatch
from rulec.check.types.row_names import find_row, fitting_names
from rulec.check.types.row_records import table_of
from rulec.diagnostics import AlreadyReported, Fault, closest, did_you_mean, listing, quoted
from rulec.model.expressions import Apply, Const, Each, Expr, When, constant
from rulec.model.operators import Op
from rulec.model.shorthands import shorthand
from rulec.model.types import (
    BOOL,
    INT,
    NONE,
    NOTHING,
    NUMBER,
    UNKNOWN,
    Choice,
    ListOf,
    Maybe,
    Numeric,
    Record,
    RowOf,
    Type,
    describe,
    or_none,
    without_none,
)
from rulec.syntax.formula import tree
from rulec.syntax.formula.tree import Term
from rulec.syntax.names import is_name, name_from

if TYPE_CHECKING:
    from rulec.check.formulas.checker import Checker

NAMES = ("with", "most", "least")


def check_call(checker: "Checker", call: tree.Call, expected: Type | None) -> Expr:
    return _with(checker, call, expected) if call.name == "with" else _most(checker, call)


def row_by_name(checker: "Checker", term: Term, expected: Type | None) -> Expr | None:
    """Read `Goblin` or `"Giant Rat"` as a row, where a record is wanted and nothing else has that name."""
    namespace, record = checker.namespace, expected and without_none(expected)
    if not isinstance(record, Record) or not isinstance(term, (tree.Name, tree.Quote)):
        return None
    name = term.name if isinstance(term, tree.Name) else term.words
    if isinstance(term, tree.Name) and (checker.scope.find(name) or name in (*checker.scope.later, *namespace.options)):
        return None
    if found := find_row(namespace, name, record, term.span):
        is_quoted = isinstance(term, tree.Quote) and term.text.startswith('"')
        return checker.member(term.scalar.part(term.start + 1, term.end - 1) if is_quoted else term.span, *found)
    values = [each for each, _ in checker.scope.visible()] if isinstance(term, tree.Name) else []
    if not closest(name, values) and (meant := closest(name, fitting_names(namespace, record, term.span))):
        spelled = meant.replace(" ", "_")
        hint = f"Did you mean `{spelled}`?" if is_name(spelled) else f'Did you mean `"{meant}"`?'
        raise namespace.unknown(f"no row called {quoted(name)} is a `{record.name}`", term.span, hint)
    return None


def _with(checker: "Checker", call: tree.Call, expected: Type | None) -> Expr:
    usage = "Write the record first, and then each field by name: `with(foe, hp = foe.hp - 3)`."
    if len(call.arguments) < 2 or call.arguments[0].name:
        raise Fault("arguments", "`with` needs a record, and a field to change", call.span, usage)
    namespace, first, rest = checker.namespace, call.arguments[0].value, call.arguments[1:]
    original = row_by_name(checker, first, expected) or checker.check(first)
    holder = holder_of(original.type)
    if holder is None:
        inner = without_none(original.type)
        hint = cure(original.type, inner, first.text) if holder_of(inner) else usage
        raise Fault("type", f"`with` needs a record or a row, but this is {describe(original.type)}", first.span, hint)
    wanted = expected and without_none(expected)
    names = {argument.name for argument in rest}
    if table_of(holder) and isinstance(wanted, Record) and names <= {field.name for field in wanted.fields}:
        record = wanted
    else:
        record = copy_type(namespace, holder, first.span) if isinstance(holder, RowOf) else holder
    fields, terms = {field.name: field for field in record.fields}, dict[str, Term]()
    for argument in rest:
        if not (name := argument.name):
            raise Fault("arguments", "this value does not say which field it is for", argument.span, usage)
        if name not in fields:
            message = f"`{record.name}` has no {'column' if record.origin == 'row' else 'field'} `{name}`"
            raise Fault("unknown-name", message, argument.span, did_you_mean(name, fields))
        if name in terms:
            raise Fault("arguments", f"`{name}` is given twice", argument.span, "Remove one.")
        place = argument.scalar.part(argument.start, argument.start + len(name))
        checker.note(place, namespace.field_symbol(record, name, place))
        terms[name] = argument.value
    values = checker.all_of(partial(checker.typed, term, fields[name].type, name) for name, term in terms.items())
    changes = {name: held_to_bounds(value, fields[name].type, name) for name, value in zip(terms, values, strict=True)}
    meaning = copied(namespace, original, record, changes, first.span)
    return shorthand("with", meaning, original, *values, changed=tuple(terms))


def _most(checker: "Checker", call: tree.Call) -> Expr:
    term = call.arguments[0].value if len(call.arguments) == 1 and not call.arguments[0].name else None
    if not isinstance(term, tree.Each):
        plain = "max" if call.name == "most" else "min"
        hint = f"Write `{call.name}(foe.hp for foe in foes)`. To compare plain values, use `{plain}`."
        raise Fault("arguments", f"`{call.name}` needs something to measure each item by", call.span, hint)
    loop = checker.check(term)
    assert isinstance(loop, Each)
    source, amount, *tests = loop.args
    amount = converted(amount, by_name(amount.type))
    if isinstance(amount.type, Choice):
        amount = Apply(INT, (amount,), Op.POSITION)
    if not isinstance(amount.type, Numeric) and amount.type != NOTHING:
        need = f"`{call.name}` needs a number or a member of a choice"
        raise mismatch(need, amount.type, NUMBER, term.body.span, term.body.text)
    if loop.item.type == NOTHING:
        raise Fault("arguments", f"there is no `{call.name}` of nothing", call.span, "Give it a list with items.")
    if tests:
        amount = When(or_none(amount.type), (tests[0], amount, constant(NONE, None)))
    op = Op.MOST if call.name == "most" else Op.LEAST

    def chosen(items: Expr) -> Expr:
        return Apply(loop.item.type, (items, Each(ListOf(amount.type), (items, amount), loop.item)), op)

    return shorthand("most" if op is Op.MOST else "least", once(source, chosen), loop)


def has_columns(type_: Type) -> bool:
    return holder_of(without_none(type_)) is not None


def check_column(checker: "Checker", term: tree.Index, owner: Expr) -> Expr:
    """Check `saves(level)[against]`, in which each member of the choice names a column."""
    namespace, span = checker.namespace, term.place.span
    if isinstance(owner.type, Maybe):
        hint = cure(owner.type, owner.type.item, term.items.text)
        raise Fault("type", "this may be none, which has no columns", term.items.span, hint)
    holder = holder_of(owner.type)
    assert holder
    noun, title = ("field", holder.name) if isinstance(holder, Record) else ("column", holder.table)
    columns = Choice(title, tuple(namespace.field_names(holder, term.span)))
    is_value = isinstance(term.place, tree.Name) and (
        checker.scope.find(term.place.name) or term.place.name in namespace.options
    )
    is_written = not is_value and isinstance(term.place, (tree.Name, tree.Quote, tree.Cases))
    place = checker.check(term.place, columns if is_written and not _reads_values(checker, term.place) else None)
    choice = by_name(place.type)
    if not isinstance(choice, Choice):
        message = f"a {noun} is picked by a member of a choice, but this is {describe(place.type)}"
        hint = f"Use an input or step with `one_of: [{', '.join(columns.members[-3:])}]`, or a dot and the {noun}."
        if isinstance(without_none(choice), Choice):
            hint = cure(choice, without_none(choice), term.place.text)
        raise Fault("type", message, span, hint)
    place = converted(place, choice)
    members = _possible(place, choice)
    if lacking := [member for member in members if not columns.find(member)]:
        alike = closest(lacking[0], [name for name in columns.members if not choice.find(name)])
        hint = f"Rename `{alike}` to match." if alike else f"Add the {noun} `{name_from(lacking[0])}`."
        message = f"`{title}` has no {noun} for {listing(lacking, 'or')}"
        raise Fault("unknown-name", message, span, f"Each member of `{choice.name}` needs its {noun}. {hint}")
    named = {member: columns.find(member) or "" for member in members}
    shared = _shared_type(checker, term, holder, list(named.values()), noun)

    def picked(row: Expr, member: Expr) -> Expr:
        *cases, (_, last) = [(each, part_of(namespace, row, name, span)) for each, name in named.items()]
        tests = [(Apply(BOOL, (member, constant(choice, each)), Op.EQUAL), cell) for each, cell in cases]
        return When(shared, (*(part for pair in tests for part in pair), last)) if tests else last

    is_unread = len(named) == 1 and not isinstance(place, Const)
    return shorthand("column", once(owner, lambda row: once(place, partial(picked, row), is_unread)), owner, place)


def _possible(place: Expr, choice: Choice) -> list[str]:
    """Return the members that the formula can give. Only these need a column."""
    if isinstance(place, When):
        results = (*place.args[1::2], place.args[-1])
        return list(dict.fromkeys(member for result in results for member in _possible(result, choice)))
    return [str(place.value)] if isinstance(place, Const) else list(choice.members)


def _reads_values(checker: "Checker", term: Term) -> bool:
    """Say whether some result of an `if` is a step or input, whose own choice then explains the others."""
    if isinstance(term, tree.Cases):
        return any(_reads_values(checker, result) for result in term.results)
    return not isinstance(term, (tree.Name, tree.Quote)) or bool(checker.scope.find(term.text))


def _shared_type(checker: "Checker", term: tree.Index, holder: Record | RowOf, names: list[str], noun: str) -> Type:
    first, *others = (checker.namespace.field(holder, name, term.span) for name in names)
    shared = first.type
    for field in others:
        if (joint := common_type(shared, field.type)) is None:
            message = f"`{first.name}` is {describe(first.type)}, but `{field.name}` is {describe(field.type)}"
            raise Fault("type", message, term.place.span, f"Give one type to every {noun} that the choice can pick.")
        shared = joint
    if any(field.type == UNKNOWN for field in (first, *others)):
        raise AlreadyReported
    return shared
