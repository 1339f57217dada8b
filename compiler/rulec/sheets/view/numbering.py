"""The die and the numbers that are printed beside a table's rows, so that it can be rolled by hand."""

from collections.abc import Iterable

from rulec.model.intervals import BOTTOM, TOP, Interval, whole_span
from rulec.model.pack import Table
from rulec.model.table_dice import numbering_of, real_die
from rulec.runtime import DiceTerm
from rulec.wording.values import NOTHING_HERE, die_words, number_words, range_words


def totals_words(totals: Iterable[Interval]) -> str:
    return ", ".join(map(_stretch_words, totals)) or NOTHING_HERE


def _stretch_words(stretch: Interval) -> str:
    low, high = str(stretch[0][0]), str(stretch[1][0] - 1)
    if stretch[0] == BOTTOM:
        return "any" if stretch[1] == TOP else f"{number_words(high)} or less"
    if stretch[1] == TOP:
        return f"{number_words(low)}+"
    return number_words(low) if low == high else range_words(low, high)


def number_column(table: Table) -> tuple[str, list[str]]:
    """Return the heading, and a cell for each of the named rows."""
    numbering = numbering_of(table)
    cells = [totals_words([whole_span(each[0], each[-1])] if each else []) for each in numbering.faces]
    return die_words(str(numbering.sides)), cells


def die_notes(table: Table) -> list[str]:
    """Say what to do about faces that give no row, and about a die that nobody owns, such as a d7."""
    if not table.roll:
        numbering = numbering_of(table)
        last, sides = numbering.last, numbering.sides
        return [f"Roll again on {totals_words([whole_span(last + 1, sides)])}."] if last < sides else []
    last = die if isinstance(die := table.roll.terms[0].die, int) else 0
    # Everyone knows how to roll a d2 or a d3.
    if last <= 3 or table.roll.terms != (DiceTerm(1, 1, last),) or (sides := real_die(last)) == last:
        return []
    kept, name = sides - sides % last, die_words(str(last))
    steps = [f"rolling again on {totals_words([whole_span(kept + 1, sides)])}"] if kept < sides else []
    steps += [f"and divide by {kept // last}, rounding up"] if kept > last else []
    return [", ".join([f"For a {name}, roll a d{sides}", *steps]) + "."]
