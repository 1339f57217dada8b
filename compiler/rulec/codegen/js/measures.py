"""The constants that a module needs in order to read and print a measure."""

from rulec.codegen.js.literals import literal
from rulec.codegen.js.source import array, bracketed, string
from rulec.codegen.js.unit import Scope
from rulec.model.types import Measure


def units(scope: Scope, measure: Measure) -> str:
    """Return the name of a constant that gives each unit's worth."""

    def make(name: str) -> None:
        items = [array([string(unit), literal(scope, worth)]).text for unit, worth in measure.units.items()]
        scope.unit.shared.constants += bracketed(f"const {name} = new Map([", items, "]);")

    return scope.unit.once(("units", measure), f"{measure.name.upper()}_UNITS", make)


def denominations(scope: Scope, measure: Measure) -> str:
    """Return the name of a constant that lists the units to print in."""

    def make(name: str) -> None:
        items = [array([literal(scope, worth), *map(string, names)]).text for worth, *names in measure.denominations]
        scope.unit.shared.constants += bracketed(f"const {name} = [", items, "];")

    return scope.unit.once(("mixed", measure), f"{measure.name.upper()}_MIXED", make)
