"""The odds of dice that reroll, explode, or are kept and dropped.

A *chain* is the faces that one die shows, such as (6, 6, 2) for a d6 that explodes twice. The *ranks* are the
positions of the kept dice when the pool is sorted from the lowest, so the highest two of three have ranks 1 and 2.
"""

from collections.abc import Sequence
from operator import add

from rulec.model.expressions import Pool
from rulec.model.totals import faces_of
from rulec.odds.budget import Budget
from rulec.odds.dice.convolution import Repeated, kept_total, summed
from rulec.odds.distribution import EXPLOSIONS, Cuts, Distribution, certain, mapped, paired, weighed
from rulec.runtime import check_pool, kept_ranks, top_face

Chain = tuple[int, ...]


class Pools:
    """Computes the odds of dice pools. A die stops after `depth` explosions, and `cuts` records that it was cut off."""

    def __init__(self, depth: int, budget: Budget, cuts: Cuts) -> None:
        self.depth, self._budget, self._cuts = depth, budget, cuts

    def total(self, pool: Pool, count: int, sides: int, *many: int) -> Distribution:
        ranks = _ranks(pool, count, sides, many)
        if not ranks:
            return certain(0)
        if pool.explode:
            die = weighed((sum(chain), weight) for chain, weight in self._chains(pool, sides).weights.items())
        else:
            die = self._faces(pool, sides, 1)
        if count == 1:
            return die
        if len(ranks) == count:
            return summed([(die, count)], self._budget)
        return kept_total(die, count, ranks, self._budget)

    def pieces(self, pool: Pool, ordered: bool, count: int, sides: int, *many: int) -> Repeated:
        """Return independent runs of faces that concatenate to the kept faces, in any order unless `ordered`."""
        ranks = _ranks(pool, count, sides, many)
        if not ranks:
            return []
        chains = self._chains(pool, sides)
        if len(ranks) == count:
            return [(chains, count)]
        # Only on a dF can two different chains tie, and then the order drawn settles which is kept.
        in_order = ordered or pool.explode and pool.special == "F"
        # Unless order matters, only the top `above` or the bottom `below` dice are held, whichever are fewer.
        above, below = count - ranks.start, ranks.stop
        window = slice(None) if in_order else slice(-above, None) if above < below else slice(below)

        def join(held: tuple[Chain, ...], chain: Chain) -> tuple[Chain, ...]:
            return add(held, (chain,)) if in_order else tuple(sorted((*held, chain), key=sum)[window])

        def kept(held: Sequence[Chain]) -> Chain:
            rising = sorted(range(len(held)), key=lambda place: sum(held[place]))
            places = rising[: len(ranks)] if window.start else rising[ranks.start : ranks.stop]
            return tuple(face for place in sorted(places) for face in held[place])

        rolled = certain(())
        for _ in range(count):
            rolled = paired(rolled, chains, join, self._budget, cost=3 + count / 2)
        return [(mapped(rolled, kept, self._budget), 1)]

    def _faces(self, pool: Pool, sides: int, levels: int) -> Distribution:
        self._budget.hold(sides * levels, levels * 64)
        self._budget.spend(sides * levels * (3 + levels / 20))
        return _settled(faces_of(pool.special or sides), pool)

    def _chains(self, pool: Pool, sides: int) -> Distribution:
        """Return the distribution of one die as a tuple of faces, which has several if the die explodes."""
        die = pool.special or sides
        levels = self.depth + 1 if pool.explode else 1
        settled = self._faces(pool, sides, levels)
        if not pool.explode:
            return Distribution(dict(zip(zip(settled.weights), settled.weights.values(), strict=True)), settled.total)
        top = top_face(die)
        bursts = settled.weights.get(top, 0)
        if bursts:
            self._cuts.found |= EXPLOSIONS
        return weighed(
            (((top,) * level + (face,)), weight * bursts**level * settled.total ** (levels - 1 - level))
            for level in range(levels)
            for face, weight in settled.weights.items()
            if face != top or level == levels - 1
        )


def _ranks(pool: Pool, count: int, sides: int, many: Sequence[int]) -> range:
    if not many:
        return range(check_pool(count, sides))
    return kept_ranks(check_pool(count, sides), list(zip(pool.keep, many, strict=True)))


def _settled(faces: Sequence[int], pool: Pool) -> Distribution:
    """Return the distribution of one face after its rerolls."""
    if not (pool.reroll or pool.reroll_once):
        return Distribution(dict.fromkeys(faces, 1), len(faces))
    # The weights in `once` are out of len(faces)². A face stands on the first throw, or comes up on the one reroll.
    again = sum(face in pool.reroll_once for face in faces)
    once = {face: again + len(faces) * (face not in pool.reroll_once) for face in faces}
    # A face in `reroll` is thrown until it changes, so its weight is shared evenly among the allowed faces.
    allowed = [face for face in faces if face not in pool.reroll]
    barred = sum(once[face] for face in faces if face in pool.reroll)
    check_pool(0 if allowed else 10**9, 1)  # A die that can never settle runs into the limit on dice.
    return weighed((face, once[face] * len(allowed) + barred) for face in allowed)
