"""Spreads odds that are too fine for one die over nested tables, without changing them."""

from collections.abc import Sequence
from functools import lru_cache
from math import gcd

from rulec.immutable import immutable

# The plugin lists every face of a die. That is slow for a large one, and overflows its stack at about 125,000.
MOST_SIDES = 10_000


@immutable
class Share:
    """Some faces of a part's die. They give the row at `index` or, if `is_part`, a roll on the part at `index`."""

    faces: int
    index: int
    is_part: bool = False


def nested(weights: Sequence[int], most_parts: int) -> list[list[Share]] | None:
    """Return the parts that give each row its weight, starting from the first, or None if too many are needed."""
    shares = _reduced([Share(weight, at) for at, weight in enumerate(weights)])
    total = sum(share.faces for share in shares)
    if not small_dice(total):
        # No dice multiply to this total, so it is raised to one that they do, and the spare faces start again.
        unit = 1
        while total > unit * MOST_SIDES:
            unit *= 100
        shares.append(Share(-total % unit, 0, is_part=True))
    parts = [shares]
    for at, part in enumerate(parts):
        parts[at] = _on_one_die(part, parts)
        if len(parts) > most_parts:
            return None
    return parts


@lru_cache(maxsize=256)
def small_dice(sides: int) -> tuple[int, ...]:
    """Return allowed die sizes, largest first, whose product is `sides`, or an empty tuple if there are none."""
    sizes = []
    while sides > MOST_SIDES:
        size = next((size for size in range(MOST_SIDES, 1, -1) if sides % size == 0), None)
        if size is None:
            return ()
        sizes.append(size)
        sides //= size
    return (*sizes, sides)


def _reduced(shares: list[Share]) -> list[Share]:
    common = gcd(*(share.faces for share in shares))
    return [Share(share.faces // common, share.index, share.is_part) for share in shares]


def _on_one_die(shares: list[Share], parts: list[list[Share]]) -> list[Share]:
    """Fit the shares to one die. A face that several of them divide leads to a new part, which is added to `parts`."""
    total = sum(share.faces for share in shares)
    if total <= MOST_SIDES:
        return shares
    per_face = small_dice(total)[0] if len(small_dice(total)) == 2 else total // small_dice(total)[0]
    fitted: list[Share] = []
    divided: list[Share] = []
    room = 0  # This is the weight that the face being divided still lacks.
    for share in shares:
        taken = min(room, share.faces)
        if taken:
            divided.append(Share(taken, share.index, share.is_part))
            room -= taken
            if not room:
                fitted.append(Share(1, len(parts), is_part=True))
                parts.append(_reduced(divided))
        faces, rest = divmod(share.faces - taken, per_face)
        if faces:
            fitted.append(Share(faces, share.index, share.is_part))
        if rest:
            divided, room = [Share(rest, share.index, share.is_part)], per_face - rest
    return fitted
