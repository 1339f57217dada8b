"""Finds draws that are sure to take more cards than their deck has left."""

from collections.abc import Iterator

from rulec.diagnostics import Report, plural
from rulec.model.bounds import Bounds, bounds_of
from rulec.model.decks import count_of, length_of, without_of
from rulec.model.expressions import Assign, Call, Expr, Var
from rulec.model.pack import Pack, Rule, Table
from rulec.model.types import ListOf


def check_draws(pack: Pack, report: Report) -> set[str]:
    """Report each draw that can never succeed, and return the rules and tables that hold one."""
    faulty = set()
    for entry in pack.entries.values():
        for draw, message, hint in _overdrawn(pack, entry):
            report.error("overdrawn", message, draw.span, hint)
            faulty.add(entry.name)
    return faulty


def _overdrawn(pack: Pack, entry: Rule | Table) -> Iterator[tuple[Call, str, str]]:
    draws = [expr for expr in entry.expressions if isinstance(expr, Call) and expr.kind == "draw"]
    known: dict[Expr, Bounds] = {}
    lengths: dict[Var, Bounds] = {}
    for step in entry.body if draws and isinstance(entry, Rule) else ():
        if isinstance(step, Assign) and isinstance(step.var.type, ListOf):
            lengths[step.var] = length_of(step.value, known, lengths)
        elif isinstance(step, Assign):
            known[step.var] = bounds_of(step.value, known)
    for draw in draws:
        table = pack.tables.get(draw.target)
        if table is None or not table.weights:
            continue
        fewest, most = bounds_of(count_of(draw), known)
        without, size = without_of(draw), sum(table.weights)
        out = length_of(without, known, lengths)[0] if without else 0
        if most < 0:
            yield draw, "this draws fewer than no cards", "Draw 0 or more."
        elif max(fewest, 0) + out > size:
            wanted = plural(int(max(fewest, 0)), "card") + ("" if fewest == most else " or more")
            message = f"this draws {wanted}, but `{table.name}` holds {size:,}"
            message += f", and `without` takes out {int(out):,}" if out else ""
            copies = f"raise `{table.weight}`" if table.weight else "name a column of copies as its `weight`"
            yield draw, message, f"Draw fewer, or make the deck larger: add rows, or {copies}."
