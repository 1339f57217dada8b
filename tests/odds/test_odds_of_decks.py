"""The odds of decks, against every order of the cards, the known counts of poker hands, and icepool."""

from fractions import Fraction
from math import comb
from random import Random

import icepool
import pytest

from every_roll import TooManyWays, walked, with_refusals
from helpers import load_text
from random_decks import deck_pack
from random_packs import as_yaml, seeds
from rulec.api import LoadedPack
from rulec.odds.budget import TooLarge

CARDS = "\n".join(f"      {suit}{rank}: [{rank}, {suit}]" for rank in range(2, 15) for suit in "SHDC")
POKER = f"""
types:
  suit: {{one_of: [S, H, D, C]}}
tables:
  cards:
    columns: {{rank: int, suit: suit}}
    rows:
{CARDS}
  omens:
    rows: {{Crow: $(d2) days, Stag: Luck, Owl: Luck}}
  ten: {{roll: d10, columns: {{n: int}}, rows: {{1-5: 1, 6-8: 2, 9: 4, 10: 4}}}}
rules:
  deal:
    inputs: {{n: int, m: {{type: int, default: 0}}}}
    steps:
      hand: draw(cards, n)
      more: draw(cards, m, without = hand)
      ranks: list(card.rank for card in hand + more)
    returns: [hand, more, ranks]
  inline: {{inputs: {{n: int}}, formula: "sum(card.rank for card in draw(cards, n))"}}
  rolled: {{formula: "count(card.rank == 14 for card in rolls(cards, 5, different = yes))"}}
  poker:
    steps:
      hand: draw(cards, 5)
      ranks: list(card.rank for card in hand)
      matches: sum(count(other == rank for other in ranks) for rank in ranks)
      flush: any(all(card.suit == each for card in hand) for each in suit)
      straight: matches == 5 and (max(ranks) - min(ranks) == 4 or sort(ranks) == [2, 3, 4, 5, 14])
      name:
        type: text
        when:
          straight and flush: straight flush
          matches == 17: four
          matches == 13: full house
          flush: flush
          straight: straight
          matches == 11: three
          matches == 9: two pairs
          matches == 7: pair
          otherwise: nothing
    returns: name
  redraw:
    steps:
      hand: draw(cards, 5)
      kept: count(card.suit == H for card in hand)
      more: draw(cards, 5 - kept, without = hand)
    returns: all(card.suit == H for card in more)
  until_ace:
    steps:
      turns:
        for: turn in 1..52
        start: {{seen: "draw(cards, 0)"}}
        while: not any(card.rank == 14 for card in seen)
        next: {{seen: "seen + draw(cards, 1, without = seen)"}}
    returns: length(turns.seen)
  told: {{formula: "join(list(omen.result for omen in draw(omens, 2)))"}}
  uneven: {{formula: "sum(row.n for row in rolls(ten, 3, different = yes))"}}
"""
RANKS = icepool.Deck(range(2, 15), times=4)


@pytest.fixture(scope="module")
def pack():
    return LoadedPack(load_text(POKER), ())


def chances(die):
    return {value: Fraction(ways, die.denominator()) for value, ways in die.items() if ways}


@pytest.mark.parametrize("seed", seeds(8))
def test_random_deals_match_every_order_of_the_cards(seed):
    text, rules = deck_pack(Random(seed), 12)
    pack, tried = LoadedPack(load_text(text), ()), 0
    for name, rule in rules.items():
        for field in (None, "one"):
            inputs = {"a": seed % 4}
            try:
                expected = walked(pack, name, inputs, field, most=1500)
            except TooManyWays:
                break
            assert with_refusals(pack.odds(name, inputs, field)) == expected, (field, as_yaml(rule))
            tried += 1
    assert tried


@pytest.mark.parametrize(
    ("rule", "inputs", "of", "oracle"),
    [
        ("inline", {"n": 6}, None, lambda: RANKS.deal(6).sum()),
        ("deal", {"n": 9, "m": 4}, "sum(ranks)", lambda: RANKS.deal(13).sum()),
        ("deal", {"n": 9, "m": 4}, "sum(card.rank for card in hand + more)", lambda: RANKS.deal(13).sum()),
        ("deal", {"n": 13}, "sum(highest(ranks, 3))", lambda: RANKS.deal(13).highest(3).sum()),
        ("deal", {"n": 3, "m": 2}, "max(count(a == b for a in ranks) for b in ranks)", RANKS.deal(5).largest_count),
    ],
)
def test_against_icepool(pack, rule, inputs, of, oracle):
    assert pack.odds(rule, inputs, of).outcomes == chances(oracle())


def test_poker_hands_have_their_known_counts(pack):
    counts = {"straight flush": 40, "four": 624, "full house": 3744, "flush": 5108, "straight": 10_200}
    counts |= {"three": 54_912, "two pairs": 123_552, "pair": 1_098_240, "nothing": 1_302_540}
    assert pack.odds("poker").outcomes == {name: Fraction(ways, comb(52, 5)) for name, ways in counts.items()}


def test_a_pair_may_be_found_by_comparing_cards(pack):
    pair = "any(any(one.rank == other.rank and one != other for one in hand) for other in hand)"
    assert pack.odds("deal", {"n": 5}, pair).outcomes[False] == Fraction(comb(13, 5) * 4**5, comb(52, 5))


def test_rolls_without_repeats_are_a_deal(pack):
    assert pack.odds("rolled").outcomes == {n: Fraction(comb(4, n) * comb(48, 5 - n), comb(52, 5)) for n in range(5)}


def test_the_first_hand_may_decide_the_size_of_the_next(pack):
    flush = sum(
        Fraction(comb(13, n) * comb(39, 5 - n), comb(52, 5)) * Fraction(comb(13 - n, 5 - n), comb(47, 5 - n))
        for n in range(6)
    )
    assert pack.odds("redraw").outcomes[True] == flush


def test_a_walk_turns_cards_until_an_ace(pack):
    assert pack.odds("until_ace").outcomes == {n: Fraction(comb(52 - n, 3), comb(52, 4)) for n in range(1, 50)}


def test_an_order_that_is_read_is_kept(pack):
    assert pack.odds("deal", {"n": 3}, "hand[1].rank > hand[3].rank").outcomes[True] == Fraction(24, 51)


@pytest.mark.parametrize("rule", ["told", "uneven"])
def test_rolled_text_and_uneven_rows(pack, rule):
    assert with_refusals(pack.odds(rule)) == walked(pack, rule, {})


def test_a_list_of_every_hand_is_refused(pack):
    with pytest.raises(TooLarge):
        pack.odds("deal", {"n": 7}, "hand")


def test_the_different_ranks_of_two_hands_are_counted_without_listing_them(pack):
    odds = pack.odds("deal", {"n": 5, "m": 2}, of="length(unique(card.rank for card in hand + more))")
    assert odds.outcomes[7] == Fraction(comb(13, 7) * 4**7, comb(52, 7))
    assert odds.outcomes[2] == Fraction(13 * 12 * 4, comb(52, 7))
