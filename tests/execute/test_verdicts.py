import pytest

from helpers import load_text
from rulec.examples import run_examples

PACK = """
types:
  distance: {units: {ft: 1}}
options:
  bonus: {type: int, default: 1}
tables:
  sizes:
    columns: {span: int, reach: {formula: span + bonus}}
    rows: {Small: 1, Big: 4}
rules:
  shove:
    inputs: {might: 0..5}
    require: {might > 0: Too weak to shove.}
    steps:
      rolled: faces(2d6)
      moved: {type: distance, formula: sum(rolled) * might}
      size: if might > 2 then sizes.big else sizes.small
    returns: [rolled, moved, size]
    examples:
"""


def verdicts(*examples):
    return run_examples(load_text(PACK + "".join(f"      - {{{each}}}\n" for each in examples)))


@pytest.mark.parametrize(
    "example",
    [
        "given: {might: 2}, dice: [3, 4], expect: {moved: 14 ft}",
        "given: {might: 3}, expect: {size: big}",
        "given: {might: 3}, expect: {size: {reach: 5}}",
        "given: {might: 0}, error: too weak",
        "given: {might: 9}, error: might must be from 0 to 5",
        "given: {might: 1}, dice: [7, 1], error: does not fit",
    ],
)
def test_passes(example):
    assert [(each.status, each.diagnostic) for each in verdicts(example)] == [("passed", None)]


@pytest.mark.parametrize(
    ("example", "told"),
    [
        (
            "dice: [3, 4], expect: {moved: 15 ft, size: big}",
            "`moved` should be 15 ft, but is 14 ft; `size` should be Big, but is Small",
        ),
        ("dice: [3, 4], expect: {rolled: [3, 5]}", "`rolled[2]` should be 5, but is 4"),
        ("dice: [3, 4], expect: {rolled: [3]}", "`rolled` should have 1 item, [3], but has 2, [3, 4]"),
        ("dice: [3, 4], expect: {size: {reach: 3}}", "`size.reach` should be 3, but is 2"),
        ("dice: [3, 4, 5], expect: {moved: 14}", "the rules roll only 2 of the 3 dice given, so 5 is left over"),
        ("dice: [3], expect: {moved: 14}", "the dice ran out"),
        ("dice: [], expect: {size: small}", "the dice ran out"),
        ("dice: [3, 4], error: too weak", 'should be refused with "too weak", but gives {rolled: [3, 4], moved: 14 ft'),
    ],
)
def test_fails(example, told):
    (verdict,) = verdicts(f"given: {{might: 2}}, {example}")
    assert (verdict.status, verdict.diagnostic.code, verdict.diagnostic.span.line) == ("failed", "example", 19)
    assert told in verdict.diagnostic.message


@pytest.mark.parametrize(
    ("example", "told"),
    [
        ("error: too far", 'but is refused with "Too weak to shove."'),
        ("expect: {moved: 0}", 'but is refused with "Too weak to shove."'),
        ("dice: [1, 2], error: too weak", "the rules roll none of the 2 dice given"),
    ],
)
def test_fails_on_a_refusal(example, told):
    assert told in verdicts(f"given: {{might: 0}}, {example}")[0].diagnostic.message


def test_without_dice_no_lucky_total_passes():
    found = verdicts(*(f"given: {{might: 1}}, expect: {{moved: {total}}}" for total in range(2, 13)))
    assert {each.status for each in found} == {"failed"}
    assert all("must hold whatever is rolled" in each.diagnostic.hint for each in found)


def test_options_last_for_one_example():
    plain = "given: {might: 3}, expect: {size: {reach: 5}}"
    changed = "given: {might: 3}, options: {bonus: 10}, expect: {size: {reach: 14}}"
    assert [each.status for each in verdicts(plain, changed, plain)] == ["passed"] * 3


@pytest.mark.parametrize(
    "claim",
    [
        "of: moved, mean: 7 ft",
        "of: moved == 7 ft, chance: 1/6",
        "of: moved == 7 ft, chance: 17%, within: 1%",
        "options: {bonus: 10}, of: size.reach, mean: 11",
    ],
)
def test_true_odds_pass(claim):
    plain = "given: {might: 1}, of: size.reach, mean: 2"
    assert [each.status for each in verdicts(plain, f"given: {{might: 1}}, {claim}", plain)] == ["passed"] * 3


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ("of: moved == 7 ft, chance: 0.1667", "should be 1667/10000 (0.1667), but is 1/6 (0.1666667)"),
        ("of: moved, mean: 8, within: 0.5", "should be 8 within 0.5, but is 7"),
        ("of: d6!, mean: 4.2", "explosions were cut off"),
        ("of: 1 / (d4 - 1), mean: 1, within: 9", "with a chance of 1/4 (0.25)"),
    ],
)
def test_false_odds_fail(claim, words):
    (verdict,) = verdicts(f"given: {{might: 1}}, {claim}")
    assert words in verdict.diagnostic.message
    assert "`rulec odds game.yaml shove might=1 --of " in verdict.diagnostic.hint


def test_refused_inputs_do_not_pass_for_a_chance_of_nothing():
    (verdict,) = verdicts("given: {might: 0}, of: moved > 0 ft, chance: 0")
    assert "Too weak" in verdict.diagnostic.message


def test_odds_too_large_are_a_limit_at_the_example():
    (verdict,) = verdicts("given: {might: 1}, of: 900d100000, mean: 1")
    assert (verdict.diagnostic.code, verdict.diagnostic.span) == ("limit", verdict.example.span)


def test_the_hint_gives_the_command_that_explains():
    (verdict,) = verdicts("name: A push, given: {might: 2}, dice: [3, 4], expect: {moved: 1}")
    assert verdict.diagnostic.message.startswith("`shove` fails its example `A push`: ")
    assert "`rulec run game.yaml shove might=2 --dice 3,4 --explain`" in verdict.diagnostic.hint
