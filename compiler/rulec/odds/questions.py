"""Answers questions about a rule's odds, either exactly or by sampling."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, reduce
from operator import or_
from typing import Any

from rulec.codegen.python.names import attribute
from rulec.diagnostics import Fault
from rulec.execute.allowance import CALL_WORK, Allowance
from rulec.execute.program import Program
from rulec.model.call_graph import uses_table
from rulec.model.expressions import Apply, Assign, Call, Expr, Statement, is_op, reads
from rulec.model.operators import Op
from rulec.model.pack import Question, Rule
from rulec.model.types import Choice, Numeric, Record, Type, without_none
from rulec.odds.budget import MOST_WORK, Budget, TooLarge, cost_of_reducing
from rulec.odds.decks.views import CardViews, card_views
from rulec.odds.distribution import EXPLOSIONS, LEFT_OVER, NESTING, TALLIES, LateWeights, Refusal, chances
from rulec.odds.engine.calls import spelled_out
from rulec.odds.engine.certainty import is_foregone
from rulec.odds.engine.evaluator import Evaluator, Formula
from rulec.odds.engine.picking import with_places_noted
from rulec.odds.engine.planner import without_idle
from rulec.odds.engine.rewriting import changed, temporary
from rulec.odds.tables.cell_uses import CellUses, cell_uses, unread_tables
from rulec.syntax.numbers import exact

DEPTH = 9
MOST_SAMPLING_WORK = 1_000_000_000
# The work of an estimate is judged from this many runs.
_TRIAL_RUNS = 100
# The second pass, which keeps lists in order, may take this much work, on top of twice what the first answer took.
_WORK_IN_ORDER = 3_000_000
_HAIR = Fraction(1, 10**30)

Progress = Callable[[float], None]


@dataclass(frozen=True)
class Odds:
    """The probability of each result (`outcomes`) and of each refusal (`errors`), which together add up to 1.

    `exact` is false if the figures are estimates from `samples` runs, or if explosions, nested rolls or a tally that
    grows without end were cut off. `cuts` holds a bit flag for each kind of cut.
    """

    outcomes: dict[Any, Fraction]
    exact: bool
    errors: dict[str, Fraction] = field(default_factory=dict)
    samples: int | None = None
    cuts: int = 0

    @property
    def left_over(self) -> Fraction | None:
        """If a tally grows without end, the chance under which its walk was followed no further."""
        return LEFT_OVER if self.cuts & TALLIES else None

    def unsure(self, chance: Fraction) -> Fraction:
        """Move a chance of 0 or 1 slightly inwards if something was cut off, so that it never prints as certain."""
        return min(max(chance, _HAIR), 1 - _HAIR) if self.cuts else chance


def cut_off(answers: Iterable[Odds]) -> str:
    """Name what was cut off at some depth in any of the answers, or return an empty text."""
    cuts = reduce(or_, (odds.cuts for odds in answers), 0)
    return " and ".join(words for bit, words in ((EXPLOSIONS, "explosions"), (NESTING, "nested rolls")) if cuts & bit)


def tally_notes(answers: Iterable[Odds]) -> list[str]:
    """Return a sentence if any of the answers rests on a tally that grows without end."""
    note = "A tally that can grow without end was followed until less than one chance in a billion was left."
    return [note] if any(odds.left_over for odds in answers) else []


def mean_of(odds: Odds) -> Fraction:
    """Return the expected value, counting yes as 1, and no or a refusal as 0."""
    return sum((value * chance for value, chance in odds.outcomes.items()), Fraction())


class Asker:
    """Answers questions about one pack, sharing work between them.

    Each question may take `most_work`, or with `shared` all of them together may. `progress` is told the share spent.
    """

    def __init__(
        self,
        program: Program,
        depth: int = DEPTH,
        progress: Progress | None = None,
        shared: bool = False,
        most_work: float = MOST_WORK,
    ) -> None:
        self.loaded, self._program, self._depth = program.loaded, program, depth
        self._budget, self._progress, self._shared = Budget(most_work, progress), progress, shared
        self._evaluators: dict[tuple[CellUses | None, bool, CardViews], Evaluator] = {}
        self._plans: dict[tuple[Question, bool, bool], tuple[Evaluator, Formula]] = {}

    @cached_property
    def _budget_in_order(self) -> Budget:
        return Budget()

    def odds(self, question: Question, given: Mapping[str, Any], as_typed: bool = False) -> Odds:
        """Return the exact odds, or raise TooLarge. Invalid inputs give a refusal with a chance of 1.

        The first pass ignores the order of lists where it can. If that may have changed which refusal comes first, a
        second pass keeps the order. With `as_typed`, a table's own `$(…)` formulas may be left unrolled in the answer.
        """
        if not self._shared:
            self._budget.renew(self._budget.units)
        before = self._budget.spent
        with self._budget:
            odds, may_misorder_refusals = self._work_out(question, given, as_typed, in_order=False)
        if odds.errors and may_misorder_refusals:
            self._budget_in_order.renew(_WORK_IN_ORDER + 2 * (self._budget.spent - before))
            try:
                with self._budget_in_order:
                    odds, _ = self._work_out(question, given, as_typed, in_order=True)
            except TooLarge:
                odds = _with_refusals_as_one(odds)
        is_one_outcome = len(odds.outcomes) + len(odds.errors) == 1
        if odds.cuts and is_one_outcome and self._is_foregone(question, given):
            return replace(odds, exact=True, cuts=0)
        return odds

    def check_inputs(self, rule: Rule, given: Mapping[str, Any]) -> None:
        try:
            if rule.inputs:
                self._evaluator(None, in_order=False).calls.filled(rule.inputs, given)
        except self.loaded.refusals as error:
            raise Fault("value", str(error), None, "Correct that input.") from None

    def estimate(self, question: Question, given: Mapping[str, Any], samples: int, seed: int | None = None) -> Odds:
        """Estimate the odds by running the generated module."""
        function = self._evaluator(None, in_order=False).snippets.rule(self._as_rule(question))
        inputs = {attribute(name): value for name, value in given.items()}
        dice, counts = self.loaded.module.Dice(seed), Counter[Any]()
        allowance = Allowance("rolling these estimates", 2 * MOST_SAMPLING_WORK)
        with allowance:
            for run in range(samples):
                try:
                    counts[function(**inputs, dice=dice)] += 1
                except self.loaded.refusals as error:
                    counts[Refusal(str(error))] += 1
                if run + 1 == _TRIAL_RUNS or allowance.spent > CALL_WORK and run < _TRIAL_RUNS:
                    _check_samples(samples, allowance.spent / (run + 1))
                if self._progress and not run % 200:
                    self._progress(run / samples)
        return replace(_answer(counts, samples, question.formula.type, 0), exact=False, samples=samples)

    def _as_rule(self, question: Question) -> Rule:
        """Make a rule that gives the answer. It calls the module's own function, unless the question reads a step."""
        rule, result = question.rule, question.rule.result
        answer = replace(result, var=replace(result.var, type=question.formula.type), value=question.formula)
        reads_steps = any(var.kind == "step" and var is not result.var for var in reads(question.formula))
        if reads_steps or rule.name not in self.loaded.pack.rules:
            return replace(rule, body=(*rule.body, result), result=answer)
        names = tuple(field.name for field in rule.inputs)
        call = Call(rule.result_type, rule.variables, "rule", rule.name, names, span=result.span)
        return replace(rule, body=(replace(result, value=call),), result=answer)

    def _work_out(
        self, question: Question, given: Mapping[str, Any], as_typed: bool, in_order: bool
    ) -> tuple[Odds, bool]:
        """Return the odds, and whether ignoring the order of a list may have changed which refusal is reported."""
        if (key := (question, as_typed, in_order)) not in self._plans:
            self._plans[key] = self._plan(*key)
        evaluator, steps = self._plans[key]
        try:
            values = dict(
                zip(question.rule.variables, evaluator.calls.filled(question.rule.inputs, given), strict=True)
            )
        except evaluator.refusals as error:
            return Odds({}, True, {str(error): Fraction(1)}), False
        evaluator.cuts.found = 0
        distribution = steps.work(*map(values.__getitem__, steps.reads))
        evaluator.budget.spend(len(distribution.weights) * cost_of_reducing(distribution.total.bit_length()))
        odds = _answer(distribution.weights, distribution.total, question.formula.type, evaluator.cuts.found)
        return odds, evaluator.may_misorder_refusals

    def _plan(self, question: Question, as_typed: bool, in_order: bool) -> tuple[Evaluator, Formula]:
        pack, statements = self.loaded.pack, self.statements(question)
        uses: CellUses | None = None
        views: CardViews = ()
        if uses_table(pack, question):
            uses = cell_uses(pack, statements, pack.tables.get(question.rule.name) if as_typed else None)
            # Steps that the answer does not need may show the cards, so they are dropped before cards are grouped.
            may_idle = len(statements) > 2
            views = card_views(pack, without_idle(statements, self._evaluator(None, False)) if may_idle else statements)
        evaluator = self._evaluator(uses, in_order, views)
        return evaluator, evaluator.steps(statements)

    def _evaluator(self, uses: CellUses | None, in_order: bool, views: CardViews = ()) -> Evaluator:
        if (uses, in_order, views) not in self._evaluators:
            loaded = self._program.leaving_unread(unread_tables(self.loaded.pack, uses))
            budget = self._budget_in_order if in_order else self._budget
            self._evaluators[uses, in_order, views] = Evaluator(loaded, uses, self._depth, budget, in_order, views)
        return self._evaluators[uses, in_order, views]

    def _is_foregone(self, question: Question, given: Mapping[str, Any]) -> bool:
        rule = question.rule
        values = {each.name: each.default.value for each in rule.inputs if each.default} | dict(given)
        inputs = {var: values[var.name] for var in rule.variables}
        return is_foregone(self.loaded.pack, self.statements(question), inputs)

    def statements(self, question: Question) -> list[Statement]:
        """Return the rule's statements, with a last one that computes the question's formula."""
        statements, result = spelled_out(question.rule)
        whole, span = question.rule.result.var, question.rule.result.span

        def direct(expr: Expr) -> Expr | None:
            if is_op(expr, Op.FIELD) and expr.args[0] is whole and isinstance(result, Apply):
                return result.args[result.names.index(expr.name)]
            return result if expr is whole else None

        if question.formula is not result:
            statements.append(Assign(temporary(question.formula.type), changed(question.formula, direct), (), span))
        return with_places_noted(statements, question.expressions)


def _check_samples(samples: int, work_each: float) -> None:
    if samples * work_each > MOST_SAMPLING_WORK:
        fewer = float(f"{MOST_SAMPLING_WORK / 2 / work_each:.1g}")
        message = f"{samples:,} rolls would pass the limit of {MOST_SAMPLING_WORK:,} units of work"
        raise Fault("limit", message, None, f"Try `--sample {max(100, int(fewer))}`, or smaller inputs.")


def _with_refusals_as_one(odds: Odds) -> Odds:
    """Merge all refusals into one. Their total chance is exact even if the chance of each reason is not."""
    likeliest = max(odds.errors, key=odds.errors.__getitem__)
    return replace(odds, errors={f"for any reason, such as: {likeliest}": sum(odds.errors.values(), Fraction())})


def _answer(weights: Mapping[Any, int], total: int, type_: Type, cuts: int) -> Odds:
    if type(weights) is LateWeights and weights.outcomes.step > 0 and isinstance(type_, Numeric):
        return Odds(chances(weights.outcomes, weights.work(), total), not cuts, cuts=cuts)
    kinds = set(map(type, weights))
    if isinstance(type_, Numeric) and kinds == {int} or isinstance(type_, Record) and Refusal not in kinds:
        if kinds == {int} and (rising := sorted(weights)) != list(weights):
            weights = {each: weights[each] for each in rising}
        return Odds(chances(weights, weights.values(), total), not cuts, cuts=cuts)
    errors = {each.message: Fraction(weight, total) for each, weight in weights.items() if type(each) is Refusal}
    values = [each for each in weights if type(each) is not Refusal and each is not None]
    item = without_none(type_)
    if isinstance(item, Choice):
        values.sort(key=item.positions.__getitem__)
    elif all(isinstance(each, (int, Fraction)) for each in values) or _are_comparable(values):
        values.sort()
    values = (
        [exact(each) if type(each) is Fraction else each for each in values] if isinstance(item, Numeric) else values
    )
    if None in weights:
        values = [None, *values]
    outcomes = chances(values, map(weights.__getitem__, values), total)
    return Odds(outcomes, not cuts, errors, cuts=cuts)


def _are_comparable(values: list[Any]) -> bool:
    return all(type(each) is tuple and all(type(item) is int for item in each) for each in values)
