"""Calls to a pack's own rules, tables and records."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from rulec.check.formulas import creatures
from rulec.check.formulas.built_ins import NAMES, OTHER_NAMES, check_built_in, written_order
from rulec.check.types.coercion import accepts, fit, held_to_bounds, mismatch
from rulec.diagnostics import AlreadyReported, Fault, did_you_mean, listing, plural
from rulec.model.expressions import Apply, Call, Expr
from rulec.model.operators import Op
from rulec.model.types import BOOL, DICE, INT, TEXT, UNKNOWN, Field, ListOf, Record, RowOf, Type, Written, innermost
from rulec.model.uses import Kind, Symbol
from rulec.syntax.formula import tree

if TYPE_CHECKING:
    from rulec.check.formulas.checker import Checker


def check_call(checker: "Checker", term: tree.Call, expected: Type | None) -> Expr:
    namespace, name = checker.namespace, term.name
    span = term.scalar.part(term.start, term.start + len(name))
    if namespace.section_of(name) in ("rules", "tables"):
        checker.note(span, namespace.symbol(name))
    if name in namespace.rules:
        rule = namespace.rule(name, span)
        names, args = _bind(checker, term, term.arguments, rule.rule.inputs, name)
        return Call(rule.known_result(), args, "rule", name, names)
    if name in namespace.tables:
        return _lookup(checker, term)
    named = namespace.named_type(name, span).type if name in namespace.types else None
    if isinstance(named, Record):
        checker.note(span, namespace.symbol(name))
        names, args = _bind(checker, term, term.arguments, named.fields, name, "field")
        types = {field.name: field.type for field in named.fields}
        held = (held_to_bounds(arg, types[field], field) for field, arg in zip(names, args, strict=True))
        return Apply(named, tuple(held), Op.RECORD, names=names)
    if name in ("roll", "rolls"):
        return _roll(checker, term)
    if name in creatures.NAMES:
        return creatures.check_call(checker, term, expected)
    if name in NAMES:
        if name not in ("list", "first", "default") and expected and isinstance(innermost(expected), Record):
            expected = None  # Rows have an order, so they become records only once the built-in is done with them.
        result = check_built_in(checker, term, expected)
        if written := written_order(term, result):
            namespace.reordered_calls.append((term.span, result, written))
        return result
    if named or checker.scope.find(name):
        hint = f"Write `{name}.member` for a member." if named else "To multiply, write `*` before the bracket."
        raise Fault("type", f"`{name}` is not a rule, table or record, so it takes nothing in brackets", span, hint)
    known = [*namespace.rules, *namespace.tables, *namespace.types, *NAMES, *creatures.NAMES, "roll", "rolls"]
    other = OTHER_NAMES.get(name.lower())
    hint = f"Write `{other}`." if other else did_you_mean(name, known, "Define it under `rules` or `tables`.")
    raise namespace.unknown(f"there is no rule, table or built-in `{name}`", span, hint)


def _bind(
    checker: "Checker",
    call: tree.Call,
    arguments: Sequence[tree.Argument],
    fields: Sequence[Field],
    owner: str,
    kind: Kind = "input",
) -> tuple[tuple[str, ...], tuple[Expr, ...]]:
    """Match arguments to fields, keeping the written order."""
    by_name = {field.name.lstrip("_"): field for field in fields}
    usage = f"It takes {listing(by_name) or 'nothing'}."
    bound: dict[Field, tree.Term] = {}
    for place, argument in enumerate(arguments):
        if argument.name is None and place >= len(fields):
            message = f"`{owner}` takes {plural(len(fields), 'value')}, and this is one too many"
            raise Fault("arguments", message, argument.span, usage)
        if argument.name is None and place and arguments[place - 1].name:
            hint = "Name this one too, or move it before the named ones."
            raise Fault("arguments", "a value with no name follows one with a name", argument.span, hint)
        field = by_name.get(argument.name) if argument.name else fields[place]
        if field is None:
            hint = did_you_mean(argument.name or "", by_name, f"{usage} To compare two values, write `==`.")
            raise Fault("unknown-name", f"`{owner}` takes no `{argument.name}`", argument.span, hint)
        if field in bound:
            raise Fault("arguments", f"`{field.name.lstrip('_')}` is given twice", argument.span, usage)
        bound[field] = argument.value
        if argument.name:
            name_span = argument.scalar.part(argument.start, argument.start + len(argument.name))
            checker.note(name_span, Symbol(kind, field.name, field.span))
    args = checker.all_of(
        partial(checker.typed, value, field.type, field.name.lstrip("_")) for field, value in bound.items()
    )
    if missing := [name for name, field in by_name.items() if field not in bound and not field.default]:
        if any(field.type == UNKNOWN for field in fields):
            raise AlreadyReported
        raise Fault("arguments", f"`{owner}` also needs {listing(missing)}", call.span, usage)
    return tuple(field.name for field in bound), args


def _lookup(checker: "Checker", term: tree.Call) -> Expr:
    table = checker.namespace.table(term.name, term.span)
    if table.choice and len(term.arguments) == 1 and term.arguments[0].name in (None, "name"):
        # Any text may name a row, which is then found when the rule runs.
        given = term.arguments[0].value
        name = checker.check(given, table.choice)
        name = name if name.type == TEXT else fit(name, table.choice, "name", given.span, given.text)
        return Call(table.result_type, (name,), "lookup", term.name, ("name",))
    if not term.arguments and (table.roll or table.choice):
        raise Fault(
            "arguments",
            f"`{term.name}` needs a key to look up",
            term.span,
            f"To roll on it, write `roll({term.name})`.",
        )
    names, args = _bind(checker, term, term.arguments, table.keys, term.name)
    return Call(table.result_type, args, "lookup", term.name, names)


def _roll(checker: "Checker", term: tree.Call) -> Expr:
    namespace = checker.namespace
    if not term.arguments or term.arguments[0].name:
        raise Fault(
            "arguments", f"`{term.name}` needs a table first", term.span, "Write `roll(table)` or `rolls(table, 2)`."
        )
    first, rest = term.arguments[0].value, term.arguments[1:]
    name = first.name if isinstance(first, tree.Name) else ""
    binding = checker.scope.find(name)
    if name not in namespace.tables or binding and binding.value.type == DICE and term.name == "roll":
        if name and not binding and name not in namespace.options:
            hint = f"`{name}` is a rule: write `{name}(…)`." if name in namespace.rules else ""
            hint = hint or did_you_mean(name, namespace.tables, "Define it under `tables`.")
            raise namespace.unknown(f"there is no table `{name}`", first.span, hint)
        return _roll_dice(checker, term)
    checker.note(first.span, namespace.symbol(name))
    table = namespace.table(name, first.span)
    if not (table.roll or table.choice):
        hint = f"Look a row up with `{name}(…)`, or give the table a `roll`."
        raise Fault("type", f"`{name}` has no `roll`, so it cannot be rolled", first.span, hint)
    fields = [*table.keys[1:], table.roll.modifier] if table.roll else []
    if term.name == "roll":
        names, args = _bind(checker, term, rest, fields, f"roll({name})")
        return Call(table.result_type, args, "roll", name, names)
    if table.match == "all":
        hint = f"Write `list(roll({name}) for turn in 1..n)`."
        raise Fault("type", f"`rolls` needs one row for each roll, and `{name}` has `match: all`", first.span, hint)
    own = [Field("_n", INT, term.span), Field("_different", BOOL, term.span, Written(False, "no"))]
    names, args = _bind(checker, term, rest, [*own, *fields], f"rolls({name}, …)")
    row = checker.scope.row
    skip = row[1] if row and row[0] == name else None
    return Call(ListOf(RowOf(name, table.choice)), args, "rolls", name, names, skip=skip)


def _roll_dice(checker: "Checker", term: tree.Call) -> Expr:
    first = term.arguments[0].value
    if term.name == "rolls" or len(term.arguments) > 1:
        hint = "For several rolls of dice, write `list(2d6 for turn in 1..n)`."
        raise Fault("arguments", "dice are rolled by `roll(dice)`, with nothing else in the brackets", term.span, hint)
    dice = checker.check(first, None if isinstance(first, tree.Dice) else DICE)
    if isinstance(first, tree.Dice):
        return dice
    if not accepts(DICE, dice.type):
        raise mismatch("`roll` needs a table or dice", dice.type, DICE, first.span, first.text)
    return Apply(INT, (dice,), Op.ROLL)
