"""What a designer can ask of a base's definition.

`name` is the definition's. A row is named by its position, from 0, among the merged table's `rows` as they are written:
`Lava | Generator` is one row, and so is a whole line of an `across` grid. A value is text as it was typed, or for a
list or a record a tuple or a mapping.
"""

from collections.abc import Mapping
from dataclasses import field
from typing import ClassVar

from rulec.editing.splicing.values import Value
from rulec.immutable import immutable


@immutable
class Request:
    name: str
    section: ClassVar[str] = "tables"


@immutable
class SetCell(Request):
    """`column` is a column's name, or in a grid a key along the top as it is written. Empty text clears the cell."""

    row: int
    column: str
    value: Value


@immutable
class SetKey(Request):
    """`axis` counts the table's keys from 0."""

    row: int
    key: str
    axis: int = 0


@immutable
class NewRow:
    """A row of a plain list has no keys. With none in another table, a key that is free is chosen."""

    keys: tuple[str, ...] = ()
    cells: Mapping[str, Value] = field(default_factory=dict)


@immutable
class AddRows(Request):
    """`at` is the position of the first. It counts only in a table of named rows; others keep their own order."""

    rows: tuple[NewRow, ...]
    at: int | None = None


@immutable
class RemoveRows(Request):
    rows: tuple[int, ...]


@immutable
class MoveRow(Request):
    """`to` is the position that the row has afterwards."""

    row: int
    to: int


@immutable
class AddColumn(Request):
    """With a `formula` the column is worked out, and `type` and `default` are not used."""

    column: str
    type: str = "text"
    default: str = ""
    formula: str = ""


@immutable
class RemoveColumn(Request):
    """Only a column that the house rule itself added can go."""

    column: str


@immutable
class SetColumnFormula(Request):
    column: str
    formula: str


@immutable
class SetSetting(Request):
    """`setting` is one of the table's own, such as `roll` or `title`."""

    setting: str
    value: Value


@immutable
class RestoreRow(Request):
    """Gives a row back its base's keys, or with `cell` the cell at that position.

    `before` is its position in the base and `after` in the merged table, counting each name of a line. With no
    `before` the row is new and goes, and with no `after` it was removed and comes back.
    """

    before: int | None
    after: int | None
    cell: int | None = None


@immutable
class DropTablePart(Request):
    """Takes away what stands at `route` in the change."""

    route: tuple[str, ...]


@immutable
class DropRulePart(DropTablePart):
    section: ClassVar[str] = "rules"


@immutable
class Several(Request):
    """Requests for one table that are made as one step, as a paste is. Each position is as it was before the first."""

    requests: tuple[Request, ...]


@immutable
class SetOption(Request):
    value: Value
    section: ClassVar[str] = "options"


@immutable
class SetFormula(Request):
    """`route` is the way from the rule to the formula, such as `("formula",)` or `("steps", "damage")`."""

    route: tuple[str, ...]
    formula: str
    section: ClassVar[str] = "rules"
