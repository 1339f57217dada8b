"""The constants that a module needs in order to read and print a measure."""

from rulec.codegen.python.literals import literal
from rulec.codegen.python.source import bracketed, string
from rulec.codegen.python.unit import Scope
from rulec.model.types import Measure


def units(scope: Scope, measure: Measure) -> str:
    """Return the name of a constant that gives each unit's worth."""
    top = scope.unit.top

    def make(name: str) -> None:
        kind = f"{top.outside('dict')}[{top.outside('str')}, {top.outside('int')} | {top.outside('Fraction')}]"
        items = [f"{string(unit)}: {literal(top, worth)}" for unit, worth in measure.units.items()]
        top.unit.shared.constants += bracketed(f"{name}: {kind} = {{", items, "}")

    return scope.unit.once(("units", measure), f"{measure.name.upper()}_UNITS", make)


def denominations(scope: Scope, measure: Measure) -> str:
    """Return the name of a constant that lists the units to print in."""
    top = scope.unit.top

    def make(name: str) -> None:
        items = [f"({literal(top, worth)}, {', '.join(map(string, names))})" for worth, *names in measure.denominations]
        whole, exact, text = map(top.outside, ("int", "Fraction", "str"))
        kind = f"{top.outside('list')}[{top.outside('tuple')}[{whole} | {exact}, {text}, {text}]]"
        top.unit.shared.constants += bracketed(f"{name}: {kind} = [", items, "]")

    return scope.unit.once(("mixed", measure), f"{measure.name.upper()}_MIXED", make)
