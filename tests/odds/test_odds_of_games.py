"""Every rule of the bundled games has the odds that its generated code has over every sequence of dice."""

from dataclasses import fields, is_dataclass
from functools import cache

import pytest

import rulec
from every_roll import walked, with_refusals
from helpers import ROOT

PATH = [{"thing": "Window", "at": 1}, {"thing": "Door", "at": 6}, {"thing": "Exterior wall", "at": 9}]
FOES = [{"defense": 15, "reduction": 1}, {"defense": 19}]
# A fighter who never misses, so that a fight has a last round.
SURE = {"hp": 3, "guard": 2, "skill": 0, "damage": "d2"}
CASES = {
    "lantern-moor": {
        "test": [{"hero": "Poacher", "using": "wits", "helped": True}],
        "buy": [{"basket": ["Rope", "Handbell"], "purse": 200}],
        "traveller": [{}],
        "reading": [{}],
        "dawn": [{"seen": ["The Crow", "The Spark"]}],
        "march": [{"guide": "Warden"}],
        "camp": [{"ember": "glowing", "wet": True}],
        "prey": [{"party": ["Warden", "Poacher"]}],
        "strike": [{"attacker": "Warden", "target": "Fen Wolf"}],
        "fight": [{"hero": SURE, "foe": SURE | {"hp": 1}}],
        "loot": [{"creature": "Fen Wolf", "heroes": 3}],
    },
    "marvel-multiverse": {
        "action_roll": [{}, {"edges": 1, "troubles": 2}],
        "three_dice": [{"net_edges": 2}],
        "action_check": [{"ability": 2, "target": 14, "troubles": 1}],
        "target_number": [{"rank": 4}],
        "damage": [{"marvel": 5, "multiplier": 4, "ability": 3}],
        "size_gap": [{"object": "Tiny"}],
        "handling": [{"object": "Big"}],
        "lift": [{"object": "Big", "rank": 3, "melee": 2, "edges": 1}],
        "throw": [{"object": "Big", "distance": 6, "mighty": 1}],
        "improvised_attack": [{"object": "Big", "rank": 4, "ability": 5, "mighty": 1, "targets": FOES}],
        "attack_object": [{"object": "Huge", "rank": 3, "ability": 1, "reach": "ranged"}],
        "knockback": [{"multiplier": 3}],
        "plow": [{"damage": 17, "distance": 9, "path": PATH}],
        "knockback_attack": [{"rank": 5, "melee": 4, "mighty": 2, "defense": 17, "path": PATH, "edges": 1}],
    },
    "prowlers-paragons": {
        "successes": [{"rank": 4}, {"rank": 0}],
        "challenge": [{"rank": 3, "threshold": 2}],
        "opposed": [{"rank": 2, "against": 2}],
        "attack_damage": [{"attack": 3, "defense": 1}],
        "lethal_defense": [{"toughness": 5}],
        "condition": [{"health": 6, "damage": 6}],
        "disaster": [{"scale": "minor", "met": 3}],
        "energy_rank": [{"energy": "Sound", "rank": 6, "medium": "water"}],
        "fall": [{"distance": 10, "toughness": 1}, {"distance": 10, "toughness": 1, "surface": "soft"}],
        "scorch": [{"source": "Campfire", "toughness": 1}],
        "exposure": [{"toughness": 3, "hazards": ["minor"], "minutes": 3, "pages": 10}],
        "suffocation": [{"toughness": 2, "minutes": 3}],
        "swimming": [{"speed": 5, "edge": 7, "agility": 3}],
        "leap": [{"might": 5}],
        "max_lift": [{"might": 3}],
        "lift": [{"might": 4, "weight": 400, "rushed": True}],
        "smash": [{"rank": 2, "material": "Glass", "adjust": -1}],
        "breach": [{"rank": 1, "material": "Ice", "layers": 2, "attempts": 2, "adjust": -1}],
        "cover": [{"attack": 2, "structure": 1, "defense": 1}],
        "scenery_attack": [{"might": 12, "object": "Motorcycle"}],
        "massive_attack": [{"might": 16, "object": "Freight train"}],
        "toxin": [{"power": "stun", "rank": 3, "toughness": 1}],
        "power_cost": [{"power": "drain", "rank": 5}],
        "caustic_gas": [{"rank": 1, "toughness": 1, "pages": 2}],
        "disease": [{"illness": "Severe malaria", "toughness": 1}],
        "poison": [{"substance": "Lethal venom", "toughness": 1, "potency": 3}],
    },
}


@cache
def game(name):
    return rulec.load(ROOT / "rules" / name)


CASES["gritty-heroes"] = CASES["prowlers-paragons"]
# These can throw too many sequences of dice to try. The game's own tests calculate their odds another way.
TOO_LONG = {"lantern-moor": {"crossing", "last_stand", "new_hero"}}


@pytest.mark.parametrize("name", sorted(path.name for path in (ROOT / "rules").iterdir()))
def test_every_rule_has_a_case(name):
    tried = {rule for rule, cases in CASES[name].items() if cases}
    assert tried | TOO_LONG.get(name, set()) == set(game(name).program.pack.rules)


@pytest.mark.parametrize(("name", "rule"), [(name, rule) for name in CASES for rule in CASES[name]])
def test_odds_match_every_sequence_of_dice(name, rule):
    pack = game(name)
    for inputs in CASES[name][rule]:
        expected, odds = walked(pack, rule, inputs), pack.odds(rule, inputs)
        assert odds.outcomes and odds.exact
        assert with_refusals(odds) == expected
        # One field alone is planned differently, since the others can be forgotten.
        result = next(iter(odds.outcomes))
        for field in fields(result) if is_dataclass(result) else ():
            alone = {}
            for whole, chance in odds.outcomes.items():
                value = getattr(whole, field.name)
                alone[value] = alone.get(value, 0) + chance
            assert pack.odds(rule, inputs, field.name.rstrip("_")).outcomes == alone, field.name
