"""What a pack's names become in JavaScript.

A module exports the names that the Python one has. Inside it, a name that JavaScript or the runtime has a use for gets
an underscore at its end. Inputs and fields are properties, so they keep the designer's spelling.
"""

from collections.abc import Collection
from functools import cache

from rulec.codegen.js.support import runtime
from rulec.codegen.python.names import Names as PythonNames
from rulec.diagnostics import Report
from rulec.model.pack import Pack
from rulec.model.types import Record

FIXED = ("Dice", "Fraction", "RuleError")
_KEYWORDS = """arguments await break case catch class const continue debugger default delete do else enum eval export
    extends false finally for function if implements import in instanceof interface let new null package private
    protected public return static super switch this throw true try typeof var void while with yield"""
_GLOBALS = """Array ArrayBuffer BigInt BigUint64Array Boolean DataView Date Error Float64Array Infinity Int32Array JSON
    Map Math NaN Number Object RangeError Reflect RegExp Set String Symbol TextEncoder TypeError Uint16Array Uint32Array
    Uint8Array WeakMap WeakSet crypto globalThis parseInt undefined"""
_PARAMETERS = "dice inputs options"


@cache
def reserved() -> frozenset[str]:
    """Return the names that nothing of a designer's may have inside a module."""
    return frozenset([*f"{_KEYWORDS} {_GLOBALS} {_PARAMETERS}".split(), *runtime()])


def identifier(name: str, taken: Collection[str] = ()) -> str:
    while name in reserved() or name in taken:
        name += "_"
    return name


def camel(name: str) -> str:
    """Spell a name that the compiler made up as JavaScript's own are: `find_weather` is `findWeather`."""
    first, *rest = name.split("_")
    return first + "".join(word[:1].upper() + word[1:] for word in rest)


class Names:
    """Its methods give names as they are spelled inside the module. `exports` maps those to what callers import."""

    def __init__(self, pack: Pack) -> None:
        self.python = python = PythonNames(pack, Report())
        self.records = python.records
        public = [
            *map(python.function, pack.entries),
            *(python.roller(name) for name, table in pack.tables.items() if table.rollable),
            *map(python.option, pack.options),
        ]
        self._inside = {name: identifier(name, python.public) if name in reserved() else name for name in public}
        self.exports = {inside: name for name, inside in self._inside.items()}
        self.private = set(python.private)

    def function(self, name: str) -> str:
        return self._inside[self.python.function(name)]

    def roller(self, table: str) -> str:
        return self._inside[self.python.roller(table)]

    def option(self, name: str) -> str:
        return self._inside[self.python.option(name)]

    def export(self, inside: str) -> str:
        """Return what goes before a public definition. One that was renamed is exported at the module's end."""
        return "export " if self.exports[inside] == inside else ""

    def record_class(self, record: Record) -> str:
        return self.python.record_class(record)

    def row_class(self, table: str) -> str:
        return self.python.row_class(table)

    def rows(self, table: str) -> str:
        """Return the name of the module's array of the table's rows."""
        return self.python.rows(table)

    def live_rows(self, table: str) -> str:
        """Return the name of the module's functions that make the rows whose text holds formulas."""
        return self.python.live_rows(table)
