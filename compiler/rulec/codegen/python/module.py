"""Puts a whole module together."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from rulec.codegen.plan.functions import Plan, trusted_targets
from rulec.codegen.plan.nodes import Invoke
from rulec.codegen.python.classes import all_classes
from rulec.codegen.python.decks import add_draw
from rulec.codegen.python.literals import annotation, literal
from rulec.codegen.python.names import Names
from rulec.codegen.python.rules import rule_functions
from rulec.codegen.python.source import INDENT, Class, Function, bracketed, comment, docstring, string
from rulec.codegen.python.support import support_code
from rulec.codegen.python.tables import TableWriter
from rulec.codegen.python.unit import Section, Unit
from rulec.immutable import immutable
from rulec.model.expressions import within
from rulec.model.pack import Pack

if TYPE_CHECKING:
    from jinja2 import Template


@immutable
class _Module:
    doc: Sequence[str]
    imports: Sequence[str]
    exports: Sequence[str]
    support: str
    classes: Sequence[Class]
    options: Sequence[str]
    shared: Section
    tables: Sequence[Section]
    scores: Sequence[str]
    rules: Sequence[Function]
    silenced: Sequence[str]
    class_aliases: dict[str, str]
    aliases: dict[str, str]
    traced: bool


@cache
def _template() -> "Template":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    loader = PackageLoader("rulec.codegen.python")
    environment = Environment(
        loader=loader, undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True, optimized=False
    )
    return environment.get_template("module.py.j2", globals={"lines": _lines})


def _lines(lines: Iterable[str], depth: int = 0) -> str:
    indent = INDENT * depth
    return "".join([f"{indent}{line}\n" if line else "\n" for line in lines])


def generate(pack: Pack, names: Names, traced: bool = False) -> str:
    """With `traced`, the module reports each step to its `_trace`."""
    plan = Plan(pack, shortcuts=not traced)
    unit = Unit(plan, names, traced)
    functions = [plan.function(rule) for rule in pack.rules.values()]
    planned = [formula for function in functions for formula in function.rule.formulas()]
    planned += [formula for table in pack.tables.values() for formula in plan.formulas_of(table).values()]
    unit.trusted = trusted_targets(*planned)
    classes = all_classes(unit)
    writers = {name: TableWriter(unit, table) for name, table in pack.tables.items()}
    rules = [each for function in functions for each in rule_functions(unit, function)]
    calls = [expr.call for expr in within(*planned) if isinstance(expr, Invoke)]
    for name in dict.fromkeys(call.target for call in calls if call.kind == "draw"):
        add_draw(unit, pack.tables[name])
    for name in dict.fromkeys(call.target for call in calls if call.kind == "rolls"):
        writers[name].add_rolls()
    options = _options(unit)
    support = support_code(unit.support, unit.top.outside)
    if "((" in support and any(name != spelled for _, name, spelled in unit.imports):
        unit.style.silence("UP034")  # Support code that was respelled has extra brackets around its loops.
    info, aliases = pack.info, dict(unit.aliases)
    warning = (
        f"Made by `rulec build` from the pack {pack.name}. Change the rules and build again; edits here are not kept."
    )
    module = _Module(
        doc=docstring(info.title.rstrip(".") + ".", info.about, pack.credit, pack.license, warning),
        imports=_imports(unit.imports),
        exports=bracketed(
            "__all__ = [", [string(name) for name in sorted(names.public, key=_export_order)], "]", packed=True
        ),
        support=support,
        classes=classes,
        options=options,
        shared=unit.shared,
        tables=list(unit.tables.values()),
        scores=unit.scores,
        rules=rules,
        silenced=sorted(unit.style.silenced),
        class_aliases={each.name: aliases.pop(each.name) for each in classes if each.name in aliases},
        aliases=aliases,
        traced=traced,
    )
    return _template().render(module=module)


def _export_order(name: str) -> tuple[int, list[str]]:
    """Constants come first, then classes, then functions. Numbers inside names sort by their value."""
    kind = 0 if name.isupper() and len(name) > 1 else 1 if name[0].isupper() else 2
    return kind, [part.zfill(30) if part.isdigit() else part for part in re.findall(r"\d+|\D", name)]


def _options(unit: Unit) -> list[str]:
    lines = []
    for name, option in unit.pack.options.items():
        kind = f"{unit.top.outside('Final')}[{annotation(unit.top, option.var.type)}]"
        lines += [comment(option.info.about)] if option.info.about else []
        lines.append(f"{unit.names.option(name)}: {kind} = {literal(unit.top, option.value.value, option.var.type)}")
    return lines


def _imports(imports: Iterable[tuple[str, str, str]]) -> list[str]:
    lines = []
    ordered = sorted(imports, key=lambda each: (each[0], not each[1].isupper(), each[1][0].islower(), each))
    for origin, group in groupby(ordered, key=lambda each: each[0]):
        names = [name if name == spelled else f"{name} as {spelled}" for _, name, spelled in group]
        lines += [f"from {origin} import {', '.join(names)}"] if origin else [f"import {name}" for name in names]
    return lines
