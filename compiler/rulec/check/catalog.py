"""Looks up a pack's names, checking each definition when it is first needed. A loop among them is an error.

The checkers of formulas are imported when one is met, so a pack of plain tables starts sooner.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar, cast

from rulec.check.definitions import Definition, Definitions
from rulec.check.markup import Markup
from rulec.check.namespace import Namespace
from rulec.check.tables import header
from rulec.check.tables.header import TableHead
from rulec.check.tables.named_rows import NamedRows
from rulec.check.tables.percentages import read_head_with_percents
from rulec.check.types import declarations
from rulec.check.types.literals import read_flag
from rulec.diagnostics import AlreadyReported, Fault, Report, Span, did_you_mean, listing, quoted
from rulec.model.expressions import Var
from rulec.model.pack import Column, Info, Table
from rulec.model.pruning import Name
from rulec.model.types import TEXT, Choice, Field, Maybe, Value, Written, in_words
from rulec.syntax.yaml.nodes import Map, Scalar, written

if TYPE_CHECKING:
    from rulec.check.rules.rule import CheckedRule

_T = TypeVar("_T")
MOST_LINKS = 100
_SECTION_OF_PART = {
    "type": "types",
    "option": "options",
    "members": "tables",
    "table": "tables",
    "column": "tables",
    "rule": "rules",
}
_TYPE_WORDS = {
    "picture": "image",
    "integer": "int",
    "whole": "int",
    "float": "number",
    "decimal": "number",
    "fraction": "number",
    "string": "text",
    "str": "text",
    "word": "text",
    "boolean": "bool",
    "yes/no": "bool",
    "list": "list of int",
}


class Catalog(Namespace):
    """`faults` says what is wrong with each definition: the codes of its errors, or `skipped` for another's."""

    types: dict[str, Definition]
    options: dict[str, Definition]
    tables: dict[str, Definition]
    rules: dict[str, Definition]

    def __init__(self, definitions: Definitions, report: Report) -> None:
        super().__init__(report, definitions.uses)
        self.definitions = definitions
        self.markup = Markup(definitions)
        self._prose: dict[Scalar, str] = {}
        self.types, self.options = definitions.sections["types"], definitions.sections["options"]
        self.tables, self.rules = definitions.sections["tables"], definitions.sections["rules"]
        self.faults: dict[Name, set[str]] = {name: {"shape"} for name in definitions.faulty}
        self.whole_tables: Mapping[str, Table] = {}  # Tables with their rows, for the sheets, which are read last.
        self._lasting_report = report
        self._named_rows: dict[str, NamedRows] = {}
        self._done: dict[tuple[str, str], tuple[object, int]] = {}
        # What is being checked, outermost first, each with the longest chain found beneath it so far.
        self._open: dict[tuple[str, str], int] = {}

    @contextmanager
    def checking(self, name: Name | None) -> Iterator[None]:
        """Recover from whatever goes wrong in the block, and count it against the named definition."""
        own = Report()
        with self.reporting_to(own), own.recovering():
            yield
        self._lasting_report.add(own.diagnostics)
        if name and own.errors:
            self.faults.setdefault(name, set()).update(
                each.code for each in own.diagnostics if each.severity == "error"
            )
        if name and own.skipped:
            self.faults.setdefault(name, set()).add("skipped")

    def _once(self, part: str, name: str, definition: Definition, span: Span, check: Callable[[], _T]) -> _T:
        key = (part, name)
        if key in self._open:
            chain = list(dict.fromkeys(each for _, each in list(self._open)[list(self._open).index(key) :]))
            hint = "Nothing can be worked out from itself. To repeat something, use a `for` step."
            raise Fault("cycle", f"`{name}` depends on itself: {' → '.join([*chain, name])}", span, hint)
        if key not in self._done:
            self._check_chain(len(self._open), span)
            self._open[key], result = 0, None
            with self.checking((_SECTION_OF_PART[part], definition.name)):
                result = None if definition.broken else check()
            self._done[key] = (result, self._open.pop(key) + 1)
        found, links = self._done[key]
        if found is None:
            raise AlreadyReported
        if self._open:
            self._check_chain(links, span)
            user = next(reversed(self._open))
            self._open[user] = max(self._open[user], links)
        return cast(_T, found)

    def _check_chain(self, links: int, span: Span) -> None:
        if links > MOST_LINKS:
            message = f"rules and types build on each other deeper than the limit of {MOST_LINKS}"
            raise Fault("limit", message, span, "Shorten the chain.")

    def is_incomplete(self, section: str = "") -> bool:
        definitions = self.definitions.sections[section].values() if section else ()
        return self.definitions.incomplete or any(each.broken for each in definitions)

    def defined_at(self, section: str, name: str) -> Span:
        return self.definitions.sections[section][name].key.span

    def named_type(self, name: str, span: Span) -> Field:
        definition = self.types[name]
        return self._once("type", name, definition, span, lambda: declarations.read_named_type(definition, self))

    def type_named(self, name: str, span: Span) -> Field:
        if name in self.types:
            field = self.named_type(name, span)
            return replace(field, declared=(name, *field.declared))
        if name in self.tables and (choice := self.table_choice(name, span)):
            if name in declarations.BUILT_IN_TYPES:
                message = f"`{name}` here means a row of your table `{name}`, which hides the built-in type"
                self.report.warn("hidden", message, span, f"Rename the table, such as to `{name}_table`.")
            return Field(name, choice, span)
        if name in self.rules and name not in declarations.BUILT_IN_TYPES:
            return Field(name, self.rule(name, span).known_result(), span, declared=(name,))
        if name in declarations.BUILT_IN_TYPES:
            return Field(name, declarations.BUILT_IN_TYPES[name], span)
        if name in self.tables:
            hint = "Only a table of named rows, with neither `by` nor `roll`, is a type."
            raise Fault("type", f"the table `{name}` cannot be used as a type", span, hint)
        if name == "image":
            return Field(name, TEXT, span, picture_home=span.source)
        known = [*declarations.BUILT_IN_TYPES, *self.types, *self.tables]
        general = f"Use {listing(declarations.BUILT_IN_TYPES, 'or')}, a range such as `1..6`, or a name from `types`."
        if re.match(r"[-+−]?\d|(yes|no)$", name):
            general = f"To give a value, write `{{type: {'int' if name[-1].isdigit() else '…'}, default: {name}}}`."
        meant = _TYPE_WORDS.get(name.lower())
        hint = f"Write `{meant}`." if meant else did_you_mean(name, known, general)
        raise self.unknown(f"there is no type {quoted(name)}", span, hint)

    def units(self) -> Mapping[str, list[str]]:
        return {name: [key.text for key, _ in each.parts.entries("units")] for name, each in self.types.items()}

    def choices(self) -> Iterator[Choice]:
        for name, definition in (*self.types.items(), *self.tables.items()):
            if "one_of" in definition.parts or name in self.tables and header.has_named_rows(definition):
                with Report().recovering():
                    if isinstance(choice := self.type_named(name, definition.key.span).type, Choice):
                        yield choice

    def option(self, name: str, span: Span) -> tuple[Var, Written, Field]:
        definition = self.options[name]

        def check() -> tuple[Var, Written, Field]:
            field = declarations.read_field(definition.key, definition.node, self, prose=False)
            if field.default is None and not isinstance(field.type, Maybe):
                hint = f"Give it one: `{name}: {{type: …, default: …}}`."
                raise Fault("shape", f"the option `{name}` has no `default`", definition.key.span, hint)
            var = Var(field.type, (), name, field.label, "option", span=definition.key.span)
            return var, field.default or Written(None, "none"), field

        return self._once("option", name, definition, span, check)

    def table_choice(self, name: str, span: Span) -> Choice | None:
        definition = self.tables[name]
        if not definition.broken and not header.has_named_rows(definition):
            return None
        return self._once("members", name, definition, span, lambda: header.read_members(definition, self.uses))

    def table(self, name: str, span: Span) -> TableHead:
        definition = self.tables[name]
        return self._once("table", name, definition, span, lambda: read_head_with_percents(definition, self))

    def column(self, table: TableHead, name: str, span: Span) -> Column:
        if stored := next((field for field in table.stored if field.name == name), None):
            return Column(stored)
        from rulec.check.tables.formulas import read_formula_column

        check = partial(read_formula_column, table, name, self)
        return self._once("column", f"{table.name}.{name}", table.definition, span, check)

    def column_field(self, table: str, name: str, span: Span) -> Field:
        return self.column(self.table(table, span), name, span).field

    def stored_cells(self, table: str, row: str, columns: Collection[str], span: Span) -> Mapping[str, Value]:
        if table not in self._named_rows:
            self._named_rows[table] = NamedRows(self.table(table, span), self)
        return self._named_rows[table].cells(row, columns)

    def fills_text(self, table: str, span: Span) -> bool:
        parts = self.tables[table].parts
        return any("$(" in written(node) for node in map(parts.get, ("columns", "rows")) if node)

    def rule(self, name: str, span: Span) -> "CheckedRule":
        from rulec.check.rules.rule import read_rule

        definition = self.rules[name]
        return self._once("rule", name, definition, span, lambda: read_rule(definition, self))

    def prose(self, node: Scalar | None) -> str:
        """Every sheet that shows a definition asks for its prose, so sound prose is read only once."""
        if node is None:
            return ""
        if node in self._prose:
            return self._prose[node]
        faults = len(self.report.diagnostics), self.report.skipped
        if "$(" in node.text:
            from rulec.check.prose import read_prose

            text = read_prose(node, self)
        else:
            text = self.markup.text(node.text.strip(), node.span)
        if faults == (len(self.report.diagnostics), self.report.skipped):
            self._prose[node] = text
        return text

    def info(self, name: str, span: Span, parts: Map) -> Info:
        secret = False
        with self.report.recovering():
            secret = read_flag(parts, "secret")
        notes = tuple(self.prose(note) for note in parts.items("notes") if isinstance(note, Scalar))
        title = parts.text("title") or parts.text("label") or in_words(name)
        return Info(name, span, title, self.prose(parts.scalar("about")), parts.text("source"), notes, secret)
