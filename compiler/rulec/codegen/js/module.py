"""Puts a whole module together."""

from collections.abc import Sequence

from rulec.codegen.js.decks import add_draw
from rulec.codegen.js.layout import fitted
from rulec.codegen.js.names import FIXED, Names
from rulec.codegen.js.options import option_lines
from rulec.codegen.js.rules import rule_functions
from rulec.codegen.js.source import Function, bracketed, docstring
from rulec.codegen.js.support import support_code
from rulec.codegen.js.tables import TableWriter
from rulec.codegen.js.templating import render
from rulec.codegen.js.unit import Section, Unit
from rulec.codegen.plan.functions import Plan, trusted_targets
from rulec.codegen.plan.nodes import Invoke
from rulec.immutable import immutable
from rulec.model.expressions import within
from rulec.model.pack import Pack


@immutable
class _Module:
    doc: Sequence[str]
    support: str
    options: Sequence[str]
    shared: Section
    tables: Sequence[Section]
    scores: Sequence[str]
    rules: Sequence[Function]
    exports: Sequence[str]
    traced: bool


def generate(pack: Pack, traced: bool = False, lending: Sequence[str] = ()) -> str:
    """With `traced`, the module reports each step to the hook that is given to its `_setTrace`.

    The definitions of the runtime that are named in `lending` are exported too, as properties of `_runtime`.
    """
    plan, names = Plan(pack, shortcuts=not traced), Names(pack)
    unit = Unit(plan, names, traced)
    functions = [plan.function(rule) for rule in pack.rules.values()]
    planned = [formula for function in functions for formula in function.rule.formulas()]
    planned += [formula for table in pack.tables.values() for formula in plan.formulas_of(table).values()]
    unit.trusted = trusted_targets(*planned)
    calls = [expr.call for expr in within(*planned) if isinstance(expr, Invoke)]
    if plan.shortcuts:
        unit.table_calls = {(call.kind, call.target) for call in calls if call.kind in ("lookup", "roll")}
    writers = {name: TableWriter(unit, table) for name, table in pack.tables.items()}
    rules = [each for function in functions for each in rule_functions(unit, function)]
    for name in dict.fromkeys(call.target for call in calls if call.kind == "draw"):
        add_draw(unit, pack.tables[name])
    for name in dict.fromkeys(call.target for call in calls if call.kind == "rolls"):
        writers[name].add_rolls()
    options = option_lines(unit)
    warning = (
        f"Made by `rulec build` from the pack {pack.name}. Change the rules and build again; edits here are not kept."
    )
    renamed = [f"{inside} as {name}" for inside, name in names.exports.items() if inside != name]
    lent = bracketed("export const _runtime = {", lending, "};", packed=True) if lending else []
    module = _Module(
        doc=docstring(pack.info.title.rstrip(".") + ".", pack.info.about, pack.credit, pack.license, warning),
        support=support_code([*unit.support, *lending]),
        options=options,
        shared=unit.shared,
        tables=list(unit.tables.values()),
        scores=unit.scores,
        rules=rules,
        exports=[*bracketed("export {", [*FIXED, *renamed], "};", packed=True), *lent],
        traced=traced,
    )
    return render("module.mjs.j2", module=module, fitted=fitted)
