"""What an importer finds in a file, whatever its format."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Link:
    """A roll on the table whose `ids` hold `target`. If that was not imported too, `label` stands as text."""

    target: str
    label: str
    times: int = 1
    different: bool = False
    fallback: str = ""  # Another id to try, if no table has `target`.


@dataclass(frozen=True)
class InlineDice:
    """Dice to be rolled where they stand, in the language's notation."""

    notation: str


# Plain text stays text, whatever it holds.
Cell = str | Sequence[str | Link | InlineDice]


@dataclass(frozen=True)
class FoundRow:
    """`keys` are in the language's spelling. A row of a plain list has none."""

    keys: Sequence[str]
    cells: Sequence[Cell]


@dataclass
class FoundTable:
    """With neither `roll` nor `by`, the rows are named by their one key, or with no key are a plain list.

    `by` maps each further key's heading to its type, or to its members. `headings` has one for each cell, and may be
    blank. With `across`, the rows are the lines of a grid. `guesses` are told to the user, each as a short clause.
    """

    title: str
    headings: Sequence[str]
    rows: Sequence[FoundRow]
    roll: str = ""
    by: dict[str, str | Sequence[str]] = field(default_factory=dict)
    across: Sequence[str] = ()
    match: str = ""
    modifier: str = ""
    weight: str = ""  # One of the headings.
    heading: str = ""  # Above the names of named rows.
    about: str = ""
    source: str = ""
    notes: Sequence[str] = ()
    ids: Sequence[str] = ()
    name: str = ""  # Made from the title if blank.
    guesses: list[str] = field(default_factory=list)


@dataclass
class Found:
    """One file's tables."""

    tables: list[FoundTable]
    title: str = ""
    credit: str = ""
    license: str = ""


@dataclass(frozen=True)
class Options:
    """What the user has said, in place of a guess."""

    encoding: str | None = None
    roll: str | None = None
