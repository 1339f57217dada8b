"""The types that built-ins take and give. `roll` and `rolls` are with the calls to tables."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, assert_never

from rulec.check.formulas.operators import check_ordered, numeric
from rulec.check.formulas.references import listed_by_name
from rulec.check.formulas.words import check_words
from rulec.check.types.coercion import by_name, common_type, converted, item_of, mismatch, shown
from rulec.diagnostics import Fault
from rulec.model.expressions import Apply, Each, Expr, Var, constant, is_op
from rulec.model.once import unbound
from rulec.model.operators import BUILT_INS, Op, Signature
from rulec.model.types import (
    BOOL,
    INT,
    NONE,
    NOTHING,
    TEXT,
    Choice,
    ListOf,
    Numeric,
    RowOf,
    Type,
    describe,
    or_none,
    without_none,
)
from rulec.syntax.formula import tree
from rulec.syntax.formula.tree import Term

if TYPE_CHECKING:
    from rulec.check.formulas.checker import Checker


_Check = Callable[["Checker", tree.Call, Type | None], Expr]
# These two make no operation of their own.
NAMES = (*BUILT_INS, "list", "faces")


def check_built_in(checker: "Checker", call: tree.Call, expected: Type | None) -> Expr:
    if call.name in BUILT_INS and (signature := BUILT_INS[call.name].traits.signature):
        return _check_for(signature)(checker, call, expected)
    return (_list if call.name == "list" else _faces)(checker, call, expected)


def _check_for(signature: Signature) -> _Check:
    match signature:
        case Signature.FIXED:
            return _fixed
        case Signature.ROUNDING:
            return _rounding
        case Signature.CLAMP:
            return _clamp
        case Signature.EXTREME:
            return _extreme
        case Signature.SUM:
            return _sum
        case Signature.YESES:
            return _yeses
        case Signature.FIRST:
            return _first
        case Signature.LENGTH:
            return _length
        case Signature.SORT:
            return _sort
        case Signature.BEST:
            return _best
        case Signature.JOIN:
            return _join
        case Signature.WORDS:
            return _words
        case Signature.PICK:
            return _pick
        case Signature.REARRANGE:
            return _rearrange
        case Signature.DEFAULT:
            return _default
        case Signature.POSITION:
            return _position
        case Signature.SHIFT:
            return _shift
        case _:
            assert_never(signature)


def _parameters(call: tree.Call) -> tuple[str, ...]:
    if call.name in BUILT_INS:
        return BUILT_INS[call.name].traits.parameters
    return ("dice",) if call.name == "faces" else ()


def _arguments(call: tree.Call, optional: int = 0) -> list[Term]:
    names = _parameters(call)
    given = {each.name or name: each.value for each, name in zip(call.arguments, names, strict=False)}
    taken = names[: len(call.arguments)]
    hint = f"Write `{call.name}({', '.join(names)})`."
    if set(given) != set(taken) or not len(names) - optional <= len(call.arguments) <= len(names):
        raise Fault("arguments", f"`{call.name}` is not given the values that it takes", call.span, hint)
    return [given[name] for name in taken]


def written_order(call: tree.Call, result: Expr) -> list[Expr]:
    """Return a built-in's arguments in the order in which they were written, if that differs from its own order."""
    names = _parameters(call)
    written = [names.index(each.name or name) for each, name in zip(call.arguments, names, strict=False)]
    return [] if written == sorted(written) else [unbound(result).args[place] for place in written]


def _gathered(checker: "Checker", call: tree.Call, item: Type | None) -> Expr:
    """Return the arguments as one list, whether the call was given several values, a list, or `… for x in xs`."""
    for argument in call.arguments:
        if argument.name:
            raise Fault("arguments", f"`{call.name}` takes no named values", argument.span, "To compare, write `==`.")
    terms = [argument.value for argument in call.arguments]
    if len(terms) != 1:
        return checker.items(terms, item, f"the values in `{call.name}`")
    hidden = isinstance(terms[0], tree.Name) and checker.scope.find(terms[0].name)
    guide = item and (ListOf(item) if isinstance(terms[0], (tree.Each, tree.Items)) else item)
    only = not hidden and listed_by_name(checker, terms[0]) or checker.check(terms[0], guide)
    if isinstance(without_none(only.type), ListOf) and not isinstance(only.type, ListOf):
        raise mismatch("a list is needed here", only.type, without_none(only.type), terms[0].span, terms[0].text)
    return only if isinstance(only.type, ListOf) else Apply(ListOf(only.type), (only,), Op.ITEMS)


def _item(items: Expr) -> Type:
    return item_of(items.type) or NOTHING


def _culprit(call: tree.Call, items: Expr) -> Term:
    """Return the argument that a message should point at when the items have the wrong type."""
    if is_op(items, Op.ITEMS) and len(items.args) == len(call.arguments):
        wrong = (each for each, arg in zip(call.arguments, items.args, strict=True) if arg.type == _item(items))
        return next(wrong, call)
    only = call.arguments[0].value
    return only.body if isinstance(only, tree.Each) else only


def _ordered(items: Expr, term: Term, name: str) -> Expr:
    named = converted(items, by_name(items.type))
    check_ordered(_item(named), term, f"`{name}`")
    return named


def _fixed(checker: "Checker", call: tree.Call, expected: Type | None) -> Expr:
    traits = BUILT_INS[call.name].traits
    assert traits.gives
    wanted = zip(_arguments(call), traits.takes, traits.parameters, strict=True)
    return Apply(traits.gives, checker.all_of(partial(checker.typed, *each) for each in wanted), BUILT_INS[call.name])


def _rounding(checker: "Checker", call: tree.Call, expected: Type | None) -> Expr:
    (term,) = _arguments(call)
    value = checker.check(term, expected if isinstance(expected, Numeric) else None)
    type_ = numeric(value, term, f"`{call.name}`")
    return Apply(Numeric(type_.whole or call.name != "abs", type_.measure), (value,), BUILT_INS[call.name])


def _clamp(checker: "Checker", call: tree.Call, expected: Type | None) -> Expr:
    listed = checker.items(_arguments(call), expected, "the values in `clamp`")
    type_ = by_name(_item(listed))
    check_ordered(type_, _culprit(call, listed), "`clamp`")
    return Apply(type_, tuple(converted(arg, type_) for arg in listed.args), Op.CLAMP)


def _extreme(checker: "Checker", call: tree.Call, expected: Type | None) -> Expr:
    items = _gathered(checker, call, expected)
    if _item(items) == NOTHING:
        raise Fault("arguments", f"there is no `{call.name}` of nothing", call.span, "Give it values, or a list.")
    type_ = by_name(_item(items))
    check_ordered(type_, _culprit(call, items), f"`{call.name}`")
    if is_op(items, Op.ITEMS):
        return Apply(
            type_,
            (Apply(ListOf(type_), tuple(converted(arg, type_) for arg in items.args), Op.ITEMS),),
            BUILT_INS[call.name],
        )
    return Apply(type_, (converted(items, type_),), BUILT_INS[call.name])


def _sum(checker: "Checker", call: tree.Call, expected: Type | None) -> Expr:
    items = _gathered(checker, call, expected if isinstance(expected, Numeric) else None)
    return Apply(numeric(constant(_item(items), None), _culprit(call, items), "`sum`"), (items,), Op.SUM)


def _yeses(checker: "Checker", call: tree.Call, expected: Type | None) -> Expr:
    items = _gathered(checker, call, None)
    if _item(items) not in (BOOL, NOTHING):
        message = f"`{call.name}` looks at yeses and noes, but this is {describe(_item(items))}"
        hint = f"Give it a test, as in `{call.name}(x > 3 for x in xs)`. For the size of a list, use `length`."
        raise Fault("type", message, _culprit(call, items).span, hint)
    return Apply(INT if call.name == "count" else BOOL, (items,), BUILT_INS[call.name])


def _list(checker: "Checker", call: tree.Call, expected: Type | None) -> Expr:
    return _gathered(checker, call, item_of(expected))


def _first(checker: "Checker", call: tree.Call, expected: Type | None) -> Expr:
    items = _gathered(checker, call, expected)
    return Apply(or_none(_item(items)), (items,), Op.FIRST)


def _length(checker: "Checker", call: tree.Call, expected: Type | None) -> Expr:
    return Apply(INT, (checker.source(_arguments(call)[0]),), Op.LENGTH)


def _sort(checker: "Checker", call: tree.Call, expected: Type | None) -> Expr:
    (term,) = _arguments(call)
    items = checker.source(term, expected)
    items = items if _item(items) == TEXT else _ordered(items, term, "sort")
    return Apply(items.type, (items,), Op.SORT)


def _best(checker: "Checker", call: tree.Call, expected: Type | None) -> Expr:
    term, many = _arguments(call)
    items, count = checker.all_of([partial(checker.source, term, expected), partial(checker.whole, many, "a count")])
    items = _ordered(items, term, call.name)
    return Apply(items.type, (items, count), BUILT_INS[call.name])


def _join(checker: "Checker", call: tree.Call, expected: Type | None) -> Expr:
    names = _parameters(call)
    given = {each.name or name: each.value for each, name in zip(call.arguments, names, strict=False)}
    if "xs" not in given or len(given) < len(call.arguments) or not given.keys() <= set(names):
        hint = 'Write `join(xs)`, `join(xs, "; ")` or `join(xs, ", ", last = " and ")`.'
        raise Fault("arguments", "`join` is not given the values that it takes", call.span, hint)
    term = given["xs"]
    items, *between = checker.all_of(
        [partial(checker.source, term), *(partial(checker.typed, given[n], TEXT, n) for n in names[1:] if n in given)]
    )
    between = between if "separator" in given else [constant(TEXT, ", "), *between]
    if _item(items) != TEXT:
        item = Var(_item(items), (), "item", "Item", "item", span=term.span)
        items = Each(ListOf(TEXT), (items, shown(item)), item)
    return Apply(TEXT, (items, *between), Op.JOIN)


def _words(checker: "Checker", call: tree.Call, expected: Type | None) -> Expr:
    return check_words(checker, BUILT_INS[call.name], _arguments(call))


def _pick(checker: "Checker", call: tree.Call, expected: Type | None) -> Expr:
    items = _gathered(checker, call, expected)
    if _item(items) == NOTHING:
        raise Fault("arguments", "there is no `pick` of nothing", call.span, "Give it values, or a list.")
    return Apply(_item(items), (items,), Op.PICK)


def _rearrange(checker: "Checker", call: tree.Call, expected: Type | None) -> Expr:
    items = _gathered(checker, call, item_of(expected))
    if call.name == "unique" and isinstance(row := _item(items), RowOf) and row.choice:
        return Apply(
            items.type, (items,), Op.UNIQUE, "name"
        )  # Named rows are the same if their names are, as for `==`.
    items = converted(items, by_name(items.type)) if call.name == "unique" else items
    return Apply(items.type, (items,), BUILT_INS[call.name])


def _default(checker: "Checker", call: tree.Call, expected: Type | None) -> Expr:
    terms = [(checker, term) for term in _arguments(call)]
    (value, fallback), _ = checker.peers(terms, expected, "a value and its fallback")
    present = NOTHING if value.type == NONE else without_none(value.type)
    return Apply(common_type(present, fallback.type) or present, (value, fallback), Op.DEFAULT)


def _member(checker: "Checker", term: Term, name: str, expected: Type | None) -> Expr:
    value = checker.check(term, expected)
    choice = by_name(value.type)
    if not isinstance(choice, Choice):
        goal = without_none(choice) if isinstance(without_none(choice), Choice) else Choice("a choice", ("a member",))
        raise mismatch(f"`{name}` needs a member of a choice", value.type, goal, term.span, term.text)
    return converted(value, choice)


def _position(checker: "Checker", call: tree.Call, expected: Type | None) -> Expr:
    return Apply(INT, (_member(checker, _arguments(call)[0], "position", None),), Op.POSITION)


def _shift(checker: "Checker", call: tree.Call, expected: Type | None) -> Expr:
    member, places = _arguments(call)
    args = checker.all_of(
        [partial(_member, checker, member, "shift", expected), partial(checker.whole, places, "a shift")]
    )
    return Apply(args[0].type, args, Op.SHIFT)


def _faces(checker: "Checker", call: tree.Call, expected: Type | None) -> Expr:
    (term,) = _arguments(call)
    if not isinstance(term, tree.Dice):
        hint = "Write the dice inside it, as in `faces(3d6)`. To join pools, write `faces(d8) + faces(d6)`."
        raise Fault("type", "`faces` needs one set of dice, written out", term.span, hint)
    return checker.pool(term)


# What spreadsheets and other languages call them.
OTHER_NAMES = {
    "roundup": "ceil",
    "round_up": "ceil",
    "ceiling": "ceil",
    "rounddown": "floor",
    "round_down": "floor",
    "int": "trunc",
    "len": "length",
    "sorted": "sort",
    "an": "a",
    "article": "a",
    "pluralize": "plural",
    "pluralise": "plural",
    "capitalize": "capital",
    "capitalise": "capital",
    "lowercase": "lower",
    "uppercase": "upper",
    "choose": "pick",
    "choice": "pick",
    "random": "pick",
    "distinct": "unique",
    "minimum": "min",
    "maximum": "max",
    "if": "if … then … else …",
    "average": "sum(xs) / length(xs)",
}
