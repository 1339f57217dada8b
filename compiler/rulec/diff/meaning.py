"""Forms that are equal when two things mean the same, however they were written and in whichever pack."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from rulec.diff.findings import Edit, Piece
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
from rulec.model.types import DICE, Choice, ListOf, Maybe, Numeric, Record, RowOf, Type, Value, without_none
from rulec.runtime.notation import parse_dice


@dataclass(frozen=True)
class Stated:
    """What something means, and its text. `fuller` tells two apart whose text is the same.

    `origin` names the type that it was taken from, if any. A change there is listed for the type, and not again here.
    """

    meaning: Hashable
    text: str
    fuller: str = ""
    piece: Piece | None = None
    origin: str = ""


# By the kind of part, its name, and the facet of it.
Parts = dict[tuple[str, str, str], Stated]


def edits_between(old: Parts, new: Parts) -> list[Edit]:
    """What is added or removed is listed as a whole, without its facets."""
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
    """Only the names on both sides count."""
    before, after = list(old), list(new)
    shared = set(before) & set(after)
    before, after = ([name for name in names if name in shared] for names in (before, after))
    return [Edit("order", what, ", ".join(before), ", ".join(after))] if before != after else []


def of_type(type_: Type) -> Hashable:
    match type_:
        case Numeric():
            return type_.whole, type_.measure and type_.measure.name, type_.low, type_.high, type_.signed
        case Choice():
            return type_.name if type_.table else type_.members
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


def of_step(step: Assign) -> Hashable:
    is_held = is_op(step.value, Op.FIT)
    return of_formula(step.value), of_type(step.value.type) if is_held else None


def of_formula(expr: Expr, items: tuple[Var, ...] = ()) -> Hashable:
    """The name of a loop's item does not count, nor do the checks that types bring in."""
    expr = bare(expr)
    items = (*items, expr.item) if isinstance(expr, Each) else items
    args = tuple(of_formula(arg, items) for arg in expr.args)
    match expr:
        case Const():
            return "value", of_value(expr.value, expr.type)
        case Apply(op=Op.DIVIDE, args=(Const(value=int() as top), Const(value=int() as bottom))):
            return "value", Fraction(top, bottom)
        case Var():
            return ("item", items.index(expr)) if expr in items else (expr.kind == "option", expr.name)
        case Call():
            return expr.kind, expr.target, _named(expr, args)
        case Apply():
            return expr.op, expr.name, _named(expr, args) if expr.names else args
        case Logic():
            return expr.op, args
        case Pool():
            return expr.special, expr.keep, expr.explode, frozenset(expr.reroll), frozenset(expr.reroll_once), args
    return type(expr).__name__, args


def _named(expr: Call | Apply, args: tuple[Hashable, ...]) -> Hashable:
    """Arguments run as written, so their order counts only if several may roll."""
    rolling = sum(any(map(_may_roll, within(arg))) for arg in expr.args)
    pairs = tuple(zip(expr.names, args, strict=True))
    return pairs if rolling > 1 else frozenset(pairs)


def _may_roll(expr: Expr) -> bool:
    return isinstance(expr, (Pool, Call)) or is_op(expr, Op.ROLL)
