"""What a plot shows. A place on an axis runs from 0 to 1, from the left or from the bottom."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor
from typing import Literal

from rulec.immutable import immutable
from rulec.odds.statistics import as_decimal


@immutable
class Point:
    x: float
    y: float
    text: str = ""
    is_ringed: bool = False


@immutable
class Trace:
    """One set of bars or one line. `colour` is its place in the palette, and `remark` follows it in the legend."""

    label: str
    colour: int
    points: Sequence[Point]
    remark: str = ""


@immutable
class Panel:
    """One chart. `rows` has a level bar for each name, and `cells` a shaded table with a column for each trace.

    `slot` is the width that the columns at one place share. `aim` is the height of a dashed line.
    """

    kind: Literal["columns", "lines", "rows", "cells"]
    title: str
    traces: Sequence[Trace]
    x_title: str = ""
    x_ticks: Sequence[tuple[float, str]] = ()
    y_ticks: Sequence[tuple[float, str]] = ()
    names: Sequence[str] = ()
    slot: float = 0
    aim: float | None = None
    legend_title: str = ""


@immutable
class Plot:
    title: str
    subtitle: str
    panels: Sequence[Panel]
    notes: Sequence[str]


@immutable
class Axis:
    low: Fraction
    high: Fraction
    step: Fraction

    def place(self, value: Fraction) -> float:
        return float((value - self.low) / (self.high - self.low))

    def ticks(self, is_percent: bool = False) -> list[tuple[float, str]]:
        values = (self.step * count for count in range(ceil(self.low / self.step), floor(self.high / self.step) + 1))
        return [(self.place(each), f"{tick_words(100 * each)}%" if is_percent else tick_words(each)) for each in values]


def round_step(least: Fraction) -> Fraction:
    """Return the smallest of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least this much."""
    power = Fraction(10) ** as_decimal(least).adjusted()
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)


def upright_axis(values: Sequence[Fraction]) -> Axis:
    """Return an axis with round ends that holds these values and zero."""
    low, high = min([Fraction(), *values]), max([Fraction(), *values])
    high += low == high
    step = round_step((high - low) / 6)
    return Axis(floor(low / step) * step, ceil(high / step) * step, step)


def tick_words(value: Fraction) -> str:
    number: Decimal = as_decimal(value).normalize()
    return f"{number:{',f' if abs(number.adjusted()) < 10 else '.6g'}}".replace("-", "−")
