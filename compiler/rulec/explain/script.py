"""Prepares the words of every explanation that a pack can give, so that a web page can tell a call without Python.

`play/story.js` tells a trace from this script, and `play/script.d.ts` gives its shape.
"""

from collections.abc import Iterator, Sequence

from rulec.execute.program import Program
from rulec.explain.blanks import Blanks, Data, TypeWriter, trimmed
from rulec.explain.story import LEFT_OUT, goes_without_saying, row_label
from rulec.explain.working import LONGEST, LONGEST_VALUE
from rulec.model.effects import Effects
from rulec.model.expressions import Assign, Call, Expr, Statement, Var, Walk, When, bare, statements_in
from rulec.model.pack import Pack, Rule, Table
from rulec.model.types import Field, Record, RowOf, Type, innermost
from rulec.wording.results import said


def story_script(program: Program, part: Pack, describe: TypeWriter) -> Data:
    """Return the script for the rules and tables of `part`. `describe` writes a type as the page reads it."""
    types: dict[Type, int] = {}

    def type_of(type_: Type) -> int:
        return types.setdefault(type_, len(types))

    effects = Effects(program.pack)
    rules = {name: _RuleWriter(program, effects, rule, type_of).written() for name, rule in part.rules.items()}
    tables = {name: _table(table, type_of) for name, table in part.tables.items()}
    return {
        "rules": rules,
        "tables": tables,
        "types": list(map(describe, types)),
        "longest": LONGEST,
        "longestValue": LONGEST_VALUE,
        "leftOut": LEFT_OUT,
    }


def _table(table: Table, type_of: TypeWriter) -> Data:
    return {
        "title": table.info.title,
        "keys": [_field(key, type_of) for key in table.keys],
        "row": type_of(RowOf(table.name, table.choice)),
        "labels": [row_label(table, row) for row in table.rows],
    } | trimmed(
        named=bool(table.choice),
        live=[index for index, row in enumerate(table.rows) if row.live],
    )


def _field(field: Field, type_of: TypeWriter) -> Data:
    return {"name": field.name, "label": field.label, "type": type_of(field.type)}


def _variables(rule: Rule) -> dict[Var, int]:
    """Number the variables of a rule, starting with its inputs."""
    statements = statements_in((*rule.body, rule.result))
    made = [
        each.var if isinstance(each, Assign) else each.item for each in statements if isinstance(each, Assign | Walk)
    ]
    return {var: slot for slot, var in enumerate(dict.fromkeys([*rule.variables, *made]))}


class _RuleWriter:
    def __init__(self, program: Program, effects: Effects, rule: Rule, type_of: TypeWriter) -> None:
        self._pack, self._effects, self._rule, self._type_of = program.pack, effects, rule, type_of
        self._statements = list(statements_in((*rule.body, rule.result)))
        self._slots = _variables(rule)
        self._blanks = Blanks(program, self._slots, type_of)

    def written(self) -> Data:
        rule = self._rule
        returned = [bare(part) for part in rule.result.value.args]
        slots = [self._slots[part] for part in returned if isinstance(part, Var) and part in self._slots]
        return {
            "title": rule.info.title,
            "inputs": list(map(self._input, rule.inputs)),
            "variables": [{"label": var.label, "type": self._type_of(var.type)} for var in self._slots],
            "statements": list(self._block((*rule.body, rule.result), 0, 0)),
            "result": self._type_of(rule.result_type),
        } | trimmed(returns=len(slots) == len(returned) and slots)

    def _input(self, field: Field) -> Data:
        written = _field(field, self._type_of)
        if default := field.default:
            written["usual"] = None if default.value is None else said(default.value, field.type, self._pack)
        if isinstance(record := innermost(field.type), Record):
            written |= trimmed(briefRows=list(self._tables_with_formulas_for(record)))
        return written

    def _tables_with_formulas_for(self, record: Record) -> Iterator[str]:
        """Yield each table whose rows need a formula column to stand for the record. They go by their names alone."""
        for table in self._pack.tables.values():
            worked = {column.field.name for column in table.columns if column.formula}
            if table.choice and any(field.name in worked for field in record.fields):
                yield table.name

    def _block(self, block: Sequence[Statement], depth: int, updates: int) -> Iterator[Data | None]:
        """Yield the statements in numbered order. They are inside `depth` walks, and the last `updates` are updates."""
        for at, each in enumerate(block):
            if isinstance(each, Assign):
                yield self._step(each, is_update=at >= len(block) - updates) | trimmed(depth=depth or None)
            elif isinstance(each, Walk):
                yield self._walk(each) | trimmed(depth=depth or None)
                yield from self._block(each.start, depth, 0)
                yield from self._block((*each.body, *each.updates), depth + 1, len(each.updates))
            else:
                yield None

    def _walk(self, walk: Walk) -> Data:
        condition = walk.condition and self._blanks.condition(walk.condition)
        return {"slot": self._slots[walk.item], "label": walk.label} | trimmed(isOpen=walk.is_open, needs=condition)

    def _step(self, step: Assign, is_update: bool) -> Data:
        written = trimmed(slot=self._slots[step.var], isUpdate=is_update, rolls=self._effects.rolls(step.value))
        if not is_update and goes_without_saying(self._rule, self._statements, step):
            return written | {"isSilent": True}
        if type(formula := step.value) is When:
            written["branches"] = [self._way(*each) for each in (*formula.branches, (None, formula.args[-1]))]
        return written | self._way(None, formula)

    def _way(self, condition: Expr | None, formula: Expr) -> Data:
        return trimmed(
            since=condition and self._blanks.condition(condition),
            working=self._blanks.working(formula),
            isCall=isinstance(bare(formula), Call),
            target=isinstance(formula, Call) and formula.target in self._pack.rules and formula.target,
        )
