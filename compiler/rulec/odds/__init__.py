"""Computes the exact probability of each result of a rule, from the checked model.

Listing every combination of faces would take exponential time, so the engine uses dynamic programming. It runs the rule
once, with a probability distribution in place of each rolled value. When a value is no longer needed it is summed out,
and outcomes that differed only in that value merge. A distribution maps outcomes to integer weights, so nothing is
rounded. A refusal (a run-time error of the rule) is one more outcome. Only exploding dice, endlessly nested tables and
tallies that grow without end are cut off, and the answer then says so.

For example, take the steps `a: d4`, `b: d4` and `hit: a + b >= 7`. `a` and `b` each have four outcomes of weight 1.
Their sum has the weights 1, 2, 3, 4, 3, 2, 1 for the totals 2 to 8. Nothing reads `a` or `b` again, so those seven
outcomes replace the sixteen pairs. The comparison merges them into {no: 13, yes: 3}, a chance of 3/16.

`questions` is the entry point. `engine.evaluator` compiles formulas, with `engine.planner` splitting them into
instructions and `engine.joint_states` running those. `dice` and `tables` supply the distributions of the rolls.
"""
