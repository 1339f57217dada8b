"""Dice that reroll, explode, or are kept and dropped."""

from collections.abc import Sequence

from rulec.runtime.dice import Dice
from rulec.runtime.errors import RuleError
from rulec.runtime.limits import _check_pool, _sized


def _draw_die(dice: Dice, die: int | str) -> int:
    """`die` is a number of sides, or "F", "66" or "666"."""
    if isinstance(die, int):
        return dice.face(die)
    return dice.fudge() if die == "F" else int("".join(str(dice.face(6)) for _ in die))


def _top_face(die: int | str) -> int:
    return 1 if die == "F" else int(die)


def _kept_ranks(count: int, keep: Sequence[tuple[str, int]]) -> range:
    """Which of `count` dice stay, counted from the lowest."""
    ranks = range(count)
    for how, many in keep:
        if many < 0:
            raise RuleError(f"cannot keep or drop {_sized(many)} dice: the fewest is 0")
        rest = max(0, len(ranks) - many)
        ranks = {"kh": ranks[rest:], "kl": ranks[:many], "dh": ranks[:rest], "dl": ranks[many:]}[how]
    return ranks


def _roll_pool(
    dice: Dice,
    count: int,
    die: int | str,
    keep: Sequence[tuple[str, int]] = (),
    explode: bool = False,
    reroll: Sequence[int] = (),
    reroll_once: Sequence[int] = (),
) -> tuple[int, ...]:
    """The faces kept, in the order drawn. A die and its explosions are kept or dropped together."""

    def settled() -> int:
        face = _draw_die(dice, die)
        if face in reroll_once:
            face = _draw_die(dice, die)
        while face in reroll:
            face = _draw_die(dice, die)
        return face

    ranks = _kept_ranks(_check_pool(count, die if isinstance(die, int) else 6), keep)
    chains = []
    for _ in range(count):
        chain = [settled()]
        while explode and chain[-1] == _top_face(die):
            chain.append(settled())
        chains.append(chain)
    rising = sorted(range(count), key=lambda place: sum(chains[place]))
    return tuple(face for place in sorted(rising[ranks.start : ranks.stop]) for face in chains[place])
