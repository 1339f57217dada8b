"""Whole rules of the bundled games, and a pool of any size, against hand-written Python."""

from dataclasses import astuple, is_dataclass
from pathlib import Path
from random import Random

import by_hand
import rules_by_hand
from timing import Calls, seconds_each

import rulec

RULES = Path(__file__).parents[2] / "rules"
CASES = 200


def challenge(chance, _):
    return chance.randint(0, 12), chance.randint(0, 5)


def fall(chance, _):
    return chance.randint(5, 300), chance.randint(2, 10), chance.choice(["soft", "normal", "sharp"]), 0, 4


def action_check(chance, _):
    return chance.randint(0, 7), chance.randint(10, 18), chance.choice([0, 0, 1, 2]), chance.choice([0, 0, 1])


def improvised_attack(chance, types):
    foes = [types.Foe(chance.randint(10, 16), chance.randint(0, 2)) for _ in range(chance.randint(1, 2))]
    thing, distance = chance.choice(["Big", "Huge"]), chance.choice([None, 4, 8])
    return thing, chance.randint(2, 6), chance.randint(2, 7), foes, "Average", chance.randint(2, 4), 0, 0, distance


def knockback_attack(chance, types):
    things = chance.sample(["Window", "Door", "Interior wall", "Car"], chance.randint(0, 3))
    path = [types.Barrier(thing, 3 * place) for place, thing in enumerate(things, 1)]
    return chance.randint(2, 6), chance.randint(2, 7), chance.randint(10, 16), path, chance.randint(0, 4)


def pool(chance, _):
    return (chance.randint(1, 12),)


def plain(result):
    return astuple(result) if is_dataclass(result) else result


def compare(module, make_case):
    """`make_case` is named after the rule, and makes its inputs. Both sides get the same ones, and the same dice."""
    name, sides = make_case.__name__, []
    for side in (module, rules_by_hand):
        chance = Random(1)
        sides.append((getattr(side, name), [make_case(chance, side) for _ in range(CASES)]))
    (ours, our_cases), (theirs, their_cases) = sides
    seeded = module.Dice(1)
    by_hand.seed(1)
    answers = [plain(ours(*case, dice=seeded)) for case in our_cases * 10]
    assert [plain(theirs(*case)) for case in their_cases * 10] == answers, f"the hand-written code disagrees on {name}"
    work = "A pool of 1 to 12 d6" if make_case is pool else f"`{name}`"
    return work, "hand-written Python", *seconds_each(*(Calls(*side) for side in sides))


def measure():
    prowlers, marvel = (rulec.load(RULES / name).module for name in ("prowlers-paragons", "marvel-multiverse"))
    yield from (compare(prowlers, rule) for rule in (challenge, fall))
    yield from (compare(marvel, rule) for rule in (action_check, improvised_attack, knockback_attack))
    yield compare(rulec.load(Path(__file__).with_name("dice.yaml")).module, pool)
