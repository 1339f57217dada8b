"""Proves that odds which were cut off hide no result below the lowest that they list."""

from collections.abc import Mapping
from dataclasses import replace

from rulec.model.bounds import Bounds, bounds_of
from rulec.model.endless import changes
from rulec.model.expressions import Apply, Assign, Expr, Logic, Var, Walk, constant
from rulec.model.operators import Op
from rulec.model.pack import Question
from rulec.model.types import BOOL, Numeric
from rulec.odds.budget import TooLarge
from rulec.odds.questions import Asker, Odds
from rulec.syntax.numbers import Number


def has_floor(asker: Asker, question: Question, given: Mapping[str, object], odds: Odds) -> bool:
    """The proof comes from the bounds of the dice, or from the answer being a walk's tally that never falls."""
    if not (odds.cuts and odds.outcomes and isinstance(question.formula.type, Numeric)):
        return False
    rule, lowest, statements = question.rule, min(odds.outcomes), asker.statements(question)
    known: dict[Expr, Bounds] = {
        var: (value, value) for var in rule.variables if isinstance(value := given.get(var.name), Number)
    }
    steps: dict[Expr, Expr] = {step.var: step.value for step in statements if isinstance(step, Assign)}
    for var, formula in steps.items():
        known[var] = bounds_of(formula, known)
    answer = next(reversed(steps))
    if known[answer][0] >= lowest:
        return True
    while answer in steps:
        answer = steps[answer]
    walk = next((each for each in rule.body if isinstance(each, Walk) and answer in each.carried), None)
    if not (walk and walk.condition and isinstance(answer, Var) and changes(walk, known)[answer][0] >= 0):
        return False
    # Once the tally has reached the lowest result it stays there or above, so the walk need be followed only so far.
    is_below = Apply(BOOL, (answer, constant(answer.type, lowest)), Op.LESS)
    short = replace(walk, condition=Logic(BOOL, (is_below, walk.condition), "and"))
    shortened = replace(rule, body=tuple(short if each is walk else each for each in rule.body))
    try:
        early = asker.odds(replace(question, rule=shortened), given)
    except TooLarge:
        return False
    return early.exact and not early.errors and min(early.outcomes) >= lowest
