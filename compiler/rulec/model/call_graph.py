"""Which rules and tables a formula uses, directly or through others."""

from collections.abc import Iterable

from rulec.model.expressions import Apply, Call, Expr, within
from rulec.model.operators import Op
from rulec.model.pack import Pack, Question, Rule, Table
from rulec.model.types import Choice


def entry_used(expr: Expr) -> str | None:
    """Return the name of the rule or table that this one operation calls or reads, if there is one."""
    if isinstance(expr, Call):
        return expr.target
    if not isinstance(expr, Apply) or not expr.name:
        return None
    if expr.op is Op.ROWS:
        return expr.name
    if expr.op is Op.CELL and isinstance(owner := expr.args[0].type, Choice):
        return owner.name
    return None


def entries_used(formulas: Iterable[Expr]) -> list[str]:
    """Return the names of the rules and tables that the formulas use directly, in order of first use."""
    return _named_by(within(*formulas))


def _named_by(expressions: Iterable[Expr]) -> list[str]:
    named = [expr for expr in expressions if isinstance(expr, Call) or isinstance(expr, Apply) and expr.name]
    return list(dict.fromkeys(filter(None, map(entry_used, named)))) if named else []


def entries_reached(pack: Pack, formulas: Iterable[Expr]) -> list[Table | Rule]:
    """Return every rule and table that the formulas use, however indirectly."""
    return _reached_from(pack, entries_used(formulas))


def _reached_from(pack: Pack, waiting: list[str]) -> list[Table | Rule]:
    reached: dict[str, Table | Rule] = {}
    while waiting:
        if (name := waiting.pop()) not in reached:
            reached[name] = pack.entries[name]
            waiting += _named_by(reached[name].expressions)
    return list(reached.values())


def uses_table(pack: Pack, question: Question) -> bool:
    """Say whether the question or its rule uses any table, however indirectly."""
    return Table in map(type, _reached_from(pack, _named_by(question.expressions)))
