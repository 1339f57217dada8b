"""The TypeScript declarations that go beside a module, as its `.d.mts` file."""

from collections.abc import Hashable, Sequence

from rulec.codegen.js.documentation import TERMS, documentation
from rulec.codegen.js.inputs import INHERITED
from rulec.codegen.js.literals import is_too_large
from rulec.codegen.js.names import FIXED, Names
from rulec.codegen.js.source import INDENT, WIDTH, block, bracketed, docstring, entry, string
from rulec.codegen.js.templating import render
from rulec.codegen.meanings import meaning, record_about, roll_info
from rulec.codegen.plan.row_records import row_sources
from rulec.codegen.python.names import unused
from rulec.model.effects import Effects
from rulec.model.pack import Info, Pack
from rulec.model.types import (
    BOOL,
    DICE,
    NONE,
    NOTHING,
    Choice,
    Field,
    ListOf,
    Maybe,
    Numeric,
    Record,
    RowOf,
    Type,
)


def declare(pack: Pack) -> str:
    writer = _Writer(pack)
    options, functions = writer.options(), writer.functions()
    names = writer.names.exports.items()
    renamed = [f"{inside} as {name}" for inside, name in names if inside != name and inside in writer.declared]
    return render(
        "declarations.d.mts.j2",
        doc=docstring(f"The types of {writer.names.python.module}.mjs, made by `rulec build`. Edits are not kept."),
        parts=[*writer.types, *options, *functions],
        exports=bracketed("export {", renamed, "};", packed=True),
    )


class _Writer:
    """Gathers the declarations of one pack. Each is a list of lines, and a type is declared when it is first named."""

    def __init__(self, pack: Pack) -> None:
        self.pack, self.names, self.effects = pack, Names(pack), Effects(pack)
        self.types: list[list[str]] = []
        self.declared: set[str] = set()
        self._taken = {*FIXED, *self.names.python.public, *self.names.exports}
        self._named: dict[Hashable, str] = {}
        for each in pack.types.values():
            self.given(each.type)

    def options(self) -> list[list[str]]:
        return [
            [
                *docstring(each.info.about),
                f"{self._declare('const', self.names.option(name))}: {self.given(each.var.type)};",
            ]
            for name, each in self.pack.options.items()
            if not is_too_large(each.value.value)
        ]

    def functions(self) -> list[list[str]]:
        names, made = self.names, []
        for name, table in self.pack.tables.items():
            made.append(self._function(names.function(name), table.info, table.keys, table.result_type))
            if table.rollable:
                made.append(self._function(names.roller(name), roll_info(table), table.roll_inputs, table.result_type))
        for name, rule in self.pack.rules.items():
            made.append(self._function(names.function(name), rule.info, rule.inputs, rule.result_type))
        return made

    def given(self, type_: Type) -> str:
        """Return the type of a value that the module gives."""
        match type_:
            case Numeric():
                return "number" if type_.whole else "number | Fraction"
            case Maybe():
                return f"{self.given(type_.item)} | null"
            case ListOf():
                return _array_of(self.given(type_.item))
            case Choice():
                return self._choice(type_)
            case Record() | RowOf():
                return self._interface(type_)
        return "null" if type_ == NONE else "boolean" if type_ == BOOL else "never" if type_ == NOTHING else "string"

    def accepted(self, type_: Type) -> str:
        """Return the type of all that a caller may pass."""
        match type_:
            case Numeric():
                return self.given(type_) + (" | string" if type_.measure or not type_.whole else "")
            case Maybe():
                return f"{self.accepted(type_.item)} | null"
            case ListOf():
                return _array_of(self.accepted(type_.item))
            case Choice():
                is_numbered = any(member.lstrip("-").isdecimal() for member in type_.members)
                return f"_Member<{self._choice(type_)}>" + (" | number" if is_numbered else "")
            case Record():
                return self._record_input(type_)
        return "string | number" if type_ == DICE else self.given(type_)

    def _declare(self, kind: str, name: str) -> str:
        self.declared.add(name)
        return f"{self.names.export(name)}declare {kind} {name}"

    def _function(self, name: str, info: Info, inputs: Sequence[Field], result: Type) -> list[str]:
        head = f"{self._declare('function', name)}("
        given = "inputs?" if all(field.default for field in inputs) else "inputs"
        tail = f"options?: _Options): {self.given(result)};"
        doc = documentation(self.pack, info)
        if not inputs:
            return [*doc, f"{head}inputs?: _NoInputs, {tail}"]
        return [*doc, *block(f"{head}{given}:", self._inputs(inputs))[:-1], f"}}, {tail}"]

    def _inputs(self, fields: Sequence[Field]) -> list[str]:
        lines = []
        for field in fields:
            default = f"The default is {field.default.text}." if field.default and field.default.text else ""
            kind = self.accepted(field.type) + (" | undefined" if field.default else "")
            if field.default and field.name in INHERITED:
                # To TypeScript, an object that leaves this out still has the one that it inherits.
                kind += f" | globalThis.Object[{string(field.name)}]"
            lines += docstring(f"{meaning(self.pack, field, TERMS)} {default}")
            lines.append(f"{_key(field.name)}{'?' if field.default else ''}: {kind};")
        return lines

    def _new_name(self, key: Hashable, wish: str) -> str:
        self._named[key] = name = unused(wish if wish.isidentifier() else "Choice", self._taken)
        self._taken.add(name)
        return name

    def _choice(self, choice: Choice) -> str:
        key = (choice.name, choice.members)
        if key not in self._named:
            words = [*choice.name.replace(" ", "_").split("_"), "name" if choice.table_names else ""]
            name = self._new_name(key, "".join(word[:1].upper() + word[1:] for word in words))
            self.types.append(_union(name, list(map(string, choice.members))))
        return self._named[key]

    def _interface(self, type_: Record | RowOf) -> str:
        key = type_.table if isinstance(type_, RowOf) else type_
        if key in self._named:
            return self._named[key]
        name = self.names.row_class(type_.table) if isinstance(type_, RowOf) else self.names.record_class(type_)
        name = self._named[key] = self._new_name(key, name) if name in FIXED else name
        lines = []
        for field in self.pack.fields_of(type_):
            lines += [*docstring(field.about), f"readonly {_key(field.name)}: {self.given(field.type)};"]
        self.types.append([*docstring(record_about(self.pack, type_)), *block(f"export interface {name}", lines)])
        return name

    def _record_input(self, record: Record) -> str:
        key, plain = ("input", record), self._interface(record)
        if key in self._named:
            return self._named[key]
        name = self._new_name(key, f"{plain}Input")
        needed = max((place for place, field in enumerate(record.fields, 1) if not field.default), default=0)
        items = [self.accepted(field.type) for field in record.fields]
        in_order = ", ".join(item if place < needed else f"{_grouped(item)}?" for place, item in enumerate(items))
        sources = row_sources(self.pack, self.effects, record)
        others = [f"readonly [{in_order}]", *(self._interface(RowOf(source.table.name)) for source in sources)]
        others += ["string"] if any(source.by_name for source in sources) else []
        doc = docstring(
            f"A `{record.name}` by its fields' names, or in their order{', or as a row' if sources else ''}."
        )
        lines = block(f"export type {name} =", self._inputs(record.fields))
        self.types.append([*doc, *lines[:-1], f"}} | {' | '.join(others)};"])
        return name


def _key(name: str) -> str:
    return entry(name, "").removesuffix(": ")


def _grouped(kind: str) -> str:
    return f"({kind})" if " " in kind else kind


def _array_of(item: str) -> str:
    return f"readonly {_grouped(item)}[]"


def _union(name: str, members: Sequence[str]) -> list[str]:
    if len(line := f"export type {name} = {' | '.join(members) or 'never'};") <= WIDTH:
        return [line]
    lines = [f"export type {name} ="]
    for member in members:
        if len(lines) > 1 and len(lines[-1]) + len(member) + 3 < WIDTH:
            lines[-1] += f" | {member}"
        else:
            lines.append(f"{INDENT}| {member}")
    return [*lines[:-1], f"{lines[-1]};"]
