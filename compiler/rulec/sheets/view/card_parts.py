"""Works out the texts, grids and charts that one description puts on every row's card."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import cast

from rulec.check.input_ranges import MOST_CELLS
from rulec.diagnostics import Fault, Span, quoted
from rulec.execute.allowance import Allowance
from rulec.model.cards import CardPart
from rulec.model.expressions import Var, bare
from rulec.model.pack import Question, Table
from rulec.model.sheets import Axis, Chart, Figure, Grid, Words
from rulec.model.types import TEXT, Value, Written, without_none
from rulec.odds.budget import TooLarge
from rulec.odds.questions import Asker, Odds
from rulec.sheets.view.entries import paragraphs
from rulec.sheets.view.grids_and_charts import Figures
from rulec.sheets.view.house_rules.marks import Marker
from rulec.sheets.view.parts import Entry
from rulec.sheets.view.tables import row_texts
from rulec.syntax.rich import joined


class RowWorker:
    """Answers questions about the rows of one table, each of which is known by its place."""

    def __init__(self, table: Table, figures: Figures, marker: Marker, allowance: Allowance) -> None:
        self._table, self._figures, self._marker, self._allowance = table, figures, marker, allowance
        self._program = marker.house.program
        self._asker = Asker(self._program)
        names = [field.name for field in (*table.keys, *(column.field for column in table.columns))]
        self._printed = [dict(zip(names, texts, strict=True)) for texts in row_texts(self._program, table)]

    def copies(self, question: Question, row: int) -> int:
        with self._naming(row, question.rule.info.span):
            if (count := cast(int, self._value(question, row))) < 0:
                raise Fault("value", f"there cannot be {count} copies", question.rule.info.span, "Use 0 or more.")
            return count

    def part(self, part: CardPart, row: int) -> Entry | None:
        """Return what the part puts on a row's card, with no title, or None if its `when` does not hold."""
        item = part.item
        with self._naming(row, item.info.span):
            if part.when and not self._value(part.when, row):
                return None
            if isinstance(item, Words):
                words = [each if isinstance(each, str) else self._words(each, row) for each in part.pieces]
                text = part.form.filled(words) if part.form else joined(*words)
                entry = Entry("", item.info.span, about=paragraphs(text))
            else:
                entry = self._figure(item, {name: self._value(each, row) for name, each in part.inputs.items()})
        return self._marker.card_part(entry, part)

    @contextmanager
    def _naming(self, row: int, span: Span) -> Iterator[None]:
        """Count the work, and add the row to any message, since one description stands for every card."""
        try:
            with self._allowance.spending(span):
                yield
        except Fault as fault:
            found = fault.diagnostics[0]
            message = f"on the card for {quoted(self._table.rows[row].label)}, {found.message}"
            raise Fault(found.code, message, found.span or span, found.hint) from None

    def _figure(self, item: Grid | Chart, values: Mapping[str, Value]) -> Entry:
        """A caption names the inputs that the sheet fixes. Those from the row go without saying."""
        axes = [axis.input.name for axis in (item.down, item.across) if axis] if isinstance(item, Grid) else []
        own = {name: Written(value, "") for name, value in values.items() if name not in axes}
        if isinstance(item, Chart):
            return self._figures.chart(replace(item, given={**item.given, **own}), unsaid=own)
        down, across = _filled(item.down, values, item), item.across and _filled(item.across, values, item)
        if len(down.values) * len(across.values if across else item.figures) > MOST_CELLS:
            raise Fault("limit", f"this grid passes the limit of {MOST_CELLS:,} cells", None, "Use fewer values.")
        return self._figures.grid(replace(item, given={**item.given, **own}, down=down, across=across), unsaid=own)

    def _words(self, figure: Figure, row: int) -> str:
        """A cell by itself prints just as it does in its table."""
        formula = bare(figure.question.formula)
        if figure.kind == "value" and isinstance(formula, Var) and formula.kind == "input":
            return self._printed[row][formula.name]
        odds = self._odds(figure.question, row)
        if figure.kind == "value" and formula.type == TEXT and len(odds.outcomes) == 1:
            return str(*odds.outcomes)  # Its spaces are kept, since they may part it from the words beside it.
        return self._figures.cell(figure, odds)

    def _value(self, question: Question, row: int) -> Value:
        outcome, *others = self._odds(question, row).outcomes
        if others:
            hint = "Use only what the row itself settles."
            raise Fault("value", "this depends on the dice, so it has no one value", question.rule.info.span, hint)
        return self._program.loaded.to_value(outcome, question.formula.type)

    def _odds(self, question: Question, row: int) -> Odds:
        table, span = self._table, question.rule.info.span
        cells = self._program.row_values(table, row)
        if table.choice:
            cells.setdefault(table.keys[0].name, table.choice.members[row])
        given = {
            # Text that is still to be rolled is given in words.
            field.name: self._printed[row][field.name]
            if without_none(field.type) == TEXT and table.rows[row].live and cells[field.name]
            else cells[field.name]
            for field in question.rule.inputs
        }
        try:
            odds = self._asker.odds(question, given)
        except TooLarge as refusal:
            raise Fault("limit", refusal.diagnostics[0].message, span, "Use fewer dice.") from None
        if odds.errors:
            hint = "Use `when` to leave out the rows that this does not suit."
            raise Fault("value", f"this can be refused: {next(iter(odds.errors))}", span, hint)
        return odds


def _filled(axis: Axis, values: Mapping[str, Value], grid: Grid) -> Axis:
    if axis.input.name not in values:
        return axis
    if not (found := cast(tuple[Value, ...], values[axis.input.name])):
        hint = "Use `when` to leave out the rows that this does not suit."
        raise Fault("value", f"`{axis.input.name}` has no values", grid.info.span, hint)
    return Axis(axis.input, tuple(Written(each, "") for each in found))
