"""Reads a table's keys, columns and dice, which are all that a formula needs to know of it."""

import re
from dataclasses import dataclass, replace
from math import inf
from typing import TYPE_CHECKING

from rulec.check.definitions import Definition
from rulec.check.types.declarations import read_choice, read_field, read_fields
from rulec.check.types.literals import read_dice
from rulec.check.use_log import UseLog
from rulec.diagnostics import Fault
from rulec.immutable import immutable
from rulec.model.pack import Roll
from rulec.model.totals import TooManyTotals, totals
from rulec.model.types import (
    BOOL,
    INT,
    TEXT,
    UNKNOWN,
    Choice,
    Field,
    ListOf,
    Numeric,
    RowOf,
    Type,
    Written,
    describe,
    is_whole,
    without_none,
)
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq

if TYPE_CHECKING:
    from rulec.check.catalog import Catalog

MOST_KEYS = 20


@immutable
class TableHead:
    definition: Definition
    keys: tuple[Field, ...]
    stored: tuple[Field, ...]
    column_names: tuple[str, ...]
    choice: Choice | None
    roll: Roll | None
    match: str

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def result_type(self) -> Type:
        row = RowOf(self.name, self.choice)
        return ListOf(row) if self.match == "all" else row


def rows_node(definition: Definition) -> Seq | Map:
    rows = definition.parts.get("rows")
    assert isinstance(rows, (Seq, Map))
    if not (rows.items if isinstance(rows, Seq) else rows.pairs):
        raise Fault("shape", f"`{definition.name}` has no rows", rows.span, "Add a `key: cells` line for each row.")
    return rows


def is_numbered(rows: Seq | Map) -> bool:
    """Whether the rows are plain values, numbered from 1."""
    return isinstance(rows, Seq) and not isinstance(rows.items[0], Seq)


def has_named_rows(definition: Definition) -> bool:
    parts = definition.parts
    rows = parts.get("rows")
    listed = isinstance(rows, Seq) and bool(rows.items) and is_numbered(rows)
    return "by" not in parts and "roll" not in parts and not listed


@dataclass(slots=True, eq=False)
class JoinedNames(Scalar):
    """A key that a house rule put together again from several names, each of which keeps its own place."""

    names: list[Scalar]


def split_names(key: Node) -> list[Scalar]:
    """`Cloth | Glass | Ice` names three rows."""
    if not isinstance(key, Scalar):
        raise Fault("shape", "a row starts with its name", key.span, "Write `Name: [cell, cell]`.")
    if isinstance(key, JoinedNames):
        return key.names
    if "|" not in key.text:
        return [key]
    key = key.aligned()
    spans = [(found[0], key.part(*found.span())) for found in re.finditer(r"[^|\s](?:[^|]*[^|\s])?", key.text)]
    return [Scalar(span.source, span.start, span.end, text) for text, span in spans] or [key]


def read_members(definition: Definition, uses: UseLog) -> Choice:
    rows = rows_node(definition)
    if isinstance(rows, Map):
        keys: list[Node] = [key for key, _ in rows]
    else:
        keys = [row.items[0] if isinstance(row, Seq) and row.items else row for row in rows.items]
    return read_choice(definition.name, [name for key in keys for name in split_names(key)], uses, table=True)


def read_head(definition: Definition, catalog: "Catalog") -> TableHead:
    key, parts = definition.key, definition.parts
    choice = catalog.table_choice(key.text, key.span)
    roll = _read_roll(definition, catalog)
    _refuse_strays(definition, choice, roll)
    if choice and _reads_as_ranges(choice.members):
        hint = "Add `roll:` with its dice, or `by: {name: int}` to look rows up by a number."
        message = f"`{key.text}` has neither `roll` nor `by`, so its ranges are read as mere names"
        catalog.report.warn("shape", message, key.span, hint)
    keys = read_fields(parts.entries("by"), "a key", catalog)
    for field in keys:
        _check_key(field, roll)
    if choice or roll:
        first = Field("name", choice, key.span, None, parts.text("heading")) if choice else Field("roll", INT, key.span)
        keys = (first, *keys)
    if not 0 < len(keys) <= MOST_KEYS:
        message = f"`by` must name at least one key, and at most the limit of {MOST_KEYS}"
        raise Fault("limit" if keys else "shape", message, parts.key("by").span, "Write `by: {name: type}`.")
    columns = parts.entries("columns")
    stored = [(name, node) for name, node in columns if not (isinstance(node, Map) and "formula" in node)]
    fields = read_fields(stored, "a column", catalog) if "columns" in parts else (Field("result", TEXT, key.span),)
    names = tuple(name.text for name, _ in columns) if "columns" in parts else ("result",)
    if choice and "name" in names:
        hint = "Each row's key is its `name` already. Call the column something else."
        raise Fault("duplicate", "a table of named rows cannot have a column `name`", definition.key.span, hint)
    return TableHead(definition, keys, fields, names, choice, roll, parts.text("match", "one"))


def _reads_as_ranges(names: tuple[str, ...]) -> bool:
    return all(re.fullmatch(r"\d+( ?[-–] ?\d+|\+)?", name) for name in names) and not "".join(names).isdigit()


def _refuse_strays(definition: Definition, choice: Choice | None, roll: Roll | None) -> None:
    parts = definition.parts
    allowed = {
        **dict.fromkeys(["weight", "heading"], (choice, "a table of named rows")),
        "deck": (choice, "a table of named rows"),
        "chances": (roll or choice, "a table with a `roll` or named rows"),
        "modifier": (roll, "a table with a `roll`"),
        **dict.fromkeys(["match", "outside", "across"], (not choice, "a table with `by` or `roll`")),
    }
    for name, (fits, kind) in allowed.items():
        if name in parts and not fits:
            raise Fault(
                "shape", f"`{name}` is only for {kind}", parts.key(name).span, f"Remove it, or make this {kind}."
            )


def _check_key(field: Field, roll: Roll | None) -> None:
    type_ = without_none(field.type)
    if not isinstance(type_, (Numeric, Choice)) and type_ not in (BOOL, TEXT, UNKNOWN):
        hint = "A key is a number, a measure, a choice, `bool` or `text`."
        raise Fault("type", f"rows cannot be looked up by {describe(field.type)}", field.span, hint)
    if roll and field.name in ("roll", "modifier"):
        raise Fault("duplicate", f"a rolled table has a `{field.name}` already", field.span, "Rename this key.")


def _read_roll(definition: Definition, catalog: "Catalog") -> Roll | None:
    parts, rows = definition.parts, rows_node(definition)
    dice = parts.scalar("roll")
    if dice is None and isinstance(rows, Seq) and is_numbered(rows) and "by" not in parts:
        size = len(rows.items)
        dice = definition.key.saying(f"d({size})" if size in (66, 666) else f"d{size}")
    if dice is None:
        return None
    terms = read_dice(dice, "roll")
    modifier = Field("modifier", Numeric(whole=True, signed=True), dice.span, Written(0, "0"))
    reach: tuple[float, float] = (0, 0)
    if (stated := parts.scalar("modifier")) is not None:
        field = read_field(parts.key("modifier"), stated, catalog)
        type_, modifier = field.type, replace(modifier, declared=field.declared)
        if not is_whole(type_):
            raise Fault("type", "`modifier` needs a range of whole numbers", stated.span, "Write `modifier: -3..3`.")
        low, high = (
            None if end is None else int(limit(end, 0)) for end, limit in ((type_.low, min), (type_.high, max))
        )
        reach = (-inf if low is None else low, inf if high is None else high)
        if parts.text("outside") != "clamp":
            modifier = replace(modifier, type=Numeric(True, None, low, high, signed=True))
    try:
        return Roll(dice.text.strip(), terms, modifier, totals(terms, reach))
    except TooManyTotals:
        message = "these dice give more separate totals than the limit of 200,000"
        raise Fault("limit", message, dice.span, "Multiply in a rule, after the table is read.") from None
