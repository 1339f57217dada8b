"""How a sheet makes a card of each row of a table."""

from collections.abc import Iterator, Mapping
from dataclasses import field
from typing import TYPE_CHECKING

from rulec.immutable import immutable
from rulec.syntax.markup import Form

if TYPE_CHECKING:
    from rulec.model.pack import Question
    from rulec.model.sheets import Chart, Figure, Grid, Words


@immutable
class CardPart:
    """A text, grid or chart that is worked out again for each row's card.

    A question about a row is asked of a rule that has the table's name, and whose inputs are the cells that it reads.
    `pieces` are the words and formulas of a text. `inputs` are those that a grid or chart takes from the row: one
    value for an input in `given`, and a list for the input of an axis.
    """

    item: "Words | Grid | Chart"
    when: "Question | None" = None
    pieces: "tuple[str | Figure, ...]" = ()
    form: Form | None = None  # The text's emphasis and lists.
    inputs: "Mapping[str, Question]" = field(default_factory=dict)

    @property
    def row_questions(self) -> Iterator["Question"]:
        yield from [self.when] if self.when else []
        yield from (piece.question for piece in self.pieces if not isinstance(piece, str))
        yield from self.inputs.values()


@immutable
class CardPlan:
    """`title` and `stats` name columns. With no `copies`, a deck has its weights and any other table one of each."""

    title: str = ""
    stats: tuple[str, ...] = ()
    copies: "Question | None" = None
    parts: tuple[CardPart, ...] = ()

    @property
    def row_questions(self) -> Iterator["Question"]:
        yield from [self.copies] if self.copies else []
        for part in self.parts:
            yield from part.row_questions
