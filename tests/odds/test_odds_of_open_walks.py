"""The odds of walks without `for`, against hand calculation, icepool, and the generated code."""

import json
from fractions import Fraction
from random import Random

import icepool
import pytest

from every_roll import walked, with_refusals
from helpers import load_text, pack_text, run_cli
from random_packs import seeds
from rulec.api import LoadedPack
from rulec.odds.budget import TooLarge
from rulec.odds.caller import question_about
from rulec.odds.questions import Asker

NEVER = "the walk `w` never ends: see that `next` can always make `while` false"


def text_of(walk, returns, more=""):
    return f"rules:\n  it: {{steps: {{w: {{{walk}}}}}, returns: {returns}}}\n{more}"


def odds_of(walk, returns, of=None, more=""):
    return LoadedPack(load_text(text_of(walk, returns, more)), ()).odds("it", of=of)


def test_gamblers_ruin():
    odds = odds_of("start: {n: 7}, while: n > 0 and n < 40, next: {n: if d5 > 2 then n + 1 else n - 1}", "w.n")
    wins = (1 - Fraction(2, 3) ** 7) / (1 - Fraction(2, 3) ** 40)
    assert odds.exact and odds.outcomes == {0: 1 - wins, 40: wins}


def test_a_start_may_be_rolled_in_an_earlier_step():
    walk = "{start: {n: stake}, while: n > 0 and n < 10, next: {n: n + 2 * d2 - 3}}"
    pack = LoadedPack(load_text(f"rules: {{it: {{steps: {{stake: 2d4, w: {walk}}}, returns: {{n: w.n}}}}}}"), ())
    # In a fair game, the chance of reaching 10 is a tenth of the stake.
    assert pack.odds("it", of="n").outcomes[10] == Fraction(5, 10)
    assert pack.odds("it", of="n == 10 and stake == 8").outcomes[True] == Fraction(1, 16) * Fraction(8, 10)


def test_many_states_that_all_lead_to_each_other():
    walk = "start: {n: 30, k: 0}, while: n > 0 and n < 90, next: {n: n + d7 - 4}"
    ends = icepool.Die([30]).map(lambda n: n + icepool.d(7) - 4 if 0 < n < 90 else n, repeat="inf")
    odds = odds_of(walk, "w.n")
    assert odds.exact and odds.outcomes == {end: ends.probability(end) for end, ways in ends.items() if ways}


USAGE = "start: {die: 8, uses: 0}, while: die > 2, next: {die: if d(die) <= 2 then die - 2 else die, uses: uses + 1}"


def test_a_count_is_followed_only_where_it_is_read():
    returns = "{die: w.die, uses: w.uses}"
    die, uses = (odds_of(USAGE, returns, of) for of in ("die", "uses"))
    assert (die.outcomes, die.exact, die.left_over) == ({2: 1}, True, None)
    assert (uses.exact, uses.left_over, sum(uses.outcomes.values())) == (False, Fraction(1, 10**9), 1)
    assert uses.outcomes[3] == Fraction(2, 8) * Fraction(2, 6) * Fraction(2, 4)
    assert abs(sum(count * chance for count, chance in uses.outcomes.items()) - (4 + 3 + 2)) < 1e-7


def test_a_long_wait_is_rounded_without_drifting():
    odds = odds_of("start: {n: 0}, while: d100 > 1, next: {n: n + 1}", "w.n")
    assert abs(odds.outcomes[1500] / (Fraction(99, 100) ** 1500 / 100) - 1) < 1e-30
    assert sum(odds.outcomes.values()) == 1
    assert Fraction(99, 100) ** (max(odds.outcomes) + 1) < 1e-9 < Fraction(99, 100) ** max(odds.outcomes)


def test_the_output_says_that_a_count_was_followed(tmp_path):
    path = tmp_path / "game.yaml"
    path.write_text(pack_text(text_of(USAGE, "{die: w.die, uses: w.uses}")))

    def output(*more):
        return run_cli("odds", str(path), "it", *more).output

    assert "in a billion" in " ".join(output().split()) and "billion" not in output("--of", "die")
    answer = json.loads(output("--json"))
    assert (answer["exact"], answer["left_over"], "depth" in answer) == (False, "1/1000000000", False)


def test_a_tally_that_stops_growing_is_exact():
    odds = odds_of("start: {best: 0}, while: d2 == 2, next: {best: 'max(best, d2)'}", "w.best")
    assert odds.exact and odds.outcomes == {0: Fraction(1, 2), 1: Fraction(1, 6), 2: Fraction(1, 3)}


def test_a_course_without_bounds_is_followed():
    odds = odds_of("start: {n: 1}, while: n > 0, next: {n: if d10 == 1 then n + 1 else n - d2}", "w.n")
    # The chance q of ending on −1 from 1 satisfies q = 9/20 + (1 − q)q/10.
    assert odds.left_over and abs(odds.outcomes[-1] - (99**0.5 - 9) / 2) < 1e-8


@pytest.mark.parametrize(
    ("walk", "chance"),
    [
        ("start: {n: d3}, while: n > 1, next: {n: if n == 2 then 1 else n}", Fraction(1, 3)),
        ("start: {n: 3}, while: n > 0, next: {n: if n == 3 then d3 - 1 else 3 - n}", Fraction(2, 3)),
        ("start: {n: 2}, while: n != 0, next: {n: n - d3}", Fraction(5, 9)),
        ("start: {n: d2 - 2}, while: n != 0, next: {n: n * d3}", Fraction(1, 2)),
        ("start: {n: 5 * d2}, while: n > 4, next: {n: floor(n * (d2 + 9) / 10)}", 1),
        ("start: {n: d2 - 1}, while: n > 0, next: {n: 'n * pick(2, 3)'}", Fraction(1, 2)),
        # A 1 always ends, a 2 goes to 1 or 3, and nothing from 3 up ever falls.
        ("start: {n: d3}, while: n > 0, steps: {stake: d2 + 1}, next: {n: n * stake - 3}", Fraction(1, 2)),
        ("start: {n: d4 - 1, m: 1}, while: n > 0, next: {n: m + n, m: m * d2}", Fraction(3, 4)),
    ],
)
def test_going_on_for_ever_is_a_refusal_with_its_chance(walk, chance):
    odds = odds_of(walk, "w.n")
    assert odds.exact and odds.errors == {NEVER: chance}
    counted = walk.replace("start: {", "start: {k: 0, ").replace("next: {", "next: {k: k + 1, ")
    assert odds_of(counted, "w.k").errors == {NEVER: chance}


def test_a_walk_whose_states_keep_multiplying_is_named():
    program = load_text(text_of("start: {n: 4}, while: n > 0, next: {n: if d2 == 1 then n * 2 else n - 3}", "w.n"))
    with pytest.raises(TooLarge, match="the walk `w` is still going"):
        Asker(program, most_work=5_000_000).odds(question_about(program, program.pack.rules["it"], None), {})


def test_a_runaway_that_cannot_be_proved_is_named():
    program = load_text(text_of("start: {n: 1}, while: n mod 2 == 1, next: {n: if n > 0 then n + 2 else 0}", "w.n"))
    with pytest.raises(TooLarge) as error:
        Asker(program, most_work=3_000_000).odds(question_about(program, program.pack.rules["it"], None), {})
    assert "the walk `w` is still going with a chance of 100%" in error.value.diagnostics[0].message


FIGHTERS = """\
  attack:
    inputs: {by: fighter, target: fighter}
    formula: if d6 >= target.armour then with(target, hp = target.hp - roll(by.damage)) else target
types:
  fighter: {fields: {hp: int, armour: int, damage: dice}}
"""
FIGHT = """
    start: {me: 'fighter(hp = 5, armour = 4, damage = "d3")', foe: 'fighter(hp = 6, armour = 3, damage = "d2")'},
    while: me.hp > 0 and foe.hp > 0,
    steps: {hurt: 'attack(me, foe)'},
    next: {
      foe: 'if hurt.hp > 0 then with(hurt, hp = min(6, hurt.hp + d2 - 1)) else hurt',
      me: 'if hurt.hp > 0 then attack(hurt, me) else me'}"""


def test_a_fight_of_records_with_healing_agrees_with_icepool():
    def one_round(me, foe, dealt, taken, healed):
        if me <= 0 or foe <= 0:
            return me, foe
        return (me, foe - dealt) if dealt >= foe else (me - taken, min(6, foe - dealt + healed))

    dice = (icepool.d6 >= 3).if_else(icepool.d3, 0), (icepool.d6 >= 4).if_else(icepool.d2, 0), icepool.d2 - 1
    ends = icepool.Die([(5, 6)]).map(one_round, *dice, star=True, repeat="inf")
    odds = odds_of(FIGHT, "{hp: [w.me.hp, w.foe.hp]}", "hp", FIGHTERS)
    assert odds.exact and odds.outcomes == {end: ends.probability(end) for end, ways in ends.items() if ways}


@pytest.mark.parametrize("seed", seeds(25))
def test_random_chains_agree_with_a_solution_of_the_modules_own_passes(seed):
    """Every sequence of dice gives the odds of one pass, and Gauss-Jordan elimination gives those of the whole."""
    pick = Random(seed).choice

    def formula(*names):
        forms = ["{} + d2", "{} * {}", "{} - {}", "d3", "if {} > {} then d2 else {}", "{} + 4 mod ({} + d3 - 1)", "{}"]
        forms += ["if {} < {} and d2 == 1 then {} + 1 else 0", "[0, 1, 2][{} + d2]"]
        return f"({pick(forms).format(*(pick(names) for _ in range(3)))}) mod 3"

    steps = {"x": formula("1", "2"), "y": formula("a", "b", "x"), "z": formula("a", "x", "y")}
    updates = {"a": formula("a", "z", "y"), "b": formula("b", "x", "z")}
    condition = pick(["a + b > 0", "a != b", "a < 2", "a + d2 > 1"])
    walk = {"start": {"a": 1, "b": "d2"}, "while": condition, "steps": steps, "next": updates}
    once = {"for": "turn in 1..1", **walk, "start": {"a": "p", "b": "q", "k": 0}, "next": updates | {"k": 1}}
    rules = {
        "it": {"steps": {"w": walk}, "returns": {"all": ["w.a", "w.b", 0]}},
        "once": {"inputs": {"p": "int", "q": "int"}, "steps": {"w": once}, "returns": {"all": ["w.a", "w.b", "w.k"]}},
    }
    pack = LoadedPack(load_text(f"rules: {json.dumps(rules)}"), ())
    rows = {(a, b, 1): dict(walked(pack, "once", {"p": a, "q": b}, "all")) for a in range(3) for b in range(3)}
    rows["start"] = {(1, 1, 1): Fraction(1, 2), (1, 2, 1): Fraction(1, 2)}
    for state in list(rows)[:-1]:
        row = rows.pop(state)
        leaves = 1 - row.pop(state, 0)
        row = {end: chance / leaves for end, chance in row.items()} or {"never": 1}
        for other in rows.values():
            if share := other.pop(state, 0):
                other.update({end: other.get(end, 0) + share * chance for end, chance in row.items()})
    odds = pack.odds("it", of="all")
    never = odds.errors.pop(NEVER, 0)
    assert odds.exact and never == rows["start"].pop("never", 0) and with_refusals(odds) == rows["start"]
