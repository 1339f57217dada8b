"""The chance of rolling each row of a table."""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from fractions import Fraction
from itertools import accumulate, pairwise
from math import lcm

from rulec.execute.program import Program
from rulec.model.bands import edges_of, values_of
from rulec.model.claims import OTHERWISE, Claims, claims_of, shares_of
from rulec.model.expressions import Apply, Assign, Var, constant
from rulec.model.intervals import Intervals, complement, intersection
from rulec.model.operators import Op
from rulec.model.pack import Question, Roll, Rule, Table
from rulec.model.totals import TooManyTotals, totals
from rulec.model.types import DICE, INT
from rulec.odds.budget import TooLarge
from rulec.odds.questions import Asker, Odds

_MOST_WORK = 2_000_000
_TINY = Fraction(1, 10**9)


def rolled_chances(program: Program, table: Table, roll: Roll) -> tuple[list[Fraction | None], bool]:
    """Return the chance of each row, and whether no explosion had to be cut off. Raises TooLarge."""
    odds, shares = roll_totals(program, table, roll), _shares_by_row(table)
    chances = list(_chances(shares, odds))
    if not odds.exact:
        possible = _plain_totals(roll)
        chances = [_past_the_cut_off(*each, possible) for each in zip(chances, shares, strict=True)]
    return chances, odds.exact


def roll_totals(program: Program, table: Table, roll: Roll) -> Odds:
    total = Var(INT, (), "roll", "Roll", "step")
    step = Assign(total, Apply(INT, (constant(DICE, roll.text),), Op.ROLL), (), table.info.span)
    return Asker(program).odds(Question(Rule(table.info, (), (), (), step), total, roll.text), {})


def chances_by_row(table: Table, odds: Odds) -> Iterator[Fraction | None]:
    """Yield each row's chance, given that the other keys fit the row, or None if it still depends on their values."""
    return _chances(_shares_by_row(table), odds)


def _chances(shares: list[set[Intervals]], odds: Odds) -> Iterator[Fraction | None]:
    cuts = [(total, 0) for total in odds.outcomes]
    # In whole numbers, since a running total of fractions is reduced at every step.
    ways = lcm(*(each.denominator for each in odds.outcomes.values()))
    below = [0, *accumulate(each.numerator * (ways // each.denominator) for each in odds.outcomes.values())]

    def count(rolls: Intervals) -> int:
        return sum(below[bisect_left(cuts, top)] - below[bisect_left(cuts, low)] for low, top in rolls)

    for own in shares:
        counts = set(map(count, own)) or {0}
        yield Fraction(counts.pop(), ways) if len(counts) == 1 else None


def _shares_by_row(table: Table) -> list[set[Intervals]]:
    """Return the rolls that give each row. A row has several such sets if they depend on the table's other keys."""
    claims = claims_of(table)
    shares: list[set[Intervals]] = [set() for _ in table.rows]
    if table.match != "first" and claims.tiers[-1] < OTHERWISE:
        for index, rolls in zip(claims.rows, claims.keys[0], strict=True):
            shares[index].add(rolls)
        return shares
    for places in _fitting_together(table, claims):
        taken = shares_of(claims, places, table.match)
        # Each row's own claim comes before any that clamping adds.
        for index in (claims.rows[place] for place in places if place < len(table.rows)):
            shares[index].add(taken.get(index, ()))
    return shares


def _fitting_together(table: Table, claims: Claims) -> set[tuple[int, ...]]:
    """Return each set of claims that some values of the keys after the roll would leave in play."""
    groups, work = {tuple(range(len(claims.rows)))}, 0
    for field, keys in zip(table.keys[1:], claims.keys[1:], strict=True):
        possible = values_of(field.type)
        parted: set[tuple[int, ...]] = set()
        for group in groups:
            edges = edges_of((keys[place] for place in group), possible)
            bands: list[list[int]] = [[] for _ in pairwise(edges)]
            for place in group:
                for low, high in intersection(keys[place], possible):
                    covered = bands[bisect_left(edges, low) : bisect_left(edges, high)]
                    if (work := work + len(covered)) > _MOST_WORK:
                        raise TooLarge
                    for band in covered:
                        band.append(place)
            parted.update(tuple(band) for band in bands if band)
        groups = parted
    return groups


def _plain_totals(roll: Roll) -> Intervals:
    try:
        return totals(roll.terms)
    except TooManyTotals:
        return roll.totals


def _past_the_cut_off(chance: Fraction | None, shares: Collection[Intervals], possible: Intervals) -> Fraction | None:
    """Cutting explosions short must not make a row look impossible or certain, nor an impossible row look possible."""
    if not any(intersection(rolls, possible) for rolls in shares):
        return Fraction(0)
    if chance == 0:
        return _TINY
    if chance == 1 and any(intersection(complement(rolls), possible) for rolls in shares):
        return 1 - _TINY
    return chance
