"""Reads a grid together with the paragraph above it, which may say what to roll."""

from collections.abc import Sequence

from rulec.diagnostics import Report, quoted
from rulec.formats.grid.dice import dice_in, names_a_roll
from rulec.formats.pack.found import FoundTable
from rulec.formats.text.instructions import dice_asked_for, unread_change
from rulec.syntax.yaml.nodes import Scalar


def with_dice_from(prose: str, lines: list[list[Scalar]]) -> list[list[Scalar]]:
    """Put the dice that the prose asks for in place of a bare `Roll` header, if the keys fit them."""
    asked = dice_asked_for(prose)
    if not (asked and lines and lines[0]) or not names_a_roll(lines[0][0].text) or any(dice_in(lines[0][0].text)):
        return lines
    keys = [line[0].text for line in lines[1:] if line and line[0].text]
    if any(dice.fits(keys) for dice in dice_in(asked)):
        return [[lines[0][0].saying(asked), *lines[0][1:]], *lines[1:]]
    return lines


def warn_of_other_dice(prose: str, tables: Sequence[FoundTable], report: Report) -> None:
    """Warn if the prose gives the first of the tables other odds than its own dice do."""
    if not (tables and tables[0].roll and tables[0].place):
        return
    table, keys = tables[0], [row.keys[0] for row in tables[0].rows if row.keys]
    named = dice_in(dice_asked_for(prose))
    others = [dice.notation for dice in named if dice.notation != table.roll and dice.fits(keys)]
    if words := "".join(others[:1]) or unread_change(prose):
        message = f"this table is rolled with {table.roll}, though the text above it says {quoted(words)}"
        report.warn("import", message, tables[0].place[0], "If that changes the dice, correct `roll` in the pack.")
