"""Puts a whole module together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from rulec.codegen.python.classes import all_classes
from rulec.codegen.python.literals import annotation, literal
from rulec.codegen.python.names import Names
from rulec.codegen.python.rules import rule_function
from rulec.codegen.python.source import INDENT, Class, Function, bracketed, comment, docstring, string
from rulec.codegen.python.support import support_code
from rulec.codegen.python.tables import TableWriter
from rulec.codegen.python.unit import Section, Unit
from rulec.model.expressions import Call, within
from rulec.model.pack import Pack

if TYPE_CHECKING:
    from jinja2 import Template


@dataclass(frozen=True)
class _Module:
    doc: Sequence[str]
    imports: Sequence[str]
    exports: Sequence[str]
    support: str
    classes: Sequence[Class]
    options: Sequence[str]
    shared: Section
    tables: Sequence[Section]
    rules: Sequence[Function]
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
    unit = Unit(pack, names, traced)
    classes = all_classes(unit)
    writers = {name: TableWriter(unit, table) for name, table in pack.tables.items()}
    rules = [rule_function(unit, rule) for rule in pack.rules.values()]
    formulas = within(*(formula for entry in pack.entries.values() for formula in entry.formulas()))
    for name in dict.fromkeys(expr.target for expr in formulas if isinstance(expr, Call) and expr.kind == "rolls"):
        writers[name].add_rolls()
    options = _options(unit)
    support = support_code(unit.support, unit.top.outside)
    info, aliases = pack.info, dict(unit.aliases)
    warning = (
        f"Made by `rulec build` from the pack {pack.name}. Change the rules and build again; edits here are not kept."
    )
    module = _Module(
        doc=docstring(info.title.rstrip(".") + ".", info.about, pack.credit, pack.license, warning),
        imports=_imports(unit.imports),
        exports=bracketed("__all__ = [", [string(name) for name in sorted(names.public)], "]", packed=True),
        support=support,
        classes=classes,
        options=options,
        shared=unit.shared,
        tables=list(unit.tables.values()),
        rules=rules,
        class_aliases={each.name: aliases.pop(each.name) for each in classes if each.name in aliases},
        aliases=aliases,
        traced=traced,
    )
    return _template().render(module=module)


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
