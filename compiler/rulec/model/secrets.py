"""Works out everything that must be kept from the players, starting from what is marked `secret`.

Secrecy spreads. A column of a secret type is hidden, a table with no column left is hidden, a rule that reads that
table is withheld, a column worked out by that rule is hidden, and so on until nothing more is found.
"""

from collections.abc import Iterator

from rulec.model.call_graph import entries_used, entry_used
from rulec.model.expressions import Apply, Assign, Call, Const, Expr, Var, is_op, reads, statements_in, within
from rulec.model.operators import Op
from rulec.model.pack import Column, Pack, Rule, Table
from rulec.model.row_values import rows_named
from rulec.model.types import Choice, Field, ListOf, Numeric, Record, RowOf, Type, Value, innermost

# These operations depend on every field of a record or row that they are given.
_ON_WHOLE_VALUES = (Op.EQUAL, Op.NOT_EQUAL, Op.IN, Op.JOIN, Op.UNIQUE, Op.SHOW)


class Secrets:
    """What one pack hides. Whatever `also` hides is hidden here too, which suits the base of a house rule."""

    def __init__(self, pack: Pack, also: "Secrets | None" = None) -> None:
        self.pack = pack
        self.names = {name for name, each in pack.entries.items() if each.info.secret}
        self.names |= {name for name, each in pack.types.items() if each.info.secret}
        self.options = {name for name, each in pack.options.items() if each.info.secret}
        # Each hidden input, column or field, as the name of its rule, table or type and its own name.
        self.parts = {(name, column) for name, table in pack.tables.items() for column in table.secret_columns}
        # The rules whose prose may be shown, but not their working.
        self.withheld: set[str] = set()
        # The stored columns in which some `$(…)` is replaced, as the name of the table and of the column.
        self.veiled: set[tuple[str, str]] = set()
        self._unnamed_types: set[Type] = set()
        if also:
            self.names |= also.names
            self.options |= also.options
            self.parts |= also.parts
        count = 0
        while count < (count := self._count()):
            self._spread()

    def __bool__(self) -> bool:
        return bool(self._count())

    def hides(self, section: str, name: str) -> bool:
        return section != "sheets" and name in (self.options if section == "options" else self.names)

    def has_type(self, type_: Type) -> bool:
        item = innermost(type_)
        match item:
            case Numeric() if item.measure:
                return item.measure.name in self.names
            case Choice() if item.tables:
                return not self.names.isdisjoint(item.table_names)
            case RowOf():
                return item.table in self.names
            case Choice(table=True) | Record(origin="type" | "rule" | "row"):
                return item.name in self.names
        return item in self._unnamed_types

    def has_field(self, owner: str, field: Field) -> bool:
        is_declared_so = not self.names.isdisjoint(field.declared)
        if field.default and self.in_value(field.default.value, field.type):
            return True
        return is_declared_so or (owner, field.name) in self.parts or self.has_type(field.type)

    def in_value(self, value: Value, type_: Type) -> bool:
        """Return whether a written value takes anything hidden from a row that it names."""
        return any(
            table in self.names or any((table, field.name) in self.parts for field in record.fields)
            for table, record in rows_named(value, type_)
        )

    def loses_parts(self, type_: Type) -> bool:
        """Return whether a value of this type has a hidden field or column somewhere inside it."""
        return self._loses_parts(type_, frozenset())

    def named_in(self, *formulas: Expr) -> bool:
        """Return whether the formulas themselves mention something hidden."""
        return any(map(self._is_named_by, within(*formulas)))

    def veils(self, table: Table, sentence: Apply, place: int) -> bool:
        """Return whether one piece of the text in a table's cell mentions something hidden."""
        cells = sentence.spellings[place].names
        return self.named_in(sentence.args[place]) or any((table.name, cell) in self.parts for cell in cells)

    def behind(self, *formulas: Expr) -> bool:
        """Return whether the values of the formulas depend on something hidden, however indirectly."""
        if self.named_in(*formulas):
            return True
        waiting, seen = entries_used(formulas), set[str]()
        obscured = self.names | self.withheld | {table for table, _ in self.veiled}
        while waiting:
            if (name := waiting.pop()) in obscured:
                return True
            if name not in seen:
                seen.add(name)
                waiting += entries_used(self._open_formulas(self.pack.entries[name]))
        return False

    def _open_formulas(self, entry: Table | Rule) -> Iterator[Expr]:
        if isinstance(entry, Rule):
            yield from entry.formulas()
            return
        for column in entry.columns:
            if column.formula and (entry.name, column.field.name) not in self.parts:
                yield column.formula.value
        yield from (formula for _, formula in self._open_texts(entry))

    def _open_texts(self, table: Table) -> Iterator[tuple[str, Expr]]:
        for row in table.rows:
            for place, formula in (row.live or {}).items():
                if (table.name, table.stored[place].name) not in self.parts:
                    yield table.stored[place].name, formula

    def _count(self) -> int:
        named = len(self.names) + len(self.options) + len(self.withheld)
        return named + len(self.parts) + len(self.veiled) + len(self._unnamed_types)

    def _spread(self) -> None:
        for name, named in self.pack.types.items():
            if self.has_field("", named.field):
                self.names.add(name)
            self._spread_to_record(named.type)
            if name in self.names:
                self._hide_own_choices(named.field, *(named.type.fields if isinstance(named.type, Record) else ()))
        for name, option in self.pack.options.items():
            if name in self.options or self.has_field("", option.field):
                self.options.add(name)
                self._hide_own_choices(option.field)
        for table in self.pack.tables.values():
            self._spread_to_table(table)
        for rule in self.pack.rules.values():
            self._spread_to_rule(rule)

    def _hide_own_choices(self, *fields: Field) -> None:
        """Hide the members that hidden fields list for themselves with `one_of`."""
        for field in fields:
            choice = innermost(field.type)
            if isinstance(choice, Choice) and not (choice.table_names or field.declared) and choice.name == field.name:
                self._unnamed_types.add(choice)

    def _spread_to_record(self, type_: Type) -> None:
        if isinstance(type_, Record) and type_.origin != "walk":
            hidden = [field for field in type_.fields if self.has_field(record_owner(type_), field)]
            self.parts |= {(record_owner(type_), field.name) for field in hidden}
            if type_.origin == "type" and len(hidden) == len(type_.fields):
                self.names.add(type_.name)

    def _spread_to_table(self, table: Table) -> None:
        name = table.name
        self.parts |= {(name, column.field.name) for column in table.columns if self._has_column(table, column)}
        keys = (*table.keys, *table.roll_inputs)
        is_bare = not table.choice and all((name, column.field.name) in self.parts for column in table.columns)
        if is_bare or (name, table.weight) in self.parts or any(self.has_field("", key) for key in keys):
            self.names.add(name)
        if name in self.names:
            self._hide_own_choices(*table.keys, *table.stored)
            return
        for column, formula in self._open_texts(table):
            sentences = (expr for expr in within(formula) if is_op(expr, Op.TEXT))
            if any(self.veils(table, each, place) for each in sentences for place in range(len(each.args))):
                self.veiled.add((name, column))

    def _has_column(self, table: Table, column: Column) -> bool:
        if self.has_field(table.name, column.field):
            return True
        if not column.formula:
            type_, place = column.field.type, table.stored.index(column.field)
            rows = table.rows if isinstance(innermost(type_), Record) else ()
            return any(self.in_value(row.cells[place], type_) for row in rows)
        cells = {(table.name, var.name) for var in reads(column.formula.value) if var.kind == "cell"}
        return bool(cells & (self.parts | self.veiled)) or self.behind(column.formula.value)

    def _spread_to_rule(self, rule: Rule) -> None:
        self._spread_to_record(rule.result_type)
        self.parts |= {(rule.name, field.name) for field in rule.inputs if self.has_field(rule.name, field)}
        steps = [each for each in statements_in((*rule.body, rule.result)) if isinstance(each, Assign)]
        inputs = {(rule.name, var.name) for var in reads(*rule.formulas()) if var.kind == "input"}
        has_secret_step = any(self.has_type(step.var.type) or self.names.intersection(step.declared) for step in steps)
        if has_secret_step or inputs & self.parts or self.named_in(*rule.formulas()):
            self.withheld.add(rule.name)
        if rule.name in self.names:
            own = (step for step in steps if not isinstance(step.value, Call))
            self._hide_own_choices(
                *(Field(step.var.name, step.var.type, step.span, declared=step.declared) for step in own)
            )
        if rule.name in self.names or rule.name in self.withheld:
            built = (expr.type for expr in rule.expressions if is_op(expr, Op.RECORD))
            self._unnamed_types |= {each for each in built if isinstance(each, Record) and each.origin == "walk"}

    def _is_named_by(self, expr: Expr) -> bool:
        if self.has_type(expr.type) or entry_used(expr) in self.names:
            return True
        match expr:
            case Var(kind="option"):
                return expr.name in self.options
            case Const(type=ListOf()):
                return expr.text in self.names  # All the members of a type, listed by its name.
            case Call():
                return expr.kind == "rule" and any((expr.target, name) in self.parts for name in expr.names)
            case Apply(op=Op.FIELD | Op.CELL):
                return (_owner(expr.args[0].type), expr.name) in self.parts
            case Apply(op=Op.RECORD):
                return any((_owner(expr.type), name) in self.parts for name in expr.names)
            case Apply(op=Op.SHOW | Op.JOIN) if isinstance(row := innermost(expr.args[0].type), RowOf):
                first = self.pack.fields_of(row)[0]  # A row reads as its first field.
                return (row.table, first.name) in self.parts or self.loses_parts(first.type)
            case Apply() if expr.op in _ON_WHOLE_VALUES:
                return any(self.loses_parts(arg.type) for arg in expr.args)
        return False

    def _loses_parts(self, type_: Type, seen: frozenset[Type]) -> bool:
        item = innermost(type_)
        if not isinstance(item, (Record, RowOf)) or item in seen:
            return False
        return any(
            (_owner(item), field.name) in self.parts or self._loses_parts(field.type, seen | {item})
            for field in self.pack.fields_of(item)
        )


def record_owner(record: Record) -> str:
    """Return the name under which a record's fields stand in `Secrets.parts`, apart from the inputs of its rule."""
    return record.name if record.origin in ("type", "row") else f"{record.origin} {record.name}"


def _owner(type_: Type) -> str:
    item = innermost(type_)
    if isinstance(item, Record):
        return record_owner(item)
    if isinstance(item, RowOf):
        return item.table
    return item.name if isinstance(item, Choice) else ""
