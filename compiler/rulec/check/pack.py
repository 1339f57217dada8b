"""Checks every definition of a pack. If nothing is at fault, the result is the whole model."""

from dataclasses import replace

from rulec.check.catalog import Catalog
from rulec.check.examples import read_examples
from rulec.check.formulas.scope import Binding
from rulec.check.rules.steps import warn_unused
from rulec.check.sheets.sheet import read_sheet
from rulec.check.sheets.theme import read_theme
from rulec.check.tables.rows import read_table
from rulec.check.whole_pack import check_columns, check_endings, check_order_of_throws
from rulec.diagnostics import Mark, Span
from rulec.model.pack import NamedType, Option, Pack, Rule, Table
from rulec.syntax.names import DEVICES


def check_pack(catalog: Catalog) -> Pack | None:
    report, head = catalog.report, catalog.definitions.head
    types: dict[str, NamedType] = {}
    options: dict[str, Option] = {}
    tables: dict[str, Table] = {}
    rules: dict[str, Rule] = {}
    for name, each in catalog.types.items():
        with report.recovering():
            field = catalog.named_type(name, each.key.span)
            types[name] = NamedType(catalog.info(name, each.key.span, each.parts), field)
    for name, each in catalog.options.items():
        with report.recovering():
            var, value, field = catalog.option(name, each.key.span)
            options[name] = Option(catalog.info(name, each.key.span, each.parts), var, value, field)
    for name, each in catalog.tables.items():
        with report.recovering():
            table_head = catalog.table(name, each.key.span)
            examples = read_examples(each, catalog)
            tables[name] = replace(read_table(table_head, catalog), examples=examples, weight=each.parts.text("weight"))
            if hidden := {column for table, column in catalog.definitions.secret_columns if table == name}:
                tables[name] = replace(tables[name], secret_columns=frozenset(hidden))
    for name, each in catalog.rules.items():
        with report.recovering():
            rules[name] = replace(catalog.rule(name, each.key.span).rule, examples=read_examples(each, catalog))
    sheets = {}
    for name, each in catalog.definitions.sections["sheets"].items():
        with report.recovering():
            sheets.update({} if each.broken else {name: read_sheet(each, catalog)})
    theme = read_theme([head], catalog)
    info = catalog.info(catalog.definitions.name, Span(head.source), head)
    # A house rule prints its bases' figures, so it carries their credit and licence too.
    heads = (head, *catalog.definitions.base_heads)
    credit, licence = (
        " ".join(dict.fromkeys(each.text(part) for each in heads)).strip() for part in ("credit", "license")
    )
    pack = Pack(info, credit, licence, types, options, tables, rules, catalog.definitions.record, sheets, theme)
    _check_sheet_names(catalog)
    if len(tables) == len(catalog.tables) and len(rules) == len(catalog.rules):
        check_endings(pack, report)
        check_columns(pack, report)
        check_order_of_throws(pack, catalog.reordered_calls, report)
    if report.errors:
        return None
    _warn_unused(catalog, pack)
    return pack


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
        name: Binding(each.var, each.info.span, used=name in catalog.used_options)
        for name, each in pack.options.items()
    }
    warn_unused(options, catalog.report, "option")
