"""Chooses the charts and the words for `--plot`."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from rulec.cli.commands.odds.grids import notes_on
from rulec.cli.commands.odds.wanted import verdict
from rulec.cli.output import printable
from rulec.diagnostics import Fault, listing
from rulec.diagnostics.wording import capital
from rulec.model.types import Numeric, Type, without_none
from rulec.odds.bins import Histogram, are_numbers, bins_of, histogram_of
from rulec.odds.comparison import MOST_SIDES, Answer, Comparison
from rulec.odds.grids import Grid, grids_of
from rulec.odds.nearest import Search
from rulec.odds.phrases import (
    certain_words,
    deviation_words,
    mean_words,
    standing_words,
)
from rulec.odds.statistics import Figures, as_decimal
from rulec.project.plots.parts import Axis, Panel, Plot, Point, Trace, round_step, upright_axis
from rulec.wording.values import NOTHING_HERE, percent_words

_MOST_COLUMNS = 48  # Past this many, the columns of several sides are easier to read as lines.
_MOST_TICKS = 26
_MOST_PANELS = 24
_LONGEST_LABEL = 140
_TRIMMED = "Tails that come up less than once in 2,000 rolls are not drawn."


def plot_of(comparison: Comparison, searches: Sequence[Search]) -> Plot:
    notes = [verdict(*each) for each in zip(comparison.labels, comparison.sides, searches, strict=False)]
    if has_ranges := any(inquiry.request.ranges for inquiry in comparison.sides):
        every = [cell for inquiry in comparison.sides for cell in inquiry.cells.values()]
        panels = [_over_range(grid, searches) for grid in grids_of(comparison)]
    else:
        every = [answer.figures for part in comparison.parts for answer in part.answers]
        panels = list(_distributions(comparison, searches, notes))
    if not any(figures.odds.outcomes for figures in every):
        raise Fault(
            "refused", "every roll is refused, so there is nothing to plot", None, "Leave `--plot` out to see why."
        )
    if len(panels) > _MOST_PANELS:
        message = f"this plot would have {len(panels)} charts, past the limit of {_MOST_PANELS}"
        raise Fault("limit", message, None, "Ask with `--of` about one field.")
    notes += [note.removeprefix("* ") for note in notes_on(every) if has_ranges or note.startswith("Refused")]
    requests = [inquiry.request for inquiry in comparison.sides]
    games = dict.fromkeys(request.program.pack.info.title for request in requests if not request.formula)
    subtitle = " against ".join(games)
    notes = [*map(printable, dict.fromkeys(notes)), standing_words(every)]
    return Plot(_label(comparison.heading), _label(subtitle), panels, notes)


def _label(text: str) -> str:
    return printable(text if len(text) <= _LONGEST_LABEL else f"{text[:_LONGEST_LABEL]}…")


def _unit(type_: Type) -> str:
    type_ = without_none(type_)
    return f" ({type_.measure.suffix.strip()})" if isinstance(type_, Numeric) and type_.measure else ""


def _distributions(comparison: Comparison, searches: Sequence[Search], notes: list[str]) -> Iterator[Panel]:
    """Yield the charts of each part, and add to `notes` what they leave out."""
    is_lone_part = len(comparison.parts) == 1
    for part in comparison.parts:
        if part.too_large:
            notes.append(f"{part.label}: too large to work out. {listing(filter(None, part.too_large), quote=False)}")
        answers = [answer for answer in part.answers if answer.figures.odds.outcomes]
        if not answers:
            continue
        title = _label(part.label) + _unit(answers[0].figures.type)
        if part.is_certain and not all(each.is_certain for each in comparison.parts):
            notes.append(_label(certain_words(part, len(comparison.sides))))
        elif are_numbers(answers) and all(answer.figures.counted for answer in answers):
            histogram = histogram_of(answers)
            yield from _numbers(title, answers, histogram, searches, is_lone_part)
            if histogram.is_trimmed:
                notes.append(_TRIMMED)
        else:
            bins = bins_of(answers)
            tallest = max(chance for each in bins for chance in each.chances)
            traces = []
            for place, answer in enumerate(answers):
                chances = (answer.figures.odds.unsure(each.chances[place]) for each in bins)
                points = [Point(float(chance / tallest), 0, percent_words(chance, 1)) for chance in chances]
                traces.append(Trace(_label(answer.label), answer.side, points))
            yield Panel("rows", title, traces, names=[_label(each.label) for each in bins])


def _numbers(
    title: str, answers: Sequence[Answer], histogram: Histogram, searches: Sequence[Search], is_lone_part: bool
) -> Iterator[Panel]:
    values = histogram.values
    gap = min((after - before for before, after in pairwise(values)), default=Fraction(1))
    span = values[-1] - values[0] + gap
    step = round_step(span / (_MOST_TICKS if max(-values[0], values[-1]) < 100 else _MOST_TICKS // 2))
    step = max(step, Fraction(1)) if all(value.denominator == 1 for value in values) else step
    across = Axis(values[0] - gap * 2 / 3, values[-1] + gap * 2 / 3, max(step, round_step(gap / 2)))
    if span == gap * len(values) and len(values) <= _MOST_TICKS and gap.denominator == 1 and not values[0] % gap:
        across = Axis(across.low, across.high, gap)
    ticks, slot, places = across.ticks(), across.place(across.low + gap), [*map(across.place, values)]

    up = upright_axis([chance for chances in histogram.chances for chance in chances])
    traces = []
    for answer, chances in zip(answers, histogram.chances, strict=True):
        figures = answer.figures
        drawn = [at for at, chance in enumerate(chances) if chance] or [0]
        points = [
            Point(places[at], up.place(chances[at]), percent_words(figures.odds.unsure(chances[at]), 1))
            for at in range(drawn[0], drawn[-1] + 1)
        ]
        remark = f"mean {mean_words(figures)}, std dev {deviation_words(figures)}"
        remark += f", none {percent_words(figures.chance(None), 1)}" if figures.chance(None) else ""
        traces.append(Trace(_label(answer.label), answer.side, points, remark if answer.label else capital(remark)))
    runs = f", in runs of {as_decimal(histogram.width):,.6g}" if histogram.width else ""
    heading, x_title = (f"Chance of each result{runs}", title) if is_lone_part else (title + runs, "")
    is_columns = len(answers) == 1 or len(answers) <= 4 and span / gap * len(answers) <= _MOST_COLUMNS
    yield Panel("columns" if is_columns else "lines", heading, traces, x_title, ticks, up.ticks(True), slot=slot)

    if is_lone_part and (len(answers) > 1 or searches):
        traces = []
        for answer, chances in zip(answers, histogram.at_least, strict=True):
            best = [each.values[0] for each in searches[answer.side].best] if searches else []
            spots = zip(places, chances, values, strict=True)
            points = [Point(x, float(chance), is_ringed=value in best) for x, chance, value in spots]
            traces.append(Trace(_label(answer.label), answer.side, points))
        y_ticks, aim = upright_axis([Fraction(1)]).ticks(True), float(searches[0].wanted) if searches else None
        yield Panel("lines", "Chance of at least this result", traces, x_title, ticks, y_ticks, slot=slot, aim=aim)


def _over_range(grid: Grid, searches: Sequence[Search]) -> Panel:
    figures = [[series.figure(row) for row in grid.rows] for series in grid.columns]
    aims = [found.wanted for found in searches[:1]]
    up = upright_axis([*aims, *(figure for column in figures for figure in column if figure is not None)])
    best = {id(each.figures) for found in searches for each in found.best}
    cell = next((cell for series in grid.columns for cell in series.cells.values()), None)
    title = (f"{grid.side}: " if grid.side else "") + grid.caption + (_unit(cell.type) if cell else "")
    is_table = len(grid.columns) > MOST_SIDES
    places = [(at + 0.5) / len(grid.rows) for at in range(len(grid.rows))]
    traces = []
    for colour, (series, column) in enumerate(zip(grid.columns, figures, strict=True)):
        points = [
            Point(x, up.place(figure or Fraction()), _cell(grid, cell, figure), is_ringed=id(cell) in best)
            for x, cell, figure in zip(places, map(series.cells.get, grid.rows), column, strict=True)
            if figure is not None or is_table
        ]
        is_named = len(grid.columns) > 1 or grid.across or series.outcome is not True
        traces.append(Trace(_label(series.label) if is_named else "", colour, points))
    names = [*map(_label, grid.rows)]
    return Panel(
        "cells" if is_table else "lines",
        _label(title),
        traces,
        _label(grid.down),
        list(zip(places, names, strict=True)),
        up.ticks(not grid.is_mean),
        names if is_table else (),
        1 / len(names),
        up.place(aims[0]) if aims else None,
        _label(grid.across),
    )


def _cell(grid: Grid, cell: Figures | None, figure: Fraction | None) -> str:
    if cell is None or figure is None:
        return NOTHING_HERE
    return f"{as_decimal(figure):.1f}".replace("-", "−") if grid.is_mean else percent_words(cell.odds.unsure(figure), 0)
