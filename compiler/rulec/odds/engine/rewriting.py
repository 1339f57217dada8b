"""Makes changed copies of formulas and steps."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rulec.model.expressions import Assign, Expr, Require, Statement, Var
from rulec.model.types import Type


def temporary(type_: Type) -> Var:
    return Var(type_, (), "value", "", "step")


def changed(expr: Expr, change: Callable[[Expr], Expr | None]) -> Expr:
    """Return the formula with each subexpression replaced by `change(it)`, wherever that is not None."""
    if found := change(expr):
        return found
    args = tuple([changed(arg, change) for arg in expr.args])
    return expr if args == expr.args else expr.given(args)


def rewritten(statement: Statement, change: Callable[[Expr], Expr | None]) -> Any:
    """Return the statement with all its formulas changed."""
    if isinstance(statement, Assign):
        value = changed(statement.value, change)
        return statement if value is statement.value else Assign(statement.var, value, (), statement.span)
    if isinstance(statement, Require):
        return Require(changed(statement.condition, change), changed(statement.message, change), statement.written)
    blocks = (statement.start, statement.body, statement.updates)
    start, body, updates = (tuple(rewritten(each, change) for each in block) for block in blocks)
    condition = statement.condition and changed(statement.condition, change)
    source = changed(statement.source, change)
    return replace(statement, source=source, condition=condition, start=start, body=body, updates=updates)
