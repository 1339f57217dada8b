"""What a comparison finds. The names of these fields are those of `rulec diff --format json`."""

from dataclasses import field

from rulec.immutable import immutable
from rulec.model.changes import Action
from rulec.model.expressions import Statement
from rulec.model.pack import NamedType, Option, Row, Rule, Table
from rulec.model.types import Field

Defined = Option | NamedType | Table | Rule
Piece = Field | Statement | Row
# The metadata of a field that holds part of a model, for sheets to put into words. It is left out of JSON.
MODEL = {"is_model": True}
# The facets of an input, column, field, option or type. An edit to one names it as its `column`.
FACETS = ("type", "default")


@immutable
class Edit:
    """One part of a definition. `old` is None where it was added, and `new` where it was removed.

    `before` and `after` are the field, step or row that the edit is about, where there is one.
    """

    part: str
    key: str
    old: str | None
    new: str | None
    column: str = ""
    before: Piece | None = field(default=None, metadata=MODEL)
    after: Piece | None = field(default=None, metadata=MODEL)


@immutable
class Changed:
    section: str
    name: str
    title: str
    action: Action
    why: list[str]
    edits: list[Edit]
    before: Defined | None = field(metadata=MODEL)
    after: Defined | None = field(metadata=MODEL)

    @property
    def alters_play(self) -> bool:
        return self.action != "changed" or any(edit.part != "prose" for edit in self.edits)


@immutable
class Affected:
    """`through` names what it calls or reads that is changed, or is itself affected."""

    section: str
    name: str
    through: list[str]
