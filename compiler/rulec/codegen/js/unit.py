"""What one module gathers while it is written: support code, constants and helpers."""

import re
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from rulec.codegen.js.names import FIXED, Names, identifier
from rulec.codegen.js.source import Code, Function, bracketed, call, string
from rulec.codegen.js.support import runtime
from rulec.codegen.plan.functions import Plan
from rulec.codegen.python.names import unused
from rulec.model.types import Choice


@dataclass
class Section:
    """The part of a module that one table, or what all share, gives rise to."""

    constants: list[str] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)


class Unit:
    def __init__(self, plan: Plan, names: Names, traced: bool = False) -> None:
        pack = plan.pack
        self.plan, self.pack, self.effects, self.names, self.traced = plan, pack, plan.effects, names, traced
        # These rules are called without checks somewhere, so each has a private function.
        self.trusted: set[str] = set()
        # Formulas make these lookups and rolls, so each has a private function that takes its inputs by position.
        self.table_calls: set[tuple[str, str]] = set()
        self.scores: list[str] = []
        self.support = set(FIXED)
        self.shared = Section()
        self.tables = {name: Section() for name in pack.tables}
        self.top = Scope(self)
        self._private = {*names.private, *runtime(), "_trace", "_setTrace"}
        self._made: dict[Hashable, str] = {}

    def private_name(self, wish: str) -> str:
        """Return a new name for the top of the module. It starts with an underscore, so no local can hide it."""
        name = unused("_" + (wish if wish.isidentifier() else re.sub(r"[^A-Za-z0-9]", "_", wish)), self._private)
        self._private.add(name)
        return name

    def once(self, key: Hashable, wish: str, make: Callable[[str], None]) -> str:
        """Return the name of a private definition, which `make` adds the first time that it is needed."""
        if key not in self._made:
            self._made[key] = self.private_name(wish)
            make(self._made[key])
        return self._made[key]

    def reserve(self, key: Hashable, wish: str) -> str:
        """Return the name of a private definition that is written elsewhere."""
        return self.once(key, wish, lambda _: None)

    def private_function(self, rule: str) -> str:
        return self.reserve(("rule", rule), rule)

    def private_table_function(self, kind: str, table: str) -> str:
        return self.reserve((kind, table), f"{kind}_{table}")

    def rows_by_name(self, table: str) -> str:
        """Return the name of a `Map` from each row's name to the row."""

        def make(name: str) -> None:
            pairs = f"{self.names.rows(table)}.map((row) => [row.name, row])"
            self.tables[table].constants.append(f"const {name} = new Map({pairs});")

        return self.once(("named", table), f"{table.upper()}_BY_NAME", make)

    def fraction(self, value: Fraction) -> str:
        def make(name: str) -> None:
            made = f"new {self.top.helper('Fraction')}({value.numerator}n, {value.denominator}n)"
            self.shared.constants.append(f"const {name} = {made};")

        wish = f"{'MINUS_' if value < 0 else ''}{abs(value.numerator)}_OVER_{value.denominator}"
        return self.once(("fraction", value), wish, make)

    def members(self, choice: Choice) -> str:
        def make(name: str) -> None:
            members = list(map(string, choice.members))
            self.shared.constants += bracketed(f"const {name} = [", members, "];", packed=True)

        return self.once(("members", choice.members), choice.name.upper(), make)

    def positions(self, choice: Choice) -> str:
        """Return the name of a `Map` from each member to its position, which counts from 1."""

        def make(name: str) -> None:
            value = self.top.run("positions", self.members(choice))
            self.shared.constants.append(f"const {name} = {value};")

        return self.once(("positions", choice.members), f"{choice.name.upper()}_POSITIONS", make)


class Scope:
    """Names the locals of one function. They hide no export, but for rules and tables not among any `calls`."""

    def __init__(self, unit: Unit, calls: Iterable[str] | None = None) -> None:
        self.unit = unit
        self._may_hide = () if calls is None else unit.pack.entries
        self._taken = set(calls or ())

    def local(self, wish: str) -> str:
        name = identifier(wish, self._taken)
        while name in self.unit.names.exports and name not in self._may_hide:
            name = identifier(f"{name}_", self._taken)
        self._taken.add(name)
        return name

    def release(self, name: str) -> None:
        self._taken.discard(name)

    def helper(self, name: str) -> str:
        """Spell the name of a definition of the runtime, and have it copied into the module."""
        assert name in runtime(), name
        self.unit.support.add(name)
        return name

    def run(self, helper: str, *args: object) -> Code:
        return call(self.helper(helper), *args)

    def trace(self, event: str, name: str, *values: object) -> list[str]:
        """Return the statement that reports an event, if the module is traced."""
        return [f"{call('_trace?.', string(event), string(name), *values)};"] if self.unit.traced else []
