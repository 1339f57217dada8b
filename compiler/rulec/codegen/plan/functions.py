"""Plans each rule and lone formula of a pack."""

from dataclasses import replace

from rulec.codegen.plan.formulas import FormulaPlanner
from rulec.codegen.plan.lookups import Lookup, plan_lookup
from rulec.codegen.plan.nodes import Function, Invoke, PlannedWalk
from rulec.model.effects import SMALL_COST, Effects
from rulec.model.expressions import (
    Assign,
    Call,
    Const,
    Expr,
    Pool,
    Require,
    Statement,
    Walk,
    formulas_in,
    is_op,
    within,
)
from rulec.model.operators import Op
from rulec.model.pack import Pack, Rule, Table
from rulec.model.refusals import Refusals


class Plan:
    """The plan of one pack. Each part is made when it is first asked for.

    Without `shortcuts`, every call goes through the public function and every die is scored as it falls. That suits
    code that is traced, or that is added to a module which has been loaded already.
    """

    def __init__(self, pack: Pack, shortcuts: bool = True, unread: frozenset[str] = frozenset()) -> None:
        self.pack, self.shortcuts = pack, shortcuts
        self.effects = Effects(pack, unread)
        self.refusals = Refusals(pack, self.effects)
        self._functions: dict[Rule, Function] = {}
        self._lookups: dict[Table, Lookup] = {}
        self._tables: dict[Table, dict[Expr, Expr]] = {}
        self._calls: dict[Rule, int] = {}

    def lookup(self, table: Table) -> Lookup:
        if table not in self._lookups:
            self._lookups[table] = plan_lookup(table, self.shortcuts and not self.effects.is_live(table))
        return self._lookups[table]

    def formula(self, expr: Expr, is_metered: bool) -> Expr:
        """Plan a formula that stands alone, such as a cell or a column. Its value is kept, so it is held to limits."""
        return FormulaPlanner(self, is_metered).kept(expr)

    def formulas_of(self, table: Table) -> dict[Expr, Expr]:
        """Return the plan for each formula of a table's columns and cells. Cells always count their work."""
        if table not in self._tables:
            columns = (column.formula.value for column in table.columns if column.formula)
            self._tables[table] = {each: self.formula(each, self.effects.are_metered([each])) for each in columns}
            self._tables[table].update((each, self.formula(each, is_metered=True)) for each in table.live_formulas)
        return self._tables[table]

    def function(self, rule: Rule, is_metered: bool = False) -> Function:
        """Plan a rule. It is metered if it is told to be, or if its cost is not known to be small."""
        if rule not in self._functions:
            is_metered = is_metered or self.effects.rule_is_metered(rule) and not self._throws_one_pool(rule)
            counts_calls = is_metered and self._calls_from(rule) > SMALL_COST
            planner = FormulaPlanner(self, is_metered, is_repeated=counts_calls)
            body = self._block(planner, rule.body)
            result = replace(rule.result, value=planner.kept(rule.result.value))
            takes_dice = is_metered or self.effects.rolls(*rule.formulas())
            bounds = planner.bounds(rule.result.value)
            planned = replace(rule, body=body, result=result)
            self._functions[rule] = Function(planned, is_metered, counts_calls, takes_dice, bounds)
        return self._functions[rule]

    def _throws_one_pool(self, rule: Rule) -> bool:
        """Say whether the rule's only cost is one total of plain dice, which holds itself to the limit."""
        inside = rule.expressions
        costly = [expr for expr in inside if self.effects.own_cost(expr)]
        if len(costly) != 1 or any(isinstance(statement, Walk) for statement in rule.body):
            return False
        pool = costly[0]
        is_total = any(is_op(expr, Op.SUM) and expr.args[0] is pool for expr in inside)
        return is_total and isinstance(pool, Pool) and pool.plain and not pool.keep and isinstance(pool.args[1], Const)

    def _calls_from(self, rule: Rule) -> int:
        """Count the calls that one call of the rule leads to, taking each loop once."""
        if rule not in self._calls:
            calls = (expr for expr in rule.expressions if isinstance(expr, Call) and expr.kind == "rule")
            self._calls[rule] = 1 + sum(self._calls_from(self.pack.rules[call.target]) for call in calls)
        return self._calls[rule]

    def _block(self, planner: FormulaPlanner, statements: tuple[Statement, ...]) -> tuple[Statement, ...]:
        planned: list[Statement] = []
        for each in statements:
            if isinstance(each, Assign):
                planned.append(replace(each, value=planner.step(each.var, each.value)))
            elif isinstance(each, Require):
                planned.append(
                    replace(each, condition=planner.value(each.condition), message=planner.value(each.message))
                )
            else:
                planned.append(self._walk(planner, each))
        return tuple(planned)

    def _walk(self, planner: FormulaPlanner, walk: Walk) -> PlannedWalk:
        """A tally is held to the limits at its start and after every pass, since it can grow on each."""
        source = planner.source(walk.item, walk.source, is_counted=walk.condition is None)
        start = [replace(each, value=planner.kept(each.value)) for each in walk.start if isinstance(each, Assign)]
        planner.tallies.update(walk.carried)
        with planner.looping():
            condition = walk.condition and planner.value(walk.condition)
            body = self._block(planner, walk.body)
            updates = tuple(replace(each, value=planner.kept(each.value)) for each in walk.updates)
        source_first = self._has_effects(walk.source) and self._has_effects(*formulas_in(walk.start))
        parts = {"source": source, "start": tuple(start), "condition": condition, "body": body, "updates": updates}
        return PlannedWalk(**{**vars(walk), **parts}, source_first=source_first)

    def _has_effects(self, *formulas: Expr) -> bool:
        return self.effects.rolls(*formulas) or self.refusals.may_refuse(*formulas)


def trusted_targets(*formulas: Expr) -> set[str]:
    """Return the names of the rules that these planned formulas call without checks."""
    return {expr.call.target for expr in within(*formulas) if isinstance(expr, Invoke) and expr.is_trusted}
