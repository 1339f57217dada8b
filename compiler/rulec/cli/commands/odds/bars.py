"""Prints odds as a bar chart, or as one chart for each field of a record."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from rich.console import Console, RenderableType
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from rulec.cli.commands.odds.inquiry import Inquiry
from rulec.cli.commands.odds.statistics import Figures
from rulec.cli.commands.odds.wording import caveats, chance_words, heading, mean_words, plain
from rulec.cli.output import print_rich
from rulec.diagnostics import plural
from rulec.model.types import Choice, Record, RowOf, without_none

_MOST_BARS = 40
_MOST_ROWS = 120  # This is enough to show all of a d100 table.
_MOST_REFUSALS = 8
_FEW = 20
_TAIL = 2000  # A tail is what comes up less than once in this many rolls.
_BAR_WIDTH = 30


class _Bar(NamedTuple):
    label: str
    chance: Fraction
    at_least: Fraction | None = None


def show(inquiry: Inquiry) -> None:
    answers: Sequence[tuple[str, Figures | None]]
    if inquiry.of is None and isinstance(inquiry.type, Record):
        answers = [(": ".join(field.label for field in path), each) for path, each in inquiry.fields().items()]
    else:
        answers = [(inquiry.question.text if inquiry.of else "Result", inquiry.whole())]
    known = [figures for _, figures in answers if figures]
    refusals_agree = all(figures.odds.errors == known[0].odds.errors for figures in known)
    blocks: list[list[RenderableType]] = [[heading(inquiry)]]
    for label, figures in answers:
        if figures is None:
            blocks.append([plain(f"{label}: too large to work out exactly. `--sample 100000` gives an estimate.")])
        else:
            blocks.append([*_chart(inquiry, label, figures), *([] if refusals_agree else _refusals(figures))])
    blocks += [[*_refusals(known[0])] if refusals_agree else [], [*caveats(inquiry, known)]]
    console = Console()
    for place, block in enumerate(filter(None, blocks)):
        if place:
            console.line()
        for part in block:
            print_rich(console, part, soft_wrap=isinstance(part, Text))


def _chart(inquiry: Inquiry, label: str, figures: Figures) -> Iterator[RenderableType]:
    outcomes = figures.odds.outcomes
    if not outcomes:
        return
    if list(outcomes.values()) == [1] and figures.odds.exact:
        yield plain(f"{label}: always {inquiry.words(next(iter(outcomes)), figures.type)}")
        return
    bars = [_Bar("none", outcomes[None])] if None in outcomes else []
    bars += _ordered(inquiry, figures) if figures.is_ordered else _unordered(inquiry, figures)
    table = Table(box=None, pad_edge=False)
    table.add_column(plain(label), justify="right" if figures.is_numeric else "left", overflow="fold")
    for title in ["Chance", "At least"] if figures.is_ordered else ["Chance"]:
        table.add_column(title, justify="right", no_wrap=True)
    width = _BAR_WIDTH if max(len(bar.label) for bar in bars) < _BAR_WIDTH else _BAR_WIDTH // 3
    table.add_column(width=width, no_wrap=True)
    tallest = max(bar.chance for bar in bars)
    for bar in bars:
        chances = [bar.chance, bar.at_least] if figures.is_ordered else [bar.chance]
        drawn = ProgressBar(1, float(bar.chance / tallest), width, complete_style="cyan", finished_style="cyan")
        cells = ("" if chance is None else chance_words(figures, chance) for chance in chances)
        table.add_row(plain(bar.label), *cells, drawn)
    yield table
    if figures.is_ordered and figures.counted:
        middle = f"Mean {mean_words(figures)}, median" if figures.is_numeric else "Median"
        proviso = "" if figures.counted == figures.total else ", where there is a value"
        yield plain(f"{middle} {inquiry.words(figures.median, figures.type)}{proviso}")


def _ordered(inquiry: Inquiry, figures: Figures) -> Iterator[_Bar]:
    values, weights = list(figures.weights), list(figures.weights.values())
    below = [0, *accumulate(weights)]
    is_members = isinstance(without_none(figures.type), Choice)
    for start, end in _runs(below, _MOST_ROWS if is_members else _FEW):
        ends = dict.fromkeys(inquiry.words(values[place], figures.type) for place in (start, end - 1))
        chance, at_least = below[end] - below[start], below[-1] - below[start]
        yield _Bar(" to ".join(ends), Fraction(chance, figures.total), Fraction(at_least, figures.total))


def _runs(below: Sequence[int], few: int) -> list[tuple[int, int]]:
    """Return the index range of each bar, given cumulative weights. Each thin tail is merged into one bar."""
    count, total = len(below) - 1, below[-1]
    if count <= few:
        return [(place, place + 1) for place in range(count)]
    low = sum(weight * _TAIL < total for weight in below[1:])
    high = count - sum((total - weight) * _TAIL < total for weight in below[:-1])
    size = -((low - high) // max(few, _MOST_BARS))
    edges = sorted({0, *range(low, high, size), high, count})
    return list(pairwise(edges))


def _unordered(inquiry: Inquiry, figures: Figures) -> Iterator[_Bar]:
    weights = figures.weights
    most = _MOST_ROWS if isinstance(without_none(figures.type), RowOf) else _FEW
    shown: list[Any] = list(weights)
    if len(shown) > most + 1:
        shown = sorted(shown, key=weights.__getitem__, reverse=True)[:most]
    for value in shown:
        yield _Bar(inquiry.words(value, figures.type), figures.chance(value))
    if others := len(weights) - len(shown):
        rest = figures.counted - sum(weights[value] for value in shown)
        yield _Bar(f"({others:,} others)", Fraction(rest, figures.total))


def _refusals(figures: Figures) -> Iterator[Text]:
    errors = sorted(figures.odds.errors.items(), key=lambda error: -error[1])
    if rest := errors[_MOST_REFUSALS:]:
        errors[_MOST_REFUSALS:] = [(plural(len(rest), "other reason"), sum((odds for _, odds in rest), Fraction()))]
    for message, chance in errors:
        yield plain(f"Refused {chance_words(figures, chance)} of the time: {message}", "red")
