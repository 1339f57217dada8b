"""Whole rules of the bundled games, written by hand from the rules.

They make the checks that the generated code makes: of types, ranges, requirements, dice thrown and digits. They give
frozen records, as it does. They take no `dice` argument, convert no loose input, and have the options built in.
"""

from bisect import bisect_left
from dataclasses import dataclass, make_dataclass
from math import floor

from by_hand import TOO_LARGE, random

MOST_DICE = 100_000
SCORES = (0, 1, 0, 1, 0, 2)
FALL_HEIGHTS, FALL_RANKS = (10, 25, 50, 100, 250), (4, 6, 8, 10, 11, 12)
SURFACES = {"soft": (-3, True), "normal": (0, False), "sharp": (3, False)}
SIZE_NAMES = ("Microscopic", "Miniature", "Tiny", "Little", "Small", "Average", "Big", "Huge", "Gigantic", "Titanic")
SIZES = {name: place for place, name in enumerate((*SIZE_NAMES, "Gargantuan"))}
AVERAGE = SIZES["Average"]
MULTIPLIERS = (0, 0, 0, 0, 0, 0, 1, 2, 4, 6, 8)
MOST_TARGETS = (1, 1, 1, 1, 1, 1, 2, 5, 20, 80, 320)
THRESHOLDS = {"Window": 5, "Door": 10, "Interior wall": 20, "Exterior wall": 40, "Car": 40}
M = 7  # The Marvel die's M ranks above a 6, and is worth 6.
MARVEL_DIE = (M, 2, 3, 4, 5, 6)


def record(name, fields):
    return make_dataclass(name, fields.split(), frozen=True)


Challenge = record("Challenge", "successes net narrator embellish")
Fall = record("Fall", "attack defense damage")
ActionCheck = record("ActionCheck", "total marvel fantastic success")
ImprovisedAttack = record("ImprovisedAttack", "total fantastic multiplier hits damage destroyed")
KnockbackAttack = record("KnockbackAttack", "total hit damage distance broken left travelled")


@dataclass(frozen=True)
class Foe:
    defense: int
    reduction: int = 0


@dataclass(frozen=True)
class Barrier:
    thing: str
    at: int


def sized(number):
    if abs(number) >= TOO_LARGE:
        raise ValueError("too many digits")
    return number


def pool(size):
    if size.__class__ is not int or not 0 <= size <= MOST_DICE:
        raise ValueError(size)
    total = size
    for _ in range(size):
        total += floor(random() * 6.0)
    return total


def _successes(rank):
    if rank > MOST_DICE:
        raise ValueError(rank)
    if rank <= 0:
        return 1 if floor(random() * 6.0) == 5 else 0
    total = 0
    for _ in range(rank):
        total += SCORES[floor(random() * 6.0)]
    return total


def challenge(rank, threshold):
    if rank.__class__ is not int or threshold.__class__ is not int:
        raise ValueError(rank, threshold)
    successes = _successes(rank)
    net = sized(successes - threshold)
    return Challenge(successes, net, "actor" if net > 0 else "opponent", -1 <= net <= 2)


def fall(distance, toughness, surface="normal", passive=0, agility=0, creative=0):
    for amount in (distance, toughness, passive, agility, creative):
        if amount.__class__ is not int or amount < 0:
            raise ValueError(amount)
    if surface.__class__ is not str or surface not in SURFACES:
        raise ValueError(surface)
    modifier, agility_helps = SURFACES[surface]
    attack = FALL_RANKS[bisect_left(FALL_HEIGHTS, distance)] + modifier
    defense = sized(max(-(-toughness // 2), passive, creative, agility if agility_helps else 0))
    return Fall(attack, defense, max(_successes(attack) - _successes(defense), 0))


def _d6():
    return floor(random() * 6.0) + 1


def _three_dice(net_edges):
    """An edge rerolls the worst die and keeps the better face. A trouble rerolls the best and keeps the worse."""
    first, marvel, last = _d6(), MARVEL_DIE[floor(random() * 6.0)], _d6()
    if net_edges and not (first == 6 and marvel == M and last == 6):
        keep = max if net_edges > 0 else min
        for _ in range(abs(net_edges)):
            if marvel <= min(first, last) if net_edges > 0 else marvel > max(first, last):
                marvel = keep(marvel, MARVEL_DIE[floor(random() * 6.0)])
            elif first <= last if net_edges > 0 else first >= last:
                first = keep(first, _d6())
            else:
                last = keep(last, _d6())
    fantastic = marvel == M
    worth = 6 if fantastic else marvel
    return first + worth + last, worth, fantastic, fantastic and first == 6 and last == 6


def _check_edges(edges, troubles):
    if edges.__class__ is not int or troubles.__class__ is not int or not (0 <= edges <= 9 and 0 <= troubles <= 9):
        raise ValueError(edges, troubles)


def _check_character(rank, mighty):
    if rank.__class__ is not int or mighty.__class__ is not int or not (1 <= rank <= 6 and 0 <= mighty <= 4):
        raise ValueError(rank, mighty)


def _size(name):
    if name.__class__ is not str or name not in SIZES:
        raise ValueError(name)
    return SIZES[name]


def _damage(marvel, multiplier, ability, fantastic):
    plain = 0 if multiplier < 1 else max(marvel * multiplier + ability, 0)
    return sized(plain * 2 if fantastic else plain)


def action_check(ability, target, edges=0, troubles=0):
    if ability.__class__ is not int or target.__class__ is not int:
        raise ValueError(ability, target)
    _check_edges(edges, troubles)
    total, marvel, fantastic, perfect = _three_dice(edges - troubles)
    total = sized(total + ability)
    return ActionCheck(total, marvel, fantastic, total >= target or perfect)


def improvised_attack(
    thing, rank, ability, targets, size="Average", mighty=0, size_shift=0, bonus=0, distance=None,
    target_size="Average", edges=0, troubles=0,
):  # fmt: skip
    _check_character(rank, mighty)
    _check_edges(edges, troubles)
    if ability.__class__ is not int or size_shift.__class__ is not int or bonus.__class__ is not int:
        raise ValueError(ability, size_shift, bonus)
    if distance is not None and (distance.__class__ is not int or distance < 0):
        raise ValueError(distance)
    for foe in targets:
        if foe.defense.__class__ is not int or foe.reduction.__class__ is not int or foe.reduction < 0:
            raise ValueError(foe)
    place = _size(thing)
    gap = sized(place - _size(size) - mighty - size_shift)
    if gap > 0 or not targets:
        raise ValueError("too big, or no target")
    if distance is not None:
        reach = 5 if gap >= -1 else 10 if gap == -2 else 20
        if distance > reach * 2:
            raise ValueError("out of range")
        troubles += distance > reach
    if len(targets) > MOST_TARGETS[max(0, min(place + AVERAGE - _size(target_size), 10))]:
        raise ValueError("too many targets")
    total, marvel, fantastic, perfect = _three_dice(edges - troubles)
    total = sized(total + ability + place - AVERAGE)
    multiplier = sized(rank + max(mighty, bonus, MULTIPLIERS[place]))
    hits = tuple([total >= foe.defense or perfect for foe in targets])
    damage = [
        _damage(marvel, multiplier - foe.reduction, ability, fantastic) if hit else 0
        for foe, hit in zip(targets, hits, strict=True)
    ]
    return ImprovisedAttack(total, fantastic, multiplier, hits, tuple(damage), fantastic and any(hits))


def _plow(damage, distance, path):
    broken = 0
    for barrier in path:
        if barrier.at > distance:
            break
        if damage <= THRESHOLDS[barrier.thing]:
            return broken, damage, barrier.at
        broken, damage = broken + 1, damage - THRESHOLDS[barrier.thing]
    return broken, damage, distance


def knockback_attack(rank, melee, defense, path, mighty=0, reduction=0, knock=True, edges=0, troubles=0):
    _check_character(rank, mighty)
    _check_edges(edges, troubles)
    if melee.__class__ is not int or defense.__class__ is not int or knock.__class__ is not bool:
        raise ValueError(melee, defense, knock)
    if reduction.__class__ is not int or reduction < 0:
        raise ValueError(reduction)
    nearest = 0
    for barrier in path:
        if barrier.thing.__class__ is not str or barrier.thing not in THRESHOLDS:
            raise ValueError(barrier)
        if barrier.at.__class__ is not int or barrier.at < nearest:
            raise ValueError(barrier)
        nearest = barrier.at
    total, marvel, fantastic, perfect = _three_dice(edges - troubles)
    total = sized(total + melee)
    hit = total >= defense or perfect
    multiplier = rank + mighty - reduction
    damage = _damage(marvel, multiplier, melee, fantastic) if hit else 0
    if not (knock and mighty > 0 and hit and fantastic):
        return KnockbackAttack(total, hit, damage, 0, 0, 0, 0)
    distance = sized(5 * max(multiplier, 0))
    return KnockbackAttack(total, hit, damage, distance, *_plow(damage, distance, path))
