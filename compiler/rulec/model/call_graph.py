"""Which rules and tables a formula uses, directly or through others."""

from collections.abc import Iterable, Iterator

from rulec.model.expressions import Apply, Call, Expr, within
from rulec.model.operators import Op
from rulec.model.pack import Pack, Rule, Table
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
    return list(dict.fromkeys(filter(None, map(entry_used, within(*formulas)))))


def entries_reached(pack: Pack, formulas: Iterable[Expr]) -> Iterator[Table | Rule]:
    """Yield every rule and table that the formulas use, however indirectly."""
    waiting, seen = entries_used(formulas), set[str]()
    while waiting:
        if (name := waiting.pop()) not in seen:
            seen.add(name)
            yield pack.entries[name]
            waiting += entries_used(pack.entries[name].formulas())


def uses_table(pack: Pack, formulas: Iterable[Expr]) -> bool:
    """Say whether the formulas use any table, however indirectly."""
    return any(isinstance(entry, Table) for entry in entries_reached(pack, formulas))
