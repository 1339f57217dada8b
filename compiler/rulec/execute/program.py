"""A checked pack together with the code generated from it."""

from collections.abc import Collection, Mapping
from functools import cached_property
from types import CodeType, ModuleType

from rulec.codegen.python.module import generate
from rulec.codegen.python.names import Names
from rulec.diagnostics import Mark, Report, plural, quoted
from rulec.execute.allowance import CALL_WORK, Allowance
from rulec.execute.loader import Loaded, load_module
from rulec.model.expressions import Assign, reads
from rulec.model.pack import Column, Pack, Row, Rule, Table
from rulec.model.pruning import needed_by
from rulec.model.types import Value


class Program:
    """Nothing is generated until it is asked for."""

    def __init__(self, pack: Pack, names: Names) -> None:
        self.pack, self.names = pack, names
        self._options: Mapping[str, Value] = {}
        self._variant: Program | None = None
        self._unread: dict[frozenset[str], Loaded] = {}

    @cached_property
    def source(self) -> str:
        return generate(self.pack, self.names)

    @cached_property
    def loaded(self) -> Loaded:
        return Loaded(self._code, self.pack, self.names, self._options)

    @cached_property
    def module(self) -> ModuleType:
        """The module just as it is shipped, for a caller of the library."""
        return load_module(self._code, self.names)

    def with_options(self, options: Mapping[str, Value]) -> "Program":
        """Other options get a copy of the module, since rows remember columns that were worked out from the old."""
        if not options:
            return self
        # Examples with the same options often follow each other, and loading a module takes a while.
        if not self._variant or self._variant._options != options:
            self._variant = Program(self.pack, self.names)
            self._variant._code, self._variant._options = self._code, options
        return self._variant

    def leaving_unread(self, tables: frozenset[str]) -> Loaded:
        """Return a copy of the module in which the text of these tables stays as typed."""
        if tables and tables not in self._unread:
            self._unread[tables] = Loaded(self._code, self.pack, self.names, self._options, tables)
        return self._unread[tables] if tables else self.loaded

    def traced(self, rule: Rule) -> Loaded:
        """Return a copy of the module, cut down to what this rule needs, that tells its `_trace` what it is doing."""
        part = needed_by(self.pack, rule)
        return Loaded(self._compiled(generate(part, self.names, traced=True)), self.pack, self.names, {})

    def subject(self, name: str, given: Collection[str]) -> Rule:
        """Return the named rule, or the named table as a rule that takes the inputs `given`."""
        from rulec.check.queries import subject

        return subject(self.pack, name, given)

    def row_values(self, table: Table, index: int) -> dict[str, Value]:
        """Return every column of a row. One that waits for text still to be rolled is given as its `$(formula)`."""
        row = table.rows[index]
        stored = {field.name: cell for field, cell in zip(table.stored, row.cells, strict=True)}
        return {
            column.field.name: self._worked_out(table, index, column.formula)
            if column.formula
            else stored[column.field.name]
            for column in table.columns
        }

    def check_columns(self, report: Report) -> set[str]:
        """Work every formula column out for every row, so that none can fail in play. Return the tables that fail."""
        tables = self.pack.tables.values()
        worked = [(table, column, column.formula) for table in tables for column in table.columns if column.formula]
        cells = sum(len(table.rows) for table, _, _ in worked)
        allowance = Allowance("working out the formula columns", CALL_WORK + 500 * cells)
        failed = set()
        for table, column, formula in worked:
            errors = report.errors
            with allowance.spending(formula.span):
                self._check_column(table, column, formula, report)
            if report.errors > errors:
                failed.add(table.name)
        return failed

    def _check_column(self, table: Table, column: Column, formula: Assign, report: Report) -> None:
        failures = []
        for index, row in enumerate(table.rows):
            try:
                self._worked_out(table, index, formula)
            except self.loaded.refusals as refusal:
                failures.append((row, refusal))
        if failures:
            row, reason = failures[0]
            message = f"the column `{column.field.name}` cannot be worked out for the row {quoted(row.label)}: {reason}"
            hint = "Change the row, or allow for it in the formula with `if … then … else …`."
            if len(failures) > 1:
                hint += f" It also fails for {plural(len(failures) - 1, 'other row')}."
            report.error("value", message, row.span, hint, marks=[Mark(formula.span, "the column's formula")])

    def _worked_out(self, table: Table, index: int, formula: Assign) -> Value:
        if _waits_for_dice(table, table.rows[index], formula):
            return f"$({' '.join(formula.written)})"
        cell = self.loaded.part(self.loaded.row(table, index), formula.var.name)
        return self.loaded.to_value(cell, formula.var.type, frozenset({table.name}))

    @cached_property
    def _code(self) -> CodeType:
        return self._compiled(self.source)

    def _compiled(self, source: str) -> CodeType:
        return compile(source, f"<{self.names.module}.py>", "exec", dont_inherit=True)


def _waits_for_dice(table: Table, row: Row, formula: Assign) -> bool:
    if not row.live:
        return False
    cells = {var.name for var in reads(formula.value) if var.kind == "cell"}
    return any(table.stored[place].name in cells for place in row.live) or any(
        _waits_for_dice(table, row, column.formula)
        for column in table.columns
        if column.formula and column.field.name in cells
    )
