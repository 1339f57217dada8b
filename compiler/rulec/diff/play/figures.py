"""Figures in words."""

from decimal import Context, Decimal
from fractions import Fraction

from rulec.diff.play.effects import Move
from rulec.wording.averages import average_words

_DIGITS = Context(prec=40)
_MOST_PLACES = 4


def measured(move: Move) -> str:
    return f"mean {move.of}" if move.measure == "mean" else f"{move.measure} of {move.of}"


def figures(move: Move) -> tuple[str, str]:
    """With enough places to tell the two apart. A spread is shown as a standard deviation."""
    for places in range(1 if move.measure == "chance" else 2, _MOST_PLACES + 1):
        old, new = _figure(move.old, move, places), _figure(move.new, move, places)
        if old != new:
            return old, new
    return old, f"very slightly {'more' if move.new > move.old else 'less'}"


def _figure(value: Fraction, move: Move, places: int) -> str:
    if move.type and (words := average_words(value, move.type, places)):
        return words
    number = _DIGITS.divide(value.numerator, value.denominator)
    if move.measure != "chance":
        return (
            f"±{_rounded(number.sqrt(), places)}{move.unit}"
            if move.measure == "spread"
            else (_rounded(number, places) + move.unit)
        )
    text, least = _rounded(number * 100, places), Decimal(1).scaleb(-places)
    # Rounding never makes something look impossible or certain.
    return f"<{least}%" if text == "0" and value else f">{100 - least}%" if text == "100" and value < 1 else f"{text}%"


def _rounded(number: Decimal, places: int) -> str:
    return f"{number:z,.{places}f}".rstrip("0").rstrip(".")
