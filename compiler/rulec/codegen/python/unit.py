"""What one module gathers while it is written: imports, support code, constants and helpers."""

from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from rulec.codegen.plan.functions import Plan
from rulec.codegen.plan.nodes import Invoke
from rulec.codegen.python.names import FIXED, Names, attribute, unused
from rulec.codegen.python.source import Code, Function, bracketed, call, string
from rulec.codegen.python.style import Style
from rulec.codegen.python.support import runtime
from rulec.model.expressions import is_op
from rulec.model.operators import Op
from rulec.model.pack import Rule
from rulec.model.types import Choice, Record

_ORIGINS = {
    "bisect_left": "bisect",
    "cached_property": "functools",
    "ceil": "math",
    "field": "dataclasses",
    "Final": "typing",
    "Any": "typing",
    "KW_ONLY": "dataclasses",
}
# The outside names that function bodies use, which a step must not hide.
_IN_BODIES = """abs all any bisect_left bisect_right bool ceil dice floor int iter len max min next range self sorted
    str sum tuple type Any Fraction KeyError TypeError"""


@dataclass
class Section:
    """The part of a module that one rule or table, or what they share, gives rise to."""

    constants: list[str] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)


class Unit:
    def __init__(self, plan: Plan, names: Names, traced: bool = False) -> None:
        pack = plan.pack
        self.plan, self.pack, self.effects, self.names, self.traced = plan, pack, plan.effects, names, traced
        self.style = Style()
        self.style.read_names(names.public)
        # These rules are called without checks somewhere, so each has a private function.
        self.trusted: set[str] = set()
        self.scores: list[str] = []
        self.support = set(FIXED)
        self.imports: set[tuple[str, str, str]] = set()
        self.aliases: dict[str, str] = {}
        self.shared = Section()
        self.tables = {name: Section() for name in pack.tables}
        self.top = Scope(self)
        self._private = {*names.private, *runtime().definitions, "_trace"}
        self._made: dict[Hashable, str] = {}

    def private_name(self, wish: str) -> str:
        name = unused(f"_{attribute(wish.replace(' ', '_'))}", self._private)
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

    def tuple_of_rule(self, rule: Rule) -> Record | None:
        """Return the rule's record, if its private function gives the fields as a tuple."""
        record, value = rule.result_type, self.plan.function(self.pack.rules[rule.name]).rule.result.value
        is_own = isinstance(record, Record) and record.origin == "rule" and is_op(value, Op.RECORD)
        return record if is_own and isinstance(record, Record) else None

    def tuple_result(self, call: Invoke) -> Record | None:
        return self.tuple_of_rule(self.pack.rules[call.call.target]) if call.is_trusted else None

    def rows_by_name(self, table: str) -> str:
        def make(name: str) -> None:
            self.tables[table].constants.append(f"{name} = {{row.name: row for row in {self.names.rows(table)}}}")

        return self.once(("named", table), f"{table.upper()}_BY_NAME", make)

    def fraction(self, value: Fraction) -> str:
        """Return a constant for the fraction. It is typed as any number, so that mypy lets it mix with whole ones."""

        def make(name: str) -> None:
            whole, exact = self.top.outside("int"), self.top.outside("Fraction")
            self.shared.constants.append(f"{name}: {whole} | {exact} = {call(exact, *value.as_integer_ratio())}")

        wish = f"{'MINUS_' if value < 0 else ''}{abs(value.numerator)}_OVER_{value.denominator}"
        return self.once(("fraction", value), wish, make)

    def members(self, choice: Choice) -> str:
        def make(name: str) -> None:
            self.shared.constants += bracketed(f"{name} = (", list(map(string, choice.members)), ")", packed=True)

        return self.once(("members", choice.members), choice.name.upper(), make)

    def positions(self, choice: Choice) -> str:
        def make(name: str) -> None:
            value = self.top.run("_positions", self.members(choice))
            self.shared.constants.append(f"{name} = {value}")

        return self.once(("positions", choice.members), f"{choice.name.upper()}_POSITIONS", make)


class Scope:
    """Spells outside names for a function or class whose own `hidden` names may be in the way."""

    def __init__(self, unit: Unit, hidden: Collection[str] = (), calls: Iterable[str] = ()) -> None:
        self.unit, self.hidden = unit, hidden
        unit.style.read_names(hidden)
        self._taken = {*hidden, *calls, *_IN_BODIES.split()}

    def local(self, wish: str) -> str:
        name = attribute(wish)
        while name in self._taken or name in self.unit.names.public and name not in self.unit.pack.entries:
            name += "_"
        self._taken.add(name)
        self.unit.style.read_names([name])
        return name

    def release(self, name: str) -> None:
        self._taken.discard(name)

    def own(self, name: str) -> str:
        """Spell one of the module's public names."""
        if name not in self.hidden:
            return name
        return self.unit.once(("own", name), f"own_{name}", lambda alias: self.unit.aliases.update({name: alias}))

    def outside(self, name: str) -> str:
        """Spell the name of something that is built in, or that comes from the standard library."""
        origin = _ORIGINS.get(name, runtime().origins.get(name, "builtins"))
        spelled = name
        if name in self.hidden or name in self.unit.names.public:
            spelled = self.unit.reserve(("outside", name), name)
            self.unit.style.silence("I001")  # A linter would give each renamed import a line of its own.
        if origin != "builtins" or spelled != name:
            self.unit.imports.add((origin, name, spelled))
        return spelled

    def helper(self, name: str) -> str:
        """Spell the name of a definition of `rulec.runtime`, and have it copied into the module."""
        assert name in runtime().definitions, name
        self.unit.support.add(name)
        return self.own(name) if name in FIXED else name

    def run(self, helper: str, *args: object) -> Code:
        return call(self.helper(helper), *args)

    def builtin(self, name: str, *args: object) -> Code:
        return call(self.outside(name), *args)

    def trace(self, event: str, name: str, *values: object) -> list[str]:
        return [call("_trace", string(event), string(name), *values).text] if self.unit.traced else []
