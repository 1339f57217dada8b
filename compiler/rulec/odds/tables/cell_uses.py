"""Finds how much of each table column a question's answer can depend on.

A cell such as `Rain for $(3d6) hours` has many possible texts, and a generator may have millions. Most questions never
read that text, or only compare it with a few fixed words. This pass follows text backwards, from the places where it is
observed to the columns that it can come from, so that the odds roll no more of a cell than the answer can depend on.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from enum import IntEnum

from rulec.immutable import immutable
from rulec.model.call_graph import entries_reached
from rulec.model.effects import Effects
from rulec.model.expressions import (
    Assign,
    Call,
    Const,
    Each,
    Expr,
    Require,
    Statement,
    Var,
    Walk,
    formulas_in,
    is_op,
    statements_in,
    within,
)
from rulec.model.operators import Op
from rulec.model.pack import Pack, Rule, Table
from rulec.model.refusals import Refusals
from rulec.model.types import NONE, TEXT, Choice, Record, RowOf, Type, innermost
from rulec.model.words import WORD_OPS


class Use(IntEnum):
    UNREAD = 0
    COMPARED = 1  # The text is only tested for being one of some fixed words.
    WHOLE = 2


@immutable
class CellUses:
    """`columns` holds the table, name and use of each column that is read. `words` are all that text is compared to."""

    columns: frozenset[tuple[str, str, Use]]
    words: frozenset[str]

    def of(self, table: Table, column: str) -> Use:
        return next((use for use in (Use.WHOLE, Use.COMPARED) if (table.name, column, use) in self.columns), Use.UNREAD)

    @property
    def other(self) -> str:
        """Return a placeholder for all texts that match none of the words. It is too long to be part of any."""
        return "?" * (1 + max(map(len, self.words), default=0))

    def may_match(self, text: str) -> bool:
        """Say whether the text, alone or joined to more, could equal one of the words."""
        return any(text in word for word in self.words)


def cell_uses(pack: Pack, statements: Sequence[Statement], listed: Table | None = None) -> CellUses | None:
    """Find the uses for a question whose last statement gives the answer. Return None if no cell holds a formula.

    If the answer is a plain listing of the table `listed`, that table's own text can stay as it was typed.
    """
    if not any(table.live_formulas for table in pack.tables.values()):
        return None
    entries = entries_reached(pack, formulas_in(statements))
    if not any(isinstance(entry, Table) and entry.live_formulas for entry in entries):
        return None
    flow = _Flow(pack, statements, entries)
    if listed:
        flow.list_rows(listed)
    elif isinstance(answer := statements[-1], Assign):
        flow.use(answer.value, Use.WHOLE)
    cells = [(place, use) for place, use in flow.uses.items() if isinstance(place, tuple)]
    columns = ((owner, name, use) for (owner, name), use in cells if owner in pack.tables)
    return CellUses(frozenset(columns), frozenset(flow.words))


def unread_tables(pack: Pack, uses: CellUses | None) -> frozenset[str]:
    """Find the tables whose text rolls, but is never read and cannot refuse. It need not be rolled at all."""
    if not uses:
        return frozenset()
    effects = Effects(pack)
    refusals = Refusals(pack, effects)
    return frozenset(
        name
        for name, table in pack.tables.items()
        if effects.entry_rolls(table)
        and not any(uses.of(table, column) for column in effects.live_columns(table))
        and not refusals.entry_may_refuse(table)
    )


class _Flow:
    """Tracks how text flows between places: variables, rule results (by rule name), and (owner, field) pairs."""

    def __init__(self, pack: Pack, statements: Sequence[Statement], entries: Sequence[Rule | Table]) -> None:
        self._pack = pack
        self.uses: dict[Hashable, Use] = {}
        self.words: set[str] = set()
        self._sources: defaultdict[Hashable, list[Expr]] = defaultdict(list)
        self._cells: dict[Var, Hashable] = {}
        self._entered: set[tuple[Type, Use]] = set()  # A row can hold rows of its own table.
        rules = [entry for entry in entries if isinstance(entry, Rule)]
        steps = list(statements_in([*statements, *(step for rule in rules for step in rule.body)]))
        exprs = [*within(*formulas_in(statements)), *(expr for entry in entries for expr in entry.expressions)]
        self._link_entries(entries)
        self._link_steps(steps)
        self._link_formulas(exprs)
        for expr in exprs:
            self._observe(expr)
        for step in steps:
            if isinstance(step, Require):
                self.use(step.message, Use.WHOLE)

    def _link_entries(self, entries: Iterable[Rule | Table]) -> None:
        for entry in entries:
            if isinstance(entry, Rule):
                self._sources[entry.name].append(entry.result.value)
                continue
            for row in entry.rows:
                for place, formula in (row.live or {}).items():
                    self._sources[entry.name, entry.stored[place].name].append(formula)
            for column in entry.columns:
                if column.formula:
                    self._sources[entry.name, column.field.name].append(column.formula.value)
                    cells = (each for each in within(column.formula.value) if isinstance(each, Var))
                    self._cells.update((cell, (entry.name, cell.name)) for cell in cells if cell.kind == "cell")

    def _link_steps(self, steps: Iterable[Statement]) -> None:
        for step in steps:
            if isinstance(step, Assign):
                self._sources[step.var].append(step.value)
            elif isinstance(step, Walk):
                self._sources[step.item].append(step.source)

    def _link_formulas(self, exprs: Iterable[Expr]) -> None:
        for expr in exprs:
            if isinstance(expr, Each):
                self._sources[expr.item].append(expr.args[0])
            elif isinstance(expr, Call) and expr.kind == "rule":
                inputs = {var.name: var for var in self._pack.rules[expr.target].variables}
                for name, arg in zip(expr.names, expr.args, strict=True):
                    self._sources[inputs[name]].append(arg)
            elif is_op(expr, Op.RECORD):
                for name, arg in zip(expr.names, expr.args, strict=True):
                    self._sources[_owner(expr.type), name].append(arg)

    def _observe(self, expr: Expr) -> None:
        """Record which text this one operation inspects. A cell that is not text always counts as wholly read."""
        if is_op(expr, Op.EQUAL, Op.NOT_EQUAL, Op.IN):
            for value, other in (expr.args, expr.args[::-1]):
                words = _fixed_words(other)
                self.words.update(words or ())
                self.use(value, Use.WHOLE if words is None else Use.COMPARED)
        elif is_op(expr, Op.UNIQUE) and expr.name:
            self._use_shown(expr.args[0], Use.WHOLE)
        elif is_op(expr, Op.SORT, Op.UNIQUE):
            self.use(expr.args[0], Use.WHOLE)
        elif isinstance(expr, Call) and expr.kind != "rule":
            self._observe_keys(expr, self._pack.tables[expr.target])
        elif innermost(expr.type) != TEXT and (place := self._place_of(expr)):
            self.uses[place] = Use.WHOLE

    def _observe_keys(self, call: Call, table: Table) -> None:
        # A lookup that can miss quotes its key in the refusal, and a row's name is matched loosely.
        is_compared = not table.choice and all(key.otherwise for key in table.rows[-1].keys)
        self.words.update(table.texts if is_compared else ())
        for arg in call.args:
            self.use(arg, Use.COMPARED if is_compared else Use.WHOLE)

    def list_rows(self, table: Table) -> None:
        for field in table.fields:
            is_as_typed = field in table.stored and (table.name, field.name) not in self.uses
            if not is_as_typed:
                self._use_field(RowOf(table.name), field.name, field.type, Use.WHOLE)
        for field in table.stored:
            if (table.name, field.name) in self.uses:
                self._use_place((table.name, field.name), Use.WHOLE)

    def use(self, expr: Expr, use: Use) -> None:
        """Record this use for the formula's value, and for all the text that can flow into it."""
        item = innermost(expr.type)
        if isinstance(item, (Record, RowOf)):
            for field in self._pack.fields_of(item):
                self._use_field(item, field.name, field.type, use)
        elif item != TEXT:
            return
        elif place := self._place_of(expr):
            self._use_place(place, use)
        elif is_op(expr, Op.SHOW):
            self._use_shown(expr.args[0], use)
        else:
            # Changing a text can make it match a word that it was no part of, so all of it is needed.
            use = Use.WHOLE if is_op(expr, *WORD_OPS) else use
            for arg in expr.args:
                if innermost(arg.type) == TEXT:
                    self.use(arg, use)

    def _use_shown(self, value: Expr, use: Use) -> None:
        """Record the use of a value that is inserted in text, where a row shows only its first field."""
        if isinstance(item := innermost(value.type), RowOf):
            for field in self._pack.fields_of(item)[:1]:
                self._use_field(item, field.name, field.type, use)
        else:
            self.use(value, use)

    def _use_field(self, owner: Record | RowOf, name: str, type_: Type, use: Use) -> None:
        item = innermost(type_)
        self._use_place((_owner(owner), name), use if item == TEXT else Use.WHOLE)
        if isinstance(item, (Record, RowOf)) and (item, use) not in self._entered:
            self._entered.add((item, use))
            for field in self._pack.fields_of(item):
                self._use_field(item, field.name, field.type, use)

    def _use_place(self, place: Hashable, use: Use) -> None:
        if self.uses.get(place, Use.UNREAD) < use:
            self.uses[place] = use
            for source in self._sources[place]:
                if innermost(source.type) == TEXT:
                    self.use(source, use)

    def _place_of(self, expr: Expr) -> Hashable:
        if isinstance(expr, Var):
            return self._cells.get(expr, expr)
        if is_op(expr, Op.FIELD, Op.CELL):
            return _owner(expr.args[0].type), expr.name
        return expr.target if isinstance(expr, Call) and expr.kind == "rule" else None


def _owner(type_: Type) -> Hashable:
    item = innermost(type_)
    return item.table if isinstance(item, RowOf) else item.name if isinstance(item, Choice) else item


def _fixed_words(expr: Expr) -> list[str] | None:
    """Return the texts in a written text or list of texts, or None for any other formula."""
    parts = expr.args if is_op(expr, Op.ITEMS) else (expr,)
    if all(isinstance(part, Const) and part.type in (TEXT, NONE) for part in parts):
        return [part.value for part in parts if isinstance(part, Const) and isinstance(part.value, str)]
    return None
