"""Further functions for a module that is already loaded, written by the same emitter as its rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from typing import Any

from rulec.codegen.plan.functions import Plan
from rulec.codegen.python.expressions import Emitter
from rulec.codegen.python.inputs import check_inputs
from rulec.codegen.python.lookups import Finder
from rulec.codegen.python.names import Names, attribute
from rulec.codegen.python.rules import rule_functions
from rulec.codegen.python.source import Function, indented, tuple_of
from rulec.codegen.python.support import runtime_object
from rulec.codegen.python.unit import Unit
from rulec.model.expressions import Expr, Var
from rulec.model.pack import Pack, Rule, Table
from rulec.model.types import Field

_NAME = "_snippet"


class Snippets:
    """`module` holds the globals of the pack's module, and is not changed. `unread` is as for `Effects`."""

    def __init__(
        self, pack: Pack, names: Names, module: Mapping[str, Any], unread: frozenset[str] = frozenset()
    ) -> None:
        self._unit = Unit(Plan(pack, shortcuts=False, unread=unread), names)
        self._globals = dict(module)
        self._unit.support.clear()
        self._checkers: dict[tuple[Field, ...], Callable[..., tuple[Any, ...]]] = {}
        self.effects = self._unit.effects

    def formula(self, expr: Expr, variables: Sequence[Var]) -> Callable[..., Any]:
        """Return the formula, which rolls nothing, as a function of the variables."""
        is_metered = self.effects.are_metered([expr])
        planned = self._unit.plan.formula(expr, is_metered)
        emitter = Emitter(self._unit, (), [planned], is_metered)
        emitter.locals.update((var, f"_{place}") for place, var in enumerate(variables))
        head = f"def {_NAME}({', '.join([*emitter.locals.values(), 'dice=None'])}):"
        metering = [f"dice = {emitter.own_dice()}"] if is_metered else []
        return self._define(Function([head], (), [*metering, f"return {emitter.code(planned)}"]))

    def checker(self, fields: Sequence[Field]) -> Callable[..., tuple[Any, ...]]:
        """Return a function that checks a value for each field, and gives them back as a rule would hold them."""
        if (key := tuple(fields)) not in self._checkers:
            checks, held = check_inputs(Emitter(self._unit, fields, (), metered=False), fields)
            head = f"def {_NAME}({', '.join(attribute(field.name) for field in fields)}):"
            self._checkers[key] = self._define(Function([head], (), [*checks, f"return {tuple_of(held)}"]))
        return self._checkers[key]

    def finder(self, table: Table) -> Callable[..., Any]:
        """Return a function from the table's keys to its row's index, or under `match: all` a tuple of indexes."""
        emitter = Emitter(self._unit, table.keys, (), metered=False)
        checks, keys = check_inputs(emitter, table.keys)
        found = Finder(self._unit.top, table).statements(emitter, keys, "_found_at")
        result = emitter.builtin("tuple", "_found_at") if table.match == "all" else "_found_at"
        head = f"def {_NAME}({', '.join(attribute(field.name) for field in table.keys)}):"
        return self._define(Function([head], (), [*checks, *found, f"return {result}"]))

    def rule(self, rule: Rule) -> Callable[..., Any]:
        planned = self._unit.plan.function(replace(rule, info=replace(rule.info, name=_NAME)), is_metered=True)
        return self._define(*rule_functions(self._unit, planned))

    def _define(self, function: Function) -> Callable[..., Any]:
        unit, space = self._unit, self._globals
        for name in unit.support:
            # The module's own copy comes first, so that its meters and refusals are recognised.
            space.setdefault(name, runtime_object(name))
        for origin, name, spelled in unit.imports:
            space[spelled] = getattr(import_module(origin), name)
        unit.support.clear()
        unit.imports.clear()
        space.update({alias: space[name] for name, alias in unit.aliases.items()})
        lines: list[str] = []
        for section in (unit.shared, *unit.tables.values()):
            lines += section.constants
            for each in section.functions:
                lines += [*each.signature, *indented(each.body)]
            section.constants.clear()
            section.functions.clear()
        exec("\n".join([*lines, *function.signature, *indented(function.body)]), space)  # noqa: S102
        defined: Callable[..., Any] = space.pop(_NAME)
        return defined
