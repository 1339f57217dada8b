"""Prints odds as a bar chart, or as one chart for each field of a record."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from rulec.cli.commands.odds.side_by_side import tables_of
from rulec.cli.commands.odds.wording import caveats, plain, print_blocks
from rulec.diagnostics import listing
from rulec.odds.bins import bins_of
from rulec.odds.comparison import Answer, Comparison, Part
from rulec.odds.phrases import (
    certain_words,
    chance_words,
    refusal_words,
    summary_words,
)

_BAR_WIDTH = 30


def show(comparison: Comparison) -> None:
    answers = [answer for part in comparison.parts for answer in part.answers]
    # Refusals that are the same for every field are told once, at the end.
    by_side = {answer.side: answer for answer in answers}
    refusals_agree = all(each.figures.odds.errors == by_side[each.side].figures.odds.errors for each in answers)
    is_lone = len(comparison.sides) == 1
    is_estimate = any(answer.figures.odds.samples for answer in answers) and not comparison.sides[0].samples
    blocks: list[list[RenderableType]] = [[plain(comparison.heading + " (estimated)" * is_estimate, "bold")]]
    for part in comparison.parts:
        block: list[RenderableType]
        if part.is_certain:
            block = [plain(certain_words(part, len(comparison.sides)))]
        else:
            block = [*_chart(part.label, part.answers[0])] if is_lone and part.answers else [*tables_of(part)]
        block += _too_large(part)
        blocks.append(block + [line for each in part.answers if not refusals_agree for line in _refusals(each)])
    blocks.append([line for answer in by_side.values() if refusals_agree for line in _refusals(answer)])
    blocks.append([*caveats(comparison.sides[0], (answer.figures for answer in answers))])
    print_blocks(blocks, squeeze=is_lone)


def _too_large(part: Part) -> Iterator[Text]:
    if part.too_large:
        sides = f" for {listing(part.too_large, quote=False)}" if any(part.too_large) else ""
        yield plain(f"{part.label}: too large to work out exactly{sides}. `--sample 100000` gives an estimate.")


def _chart(label: str, answer: Answer) -> Iterator[RenderableType]:
    figures = answer.figures
    if not figures.odds.outcomes:
        return
    bars = bins_of([answer])
    table = Table(box=None, pad_edge=False)
    table.add_column(plain(label), justify="right" if figures.is_numeric else "left", overflow="fold")
    for title in ["Chance", "At least"] if figures.is_ordered else ["Chance"]:
        table.add_column(title, justify="right", no_wrap=True)
    width = _BAR_WIDTH if max(len(bar.label) for bar in bars) < _BAR_WIDTH else _BAR_WIDTH // 3
    table.add_column(width=width, no_wrap=True)
    tallest = max(bar.chances[0] for bar in bars)
    for bar in bars:
        drawn = ProgressBar(1, float(bar.chances[0] / tallest), width, complete_style="cyan", finished_style="cyan")
        cells = [chance_words(figures, bar.chances[0])]
        if figures.is_ordered:
            cells.append("" if (at_least := bar.at_least[0]) is None else chance_words(figures, at_least, at_least))
        table.add_row(plain(bar.label), *cells, drawn)
    yield table
    if summary := summary_words(answer):
        yield plain(summary)


def _refusals(answer: Answer) -> list[Text]:
    return [plain(line, "red") for line in refusal_words(answer)]
