"""A value of the `dice` type rolls as the same dice do when written in a formula."""

from random import Random

import pytest

from random_formulas import Pool, spell
from random_packs import seeds
from reference_evaluator import evaluate
from rulec.runtime import Dice, RuleError, metered, roll_notation


def random_pool(random):
    die = random.choice([("value", 4), ("value", 6), ("value", 66), "%", "F", "66", "666"])
    keep = random.choice([(), (random.choice(["kh", "kl", "dh", "dl"]), random.randint(0, 5))])
    return Pool(("value", random.randint(0, 4)), die, random.choice(["", "r1", "ro1"]), random.random() < 0.4, keep)


@pytest.mark.parametrize("seed", seeds(3))
def test_written_dice_give_the_reference_total(seed):
    random = Random(seed)
    for throw in range(100):
        pools, oracle = [random_pool(random), random_pool(random)], Random(throw)

        def draw(faces, oracle=oracle):
            return faces[int(oracle.random() * len(faces))]

        first, second = (sum(evaluate(pool, {}, draw)) for pool in pools)
        text = "{} × 10 − {} + 2".format(*map(spell, pools))
        assert roll_notation(Dice(throw), text) == first * 10 - second + 2, text


@pytest.mark.parametrize("text", ["d1!", "d1r1", "100001d6"])
def test_dice_without_end_are_refused(text):
    with pytest.raises(RuleError, match="at most 100,000 dice"):
        roll_notation(metered(Dice(1)), text)


def test_text_is_not_taken_for_a_list_of_faces():
    with pytest.raises(RuleError, match="must be a list of faces"):
        Dice.fixed("12")
