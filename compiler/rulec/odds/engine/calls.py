"""The odds of calling a rule, rolling on a table, or rolling a value of the `dice` type."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from rulec.codegen.python.names import attribute
from rulec.model.expressions import Apply, Assign, Call, Expr, Statement, Var, constant, is_op, term_formula
from rulec.model.operators import Op
from rulec.model.pack import Rule, Table
from rulec.model.types import BOOL, NONE, Field, Record, Type, is_whole
from rulec.odds.dice.convolution import Repeated, summed
from rulec.odds.distribution import Distribution, certain, followed
from rulec.odds.engine.item_formulas import item_formula
from rulec.odds.engine.picking import picking_odds, with_places_noted
from rulec.odds.engine.rewriting import temporary
from rulec.runtime import DiceTerm, parse_dice

if TYPE_CHECKING:
    from rulec.odds.engine.evaluator import Evaluator

Work = Callable[..., Distribution]


def spelled_out(rule: Rule) -> tuple[list[Statement], Expr]:
    """Return the rule's statements, plus one for each field that is a formula, and its result in terms of those."""
    result = rule.result
    if not is_op(result.value, Op.RECORD):
        return [*rule.body, result], result.var
    steps = {
        arg: Assign(temporary(arg.type), arg, (), result.span) for arg in result.value.args if type(arg) is not Var
    }
    fields = [steps[arg].var if arg in steps else arg for arg in result.value.args]
    return [*rule.body, *steps.values()], result.value.given(fields)


def _is_plain(value: object, type_: Type) -> bool:
    """Say whether the value is a boolean or a bare whole number that fits the type as it stands."""
    if type(value) is not int:
        return type(value) is bool and type_ == BOOL
    if not is_whole(type_) or type_.measure:
        return False
    return (type_.low is None or type_.low <= value) and (type_.high is None or value <= type_.high)


class Calls:
    def __init__(self, evaluator: "Evaluator") -> None:
        self.evaluator, self.budget, self.loaded = evaluator, evaluator.budget, evaluator.loaded
        self._rules: dict[tuple[str, bool, frozenset[str] | None], Work] = {}
        self.total: Callable[[tuple[DiceTerm, ...]], Distribution] = evaluator.remembered(self._total, is_lasting=True)

    def with_arguments(
        self, expr: Expr, args: Sequence[Expr], ordered: bool, fields: Collection[str] | None = None
    ) -> Callable[[dict[Var, Any]], Distribution]:
        """Return a function from the variables to the call's distribution. `args` stand for its own, and never roll."""
        values, call = [item_formula(self.evaluator, arg) for arg in args], self.distribution(expr, ordered, fields)
        return lambda scope: call(*[each(scope) for each in values])

    def distribution(self, expr: Expr, ordered: bool, fields: Collection[str] | None) -> Work:
        """Return a function from the call's arguments, in written order, to the distribution of its result.

        If the result is a record, only `fields` need to be computed.
        """
        if is_op(expr, Op.PICK, Op.SHUFFLE):
            return picking_odds(expr, ordered, self.budget)
        if isinstance(expr, Apply):
            return self._operator(expr)
        assert isinstance(expr, Call)
        if expr.kind == "draw":
            return self.evaluator.decks.drawing(expr, ordered)
        pack = self.loaded.pack
        if expr.kind == "rule":
            inputs = pack.rules[expr.target].inputs
            work = self._rule(pack.rules[expr.target], ordered, None if fields is None else frozenset(fields))
        else:
            table = pack.tables[expr.target]
            inputs, work = table.keys if expr.kind == "lookup" else table.roll_inputs, self._table(expr, table, ordered)

        def call(*values: Any) -> Distribution:
            given = dict(zip(expr.names, values, strict=True))
            counts = (given["_n"], given.get("_different", False)) if expr.kind == "rolls" else ()
            return work(*counts, *self.filled(inputs, given))

        return call

    def pieces(self, call: Call, ordered: bool) -> Callable[[dict[Var, Any]], Repeated] | None:
        """Split the list of a rule that is one formula, as `Lists.pieces` would if it were written here."""
        evaluator = self.evaluator
        if call.kind != "rule" or evaluator.rolls(*call.args):
            return None
        rule = self.loaded.pack.rules[call.target]
        *before, last = with_places_noted([*rule.body, rule.result], rule.expressions)
        assert isinstance(last, Assign)
        if len(before) == 1 and isinstance(before[0], Assign) and before[0].var is last.value:
            last, before = before[0], []
        if before:
            return None
        pieces = evaluator.lists.pieces(last.value, ordered)
        values = [item_formula(evaluator, arg) for arg in call.args]

        def work(scope: dict[Var, Any]) -> Repeated:
            given = {name: value(scope) for name, value in zip(call.names, values, strict=True)}
            return pieces(dict(zip(rule.variables, self.filled(rule.inputs, given), strict=True)))

        return work

    def filled(self, inputs: Sequence[Field], given: Mapping[str, Any]) -> Sequence[Any]:
        """Take inputs by name, fill in defaults, validate them and return them in order."""
        values, are_plain = [], True
        for field in inputs:
            values.append(field.default.value if field.default and field.name not in given else given[field.name])
            are_plain = are_plain and _is_plain(values[-1], field.type)
        # Plain integers and booleans skip the checks, which can take longer to compile than the odds take.
        return values if are_plain else self.evaluator.snippets.checker(inputs)(*values)

    def _rule(self, rule: Rule, ordered: bool, fields: frozenset[str] | None) -> Work:
        if (rule.name, ordered, fields) not in self._rules:
            statements, result = spelled_out(rule)
            if fields is not None and isinstance(result, Apply) and isinstance(result.type, Record):
                pairs = zip(result.names, result.args, strict=True)
                result = result.given(arg if name in fields else constant(NONE, None) for name, arg in pairs)
            if result is not rule.result.var:
                statements.append(self.evaluator.giving(result))
            steps = self.evaluator.steps(with_places_noted(statements, rule.expressions), ordered)
            places = list(map(rule.variables.index, steps.reads))
            self._rules[rule.name, ordered, fields] = lambda *values: steps.work(*map(values.__getitem__, places))
        return self._rules[rule.name, ordered, fields]

    def _total(self, terms: tuple[DiceTerm, ...]) -> Distribution:
        return summed([(self.evaluator.distribution(term_formula(term)).work(), 1) for term in terms], self.budget)

    def _operator(self, expr: Apply) -> Work:
        """Handle an operator that rolls: `roll` on a dice value, or one that fetches rows whose text rolls."""
        if not (table := self.evaluator.effects.fetched_table(expr)):
            return lambda text: self.total(parse_dice(text))
        tables, name = self.evaluator.tables, attribute(expr.name)
        if expr.op is Op.ROWS:
            return lambda: tables.all_rows(table)

        def cell(row: object) -> Distribution:
            return self.evaluator.caught(lambda: certain(getattr(row, name)))

        return lambda member: followed(tables.look_up(table, [member]), cell, self.budget)

    def _table(self, call: Call, table: Table, ordered: bool) -> Work:
        tables = self.evaluator.tables
        if call.kind == "lookup":
            return lambda *keys: tables.look_up(table, keys)
        if call.kind == "roll":
            return lambda *values: tables.roll(table, values)
        return lambda count, different, *values: tables.roll_several(
            table, count, different, values, call.skip, ordered
        )
