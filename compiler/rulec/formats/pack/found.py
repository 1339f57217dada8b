"""What an importer finds in a file, whatever its format."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from rulec.diagnostics import Span
from rulec.immutable import immutable


@immutable
class Link:
    """A roll on the table whose `ids` include `target`. If that table was not imported, `label` is shown instead."""

    target: str
    label: str
    times: int | str = 1  # This may be dice.
    different: bool = False
    fallback: str = ""  # This id is tried if no table has `target`.
    column: str | None = None  # This is the heading of the cell to show, or is blank for the whole row.


@immutable
class InlineDice:
    """A roll of dice within a cell's text, in the language's notation."""

    notation: str


# A plain string is literal text, even if it contains `$(`.
Cell = str | Sequence[str | Link | InlineDice]


@immutable
class FoundRow:
    """An imported row, with `keys` in the language's syntax. A row of a plain list has no keys."""

    keys: Sequence[str]
    cells: Sequence[Cell]
    starts: Sequence[int] = field(default=(), compare=False)  # These are the offsets of its keys and cells in the file.


@immutable
class FoundPicture:
    """A picture in a row. `words` stand for it in its cell's text.

    `column` is None if that cell is a key, or is not in the row at all. `heading` is then that of its dropped column.
    """

    address: str
    span: Span
    words: str = ""
    row: int = 0
    column: int | None = None
    heading: str = ""


@immutable
class FoundMeasure:
    """A measure's units, each with its worth. If `whole`, no value lies between 10 and 11 of the smallest."""

    units: tuple[tuple[str, int], ...]
    whole: bool
    mixed: bool = False


@dataclass
class FoundTable:
    """An imported table. Without `roll` or `by`, its rows are named by their one key, or are a plain list.

    `by` maps each extra key's heading to its type, members or measure. `headings` has an entry, perhaps blank, for each
    cell. With `across`, the rows are the lines of a grid. `guesses` are short clauses that tell the user what was
    assumed.
    """

    title: str
    headings: Sequence[str]
    rows: Sequence[FoundRow]
    roll: str = ""
    by: dict[str, str | Sequence[str] | FoundMeasure] = field(default_factory=dict)
    across: Sequence[str] = ()
    match: str = ""
    modifier: str = ""
    weight: str = ""  # This is the heading of the column of weights.
    heading: str = ""  # This is printed above the names of named rows.
    about: str = ""
    source: str = ""
    notes: Sequence[str] = ()
    ids: Sequence[str] = ()
    place: tuple[Span, Span] | None = field(default=None, compare=False)  # These are its first and last cells.
    name: str = ""  # If this is blank, a name is made from the title.
    secret: bool = False
    pictures: list[FoundPicture] | None = field(default=None, compare=False)  # This is None if none were looked for.
    picture_columns: Collection[int] = ()  # The cells of these columns are paths in the new pack.
    guesses: list[str] = field(default_factory=list)


@dataclass
class Found:
    """The tables and credits found in one file."""

    tables: list[FoundTable]
    title: str = ""
    credit: str = ""
    license: str = ""


@immutable
class Destination:
    """The pack that imported tables are meant for: the names that it has already, and whether it reads Markdown."""

    taken: Collection[str] = ()
    is_markdown: bool = True


NEW_PACK = Destination()


@immutable
class Options:
    """The settings that the user gave, which the importer would otherwise guess."""

    encoding: str | None = None
    roll: str | None = None
