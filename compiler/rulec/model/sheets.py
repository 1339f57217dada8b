"""What a pack asks to have printed."""

from collections.abc import Mapping
from dataclasses import field
from typing import TYPE_CHECKING, Literal

from rulec.diagnostics import Source, Span
from rulec.immutable import immutable
from rulec.model.cards import CardPlan
from rulec.model.pictures import Picture
from rulec.model.presets import FONT_PACKAGES
from rulec.model.types import Field, Written
from rulec.syntax.paper import Paper

if TYPE_CHECKING:
    from rulec.model.pack import Info, Question, Rule

Layout = Literal["screen", "handout", "cards"]


@immutable
class FontFile:
    data: bytes = field(repr=False)
    families: tuple[str, ...]


@immutable
class Theme:
    """How sheets look. `fallbacks` are the families in `font_files`, which print what the chosen fonts cannot."""

    accent: str = "#7d1d24"
    ink_saving: bool = False
    font: str = "Source Sans 3"
    heading_font: str = "Source Sans 3"
    fallbacks: tuple[str, ...] = ()
    font_files: tuple[FontFile, ...] = ()
    logo: Picture | None = None
    preset: str = "modern"

    @property
    def families(self) -> tuple[str, ...]:
        """The font families for body text in a PDF, in the order in which they are tried."""
        built_in = ("Source Sans 3", "Libertinus Serif", "DejaVu Sans Mono", "New Computer Modern Math")
        return tuple(dict.fromkeys((self.font, built_in[0], *self.fallbacks, *built_in)))

    @property
    def font_packages(self) -> dict[str, str]:
        """The package of each installed family that the theme names, unless the pack has its own copy of it."""
        named = {self.font, self.heading_font} - set(self.fallbacks)
        return {family: package for family, package in FONT_PACKAGES.items() if family in named}


@immutable
class Worked:
    """A worked example. With no `dice`, they are rolled from a fixed seed."""

    rule: "Rule"  # A table is run as a rule of one step.
    given: Mapping[str, Written]
    dice: tuple[str, ...] | None
    span: Span


@immutable
class Shown:
    """A table, rule, option or type. `info` holds what this sheet says in place of its title, prose or notes.

    `hidden` names the parts left off, among `about`, `notes`, `source` and `inputs`. No `columns` means all.
    `rows` are places in the table's `rows`, in the order to print them, and none means all.
    Tables that print as one follow each other, and share a `together`, which holds what is said of them all.
    """

    section: str
    name: str
    info: "Info"
    hidden: frozenset[str] = frozenset()
    steps: bool = False
    example: Worked | None = None
    columns: tuple[str, ...] = ()
    chances: bool | None = None
    rows: tuple[int, ...] = ()
    cards: CardPlan = field(default_factory=CardPlan)
    together: "Info | None" = None


@immutable
class Words:
    """Prose that belongs to the sheet alone. With a `picture`, the prose is its caption."""

    info: "Info"
    picture: Picture | None = None


@immutable
class Axis:
    input: Field
    values: tuple[Written, ...]


@immutable
class Figure:
    kind: Literal["chance", "mean", "value"]
    question: "Question"
    label: str
    span: Span


@immutable
class Grid:
    """A table worked out from a rule. With `across` there is one figure; without, a column for each."""

    info: "Info"
    given: Mapping[str, Written]
    down: Axis
    across: Axis | None
    figures: tuple[Figure, ...]
    has_caption: bool = True

    @property
    def questions(self) -> list["Question"]:
        return [figure.question for figure in self.figures]


@immutable
class Chart:
    info: "Info"
    given: Mapping[str, Written]
    question: "Question"
    has_caption: bool = True

    @property
    def questions(self) -> list["Question"]:
        return [self.question]


Item = Shown | Words | Grid | Chart


@immutable
class Panel:
    """A titled part of a sheet. `columns` is 0 where the layout is to choose."""

    info: "Info"
    items: tuple[Item, ...]
    columns: int = 0


@immutable
class SheetPlan:
    """A sheet with no `panels` shows everything. Cards have the size `card`, and are laid out on `paper`."""

    info: "Info"
    layout: Layout = "handout"
    paper: Paper | None = None
    card: Paper | None = None
    orientation: str = ""
    for_players: bool = False
    panels: tuple[Panel, ...] = ()
    theme: Theme = field(default_factory=Theme)
    templates: Mapping[str, Source] = field(default_factory=dict)
    columns: int = 0  # For a screen with no `panels`. Left to the layout if 0.
    back: Picture | None = None  # The back of each card, or the players' side of a screen.
    bleed: float = 0  # In points, beyond each edge that is to be cut.
    plays: bool = True  # Whether its HTML rolls the tables and runs the rules.
