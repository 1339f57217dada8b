"""Reads a sheet's grids and charts: what is asked of which rule, over which inputs."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from rulec.check.input_ranges import MOST_CELLS, read_range
from rulec.check.questions import check_complete, input_named, read_given, read_question, subject
from rulec.check.rules.rule import CheckedRule
from rulec.check.types.coercion import mismatch
from rulec.check.types.literals import flag_from, read_written
from rulec.check.types.row_names import RowNames
from rulec.diagnostics import Fault, listing
from rulec.model.pack import Info, Question
from rulec.model.sheets import Axis, Chart, Figure, Grid
from rulec.model.types import BOOL, NUMBER, ListOf, Numeric, Record, RowOf, Written, without_none
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq

if TYPE_CHECKING:
    from rulec.check.catalog import Catalog


def _is_off(node: Map, part: str) -> bool:
    return part in ("about", "notes", "source") and flag_from(node.text(part)) is False


def _info(name: Scalar, node: Map, catalog: "Catalog") -> Info:
    """Read the prose of a grid or chart. It takes its rule's title unless it has one, and is secret if its rule is."""
    definition = catalog.rules.get(name.text) or catalog.tables[name.text]
    of_rule = catalog.info(name.text, name.span, definition.parts)
    own = catalog.info(name.text, name.span, node.holding([pair for pair in node if not _is_off(node, pair[0].text)]))
    return replace(own, title=node.text("title") or of_rule.title, secret=own.secret or of_rule.secret)


def _asked(
    name: Scalar, node: Map, catalog: "Catalog", later: Collection[str]
) -> tuple[CheckedRule, dict[str, Written]]:
    keys = [key for part in ("given", "down", "across") for key, _ in node.entries(part)]
    names = [key.text for key in keys]
    for key in (key for place, key in enumerate(keys) if key.text in names[:place]):
        raise Fault("duplicate", f"`{key.text}` is given twice", key.span, "Keep it in one place.")
    asked = subject(catalog, name.text, names, name.span)
    for key in keys:
        catalog.uses.name(key, "input", input_named(key, asked.rule).span)
    check_complete(asked.rule, names, name.span, "given: {{{}: …}}")
    return asked, read_given(catalog, asked.rule, [pair for pair in node.entries("given") if pair[0].text not in later])


def read_chart(name: Scalar, node: Map, catalog: "Catalog", later: Collection[str] = ()) -> Chart:
    """`later` names the inputs whose values are not read here, because each card supplies its own."""
    asked, given = _asked(name, node, catalog, later)
    of = node.scalar("of") or name.saying("result")
    question = read_question(catalog, asked, of)
    if isinstance(type_ := without_none(question.formula.type), (Record, ListOf)):
        fields = listing((field.name for field in type_.fields), "or") if isinstance(type_, Record) else "one value"
        raise Fault("type", "a chart needs one value to count", of.span, f"Add `of:` with {fields}.")
    return Chart(_info(name, node, catalog), given, question, not _is_off(node, "about"))


def read_grid(name: Scalar, node: Map, catalog: "Catalog", later: Collection[str] = ()) -> Grid:
    """`later` is as for a chart. An axis that it names is left with no values."""
    asked, given = _asked(name, node, catalog, later)
    if "down" not in node:
        raise Fault("shape", "a grid needs `down`", name.span, "Name an input and its values: `down: {rank: 1..6}`.")
    down = _read_axis(node, "down", asked, catalog, later)
    across = _read_axis(node, "across", asked, catalog, later) if "across" in node else None
    cell = node.get("cell") or name.saying("result")
    cells: list[tuple[str, Node]] = [(key.text, each) for key, each in cell] if isinstance(cell, Map) else [("", cell)]
    if across and len(cells) > 1:
        raise Fault("shape", "a grid with `across` has one `cell`", cell.span, "Keep one, or remove `across`.")
    if len(down.values) * (len(across.values) if across else len(cells)) > MOST_CELLS:
        raise Fault("limit", f"this grid passes the limit of {MOST_CELLS:,} cells", name.span, "Use fewer values.")
    ask = partial(read_question, catalog, asked)
    figures = tuple(read_figure(label, each, ask) for label, each in cells if isinstance(each, Scalar))
    return Grid(_info(name, node, catalog), given, down, across, figures, not _is_off(node, "about"))


def _read_axis(node: Map, part: str, asked: CheckedRule, catalog: "Catalog", later: Collection[str]) -> Axis:
    if len(pairs := node.entries(part)) != 1:
        raise Fault("shape", f"`{part}` takes one input", node.key(part).span, "Put the others under `given`.")
    ((key, values),) = pairs
    field = input_named(key, asked.rule)
    if key.text in later:
        return Axis(field, ())
    catalog.uses.key(values, field.type)
    catalog.uses.value(values, ListOf(field.type))
    if isinstance(values, Seq) and values.items:
        rows = RowNames(catalog, is_passed=True)
        return Axis(field, tuple(read_written(each, field.type, field.name, rows) for each in values.items))
    if isinstance(values, Scalar) and (found := read_range(values, field)):
        return Axis(field, tuple(Written(value, "") for value in found))
    raise Fault("shape", f"`{key.text}` needs its values", values.span, "Write a list, or a range such as `1..6`.")


def read_figure(label: str, cell: Scalar, ask: Callable[[Scalar], Question]) -> Figure:
    found = re.fullmatch(r"\s*(chance|mean)\s*\((.*)\)\s*", cell.text, re.DOTALL)
    if not found:
        question = ask(cell)
        if isinstance(without_none(question.formula.type), (Record, RowOf)):
            raise Fault("type", "a cell holds one value, not a whole record", cell.span, "Add `cell:` with a field.")
        return Figure("value", question, label, cell.span)
    span = cell.part(*found.span(2))
    question = ask(Scalar(span.source, span.start, span.end, found[2]))
    type_, is_chance = question.formula.type, found[1] == "chance"
    if type_ != BOOL if is_chance else not isinstance(type_, Numeric):
        need = "`chance` needs yes or no" if is_chance else "`mean` needs a number"
        raise mismatch(need, type_, BOOL if is_chance else NUMBER, span, found[2])
    return Figure("chance" if is_chance else "mean", question, label, cell.span)
