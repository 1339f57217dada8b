"""What a sheet says. Every string is plain words, perhaps `Rich`, ready to be quoted for any format."""

from collections.abc import Callable, Sequence
from dataclasses import field, replace
from typing import Literal, NamedTuple, Self

from rulec.diagnostics import Span
from rulec.immutable import immutable
from rulec.model.pack import Pack
from rulec.model.pictures import Picture
from rulec.model.sheets import Layout, Theme
from rulec.syntax.paper import Paper, read_paper
from rulec.syntax.rich import Rich, Run, inserted

# A table of more characters than this across will not sit in one of two columns.
_COLUMN_CHARACTERS = 52
_WRAPPED_CHARACTERS = 20
Align = Literal["left", "right"]
MARK = "◆"


class Marked(str):
    """A cell that a house rule changed. It starts with the mark, and prints in bold."""

    __slots__ = ()


class MarkedRich(Rich, Marked):
    """A changed cell that has emphasis or a list of its own."""


def marked(text: str) -> Marked:
    if isinstance(text, Rich):
        first, *rest = text.lines
        return MarkedRich([first._replace(runs=(Run(f"{MARK}\u00a0"), *first.runs)), *rest])
    if isinstance(text, PictureCell):
        return MarkedPicture.of(f"{MARK}\u00a0{text}", text.picture)
    return Marked(f"{MARK}\u00a0{text}")


class PictureCell(str):
    """A cell that prints a picture. Its text is the file's name, for outputs that cannot show one."""

    picture: Picture

    @classmethod
    def of(cls, name: str, picture: Picture) -> Self:
        cell = cls(name)
        cell.picture = picture
        return cell


class MarkedPicture(PictureCell, Marked):
    """A picture that a house rule changed."""


@immutable
class Place:
    """Where some printed text came from, for a message about it. It stands in `span` or soon after."""

    text: str
    where: str
    span: Span


@immutable
class Pointer:
    """A cell names a table that it rolls on, and the name ends `at` this place in its text.

    `target` numbers that table among those that the sheet points to. `heading` is its section's, if that is another.
    """

    row: int
    column: int
    at: int
    anchor: str
    target: int
    heading: str

    def stand_in(self, is_in_brackets: bool) -> str:
        """Return a character of the last private plane, which Typst replaces once it knows the table's page."""
        return chr(0x100000 + 2 * self.target + is_in_brackets)

    def words(self, is_in_brackets: bool) -> str:
        """Say where the table is, for formats that have no pages."""
        return self.heading and (f", under {self.heading}" if is_in_brackets else f" (under {self.heading})")


class Spot(NamedTuple):
    """The row of `table` at place `at` is printed in this `row` of a view: all across it, or only in one `column`."""

    table: str
    at: int
    row: int
    column: int | None = None


@immutable
class TableView:
    """A table as text. The first `keys` columns identify a row. In a grid, `across` heads all the others."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    aligns: tuple[Align, ...]
    keys: int = 1
    across: str = ""
    places: tuple[Place, ...] = ()
    pointers: tuple[Pointer, ...] = ()
    spots: tuple[Spot, ...] = field(default=(), compare=False)

    @property
    def rows_with_pages(self) -> Sequence[Sequence[str]]:
        return self._pointing(Pointer.stand_in)

    @property
    def rows_with_headings(self) -> Sequence[Sequence[str]]:
        return self._pointing(Pointer.words)

    def _pointing(self, say: Callable[[Pointer, bool], str]) -> Sequence[Sequence[str]]:
        rows = list(self.rows)
        for each in reversed(self.pointers):
            row = list(rows[each.row])
            cell = row[each.column]
            pointed = inserted(cell, each.at, say(each, cell[each.at :].startswith(")")))
            row[each.column] = Marked(pointed) if type(cell) is Marked else pointed
            rows[each.row] = tuple(row)
        return rows

    @property
    def bold(self) -> list[list[int]]:
        """Return, for each row, the columns whose cells a house rule changed."""
        return [[at for at, cell in enumerate(row) if isinstance(cell, Marked)] for row in self.rows]

    @property
    def pictures(self) -> list[tuple[int, int, Picture]]:
        """Return the row, column and picture of each cell that holds one."""
        return [
            (number, at, cell.picture)
            for number, row in enumerate(self.rows)
            for at, cell in enumerate(row)
            if isinstance(cell, PictureCell)
        ]

    @property
    def wide(self) -> bool:
        """Guess whether the table is wide, for formats that cannot measure text."""
        widths = (
            min(max(map(len, column)), _WRAPPED_CHARACTERS) for column in zip(self.header, *self.rows, strict=True)
        )
        return sum(width + 2 for width in widths) > _COLUMN_CHARACTERS


@immutable
class Bar:
    """One bar of a chart. `length` runs from 0 to 1, and the longest bar has 1."""

    label: str
    length: float
    chance: str


@immutable
class ChartView:
    """A bar chart. `subject` is the heading over the bars' labels."""

    subject: str
    bars: tuple[Bar, ...]
    summary: str = ""


@immutable
class Line:
    """An input, or one line of a rule's working. The label, which may be empty, stands out."""

    label: str
    text: str
    depth: int = 0


@immutable
class CardView:
    """What only a row's card has. `key` is the roll or other key that finds the row, if that is not its title."""

    key: str = ""
    stats: tuple[Line, ...] = ()
    art: tuple[Picture, ...] = ()
    copies: int = 1
    copy: int = 1  # Which of the copies this is.
    is_drawn: bool = False  # Whether it belongs to a deck that is shuffled.
    rows: tuple[int, ...] = ()  # The places in its table of the rows that it prints.


@immutable
class Entry:
    """One titled thing on a sheet. `marks` are short tags beside the title, and `about` is paragraphs.

    `changes` say what house rules did to it, and why. `example` is a worked one. `name` is that of its table or
    rule, if it is one. A sheet's own prose may have no title.
    """

    title: str
    span: Span
    marks: tuple[str, ...] = ()
    about: tuple[str, ...] = ()
    inputs: tuple[Line, ...] = ()
    table: TableView | None = None
    steps: tuple[Line, ...] = ()
    notes: tuple[str, ...] = ()
    source: str = ""
    anchor: str = ""
    changes: tuple[Line, ...] = ()
    chart: ChartView | None = None
    picture: Picture | None = None
    example: tuple[Line, ...] = ()
    name: str = ""
    kicker: str = ""  # On the card for a row, the title of its table.
    card: CardView | None = None
    tied: bool = False  # Whether it belongs with the entry before it, as a table does with the rule that reads it.
    members: tuple[str, ...] = ()  # The names of tables that print as one.

    @property
    def is_repeat(self) -> bool:
        """Whether this is a further copy of the card before it."""
        return bool(self.card and self.card.copy > 1)

    @property
    def names(self) -> tuple[str, ...]:
        """Return the names of all the tables or rules that this entry prints."""
        return (self.name,) if self.name else self.members


@immutable
class Section:
    """A group of entries. `source` is the one that most of them cite. A sheet's only section may have no title."""

    title: str
    anchor: str
    entries: tuple[Entry, ...]
    source: str = ""
    about: tuple[str, ...] = ()
    columns: int = 0  # Left to the layout if 0.
    span: Span | None = None


@immutable
class Volume:
    """One file of a handout that is too long for a single PDF. Volumes are numbered from 1."""

    number: int
    file: str
    elsewhere: dict[str, int]  # The volume of each table that its cells name and it does not hold, by anchor.
    sought: tuple[str, ...]  # The anchors of its own tables that other volumes name.


@immutable
class Sheet:
    """All that one sheet prints. `head` holds the title, and the prose that goes under it."""

    name: str
    subtitle: str
    head: Entry
    sections: tuple[Section, ...]
    footer: tuple[str, ...]
    pack: Pack = field(repr=False)  # As this sheet's readers may see it. Templates are not given it.
    has_contents: bool = True
    shares_out: bool = False  # Whether a screen's sections are topics, which the PDF shares out over panels.
    layout: Layout = "handout"  # On a screen, each section is a panel.
    paper: Paper = field(default_factory=lambda: read_paper("letter"))
    card: Paper | None = None
    back: Picture | None = None
    may_turn: bool = True  # Whether the paper may be turned to hold more cards.
    theme: Theme = field(default_factory=Theme)
    volume: Volume | None = None
    has_markup: bool = False  # Whether any text may have emphasis or a list.
    bleed: float = 0  # In points. `paper` and `card` are the sizes after cutting.
    plays: bool = True  # Whether its HTML rolls the tables and runs the rules.

    @property
    def page_bleed(self) -> float:
        """Return the bleed around each page. On cards it goes around each card instead."""
        return 0 if self.layout == "cards" else self.bleed

    @property
    def entries(self) -> list[Entry]:
        return [entry for section in self.sections for entry in section.entries]

    @property
    def pictures(self) -> dict[str, Picture]:
        """Return every picture that the sheet prints, by the name of its copy."""
        return {picture.file: picture for picture in self.picture_uses}

    @property
    def picture_uses(self) -> list[Picture]:
        every = [self.theme.logo, self.back, *(entry.picture for entry in self.entries)]
        every += [picture for entry in self.entries if entry.table for _, _, picture in entry.table.pictures]
        every += [picture for entry in self.entries if entry.card for picture in entry.card.art]
        return [picture for picture in every if picture]

    @property
    def pointed_to(self) -> list[str]:
        """Return the anchors of the tables that cells roll on, in the order of `Pointer.target`."""
        targets = {each.target: each.anchor for entry in self.entries if entry.table for each in entry.table.pointers}
        return [targets.get(number, "") for number in range(max(targets, default=-1) + 1)]

    @property
    def page_digits(self) -> int:
        """Return how many digits to leave room for in a page number, supposing only a few lines to a page."""
        lines = sum(
            4 + len(entry.about) + len(entry.table.rows if entry.table else entry.steps) for entry in self.entries
        )
        return len(str(max(len(self.sections), lines // 15)))

    @property
    def deck(self) -> list[Entry]:
        """Return the cards. A cut-out card has no heading above it, so a heading's text goes on cards too."""
        cards = [replace(self.head, title=self.subtitle)] if self.head.about or self.head.notes else []
        for section in self.sections:
            if section.about:
                cards.append(Entry(section.title, section.span or self.head.span, about=section.about))
            cards += [replace(entry, source=entry.source or self.head.source) for entry in section.entries]
        return cards
