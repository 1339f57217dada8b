"""Prints odds over one or two ranges of inputs, as a table of chances or means."""

from collections.abc import Mapping
from fractions import Fraction

from rich.console import Console
from rich.table import Column, Table

from rulec.cli.commands.odds.inquiry import Inquiry, field_paths
from rulec.cli.commands.odds.statistics import Figures
from rulec.cli.commands.odds.wording import caveats, chance_words, heading, mean_words, plain
from rulec.cli.output import print_rich
from rulec.diagnostics import Fault, listing, plural
from rulec.model.types import BOOL, Choice, Numeric, RowOf, Type, Value, without_none

_MOST_REFUSALS = 5
_UNLIMITED = 1_000_000  # A wide table is never squeezed to the terminal, which would cut figures short.


def show(inquiry: Inquiry) -> None:
    _check_question(inquiry)
    (down, rows), *others = inquiry.request.ranges.items()
    type_, cells = without_none(inquiry.type), inquiry.cells()
    asked = inquiry.question.text if inquiry.of else "each result" if isinstance(type_, Choice) else "the result"
    measure = "Mean" if isinstance(type_, Numeric) else "Chance"
    caption = f"{measure} of {'yes' if type_ == BOOL and not inquiry.of else asked}"
    if others:
        across, columns = others[0]
        caption += f", with {down.label} down and {across.label} across"
        titles = [inquiry.words(column, across.type) for column in columns]
        body = [[_cell(cells[row, column]) for column in columns] for row in rows]
    elif isinstance(type_, Choice):
        members = [each for each in (None, *type_.members) if any(cell.chance(each) for cell in cells.values())]
        titles = [inquiry.words(member, type_) for member in members]
        body = [[_cell(cells[row,], member) for member in members] for row in rows]
    else:
        titles, body = [measure], [[_cell(cells[row,])] for row in rows]
    table = Table(*(Column(plain(title), justify="right") for title in [down.label, *titles]), box=None, pad_edge=False)
    for row, texts in zip(rows, body, strict=True):
        table.add_row(plain(inquiry.words(row, down.type), "bold"), *map(plain, texts))
    console = Console(width=_UNLIMITED)
    print_rich(console, heading(inquiry), plain(caption), "", table)
    if notes := [*map(plain, _notes(cells)), *caveats(inquiry, cells.values())]:
        print_rich(console, "", *notes)


def _is_one_figure(type_: Type) -> bool:
    return without_none(type_) == BOOL or isinstance(without_none(type_), Numeric)


def _check_question(inquiry: Inquiry) -> None:
    type_ = without_none(inquiry.type)
    if _is_one_figure(type_) or isinstance(type_, Choice) and len(inquiry.request.ranges) == 1:
        return
    paths = [path for path in field_paths(inquiry.type) if path and _is_one_figure(path[-1].type)]
    hint = "Ask with `--of` for a number, or a comparison that is yes or no."
    if paths and inquiry.of is None:
        hint = f"Add `--of` with {listing(('.'.join(field.name for field in path) for path in paths), 'or')}."
    elif isinstance(type_, RowOf):
        hint = (
            f"Ask with `--of` about {listing((field.name for field in inquiry.program.pack.fields_of(type_)), 'or')}."
        )
    elif isinstance(type_, Choice):
        hint = f"Ask about one outcome: `--of '{inquiry.question.text} == \"{type_.members[0]}\"'`."
    raise Fault("type", "a table of odds needs a number, or a yes or no, for each cell", None, hint)


def _cell(figures: Figures, outcome: object = True) -> str:
    if not figures.odds.outcomes:
        return "refused"
    if figures.is_numeric and figures.mean is None:
        return "none"
    text = mean_words(figures) if figures.is_numeric else chance_words(figures, figures.chance(outcome))
    return f"*{text}" if _is_partial(figures) else text


def _is_partial(figures: Figures) -> bool:
    is_sometimes_none = figures.is_numeric and 0 < figures.chance(None) < 1
    return bool(figures.odds.outcomes and figures.odds.errors) or is_sometimes_none


def _notes(cells: Mapping[tuple[Value, ...], Figures]) -> list[str]:
    notes = []
    if partial := next(filter(_is_partial, cells.values()), None):
        meaning = "the mean leaves those out" if partial.is_numeric else "the chance is out of all rolls"
        notes.append(f"* Some rolls give no value here, and {meaning}.")
    worst: dict[str, tuple[Fraction, Figures]] = {}
    for figures in cells.values():
        for message, chance in figures.odds.errors.items():
            if message not in worst or chance > worst[message][0]:
                worst[message] = chance, figures
    for message, (chance, figures) in list(worst.items())[:_MOST_REFUSALS]:
        notes.append(f"Refused up to {chance_words(figures, chance)} of the time: {message}")
    if len(worst) > _MOST_REFUSALS:
        notes.append(f"`--json` lists {plural(len(worst) - _MOST_REFUSALS, 'other refusal')}.")
    return notes
