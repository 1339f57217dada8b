"""A generated module in memory, spoken to in the model's values."""

import sys
from collections.abc import Mapping, Sequence
from itertools import count
from types import CodeType, ModuleType
from typing import Any

from rulec.codegen.python.names import Names, attribute
from rulec.execute.counting import count_work
from rulec.model.pack import Pack, Table
from rulec.model.types import Choice, ListOf, Numeric, Record, RowOf, Type, Value, without_none
from rulec.runtime import Dice, RuleError, as_whole
from rulec.syntax.numbers import Number, exact

_serial_numbers = count()


def load_module(code: CodeType, names: Names) -> ModuleType:
    """Run the code as a fresh module, just as `import` would."""
    module = ModuleType(f"_rulec_{names.module}_{next(_serial_numbers)}")
    # A dataclass looks its module up while it is being defined. The name is unique, so threads cannot collide.
    sys.modules[module.__name__] = module
    try:
        exec(code, vars(module))  # noqa: S102
    finally:
        del sys.modules[module.__name__]
    return module


class Loaded:
    """One copy of the module, which counts its work. It shares no options and no worked-out columns with any other."""

    def __init__(
        self,
        code: CodeType,
        pack: Pack,
        names: Names,
        options: Mapping[str, Value],
        unread: frozenset[str] = frozenset(),
    ) -> None:
        """The rows of the tables in `unread` are fetched with their `$(…)` left as typed."""
        self.pack, self.names, self.unread = pack, names, unread
        self.module = load_module(code, names)
        count_work(vars(self.module))
        for name, value in options.items():
            setattr(self.module, names.option(name), self.to_python(value, pack.options[name].var.type))
        if unread:
            self._leave_unrolled(unread)

    def _leave_unrolled(self, tables: frozenset[str]) -> None:
        space = vars(self.module)
        fetch, skipped = space["_fetch_row"], {id(space[self.names.rows(name)]) for name in tables}

        def fetch_row(dice: Dice, rows: Sequence[object], live: object, index: int) -> object:
            return rows[index] if id(rows) in skipped else fetch(dice, rows, live, index)

        space["_fetch_row"] = fetch_row

    def call(self, name: str, given: Mapping[str, Value], dice: Dice) -> Any:
        """What the rule or table gives, as the module's own object. A table without its first key is rolled."""
        function, inputs = self.names.function(name), dict(given)
        if table := self.pack.tables.get(name):
            if table.rollable and table.keys[0].name not in given:
                function = self.names.roller(name)
            elif table.roll and "modifier" in inputs:
                modifier = _whole(inputs.pop("modifier"), "modifier", table.roll.modifier.type)
                inputs["roll"] = as_whole(inputs["roll"], "roll") + modifier
        return getattr(self.module, function)(**{attribute(key): value for key, value in inputs.items()}, dice=dice)

    @property
    def refusals(self) -> tuple[type[Exception], ...]:
        """The module has its own copy of `RuleError`."""
        return (RuleError, self.module.RuleError)

    def row(self, table: Table, index: int) -> object:
        """The row, with its `$(…)` left as written."""
        return getattr(self.module, self.names.rows(table.name))[index]

    def part(self, holder: object, name: str) -> Any:
        """A field of a record, or a cell of a row."""
        return getattr(holder, attribute(name))

    def to_python(self, value: Value, type_: Type) -> object:
        type_ = without_none(type_)
        if isinstance(value, tuple) and isinstance(type_, ListOf):
            return tuple(self.to_python(item, type_.item) for item in value)
        if isinstance(value, Mapping) and isinstance(type_, Record):
            parts = {attribute(field.name): self.to_python(value[field.name], field.type) for field in type_.fields}
            return getattr(self.module, self.names.record_class(type_))(**parts)
        return value

    def to_value(self, thing: Any, type_: Type, inside: frozenset[str] = frozenset()) -> Value:
        """A row met `inside` a row of its own table gives only its stored cells, or there might be no end to it."""
        type_ = without_none(type_)
        if thing is None or isinstance(thing, (bool, str)):
            return thing
        if isinstance(thing, Number):
            return thing if isinstance(thing, int) else exact(thing)
        if isinstance(type_, ListOf):
            return tuple(self.to_value(item, type_.item, inside) for item in thing)
        if isinstance(type_, Choice):
            return str(thing.name)
        if not isinstance(type_, (Record, RowOf)):
            return tuple(thing)
        fields = self.pack.fields_of(type_)
        if isinstance(type_, RowOf):
            if type_.table in inside:
                worked = [column.field for column in self.pack.tables[type_.table].columns if column.formula]
                fields = tuple(field for field in fields if field not in worked)
            inside |= {type_.table}
        return {field.name: self.to_value(self.part(thing, field.name), field.type, inside) for field in fields}


def _whole(value: Value, name: str, type_: Type) -> int:
    assert isinstance(type_, Numeric)
    low, high = (None if bound is None else int(bound) for bound in (type_.low, type_.high))
    return as_whole(value, name, low, high)
