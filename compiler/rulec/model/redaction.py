"""Copies the types, values, formulas, rules and tables of a pack without their hidden parts."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rulec.model.expressions import (
    Apply,
    Assign,
    Const,
    Each,
    Expr,
    Require,
    Spelling,
    Statement,
    Var,
    as_typed,
    constant,
    located,
)
from rulec.model.operators import Op
from rulec.model.pack import Column, Info, Row, Rule, Table
from rulec.model.prose import Filled, Prose, prose_of
from rulec.model.secrets import Secrets, record_owner
from rulec.model.spelling import show_value
from rulec.model.types import (
    BOOL,
    NONE,
    TEXT,
    Field,
    Record,
    Type,
    Value,
    Written,
    innermost,
    with_innermost,
)
from rulec.syntax.typed_text import TypedText

VEIL = "[ask your GM]"
ASK_YOUR_GM = "Ask your GM for the details."


class Redactor:
    """Records and variables are told apart by identity, so each is copied once and the copy is used everywhere."""

    def __init__(self, secrets: Secrets) -> None:
        self.secrets = secrets
        self._records: dict[Record, Record] = {}
        self._variables: dict[Var, Var] = {}

    def prose(self, text: str) -> str:
        if not isinstance(text, Prose):
            return text
        hidden = self.secrets.options
        pieces = (
            VEIL + each.taken if isinstance(each, Filled) and each.options & hidden else each for each in text.pieces
        )
        return prose_of(pieces, text.form)

    def info(self, info: Info) -> Info:
        return replace(info, about=self.prose(info.about), notes=tuple(map(self.prose, info.notes)))

    def type(self, type_: Type) -> Type:
        record = innermost(type_)
        if not isinstance(record, Record):
            return type_
        return with_innermost(type_, lambda _: self._record(record))

    def _record(self, record: Record) -> Record:
        if record not in self._records:
            self._records[record] = replace(record, fields=self.fields(record_owner(record), record.fields))
        return self._records[record]

    def value(self, value: Value, type_: Type) -> Value:
        if isinstance(value, tuple):
            return tuple(self.value(item, type_) for item in value)
        record = innermost(self.type(type_))
        if isinstance(value, Mapping) and isinstance(record, Record):
            original = innermost(type_)
            assert isinstance(original, Record)
            kept = {field.name for field in record.fields} & value.keys()
            return {each.name: self.value(value[each.name], each.type) for each in original.fields if each.name in kept}
        return value

    def written(self, written: Written, type_: Type) -> Written:
        if not self.secrets.loses_parts(type_):
            return written
        value = self.value(written.value, type_)
        return Written(value, show_value(value, type_, self.secrets.pack))

    def field(self, field: Field) -> Field:
        default = field.default and self.written(field.default, field.type)
        return replace(field, type=self.type(field.type), default=default, about=self.prose(field.about))

    def fields(self, owner: str, fields: Iterable[Field]) -> tuple[Field, ...]:
        return tuple(self.field(field) for field in fields if not self.secrets.has_field(owner, field))

    def variable(self, var: Var) -> Var:
        if var not in self._variables:
            self._variables[var] = replace(var, type=self.type(var.type))
        return self._variables[var]

    def formula(self, expr: Expr) -> Expr:
        """Copy a formula that mentions nothing hidden."""
        if isinstance(expr, Var):
            return self.variable(expr)
        if isinstance(expr, Const):
            return replace(expr, type=self.type(expr.type), value=self.value(expr.value, expr.type))
        copy = replace(expr, type=self.type(expr.type), args=tuple(map(self.formula, expr.args)))
        return replace(copy, item=self.variable(copy.item)) if isinstance(copy, Each) else copy

    def rule(self, rule: Rule) -> Rule:
        pairs = zip(rule.inputs, rule.variables, strict=True)
        variables = tuple(self.variable(var) for field, var in pairs if not self.secrets.has_field(rule.name, field))
        info, inputs = self.info(rule.info), self.fields(rule.name, rule.inputs)
        if rule.name not in self.secrets.withheld:
            return Rule(info, inputs, variables, self._block(rule.body), self._step(rule.result))
        # If one step names a secret, the names and order of the others may tell of it too, so none is kept.
        type_ = NONE if self.secrets.has_type(rule.result_type) else self.type(rule.result_type)
        refusal = Require(constant(BOOL, False), constant(TEXT, ASK_YOUR_GM), "no")
        result = Assign(Var(type_, (), "result", "Result", "step"), constant(type_, None), (), rule.result.span)
        return Rule(info, inputs, variables, (refusal,), result, is_withheld=True)

    def table(self, table: Table) -> Table:
        kept = [each for each in table.columns if (table.name, each.field.name) not in self.secrets.parts]
        places = [table.stored.index(each.field) for each in kept if not each.formula]
        columns = tuple(self._column(table, each) for each in kept)
        rows = table.rows
        is_pruned = any(self.secrets.loses_parts(field.type) for field in table.stored)
        if is_pruned or len(places) < len(table.stored) or table.live_formulas:
            rows = tuple(self._row(table, row, places) for row in rows)
        keys = tuple(map(self.field, table.keys))
        shown = {each.field.name for each in kept}
        table = replace(table, pictures={cell: each for cell, each in table.pictures.items() if cell[1] in shown})
        return replace(table, info=self.info(table.info), keys=keys, columns=columns, rows=rows, examples=())

    def _step(self, step: Assign) -> Assign:
        return replace(step, var=self.variable(step.var), value=self.formula(step.value), about=self.prose(step.about))

    def _block(self, block: Iterable[Statement]) -> tuple[Statement, ...]:
        return tuple(map(self._statement, block))

    def _statement(self, each: Statement) -> Statement:
        if isinstance(each, Assign):
            return self._step(each)
        if isinstance(each, Require):
            return replace(each, condition=self.formula(each.condition), message=self.formula(each.message))
        return replace(
            each,
            item=self.variable(each.item),
            source=self.formula(each.source),
            start=self._block(each.start),
            carried=tuple(map(self.variable, each.carried)),
            condition=each.condition and self.formula(each.condition),
            body=self._block(each.body),
            updates=tuple(map(self._step, each.updates)),
            record=self._record(each.record),
        )

    def _column(self, table: Table, column: Column) -> Column:
        field = self.field(column.field)
        if field.default and "$(" in field.default.text:
            field = replace(field, default=None)  # Each row that uses it gets its own copy, veiled as need be.
        return Column(field, column.formula and self._step(column.formula))

    def _row(self, table: Table, row: Row, places: Iterable[int]) -> Row:
        cells: list[Value] = []
        texts: list[TypedText | None] = []
        spans: list[object] = []
        live: dict[int, Expr] = {}
        for new_place, place in enumerate(places):
            type_, text = table.stored[place].type, row.texts[place]
            cell = self.value(row.cells[place], type_)
            if row.live and place in row.live:
                formula = located(self._veiled(table, row.live[place]), row.live[place].span)
                if (table.name, table.stored[place].name) in self.secrets.veiled:
                    cell = as_typed(formula)
                if not isinstance(formula, Const):
                    live[new_place] = formula
            if cell != row.cells[place] or text is None and "$(" in table.cell_text(row, place):
                text = show_value(cell, type_, self.secrets.pack)
            cells.append(cell)
            texts.append(text)
            spans += row.places[3 * place : 3 * place + 3]
        return Row(row.keys, tuple(cells), tuple(texts), tuple(spans), live or None, row.joined)

    def _veiled(self, table: Table, expr: Expr) -> Expr:
        """Copy a cell that holds `$(…)`: some text, or a list or record with such text in it."""
        if not isinstance(expr, Apply):
            return self.formula(expr)
        if expr.op is not Op.TEXT:
            type_ = self.type(expr.type)
            if not isinstance(type_, Record):
                return Apply(type_, tuple(self._veiled(table, arg) for arg in expr.args), expr.op)
            parts, names = dict(zip(expr.names, expr.args, strict=True)), tuple(each.name for each in type_.fields)
            return Apply(type_, tuple(self._veiled(table, parts[name]) for name in names), expr.op, names=names)
        args, spellings = list(expr.args), list(expr.spellings)
        hidden = [place for place in range(len(args)) if self.secrets.veils(table, expr, place)]
        for place in hidden:
            args[place], spellings[place] = constant(TEXT, VEIL), Spelling(VEIL)
        words = [str(arg.value) for arg in args if isinstance(arg, Const)]
        if hidden and len(words) == len(args):
            return constant(TEXT, expr.markup.filled(words) if expr.markup else "".join(words))
        copies = tuple(located(self.formula(arg), expr.span) for arg in args)
        return replace(expr, args=copies, spellings=tuple(spellings))
