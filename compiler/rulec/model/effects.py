"""What running a formula involves: whether it rolls, and whether its cost is known to be small."""

from collections.abc import Iterable
from math import inf

from rulec.model.expressions import Apply, Call, Const, Each, Expr, Pool, Walk, is_op, reads, statements_in, within
from rulec.model.operators import Op
from rulec.model.pack import Pack, Rule, Table
from rulec.model.types import Choice, ListOf

# Anything that may cost more than this many dice and calls is metered against the limits.
SMALL_COST = 200


class Effects:
    """The text of the tables in `unread` counts as rolling nothing. Odds use this for text that they never look at."""

    def __init__(self, pack: Pack, unread: frozenset[str] = frozenset()) -> None:
        self._pack, self.unread = pack, unread
        self._rolls = dict.fromkeys(unread, False)
        self._costs: dict[str, float] = {}
        self._live_columns: dict[str, set[str]] = {}

    def is_live(self, table: Table) -> bool:
        return bool(table.live_formulas)

    def live_columns(self, table: Table) -> set[str]:
        """The columns that hold formulas in their text, or are worked out from such."""
        if table.name not in self._live_columns:
            found = {table.stored[place].name for row in table.rows for place in row.live or ()}
            worked = {each.field.name: reads(each.formula.value) for each in table.columns if each.formula}
            for _ in worked if found else ():
                found |= {name for name, read in worked.items() if found & {v.name for v in read if v.kind == "cell"}}
            self._live_columns[table.name] = found
        return self._live_columns[table.name]

    def fetched_table(self, expr: Expr) -> Table | None:
        """The table whose text this one operation works out, if any."""
        if isinstance(expr, Call) and expr.kind != "rule":
            name = expr.target
        elif is_op(expr, Op.ROWS) and not self._pack.tables[expr.name].choice:
            name = expr.name
        elif is_op(expr, Op.CELL) and isinstance(owner := expr.args[0].type, Choice):
            name = owner.name if expr.name in self.live_columns(self._pack.tables[owner.name]) else ""
        else:
            return None
        return self._pack.tables[name] if name and self.is_live(self._pack.tables[name]) else None

    def draws(self, expr: Expr) -> bool:
        """Whether this one operation can draw a die, its arguments aside."""
        if isinstance(expr, Pool) or isinstance(expr, Apply) and expr.op.traits.rolls:
            return True
        if isinstance(expr, Call) and expr.kind != "lookup":
            return expr.kind != "rule" or self.entry_rolls(self._pack.rules[expr.target])
        table = self.fetched_table(expr)
        return table is not None and self.entry_rolls(table)

    def rolls(self, *formulas: Expr) -> bool:
        return any(map(self.draws, within(*formulas)))

    def entry_rolls(self, entry: Rule | Table) -> bool:
        """Whether running the rule, or looking a row up, can draw a die."""
        if entry.name not in self._rolls:
            self._rolls[entry.name] = True  # A loop through tables' text is taken to roll.
            inside = entry.expressions if isinstance(entry, Rule) else within(*entry.live_formulas)
            self._rolls[entry.name] = any(map(self.draws, inside))
        return self._rolls[entry.name]

    def rule_is_metered(self, rule: Rule) -> bool:
        return self._rule_cost(rule) > SMALL_COST

    def roll_is_metered(self, table: Table) -> bool:
        return self._roll_cost(table) > SMALL_COST

    def are_metered(self, formulas: Iterable[Expr]) -> bool:
        return self._cost(formulas) > SMALL_COST

    def _rule_cost(self, rule: Rule) -> float:
        if rule.name not in self._costs:
            self._costs[rule.name] = inf
            if not any(isinstance(statement, Walk) for statement in statements_in(rule.body)):
                self._costs[rule.name] = 1 + self._cost(rule.formulas())
        return self._costs[rule.name]

    def _roll_cost(self, table: Table) -> float:
        terms = table.roll.terms if table.roll else ()
        if self.is_live(table) or any(term.explode or term.reroll for term in terms):
            return inf
        return 1 + sum(term.count for term in terms)

    def _cost(self, formulas: Iterable[Expr]) -> float:
        return sum(map(self.own_cost, within(*formulas)))

    def own_cost(self, expr: Expr) -> float:
        if isinstance(expr, Each) or self.fetched_table(expr):
            return inf
        if is_op(expr, Op.PICK, Op.SHUFFLE):
            return 1 if expr.op is Op.PICK else inf
        if isinstance(expr, Pool):
            count = expr.args[0]
            fixed = all(isinstance(arg, Const) for arg in expr.args) and not (expr.explode or expr.reroll)
            return count.value if fixed and isinstance(count, Const) and isinstance(count.value, int) else inf
        if isinstance(expr, Call):
            if expr.kind == "rule":
                return self._rule_cost(self._pack.rules[expr.target])
            if expr.kind == "draw":
                return inf
            return {"lookup": 1, "rolls": inf}.get(expr.kind) or self._roll_cost(self._pack.tables[expr.target])
        if isinstance(expr, Apply):
            return inf if expr.op in (Op.ROLL, Op.RANGE) or expr.op is Op.ADD and isinstance(expr.type, ListOf) else 0
        return 0
