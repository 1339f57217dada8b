"""The chance of rolling each row of a table, in words."""

from fractions import Fraction

from rulec.execute.program import Program
from rulec.immutable import immutable
from rulec.model.pack import Table
from rulec.odds.budget import TooLarge
from rulec.odds.questions import DEPTH
from rulec.odds.tables.row_chances import rolled_chances
from rulec.wording.values import percent_words

NEVER = "—"
VARIES = "varies"


@immutable
class Chances:
    """A cell for each row, or none if they could not be worked out."""

    cells: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def table_chances(program: Program, table: Table) -> Chances:
    if not table.roll:
        total = sum(table.weights)
        return Chances(tuple(_cell(Fraction(weight, total)) for weight in table.weights))
    try:
        chances, is_exact = rolled_chances(program, table, table.roll)
    except TooLarge:
        return Chances(notes=("This table is too large for its chances to be worked out.",))
    notes = []
    if len(table.keys) > 1 and not table.across:
        notes.append(f"Each chance is for that row's {' and '.join(key.label for key in table.keys[1:])}.")
    if any(chance == 0 and index in table.reachable for index, chance in enumerate(chances)) and is_exact:
        notes.append("Chances are for a roll with no modifier.")
    if not is_exact:
        notes.append(f"Chances are for a roll with no modifier, and explosions cut off after {DEPTH} more rolls.")
    return Chances(tuple(map(_cell, chances)), tuple(notes))


def _cell(chance: Fraction | None) -> str:
    return VARIES if chance is None else percent_words(chance, 1) if chance else NEVER
