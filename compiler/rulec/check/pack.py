"""Checks every definition of a pack. The result is the model, with a record of which definitions are faulty."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from rulec.check.catalog import Catalog
from rulec.check.decks import check_draws
from rulec.check.definitions import Definition
from rulec.check.formulas.scope import Binding, warn_unused
from rulec.check.rules.endless_walks import check_walks_end
from rulec.check.sheets.theme import read_theme
from rulec.check.tables.rows import read_table
from rulec.check.types.row_records import with_records_noted
from rulec.check.whole_pack import check_columns, check_endings, check_order_of_throws
from rulec.diagnostics import AlreadyReported, Mark, Span
from rulec.immutable import immutable
from rulec.model.call_graph import entries_used
from rulec.model.pack import Example, NamedType, Option, Pack, Rule, Table
from rulec.model.pruning import Name, without
from rulec.syntax.names import DEVICES
from rulec.syntax.yaml.nodes import Map

# A table with only these faults was read in full, so it can still be compared with another.
COVERAGE_FAULTS = ("gap", "overlap")


@immutable
class Checked:
    """Every definition that could be read, and the codes of what is wrong with each faulty one.

    If there are faults, `pack` may refer to things that are missing. Take it through `without_faults` before use.
    """

    pack: Pack
    faults: Mapping[Name, Collection[str]]

    def without_faults(self, tolerated: Collection[str] = ()) -> Pack:
        """Return what is sound, keeping any table whose faults all have `tolerated` codes."""
        faulty = [
            (section, name)
            for (section, name), codes in self.faults.items()
            if section != "tables" or name not in self.pack.tables or any(code not in tolerated for code in codes)
        ]
        return without(self.pack, faulty)


def check_pack(catalog: Catalog) -> Checked:
    report, head = catalog.report, catalog.definitions.head
    types: dict[str, NamedType] = {}
    options: dict[str, Option] = {}
    tables: dict[str, Table] = {}
    rules: dict[str, Rule] = {}
    for name, each in catalog.types.items():
        with catalog.checking(("types", name)):
            field = catalog.named_type(name, each.key.span)
            types[name] = NamedType(catalog.info(name, each.key.span, each.parts), field)
    for name, each in catalog.options.items():
        with catalog.checking(("options", name)):
            var, value, field = catalog.option(name, each.key.span)
            options[name] = Option(catalog.info(name, each.key.span, each.parts), var, value, field)
    for name, each in catalog.tables.items():
        with catalog.checking(("tables", name)):
            table_head = catalog.table(name, each.key.span)
            examples = _examples(each, catalog)
            tables[name] = replace(read_table(table_head, catalog), examples=examples, weight=each.parts.text("weight"))
            if hidden := {column for table, column in catalog.definitions.secret_columns if table == name}:
                tables[name] = replace(tables[name], secret_columns=frozenset(hidden))
    for name, each in catalog.rules.items():
        with catalog.checking(("rules", name)):
            rules[name] = replace(catalog.rule(name, each.key.span).rule, examples=_examples(each, catalog))
    records = [*(each.type for each in types.values()), *(each.result_type for each in rules.values())]
    tables = with_records_noted(tables, [*records, *catalog.row_copies.values()])
    catalog.whole_tables, sheets = tables, {}
    for name, each in catalog.definitions.sections["sheets"].items():
        from rulec.check.sheets.sheet import read_sheet

        with catalog.checking(("sheets", name)):
            if each.broken:
                raise AlreadyReported
            sheets[name] = read_sheet(each, catalog)
    theme = read_theme([head], catalog)
    info = catalog.info(catalog.definitions.name, Span(head.source), head)
    # A house rule prints its bases' figures, so it carries their credit and licence too.
    heads = (head, *catalog.definitions.base_heads)
    credit, licence = (
        " ".join(dict.fromkeys(each.text(part) for each in heads)).strip() for part in ("credit", "license")
    )
    pack = Pack(info, credit, licence, types, options, tables, rules, catalog.definitions.record, sheets, theme)
    pack = replace(pack, has_markup=catalog.markup.is_used)
    base_examples = {}
    for name, nodes in catalog.definitions.base_examples.items():
        from rulec.check.examples import as_typed

        base_examples[name] = tuple(as_typed(node) for node in nodes if isinstance(node, Map))
    checked = Checked(replace(pack, uses=catalog.uses.index(), base_examples=base_examples), catalog.faults)
    _check_sheet_names(catalog)
    is_whole = len(tables) == len(catalog.tables) and len(rules) == len(catalog.rules)
    _check_together(pack if is_whole else checked.without_faults(COVERAGE_FAULTS), catalog)
    if not report.errors:
        _warn_unused(catalog, pack)
        catalog.markup.tell(report)
    return checked


def _examples(definition: Definition, catalog: Catalog) -> tuple[Example, ...]:
    """Read the examples that are sound. A faulty one does not count against its rule or table."""
    examples: tuple[Example, ...] = ()
    if "examples" in definition.parts:
        from rulec.check.examples import read_examples

        with catalog.checking(None):
            examples = read_examples(definition, catalog)
    return examples


def _check_together(pack: Pack, catalog: Catalog) -> None:
    """Run the checks that follow calls from one definition to another."""
    calls = [each for each in catalog.reordered_calls if set(entries_used([each[1]])) <= pack.entries.keys()]
    for code, names in (
        ("cycle", check_endings(pack, catalog.report)),
        ("cycle", check_walks_end(pack, catalog.report)),
        ("type", check_columns(pack, catalog.report)),
        ("overdrawn", check_draws(pack, catalog.report)),
        ("arguments", check_order_of_throws(pack, calls, catalog.report)),
    ):
        for name in names:
            catalog.faults.setdefault(("rules" if name in pack.rules else "tables", name), set()).add(code)


def _check_sheet_names(catalog: Catalog) -> None:
    """Windows and macOS take names that differ only in case for one file."""
    sheets, seen = catalog.definitions.sections["sheets"], dict[str, Span]()
    for name, each in sheets.items():
        first, hint = seen.setdefault(name.casefold(), each.key.span), "Rename it: capitals do not tell files apart."
        if name.casefold() in DEVICES:
            message = f"a sheet cannot be called `{name}`: Windows allows no file of that name"
            catalog.report.error("name", message, each.key.span, f"Call it `{name}_sheet`.")
        elif first != each.key.span:
            message = f"the sheet `{name}` would be written to the same file as another"
            catalog.report.error("duplicate", message, each.key.span, hint, marks=[Mark(first, "the other sheet")])
        elif catalog.definitions.base_heads and name != "changes" == name.casefold():
            message = f"the sheet `{name}` would be written to the same file as the `changes` handout"
            catalog.report.error("duplicate", message, each.key.span, hint)


def _warn_unused(catalog: Catalog, pack: Pack) -> None:
    for name, rule in pack.rules.items():
        scope = catalog.rule(name, rule.info.span).scope
        warn_unused(scope.names, catalog.report)
        warn_unused(scope.outer.names if scope.outer else {}, catalog.report, "input")
    options = {
        name: Binding(each.var, each.info.span, "option", used=name in catalog.used_options)
        for name, each in pack.options.items()
    }
    warn_unused(options, catalog.report, "option")
