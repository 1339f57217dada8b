"""Prints `a`, `plural`, `counted` and the like as a book would.

Where the word is known, the grammar is done: `counted(d4, "wolf")` prints as `1d4 wolves`. Where it is still to be
rolled, the grammar is left to the reader: `counted(d4, roll(beasts))` prints as `1d4 (roll on Beasts)`.
"""

from collections.abc import Callable, Iterable
from functools import partial

from rulec.model.expressions import Call, Const, Each, Expr, Var, When, constant, is_op, unshown, within
from rulec.model.once import unbound
from rulec.model.operators import Op
from rulec.model.pack import Pack
from rulec.model.types import TEXT, Choice
from rulec.model.words import CASES, WORD_OPS
from rulec.runtime import plural_of, with_article, with_capital, with_count
from rulec.syntax.numbers import Number
from rulec.wording.values import member_words

_CASES: dict[Op, Callable[[str], str]] = {Op.CAPITAL: with_capital, Op.LOWER: str.lower, Op.UPPER: str.upper}


def printed_pieces(pieces: Iterable[Expr], pack: Pack) -> list[Expr]:
    """Return the pieces of a text, with each built-in for words replaced by the pieces that it prints as."""
    return [part for piece in pieces for part in _printed(unbound(unshown(piece)), pack)]


def as_listed(items: Expr, pack: Pack) -> Expr:
    """Return the list behind a loop that only puts each item into words."""
    if isinstance(items, Each) and len(items.args) == 2:
        pieces = printed_pieces(items.args[1:], pack)
        if pieces[-1] is items.item and all(isinstance(each, Const) and each.value == "a " for each in pieces[:-1]):
            return as_listed(items.args[0], pack)
    return items


def leaves_grammar(formula: Expr, pack: Pack) -> bool:
    """Say whether the printed formula leaves some article, plural or capital to the reader."""
    pieces = (piece for expr in within(formula) if is_op(expr, *WORD_OPS) for piece in _printed(expr, pack))
    return not all(isinstance(piece, Const) or _changed(piece, str, pack) for piece in pieces)


def _printed(expr: Expr, pack: Pack) -> list[Expr]:
    if not is_op(expr, *WORD_OPS):
        return [expr]
    if expr.op in CASES:
        pieces = printed_pieces(expr.args, pack)
        changed = len(pieces) if expr.op is not Op.CAPITAL else 1
        return [_changed(each, _CASES[expr.op], pack) or each for each in pieces[:changed]] + pieces[changed:]
    counts = printed_pieces(expr.args[:1], pack) if expr.op is Op.COUNTED else []
    noun, *cells = expr.args[len(counts) :]
    own = _known_text(cells[0], pack) if cells else ""
    pieces = printed_pieces([noun], pack)
    inflect = (
        partial(_after_count, _count_of(counts[0], pack)) if counts else with_article if expr.op is Op.A else plural_of
    )
    if len(pieces) == 1 and own is not None and (done := _changed(pieces[0], lambda text: inflect(text, own), pack)):
        pieces = [done]
    elif expr.op is Op.A and not any(isinstance(each, Call) or is_op(each, Op.PICK) for each in within(noun)):
        pieces = [constant(TEXT, "a "), *pieces]
    return [*counts, constant(TEXT, " "), *pieces] if counts else pieces


def _count_of(count: Expr, pack: Pack) -> Number:
    """A count that is still to be rolled reads as many."""
    value = _known_value(count, pack)
    return value if isinstance(value, Number) else 2


def _after_count(count: Number, text: str, own: str) -> str:
    return with_count(count, text, own).partition(" ")[2]


def _changed(expr: Expr, change: Callable[[str], str], pack: Pack) -> Expr | None:
    """Apply the change to a known text, or to each known text that a `pick` or an `if` can give."""
    if (text := _known_text(expr, pack)) is not None:
        return constant(TEXT, change(text))
    holder = expr.args[0] if is_op(expr, Op.PICK) and is_op(expr.args[0], Op.ITEMS) else expr
    if holder is expr and not isinstance(expr, When):
        return None
    args = list(holder.args)
    for place in [*range(1, len(args), 2), -1] if holder is expr else range(len(args)):
        if not (result := _changed(args[place], change, pack)):
            return None
        args[place] = result
    return expr.given(args) if holder is expr else expr.given([holder.given(args)])


def _known_text(expr: Expr, pack: Pack) -> str | None:
    """Return the text if it is settled when the pack is built. A cell that holds none gives an empty text."""
    expr = unbound(unshown(expr))
    if is_op(expr, Op.DEFAULT):
        text = _known_text(expr.args[0], pack)
        return _known_text(expr.args[1], pack) if text == "" else text
    if is_op(expr, *WORD_OPS):
        pieces = _printed(expr, pack)
        texts = [str(each.text or each.value) if isinstance(each, Const) else None for each in pieces]
        return None if None in texts else "".join(map(str, texts))
    value = _known_value(expr, pack)
    if isinstance(value, str):
        return member_words(value) if isinstance(expr.type, Choice) else value
    return "" if value is None else None


def _known_value(expr: Expr, pack: Pack) -> object:
    """Return the value of a constant, an option or a plain cell of a row that is named. Otherwise return `...`."""
    if isinstance(expr, Const):
        return expr.value
    if isinstance(expr, Var) and expr.kind == "option":
        return pack.options[expr.name].value.value
    if is_op(expr, Op.CELL) and isinstance(choice := expr.args[0].type, Choice):
        table, member = pack.tables[choice.name], _known_value(expr.args[0], pack)
        names = [field.name for field in table.stored]
        if isinstance(member, str) and expr.name in names:
            row, place = table.rows[choice.positions[member] - 1], names.index(expr.name)
            return ... if place in (row.live or ()) else row.cells[place]
    return ...
