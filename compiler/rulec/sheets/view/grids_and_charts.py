"""Grids and charts: what the rules give, worked out exactly and put into print."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from rulec.diagnostics import Fault, Span, listing
from rulec.diagnostics.wording import capital, small
from rulec.model.expressions import Apply, Expr, Logic, Var, bare, is_op
from rulec.model.operators import Op
from rulec.model.pack import Pack, Question, Rule
from rulec.model.sheets import Axis, Chart, Figure, Grid
from rulec.model.types import BOOL, TEXT, Numeric, RowOf, Type, Value, Written, without_none
from rulec.odds.budget import Budget, TooLarge
from rulec.odds.questions import DEPTH, Asker, Odds, cut_off, mean_of, tally_notes
from rulec.sheets.view.answers import Answers
from rulec.sheets.view.entries import entry_of
from rulec.sheets.view.parts import Align, Bar, ChartView, Entry, TableView
from rulec.sheets.view.tables import UNNAMED
from rulec.wording.averages import average_words
from rulec.wording.formulas import Wording
from rulec.wording.holds import Hold
from rulec.wording.values import given_words, number_words, percent_words, value_words

_REFUSED = "—"
_MOST_BARS = 24
_WORK_FOR_TEXT = 1_000_000
_TAIL = Fraction(1, 200)


def _cut_notes(answers: Sequence[Odds]) -> list[str]:
    cut = cut_off(answers)
    tallies = ["Odds leave out long runs rarer than one in a billion."] if tally_notes(answers) else []
    if cut == "explosions":
        return [f"Odds follow each die through at most {DEPTH} explosions.", *tallies]
    return [f"{capital(cut)} are followed at most {DEPTH} deep.", *tallies] if cut else tallies


def _mean_words(odds: Odds, type_: Type) -> str:
    mean = mean_of(odds)
    if words := average_words(mean, type_, 1):
        return words
    tenths = int(abs(mean) * 10 + Fraction(1, 2))
    unit = type_.measure.suffix if isinstance(type_, Numeric) and type_.measure else ""
    sign = "-" if mean < 0 < tenths else ""
    return number_words(f"{sign}{tenths // 10}.{tenths % 10}") + unit


class _Asking(Wording):
    """Words a question, naming the result's fields by themselves, since every question is about the result."""

    def __init__(self, pack: Pack, rule: Rule) -> None:
        super().__init__(pack)
        self._result = rule.result

    def words(self, expr: Expr, within: Hold = Hold.CASES) -> str:
        if bare(expr) is self._result.var and isinstance(step := bare(self._result.value), Var):
            return step.label
        return super().words(expr, within)

    def _part(self, expr: Apply) -> tuple[str, Hold]:
        text, hold = super()._part(expr)
        owner = expr.args[0]
        return text.removeprefix(f"{self.words(owner)}’s ") if bare(owner) is self._result.var else text, hold


class Figures:
    """Makes the entries for one pack's grids and charts."""

    def __init__(self, answers: Answers) -> None:
        self._answers, self._program, self._pack = answers, answers.program, answers.program.pack

    def grid(self, grid: Grid, unsaid: Collection[str] = ()) -> Entry:
        """`unsaid` names inputs in `given` that the caption leaves out."""
        down, across = grid.down, grid.across
        columns: list[tuple[Figure, dict[str, Written]]] = [(each, {}) for each in grid.figures]
        header = [each.label or self._subject(each) for each in grid.figures]
        if across:
            columns = [(grid.figures[0], {across.input.name: value}) for value in across.values]
            header = self._labels(across)
        budget = Budget()  # The whole grid may take as much work as one question.
        answers = [
            [
                self._ask(figure.question, {**grid.given, **column, down.input.name: value}, figure.span, budget)
                for figure, column in columns
            ]
            for value in down.values
        ]
        rows = tuple(
            (label, *(self.cell(figure, odds) for (figure, _), odds in zip(columns, line, strict=True)))
            for label, line in zip(self._labels(down), answers, strict=True)
        )
        aligns = (_align(down.input.type), *(_align(each.question.formula.type, each.kind) for each, _ in columns))
        table = TableView((down.input.label, *header), rows, aligns, across=across.input.label if across else "")
        found = [odds for line in answers for odds in line]
        refusals = [message for odds in found for message in odds.errors]
        if all(odds.errors for odds in found):
            message = f"every cell of this grid can be refused: {refusals[0]}"
            raise Fault("value", message, grid.info.span, "Choose inputs that the rule allows.")
        notes = [f"{_REFUSED} marks what the rules do not allow."] if refusals else []
        notes += _cut_notes(found)
        lead = (grid.figures[0].label or self._subject(grid.figures[0])) if across else ""
        lead = "" if lead == UNNAMED else lead
        entry = entry_of(grid.info)
        about = entry.about or (
            self._caption(lead, grid.figures[0].question, grid.given, unsaid) if grid.has_caption else ()
        )
        return replace(entry, about=about, table=table, notes=(*entry.notes, *notes))

    def chart(self, chart: Chart, unsaid: Collection[str] = ()) -> Entry:
        type_ = chart.question.formula.type
        odds, words = self._chart_odds(chart)
        if not odds.outcomes:
            message = f"this chart has nothing to show: {next(iter(odds.errors))}"
            raise Fault("value", message, chart.info.span, "Choose inputs that the rule allows.")
        runs = [[each] for each in odds.outcomes if each is not None]
        is_numeric = isinstance(without_none(type_), Numeric)
        groups = _gathered(odds, runs) if is_numeric else runs
        bars = [
            (self._run_words(run, type_, words), sum((odds.outcomes[each] for each in run), Fraction()))
            for run in ([[None], *groups] if None in odds.outcomes else groups)
        ]
        if without_none(type_) == TEXT or isinstance(type_, RowOf):
            bars = _with_others(bars)
        if odds.errors:
            bars.append(("Not allowed", sum(odds.errors.values(), Fraction())))
        if len(bars) > 4 * _MOST_BARS:
            message = f"this chart has more bars than the limit of {4 * _MOST_BARS}"
            raise Fault("limit", message, chart.info.span, "Ask `of` something with fewer outcomes.")
        longest = max(chance for _, chance in bars)
        has_mean = is_numeric and not odds.errors and None not in odds.outcomes
        view = ChartView(
            capital(self._words(chart.question)),
            tuple(
                Bar(label, round(float(chance / longest), 3), percent_words(odds.unsure(chance), 0))
                for label, chance in bars
            ),
            f"Average {_mean_words(odds, type_)}" if has_mean else "",
        )
        entry = entry_of(chart.info)
        about = entry.about or (self._caption("", chart.question, chart.given, unsaid) if chart.has_caption else ())
        return replace(entry, about=about, chart=view, notes=(*entry.notes, *_cut_notes([odds])))

    def _chart_odds(self, chart: Chart) -> tuple[Odds, Mapping[str, str]]:
        """Chart what comes up. If a table's text has too many forms for that, chart its rows, and word their text."""
        question, table = chart.question, self._pack.tables.get(chart.question.rule.name)
        formula = question.formula
        whole = formula.args[0] if is_op(formula, Op.FIELD) else formula
        if not (table and table.live_formulas and whole is question.rule.result.var):
            return self._ask(question, chart.given, chart.info.span, Budget()), {}
        with suppress(TooLarge):
            given = {name: each.value for name, each in chart.given.items()}
            odds = Asker(self._program, most_work=_WORK_FOR_TEXT).odds(question, given)
            if len(odds.outcomes) <= max(_MOST_BARS, len(table.rows)):
                return odds, {}
        cells = ((row.cells[place], expr) for row in table.rows for place, expr in (row.live or {}).items())
        words = {repr(typed): Wording(self._pack).sentence(expr) for typed, expr in cells}
        return self._ask(question, chart.given, chart.info.span, Budget(), as_typed=True), words

    def _ask(
        self, question: Question, given: Mapping[str, Written], span: Span, budget: Budget, as_typed: bool = False
    ) -> Odds:
        try:
            with budget:
                return self._answers.odds(question, {name: each.value for name, each in given.items()}, as_typed)
        except TooLarge as refusal:
            raise Fault("limit", refusal.diagnostics[0].message, span, "Use fewer dice, or fewer cells.") from None

    def cell(self, figure: Figure, odds: Odds) -> str:
        type_ = figure.question.formula.type
        if odds.errors:
            return _REFUSED
        if figure.kind == "chance":
            return percent_words(odds.unsure(odds.outcomes.get(True, Fraction())), 0)
        if figure.kind == "mean":
            return _mean_words(odds, type_)
        if len(odds.outcomes) > 1 or odds.cuts and type_ == BOOL:
            hint = f"Write `mean({figure.question.text})` for a number, or `chance(…)` for a yes or no."
            raise Fault("value", "this depends on the dice, so it has no one value to print", figure.span, hint)
        return self._run_words(list(odds.outcomes), type_, {})

    def _run_words(self, run: Sequence[Value], type_: Type, words: Mapping[str, str]) -> str:
        """Word one outcome, or a range of them. `words` holds the text of cells left as typed, by their `repr`."""

        def worded(value: Value) -> Value:
            if repr(value) not in words and isinstance(value, Mapping):
                return {name: worded(part) for name, part in value.items()}
            return words.get(repr(value), value)

        ends = (worded(self._program.loaded.to_value(each, type_)) for each in (run[0], run[-1]))
        first, last = (value_words(end, type_, self._pack) for end in ends)
        return first if len(run) == 1 else f"{first} to {last}"

    def _labels(self, axis: Axis) -> list[str]:
        return [value_words(each.value, axis.input.type, self._pack, each.text or None) for each in axis.values]

    def _words(self, question: Question) -> str:
        return _Asking(self._pack, question.rule).words(question.formula)

    def _subject(self, figure: Figure) -> str:
        words = self._words(figure.question)
        formula = bare(figure.question.formula)
        if figure.kind == "chance":
            is_claim = isinstance(formula, Logic) or isinstance(formula, Apply) and len(formula.args) > 1
            return f"Chance {'that' if is_claim else 'of'} {words}"
        if figure.kind == "mean":
            is_name = isinstance(formula, Var) or is_op(formula, Op.FIELD, Op.CELL)
            return f"Average {small(words)}" if is_name else f"Average of {words}"
        return capital(words)

    def _caption(
        self, lead: str, question: Question, given: Mapping[str, Written], unsaid: Collection[str]
    ) -> tuple[str, ...]:
        facts = given_words((each for each in question.rule.inputs if each.name not in unsaid), given, self._pack)
        text = ", ".join(filter(None, [lead, f"with {listing(facts, quote=False)}" if facts else ""]))
        return (f"{capital(text)}.",) if text else ()


def _align(type_: Type, kind: str = "value") -> Align:
    return "right" if kind != "value" or isinstance(without_none(type_), Numeric) else "left"


def _with_others(bars: list[tuple[str, Fraction]]) -> list[tuple[str, Fraction]]:
    """Where there are too many texts, the likeliest keep their bars and the rest share one."""
    if len(bars) <= 4 * _MOST_BARS:
        return bars
    bars = sorted(bars, key=lambda bar: -bar[1])
    others = bars[_MOST_BARS - 1 :]
    return [*bars[: _MOST_BARS - 1], (f"{len(others):,} others", sum((chance for _, chance in others), Fraction()))]


def _gathered(odds: Odds, runs: list[list[Value]]) -> list[list[Value]]:
    """Merge the unlikely outcomes at each end into one bar, then merge neighbours if there are still too many."""
    for end, step in ((-1, -1), (0, 1)):
        while len(runs) > _MOST_BARS / 2 and sum(odds.outcomes[each] for each in runs[end] + runs[end + step]) < _TAIL:
            tail = runs.pop(end)
            runs[end] = tail + runs[end] if end == 0 else runs[end] + tail
    width = -(-len(runs) // _MOST_BARS) or 1
    return [[each for run in runs[start : start + width] for each in run] for start in range(0, len(runs), width)]
