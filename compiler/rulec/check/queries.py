"""Checks what is given to a pack after it has been compiled: an input, an `of` formula, or another pack's example.

Everything here works from the model alone, and changes nothing, so several callers can ask at once. Text comes as the
span that holds it, so that a message can point into it. Each function raises CompileError at a fault.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence

from rulec.check import examples, questions
from rulec.check.input_ranges import read_range
from rulec.check.namespace import Namespace
from rulec.check.rules.rule import CheckedRule, with_scope
from rulec.check.types.literals import read_value
from rulec.check.types.row_names import RowNames, fitting_names
from rulec.check.use_log import UseLog
from rulec.check.whole_pack import check_order_of_throws
from rulec.diagnostics import Report, Source, Span
from rulec.model.expressions import Var
from rulec.model.pack import Example, Pack, Question, Rule, Table, TypedExample
from rulec.model.types import TEXT, Choice, Field, Numeric, Record, Value, Written, without_none
from rulec.syntax.yaml.nodes import Map, Node, Scalar, node_from
from rulec.syntax.yaml.reader import read_yaml


def given_text(where: str, text: str) -> Span:
    """Return a span for text that is in no file. Messages name it by `where`."""
    return Span(Source(where, text), 0, len(text))


def subject(pack: Pack, name: str, given: Collection[str], span: Span | None = None) -> Rule:
    """Return the named rule, or the named table as a rule that takes the inputs `given`."""
    entry = pack.entries[name]
    return entry if isinstance(entry, Rule) else questions.table_as_rule(entry, given, span or entry.info.span)


def input_named(rule: Rule, name: Span) -> Field:
    return questions.input_named(_scalar(name, name.text.strip()), rule)


def check_given(rule: Rule, given: Collection[str], span: Span, form: str) -> None:
    """Refuse a call that lacks an input. `form` shows how to give one, with `{}` for its name."""
    questions.check_complete(rule, given, span, form)


def input_node(text: Span, field: Field, report: Report) -> Node:
    """Only brackets and quotes make a given value YAML; elsewhere `#` and `:` are text."""
    if without_none(field.type) != TEXT and text.text.lstrip().startswith(("[", "{", "'", '"')):
        # The padding keeps each part at its place on the line.
        return read_yaml(Source(text.source.path, " " * text.start + text.text), report)
    return _scalar(text, text.text)


def read_input(text: Span, field: Field, report: Report, pack: Pack | None = None) -> Value:
    """Read a value written as in a pack. With `pack`, the name of one of its rows may stand for a record."""
    rows = RowNames(_PackNamespace(pack, report), is_passed=True) if pack else None
    return read_value(input_node(text, field, report), field.type, field.name, rows)


def rows_standing_for(pack: Pack, record: Record) -> list[str]:
    """Return the names of the rows that may be given in place of the record."""
    return fitting_names(_PackNamespace(pack, Report()), record, record.span)


def read_input_range(text: Span, field: Field) -> Sequence[Value] | None:
    """Return the values of a range such as `1..12`, or None if the text is a single value."""
    return read_range(_scalar(text, text.text), field)


def read_question(pack: Pack, rule: Rule, formula: Span) -> Question:
    """Check a formula over the result, steps and inputs of a rule that `subject` gave."""
    report = Report()
    namespace = _PackNamespace(pack, report)
    with report.recovering():
        question = questions.read_question(namespace, with_scope(rule), _scalar(formula, formula.text))
        check_order_of_throws(pack, namespace.reordered_calls, report)
    report.raise_errors()
    return question


def read_example(pack: Pack, entry: str, typed: TypedExample) -> Example:
    """Read an example, which may come from another pack, by the types of this pack's rule or table."""
    report, node = Report(), node_from(typed.parts, typed.span)
    assert isinstance(node, Map)
    with report.recovering():
        example = examples.read_example(entry, node, node.text("name", "example"), _PackNamespace(pack, report))
    report.raise_errors()
    return example


def _scalar(span: Span, text: str) -> Scalar:
    return Scalar(span.source, span.start, span.end, text)


class _PackNamespace(Namespace):
    def __init__(self, pack: Pack, report: Report) -> None:
        super().__init__(report, UseLog())
        self._pack = pack
        self.types, self.options, self.tables, self.rules = pack.types, pack.options, pack.tables, pack.rules

    def named_type(self, name: str, span: Span) -> Field:
        return self._pack.types[name].field

    def option(self, name: str, span: Span) -> tuple[Var, Written, Field]:
        option = self._pack.options[name]
        return option.var, option.value, option.field

    def table(self, name: str, span: Span) -> Table:
        return self._pack.tables[name]

    def table_choice(self, name: str, span: Span) -> Choice | None:
        return self._pack.tables[name].choice

    def column_field(self, table: str, name: str, span: Span) -> Field:
        return next(column.field for column in self._pack.tables[table].columns if column.field.name == name)

    def stored_cells(self, table: str, row: str, columns: Collection[str], span: Span) -> Mapping[str, Value]:
        found = self._pack.tables[table]
        assert found.choice
        cells = zip(found.stored, found.rows[found.choice.positions[row] - 1].cells, strict=True)
        return {field.name: cell for field, cell in cells if field.name in columns}

    def fills_text(self, table: str, span: Span) -> bool:
        return bool(self._pack.tables[table].live_formulas)

    def rule(self, name: str, span: Span) -> CheckedRule:
        return with_scope(self._pack.rules[name])

    def choices(self) -> Iterator[Choice]:
        for name, named in self._pack.types.items():
            if isinstance(named.type, Choice) and named.type.name == name:
                yield named.type
        yield from (table.choice for table in self._pack.tables.values() if table.choice)

    def units(self) -> Mapping[str, Collection[str]]:
        return {
            name: named.type.measure.units
            for name, named in self._pack.types.items()
            if isinstance(named.type, Numeric) and named.type.measure and named.type.measure.name == name
        }

    def defined_at(self, section: str, name: str) -> Span:
        span: Span = getattr(self._pack, section)[name].info.span
        return span
