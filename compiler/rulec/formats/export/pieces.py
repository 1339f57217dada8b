"""Splits a cell into plain text and the parts that another tool might roll by itself."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulec.immutable import immutable
from rulec.model.expressions import Apply, Call, Const, Expr, Pool, Var, is_op, unshown
from rulec.model.operators import Op
from rulec.model.pack import Pack
from rulec.model.types import TEXT
from rulec.runtime import DiceTerm, parse_dice
from rulec.syntax import rich
from rulec.wording.formulas import Wording
from rulec.wording.words import printed_pieces

_MOST_ROLLS = 20


@immutable
class PlainDice:
    """A roll of fixed dice within a cell's text."""

    terms: tuple[DiceTerm, ...]
    words: str


@immutable
class TableRoll:
    """Rolls on the table `target`, which has no extra keys. `rerolls` is set if some results are rolled again."""

    target: str
    words: str
    times: int = 1
    rerolls: bool = False


@immutable
class Formula:
    """Any other formula. Its `words` are as a sheet prints them."""

    words: str


Piece = str | PlainDice | TableRoll | Formula
Cell = tuple[Piece, ...]


def words_of(cell: Cell) -> str:
    return "".join(piece if isinstance(piece, str) else piece.words for piece in cell)


def pieces_of(expr: Expr, pack: Pack) -> Cell:
    """Split a cell's formula into pieces. Adjacent text is merged, so that escaping sees all of it at once."""
    return joined([(piece,) for piece in _pieces(expr, pack)], "")


def joined(cells: Sequence[Cell], between: str) -> Cell:
    pieces: list[Piece] = []
    for place, cell in enumerate(cells):
        for piece in (between if place else "", *cell):
            if isinstance(piece, str) and pieces and isinstance(pieces[-1], str):
                pieces[-1] = rich.joined(pieces[-1], piece)
            elif piece:
                pieces.append(piece)
    return tuple(pieces)


def _pieces(expr: Expr, pack: Pack) -> Iterator[Piece]:
    if not is_op(expr, Op.TEXT) and expr.type != TEXT:
        yield Formula(Wording(pack).sentence(expr))
        return
    parts = printed_pieces(expr.args if is_op(expr, Op.TEXT) else (expr,), pack)
    for part in parts:
        if isinstance(part, Const) and part.type == TEXT:
            yield part.value if isinstance(part.value, str) else str(part.value)
            continue
        words = Wording(pack).within_sentence(part) if len(parts) > 1 else Wording(pack).sentence(expr)
        if isinstance(part, Const) or isinstance(part, Var) and part.kind == "option":
            yield words
        elif (terms := _terms(part)) and any(term.die for term in terms):
            yield PlainDice(terms, words)
        else:
            yield _table_roll(part, words, pack) or Formula(words)


def _whole(expr: Expr) -> int | None:
    expr = unshown(expr)
    return expr.value if isinstance(expr, Const) and type(expr.value) is int else None


def _terms(expr: Expr) -> tuple[DiceTerm, ...] | None:
    """Return the formula as dice terms, or None if it is not a sum of fixed dice and integers."""
    if (number := _whole(expr)) is not None:
        return (DiceTerm(number),)
    if not isinstance(expr := unshown(expr), Apply) or not expr.args:
        return None
    first = unshown(expr.args[0])
    if expr.op is Op.ROLL and isinstance(first, Const):
        return parse_dice(str(first.value))
    if expr.op is Op.SUM and isinstance(first, Pool):
        numbers = [number for arg in first.args if (number := _whole(arg)) is not None]
        if len(numbers) < len(first.args):
            return None
        keep = tuple(zip(first.keep, numbers[2:], strict=True))
        die = first.special or numbers[1]
        return (DiceTerm(1, numbers[0], die, keep, first.explode, first.reroll, first.reroll_once),)
    if (
        expr.op not in (Op.ADD, Op.SUBTRACT, Op.MULTIPLY)
        or not (left := _terms(first))
        or not (right := _terms(expr.args[1]))
    ):
        return None
    if expr.op is not Op.MULTIPLY:
        return (*left, *_scaled(right, -1 if expr.op is Op.SUBTRACT else 1))
    if (factor := _whole(expr.args[1])) is not None:
        return _scaled(left, factor)
    return None if (factor := _whole(first)) is None else _scaled(right, factor)


def _scaled(terms: Sequence[DiceTerm], factor: int) -> tuple[DiceTerm, ...]:
    return tuple(replace(term, times=term.times * factor) for term in terms)


def _table_roll(expr: Expr, words: str, pack: Pack) -> TableRoll | None:
    column = ""
    if is_op(expr, Op.FIELD, Op.CELL):
        column, expr = expr.name, unshown(expr.args[0])
    if not isinstance(expr, Call) or expr.kind not in ("roll", "rolls"):
        return None
    table, given = pack.tables[expr.target], dict(zip(expr.names, expr.args, strict=True))
    times = _whole(given.pop("_n")) if "_n" in given else 1
    different = given.pop("_different", None)
    if given or len(table.keys) > 1 or column not in ("", table.fields[0].name):
        return None
    if times is None or not 0 < times <= _MOST_ROLLS:
        return None
    may_repeat = times == 1 or different is None or isinstance(different, Const) and not different.value
    return TableRoll(table.name, words, times, expr.skip is not None or not may_repeat)
