"""Checks on the whole pack: every roll can come to an end, and no worked-out column rolls dice."""

from collections.abc import Iterable, Iterator

from rulec.diagnostics import Report, Span
from rulec.model.effects import Effects
from rulec.model.expressions import Call, Each, Expr, Logic, Statement, Walk, When, formulas_in
from rulec.model.pack import Pack, Rule, Table


def check_endings(pack: Pack, report: Report) -> set[str]:
    """Report loops of rolls with no way out, and return the rules and tables that can never finish.

    A table may roll on itself, or on one that rolls back, so long as some row leads out.
    """
    ways = {name: _ways_through(entry) for name, entry in pack.entries.items()}
    waiting = {name: [{call.target for call in way} for way in each] for name, each in ways.items()}
    users: dict[str, set[str]] = {name: set() for name in ways}
    for name, each in waiting.items():
        for target in set().union(*each):
            users[target].add(name)
    ended = [name for name, each in waiting.items() if not all(each) or not each]
    stuck = set(ways).difference(ended)
    for name in ended:
        for user in sorted(users[name] & stuck):
            for way in waiting[user]:
                way.discard(name)
            if not all(waiting[user]):
                stuck.remove(user)
                ended.append(user)
    seen: set[str] = set()
    for name in (name for name in ways if name in stuck):
        path: dict[str, Call] = {}
        while name not in seen:
            seen.add(name)
            path[name] = next(call for call in ways[name][0] if call.target in stuck)
            name = path[name].target
        if name in path:
            loop = " → ".join([*list(path)[list(path).index(name) :], name])
            hint = "Give one of these tables a row that does not roll again."
            report.error("cycle", f"these roll on each other with no way out: {loop}", path[name].span, hint)
    return stuck


def _ways_through(entry: Rule | Table) -> list[list[Call]]:
    """Return the calls that are sure to be made: one list for a rule, and one for each row of a table."""
    if isinstance(entry, Rule):
        return [list(_sure_calls(_sure_formulas((*entry.body, entry.result))))]
    rows = [entry.rows[index] for index in sorted(entry.reachable)] if entry.live_formulas else []
    return [list(_sure_calls((row.live or {}).values())) for row in rows]


def _sure_formulas(block: Iterable[Statement]) -> Iterator[Expr]:
    for statement in block:
        if isinstance(statement, Walk):
            yield from (statement.source, *formulas_in(statement.start))
        else:
            yield next(formulas_in([statement]))


def _sure_calls(formulas: Iterable[Expr]) -> Iterator[Call]:
    for expr in formulas:
        yield from _sure_calls(expr.args[:1] if isinstance(expr, (When, Logic, Each)) else expr.args)
        if isinstance(expr, Call):
            yield expr


def check_columns(pack: Pack, report: Report) -> set[str]:
    """Report each formula column that rolls dice, and return the tables that have one."""
    effects, faulty = Effects(pack), set()
    for table in pack.tables.values():
        for column in table.columns:
            if column.formula and effects.rolls(column.formula.value):
                hint = "Give the column the type `dice`, and roll it in a rule."
                report.error("type", f"the column `{column.field.name}` cannot roll dice", column.field.span, hint)
                faulty.add(table.name)
    return faulty


def check_order_of_throws(pack: Pack, calls: Iterable[tuple[Span, Expr, list[Expr]]], report: Report) -> set[str]:
    """Dice are thrown as written, but a built-in works its values out in its own order, so the two must agree.

    Return the rules and tables that hold a call in which they do not.
    """
    rolls, spans = Effects(pack).rolls, set()
    for span, call, written in calls:
        if list(filter(rolls, written)) != list(filter(rolls, call.args)):
            message = "these values roll dice, so they must stand in the built-in's own order"
            report.error("arguments", message, span, "Give them in that order, or roll each in a step of its own.")
            spans.add(span)
    entries = pack.entries.values() if spans else ()
    return {entry.name for entry in entries if any(expr.span in spans for expr in entry.expressions)}
