"""Finds the values that come nearest to a wanted chance or mean."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from rulec.check.queries import given_text, read_input
from rulec.diagnostics import Fault, Report, Span, listing, quoted
from rulec.immutable import immutable
from rulec.model.types import BOOL, Field, Numeric, Record, Value, without_none
from rulec.odds.inquiry import Inquiry, field_paths
from rulec.odds.statistics import Figures
from rulec.syntax.numbers import split_number


@immutable
class Candidate:
    """`values` holds a value of each range, or with no range the result to reach. `off` is its figure less the aim."""

    values: tuple[Value, ...]
    figures: Figures
    figure: Fraction
    off: Fraction


@immutable
class Search:
    """`best` holds all that tie for nearest. `shown` adds the runners-up, in the order of the values."""

    wanted: Fraction
    is_chance: bool
    best: list[Candidate]
    shown: list[Candidate]
    is_in_reach: bool


def search(inquiry: Inquiry, want: str) -> Search:
    """Search the ranges of the inputs. With no range, search for the result that is reached with the wanted chance.

    With two ranges, the runners-up are the nearest for each value of the first. Otherwise they are the nearest from
    above and from below.
    """
    wanted, is_chance = _read_wanted(inquiry, given_text("--want", want.strip()))
    if inquiry.request.ranges:
        figures = [(key, cell, cell.figure) for key, cell in inquiry.cells.items()]
    else:
        whole = inquiry.whole
        figures = [((inquiry.value(each, whole.type),), whole, chance) for each, chance in whole.at_least.items()]
    every = [Candidate(key, cell, figure, figure - wanted) for key, cell, figure in figures if figure is not None]
    if not every:
        hint = "Leave `--want` out to see why."
        raise Fault("refused", "no roll gives a value here, so nothing comes near what is wanted", None, hint)
    best = _nearest(every)
    over, under = [each for each in every if each.off >= 0], [each for each in every if each.off <= 0]
    groups = [over, under]
    if len(inquiry.request.ranges) == 2:
        rows = next(iter(inquiry.request.ranges.values()))
        groups = [[each for each in every if each.values[0] == row] for row in rows]
    kept = {each.values for group in groups for each in _nearest(group)}
    return Search(wanted, is_chance, best, [each for each in every if each.values in kept], bool(over and under))


def _nearest(candidates: Sequence[Candidate]) -> list[Candidate]:
    least = min((abs(each.off) for each in candidates), default=0)
    return [each for each in candidates if abs(each.off) == least]


def _read_wanted(inquiry: Inquiry, want: Span) -> tuple[Fraction, bool]:
    """Return the wanted figure, and whether it is a chance rather than a mean."""
    type_, has_range = without_none(inquiry.type), bool(inquiry.request.ranges)
    if isinstance(type_, Record):
        names = (".".join(field.name for field in path) for path in field_paths(type_))
        hint = f"Add `--of` with a formula over {listing(names, 'or')}."
        raise Fault("type", "`--want` aims at one figure, but this result has several fields", None, hint)
    is_percent = want.text.endswith("%")
    if isinstance(type_, Numeric) and has_range and (not is_percent or type_.measure and "%" in type_.measure.units):
        report, loose = Report(), replace(type_, whole=False, low=None, high=None)
        mean = read_input(want, Field("--want", loose, want), report)
        report.raise_errors()
        assert isinstance(mean, (int, Fraction))
        return Fraction(mean), False
    if has_range and type_ != BOOL:
        test = ">= 10" if isinstance(type_, Numeric) else "== …"
        hint = f'Say what should have that chance: `--of "{inquiry.question.text} {test}"`.'
        hint += " For a mean, leave out the `%`." if isinstance(type_, Numeric) else ""
        raise Fault("type", "a wanted chance needs a question whose answer is yes or no", want, hint)
    if not has_range and not (is_percent and inquiry.whole.is_ordered):
        hint = "Give the input that may change as a range, such as `target=1..30`."
        raise Fault("arguments", "`--want` has no values to choose from", None, hint)
    number = split_number(want.text.removesuffix("%").strip())
    chance = Fraction(number[0]) / (100 if is_percent else 1) if number and not number[1] else None
    if chance is None or not 0 <= chance <= 1:
        hint = "Write one from 0% to 100%, such as `65%`, `0.65` or `2/3`."
        raise Fault("value", f"{quoted(want.text)} is not a chance", want, hint)
    return chance, True
