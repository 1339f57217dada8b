"""The odds of a trial as the figures of a chart: for the inputs as they are, or over one or two of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from rulec.diagnostics import CompileError, Fault, plural
from rulec.editing.edits import in_sentences
from rulec.editing.snapshot import Snapshot
from rulec.editing.trials.form import Filled, Setup, fields_of, program_with, read_form
from rulec.editing.trials.ranges import range_of
from rulec.execute.allowance import ODDS_WORK, Allowance
from rulec.execute.call import attempt
from rulec.execute.program import Program
from rulec.immutable import immutable
from rulec.model.pack import Rule, Table
from rulec.model.totals import totals
from rulec.model.types import BOOL, Choice, Field, Numeric, Record, RowOf, Type, Value, without_none
from rulec.odds import phrases
from rulec.odds.bins import bins_of
from rulec.odds.budget import Runaway, TooLarge
from rulec.odds.comparison import Answer, Comparison, Part
from rulec.odds.grids import Grid, Series, grids_of
from rulec.odds.inquiry import Method, Request, field_formula, field_paths
from rulec.wording.results import without_pictures

_MOST_LINES, _MOST_SHARES, _MOST_OUTCOMES, _MOST_REFUSALS = 6, 12, 120, 5
_MOST_CELLS = 5000
_SEEDS = range(8)
_LARGEST_DRAWN = 10**300
_TOO_LARGE = "These odds are too much work, even to estimate. Try smaller inputs or a narrower range."
Kind = Literal["columns", "bars", "lines", "shares", "heatmap"]


@immutable
class Question:
    """`of` is a formula, or empty for the usual one. `over` pairs inputs with their ranges, which may be empty."""

    of: str = ""
    over: tuple[tuple[str, str], ...] = ()


@immutable
class Column:
    """A figure for each of a chart's `labels`, as a number and in words. A chance is a percentage."""

    name: str
    numbers: tuple[float | None, ...]
    words: tuple[str, ...]


@immutable
class Chart:
    """`axis` says what `labels` are, and `across` what the columns are. `extras` are listed but not drawn."""

    kind: Kind
    title: str
    axis: str
    labels: tuple[str, ...]
    columns: tuple[Column, ...]
    is_chance: bool = True
    across: str = ""
    extras: tuple[Column, ...] = ()


@immutable
class Charted:
    """`parts` pairs the formulas that are worth asking about with their labels. `ranges` are as they are written."""

    parts: tuple[tuple[str, str], ...] = ()
    asked: str = ""
    ranges: tuple[str, ...] = ()
    chart: Chart | None = None
    summary: str = ""
    notes: tuple[str, ...] = ()
    fault: str = ""
    sample: str = ""  # A question that could be typed.


def chart_odds(snapshot: Snapshot, setup: Setup, question: Question) -> Charted | None:
    """Return None if the rule or table cannot run, or its form has a fault."""
    program = program_with(snapshot, setup.name)
    if program is None or (filled := read_form(program, setup.name, setup.typed)).faults:
        return None
    parts = _parts(program, filled.rule.result_type)
    found = Charted(tuple((formula, label) for formula, (label, _) in parts.items()), question.of.strip())
    if numbers := [formula for formula, (_, type_) in parts.items() if isinstance(type_, Numeric)]:
        found = replace(found, sample=f"{numbers[-1]} > 0")
    try:
        with Allowance("working out these odds", ODDS_WORK).spending(None):
            request, spellings = _request(program, filled, question)
            asked = found.asked or _usual_part(program, filled, parts, len(request.ranges))
            found = replace(found, asked=asked, ranges=spellings)
            is_whole = asked == "result" and not isinstance(request.rule.result_type, Record)
            comparison = Comparison([request], None if is_whole else asked, Method(may_estimate=True))
            label = parts[asked][0] if asked in parts else asked
            return (_over_ranges if request.ranges else _distribution)(comparison, label, found)
    except CompileError as error:
        is_too_large = isinstance(error, TooLarge) and not isinstance(error, Runaway)
        return replace(found, fault=_TOO_LARGE if is_too_large else in_sentences(error.diagnostics[0]))


def _parts(program: Program, type_: Type) -> dict[str, tuple[str, Type]]:
    """Return the label and type of each field of a result, by the formula that reads it."""
    paths: Sequence[tuple[Field, ...]] = [path for path in field_paths(type_) if path]
    whole = {} if paths else {"result": ("Row" if isinstance(type_, RowOf) else "Result", type_)}
    if isinstance(type_, RowOf):
        columns = (column.field for column in program.pack.tables[type_.table].columns)
        paths = [(each,) for each in columns if _is_figure(each.type) or isinstance(without_none(each.type), Choice)]
    return whole | {
        field_formula(path): (": ".join(each.label for each in path), path[-1].type)
        for path in paths
        if without_pictures(path[-1:])
    }


def _usual_part(program: Program, filled: Filled, parts: Mapping[str, tuple[str, Type]], ranges: int) -> str:
    """Of a record, choose the last field that the dice move, since a rule tends to end with what matters."""
    figures = [formula for formula, (_, type_) in parts.items() if _is_figure(type_)]
    if not isinstance(filled.rule.result_type, Record):
        return figures[0] if ranges and figures else "result"
    choices = [formula for formula, (_, type_) in parts.items() if isinstance(without_none(type_), Choice)]
    drawable = [formula for formula in parts if formula in figures or formula in choices and ranges < 2]
    outcomes = [attempt(program.loaded, filled.rule, filled.values, seed) for seed in _SEEDS]
    results = [each.value for each in outcomes if each.refusal is None]
    moved = [formula for formula in drawable if len({repr(_part_of(each, formula)) for each in results}) > 1]
    return (moved or drawable or [*parts] or ["result"])[-1]


def _part_of(value: Value, formula: str) -> Value:
    for name in formula.split("."):
        value = value[name] if isinstance(value, Mapping) else None
    return value


def _is_figure(type_: Type) -> bool:
    return without_none(type_) == BOOL or isinstance(without_none(type_), Numeric)


def _request(program: Program, filled: Filled, question: Question) -> tuple[Request, tuple[str, ...]]:
    entry = program.pack.entries[filled.rule.name]
    over = {key: text for key, text in question.over if key in fields_of(entry)}
    rule = program.subject(entry.name, {*filled.values, *over})
    fields = {each.name: each for each in rule.inputs}
    ranges, spellings = {}, []
    for key, text in over.items():
        each = _within_the_dice(entry, fields[key]) if not text.strip() else fields[key]
        now = filled.values.get(key, each.default.value if each.default else None)
        ranges[each], spelling = range_of(each, text, now)
        spellings.append(spelling)
    given = {key: value for key, value in filled.values.items() if key not in over}
    return Request(program, rule, given, ranges), tuple(spellings)


def _within_the_dice(entry: Rule | Table, field: Field) -> Field:
    """A table's roll may be any total, but the usual range for it is what its dice can show."""
    if not (isinstance(entry, Table) and entry.roll and field is entry.keys[0]):
        return field
    shown = totals(entry.roll.terms)
    low, high = (None if isinstance(end, float) else end for end in (shown[0][0][0], shown[-1][1][0] - 1))
    return replace(field, type=Numeric(True, None, low, high))


def _distribution(comparison: Comparison, label: str, found: Charted) -> Charted:
    inquiry = comparison.sides[0]
    figures = inquiry.whole
    answer = Answer(0, "", inquiry, figures)
    found = replace(found, notes=(*phrases.refusal_words(answer), phrases.standing_words([figures]).strip()))
    if (part := Part(label, [answer], [])).is_certain:
        return replace(found, summary=phrases.certain_words(part, 1), notes=())
    if not figures.odds.outcomes:
        return found
    bins = bins_of([answer])
    chances = [each.chances[0] for each in bins]
    words = tuple(phrases.chance_words(figures, chance) for chance in chances)
    tails = [each.at_least[0] for each in bins]
    at_least = tuple("" if tail is None else phrases.chance_words(figures, tail, tail) for tail in tails)
    chart = Chart(
        "columns" if figures.is_numeric else "bars",
        f"Chances of {label}",
        label,
        tuple(each.label for each in bins),
        (Column("Chance", tuple(_number(chance, 100) for chance in chances), words),),
        extras=(Column("At least", tuple(_number(tail, 100) for tail in tails), at_least),) if any(at_least) else (),
    )
    return replace(found, chart=chart, summary=phrases.summary_words(answer) if figures.is_numeric else chart.title)


def _over_ranges(comparison: Comparison, label: str, found: Charted) -> Charted:
    inquiry = comparison.sides[0]
    is_figure = _is_figure(inquiry.type)
    grid = grids_of(comparison)[0] if is_figure else _shares(comparison, label)
    columns = tuple(
        Column(
            series.label,
            tuple(_number(series.figure(row), 1 if grid.is_mean else 100) for row in grid.rows),
            tuple(phrases.cell_words(series.cells.get(row), series.outcome) for row in grid.rows),
        )
        for series in grid.columns
    )
    kind: Kind = "lines" if is_figure else "shares"
    if len(columns) > (_MOST_LINES if is_figure else _MOST_SHARES):
        kind = "heatmap"
    title = f"{'Mean' if grid.is_mean else 'Chance' if is_figure else 'Chances'} of {label}"
    title += f", by {grid.down}" + (f" and {grid.across}" if grid.across else "")
    cells = list(inquiry.cells.values())
    refusals = phrases.refusal_notes(cells)
    if rest := refusals[_MOST_REFUSALS:]:
        refusals[_MOST_REFUSALS:] = [f"And {plural(len(rest), 'other refusal')}."]
    chart = Chart(kind, title, grid.down, tuple(grid.rows), columns, not grid.is_mean, grid.across)
    notes = (*phrases.partial_notes(cells), *refusals, phrases.standing_words(cells).strip())
    return replace(found, chart=chart if columns else None, summary=title, notes=notes)


def _shares(comparison: Comparison, label: str) -> Grid:
    """Give each outcome a column of its chances, as for the rows of a table under a growing modifier."""
    inquiry = comparison.sides[0]
    hint = "Ask a question whose answer is a number, or yes or no."
    (down, values), *others = inquiry.request.ranges.items()
    if others:
        raise Fault("type", "a chart over two inputs needs one figure for each pair of them", None, hint)
    cells = {inquiry.words(value, down.type): inquiry.cells[value,] for value in values}
    outcomes = list(dict.fromkeys(outcome for cell in cells.values() for outcome in cell.odds.outcomes))
    if len(outcomes) > _MOST_OUTCOMES or len(outcomes) * len(cells) > _MOST_CELLS:
        raise Fault("limit", f"{len(outcomes):,} different results are too many for one chart", None, hint)
    if isinstance(type_ := without_none(inquiry.type), Choice):
        outcomes.sort(key=lambda member: type_.positions.get(member, 0))
    columns = [Series(inquiry.words(outcome, inquiry.type), cells, outcome) for outcome in outcomes]
    return Grid("", label, False, down.label, "", list(cells), columns)


def _number(figure: Fraction | None, scale: int) -> float | None:
    return None if figure is None or abs(figure) > _LARGEST_DRAWN else float(figure * scale)
