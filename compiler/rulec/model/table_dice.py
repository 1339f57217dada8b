"""How a table is rolled with real dice. Named rows have no die of their own, so one is chosen for them here."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, count, pairwise
from math import gcd

from rulec.immutable import immutable
from rulec.model.claims import claims_of, shares_of
from rulec.model.expressions import Call, Expr, is_op, unshown, within
from rulec.model.intervals import Intervals, intersection, whole_span
from rulec.model.operators import Op
from rulec.model.pack import Pack, Table
from rulec.runtime import DiceTerm

_COMMON_DICE = (4, 6, 8, 10, 12, 20, 100)


@immutable
class Numbering:
    """The faces that give each named row. A face above `last` gives no row, and is rolled again."""

    sides: int
    faces: tuple[range, ...]

    @property
    def last(self) -> int:
        return self.faces[-1].stop - 1


def real_die(faces: int) -> int:
    """Return the smallest real die with at least so many faces. Past d100, each further d10 adds a digit."""
    if faces <= _COMMON_DICE[-1]:
        return next(sides for sides in _COMMON_DICE if sides >= faces)
    return next(sides for digits in count(3) if (sides := int(10**digits)) >= faces)


def numbering_of(table: Table) -> Numbering:
    """Number named rows so that each keeps exactly the chance that its weight gives it.

    Weights that add up to a real die are used as they are. Otherwise the smallest die that they divide evenly is used,
    and failing that the smallest die that is large enough, with as few faces left over as can be.
    """
    weights = table.weights
    if real_die(sum(weights)) != sum(weights):
        common = gcd(*weights)
        weights = tuple(weight // common for weight in weights)
    total = sum(weights)
    sides = next((sides for sides in _COMMON_DICE if sides % total == 0), real_die(total))
    starts = accumulate((weight * (sides // total) for weight in weights), initial=1)
    return Numbering(sides, tuple(range(*ends) for ends in pairwise(starts)))


def die_of(table: Table) -> tuple[DiceTerm, ...]:
    """Return the dice that choose a row, which are none for a lookup."""
    if table.roll:
        return table.roll.terms
    return (DiceTerm(1, 1, numbering_of(table).sides),) if table.choice else ()


def totals_by_row(table: Table) -> dict[int, Intervals]:
    """Return the totals that give each row, for a table that is rolled and has no other key."""
    if not table.roll:
        faces = enumerate(numbering_of(table).faces)
        return {index: (whole_span(each[0], each[-1]),) for index, each in faces if each}
    claims = claims_of(table)
    shares = shares_of(claims, range(len(claims.rows)), table.match)
    return {index: intersection(share, table.roll.totals) for index, share in shares.items()}


def why_apart(table: Table) -> str:
    """Say why the table cannot be one column among others that share its die, or return nothing if it can."""
    if not table.rollable:
        return "it is looked up, and not rolled"
    if table.deck:
        return "it is a deck"
    if len(table.keys) > 1:
        return "it has another key besides its roll"
    if table.match == "all":
        return "one roll can give several of its rows"
    return "it has `labels`" if table.roll and any(row.keys[0].label for row in table.rows) else ""


def tables_rolled_in(formulas: Iterable[Expr], pack: Pack, *, or_drawn: bool = False) -> Iterator[str]:
    """Yield the tables that the formulas themselves roll on. `pick` counts if it gives the same odds as `roll`."""
    for expr in within(*formulas):
        if isinstance(expr, Call) and (expr.kind in ("roll", "rolls") or or_drawn and expr.kind == "draw"):
            yield expr.target
        elif is_op(expr, Op.PICK) and is_op(rows := unshown(expr.args[0]), Op.ROWS):
            table = pack.tables[rows.name]
            yield from [table.name] if len(set(table.weights)) == 1 else []


def rolled_tables(pack: Pack) -> set[str]:
    """Return the tables that some formula rolls on, and those that have dice, weights or chances for rolling."""
    formulas = (formula for each in pack.entries.values() for formula in each.formulas())
    ready = (name for name, each in pack.tables.items() if (each.roll or each.weight or each.chances) and not each.deck)
    return {name for name in {*tables_rolled_in(formulas, pack), *ready} if not _is_a_die(pack.tables[name])}


def _is_a_die(table: Table) -> bool:
    """Named rows such as Skull, 2, 3, 4, 5, 6 are the faces of a special die, so they need no further numbers."""
    if len(set(table.weights)) != 1 or len(table.rows) not in _COMMON_DICE:
        return False
    return 2 * sum(row.label == str(face) for face, row in enumerate(table.rows, 1)) > len(table.rows)
