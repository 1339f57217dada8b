"""Reduces values, types and formulas to forms that are equal if they mean the same, in whichever pack."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction

from rulec.diff.findings import Edit, Piece
from rulec.immutable import immutable
from rulec.model.call_graph import entry_used
from rulec.model.effects import Effects
from rulec.model.expressions import (
    Apply,
    Assign,
    Call,
    Const,
    Each,
    Expr,
    Logic,
    Pool,
    Var,
    bare,
    is_op,
    unshown,
    within,
)
from rulec.model.operators import Op
from rulec.model.pack import Pack
from rulec.model.types import DICE, Choice, ListOf, Maybe, Numeric, Record, RowOf, Type, Value, without_none
from rulec.runtime import parse_dice


@immutable
class Stated:
    """What something means, and its text. `fuller` tells two apart whose text is the same.

    `origin` names the type that it was taken from, if any. A change there is listed for the type, and not again here.
    """

    meaning: Hashable
    text: str
    fuller: str = ""
    piece: Piece | None = None
    origin: str = ""


MayRoll = Callable[[Expr], bool]
# Each part is known by its kind, its name, and the facet of it that is stated, such as its default.
Parts = dict[tuple[str, str, str], Stated]


def edits_between(old: Parts, new: Parts) -> list[Edit]:
    """List how the parts differ. One that is added or removed is listed as a whole, without its facets."""
    edits = [
        Edit(part, key, stated.text, None, before=stated.piece)
        for (part, key, facet), stated in old.items()
        if (part, key, facet) not in new and not facet
    ]
    for (part, key, facet), after in new.items():
        if (before := old.get((part, key, facet))) is None:
            edits += [] if facet else [Edit(part, key, None, after.text, after=after.piece)]
        elif before.meaning != after.meaning and not (before.origin and before.origin == after.origin):
            texts = (before.text, after.text) if before.text != after.text else (before.fuller, after.fuller)
            if texts[0] != texts[1]:
                edits.append(Edit(part, key, *texts, facet, before.piece, after.piece))
    return edits


def spelled_text(text: Expr) -> str:
    """Return text as it was typed, but with any piece that has a fixed value filled in."""
    if not is_op(text, Op.TEXT):
        return str(text.value) if isinstance(text, Const) else "…"
    pieces = zip(map(unshown, text.args), text.spellings, strict=True)
    return "".join(str(piece.value) if isinstance(piece, Const) else typed.text for piece, typed in pieces)


def reordering(what: str, old: Iterable[str], new: Iterable[str]) -> list[Edit]:
    """Return an edit if the names that are on both sides stand in another order."""
    before, after = list(old), list(new)
    shared = set(before) & set(after)
    before, after = ([name for name in names if name in shared] for names in (before, after))
    return [Edit("order", what, ", ".join(before), ", ".join(after))] if before != after else []


def of_type(type_: Type) -> Hashable:
    match type_:
        case Numeric():
            return type_.whole, type_.measure and type_.measure.name, type_.low, type_.high, type_.signed
        case Choice():
            return type_.name if type_.table_names else type_.members
        case Record():
            return "record", type_.name
        case RowOf():
            return "row", type_.table
        case ListOf() | Maybe():
            return type(type_).__name__, of_type(type_.item)
    return type_


def of_value(value: Value, type_: Type) -> Hashable:
    type_ = without_none(type_)
    if isinstance(value, tuple):
        return tuple(of_value(item, type_.item if isinstance(type_, ListOf) else type_) for item in value)
    if isinstance(value, Mapping):
        types = {field.name: field.type for field in type_.fields} if isinstance(type_, Record) else {}
        return frozenset((name, of_value(part, types.get(name, type_))) for name, part in value.items())
    if isinstance(value, str):
        return parse_dice(value) if type_ == DICE else " ".join(value.split())
    return (bool, value) if isinstance(value, bool) else value


def may_roll_in(*packs: Pack) -> MayRoll:
    """Return a test of whether a formula may roll in any of the packs, so that both sides are judged alike."""
    judges = [(pack, Effects(pack)) for pack in packs]

    def draws(expr: Expr) -> bool:
        name, is_rule = entry_used(expr), isinstance(expr, Call) and expr.kind == "rule"
        return any(
            effects.draws(expr)
            for pack, effects in judges
            if name is None or name in (pack.rules if is_rule else pack.tables)
        )

    return lambda formula: any(map(draws, within(formula)))


def of_step(step: Assign, may_roll: MayRoll) -> Hashable:
    is_held = is_op(step.value, Op.FIT)
    return of_formula(step.value, may_roll), of_type(step.value.type) if is_held else None


def of_formula(expr: Expr, may_roll: MayRoll, items: tuple[Var, ...] = ()) -> Hashable:
    """Return what a formula means. The name of a loop's item does not count, nor do the checks that types bring in."""
    expr = bare(expr)
    items = (*items, expr.item) if isinstance(expr, Each) else items
    args = tuple(of_formula(arg, may_roll, items) for arg in expr.args)
    match expr:
        case Const():
            return "value", of_value(expr.value, expr.type)
        case Apply(op=Op.DIVIDE, args=(Const(value=int() as top), Const(value=int() as bottom))):
            return "value", Fraction(top, bottom)
        case Var():
            return ("item", items.index(expr)) if expr in items else (expr.kind == "option", expr.name)
        case Call():
            return expr.kind, expr.target, _named(expr, args, may_roll)
        case Apply():
            return expr.op, expr.name, _named(expr, args, may_roll) if expr.names else args
        case Logic():
            return expr.op, args
        case Pool():
            return expr.special, expr.keep, expr.explode, frozenset(expr.reroll), frozenset(expr.reroll_once), args
    return type(expr).__name__, args


def _named(expr: Call | Apply, args: tuple[Hashable, ...], may_roll: MayRoll) -> Hashable:
    """Arguments are worked out as written, so only the order of those that may roll counts."""
    rolling = tuple(name for name, arg in zip(expr.names, expr.args, strict=True) if may_roll(arg))
    return frozenset(zip(expr.names, args, strict=True)), rolling
