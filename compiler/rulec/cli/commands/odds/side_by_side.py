"""Lays out several answers to one question in the columns of a table."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.progress_bar import ProgressBar
from rich.table import Table

from rulec.cli.commands.odds.wording import plain
from rulec.odds.bins import Bin, are_numbers, bins_of
from rulec.odds.comparison import Answer, Part
from rulec.odds.phrases import (
    chance_words,
    deviation_words,
    mean_words,
)

_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red")
_NARROWEST_BAR, _WIDEST_BAR, _GAP = 4, 20, 2


def tables_of(part: Part) -> Iterator[RenderableType]:
    """Yield a table of chances, with bars if there is room, and for ordered results a table of "at least"."""
    answers = part.answers
    if not (bins := bins_of(answers) if answers else []):
        return
    chances = [[each.label, *map(_chance, answers, each.chances, _beyond(each))] for each in bins]
    yield _table(part.label, answers, chances, bins)
    if ordered := [each for each in bins if each.at_least[0] is not None]:
        yield ""
        at_least = [[each.label, *map(_chance, answers, each.at_least, each.at_least)] for each in ordered]
        yield _table("At least", answers, [*at_least, [], *_summary(answers)], [])
        if any(each.figures.counted != each.figures.total for each in answers):
            yield plain("The figures below the chances count only the rolls that give a value.")


def _beyond(run: Bin) -> list[Fraction | None]:
    """Return each side's chance of a result above this run."""
    return [at_least and at_least - chance for chance, at_least in zip(run.chances, run.at_least, strict=True)]


def _chance(answer: Answer, chance: Fraction | None, at_least: Fraction | None) -> str:
    return "" if chance is None else chance_words(answer.figures, chance, at_least)


def _summary(answers: Sequence[Answer]) -> Iterator[list[str]]:
    every = [answer.figures for answer in answers]
    if are_numbers(answers):
        yield ["Mean", *(mean_words(figures) if figures.counted else "" for figures in every)]
    yield ["Median", *(each.inquiry.words(each.figures.median, each.figures.type) for each in answers)]
    if are_numbers(answers):
        yield ["Std dev", *map(deviation_words, every)]


def _table(corner: str, answers: Sequence[Answer], rows: Sequence[Sequence[str]], bins: Sequence[Bin]) -> Table:
    titles = [corner, *(answer.label for answer in answers)]
    used = sum(max(cell_len(row[at]) for row in (titles, *rows) if row) + _GAP for at in range(len(titles)))
    width = min((Console().width - used) // len(answers) - _GAP, _WIDEST_BAR)
    has_bars = bool(bins) and width >= _NARROWEST_BAR
    colours = [_COLOURS[answer.side % len(_COLOURS)] for answer in answers]
    table = Table(box=None, pad_edge=False)
    table.add_column(plain(corner), justify="right" if are_numbers(answers) else "left")
    for answer, colour in zip(answers, colours, strict=True):
        table.add_column(plain(answer.label, colour), justify="right")
        if has_bars:
            table.add_column(width=width)
    tallest = max((chance for each in bins for chance in each.chances), default=Fraction(1))
    for place, row in enumerate(rows):
        cells: list[RenderableType] = [*map(plain, row[:1])]
        for side, (text, colour) in enumerate(zip(row[1:], colours, strict=False)):
            cells.append(plain(text, "dim" if text == "0%" else ""))
            if has_bars:
                share = float(bins[place].chances[side] / tallest)
                cells.append(ProgressBar(1, share, width, complete_style=colour, finished_style=colour))
        table.add_row(*cells)
    return table
