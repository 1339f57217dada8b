"""Trying a rule out: the form, the answer, the charts and the examples."""

import pytest

from helpers import run_cli
from rulec.editing.edits import Refused, apply_edits
from rulec.editing.snapshot import Snapshot
from rulec.editing.trials.charts import Question, chart_odds
from rulec.editing.trials.form import Setup
from rulec.editing.trials.playing import try_entry
from rulec.editing.trials.saving import save_example
from rulec.editing.trials.verdicts import judge_examples

GAME = """\
format: 1
title: Moor
types:
  distance: {units: {ft: 1}}
  foe: {fields: {hp: int}}
tables:
  weather:
    roll: 1d6
    rows:
      1-2: Dry  # Rare up here.
      3-6: "Wet, and: cold"
  beasts:
    columns: {hp: int}
    rows: {Giant Rat: 2, Wolf: 7}
rules:
  ford:
    inputs:
      strength: -2..3
      target: {type: int, default: 12}
    require: {target < 30: Too deep.}
    steps:
      total: d20 + strength
      across: total >= target
    returns: [total, across]
    examples:
      - {given: {strength: 2}, dice: [10], expect: {total: 12}}
  fall:
    inputs: {height: distance, soft: bool}
    formula: if soft then 0 ft else height
  fight:
    inputs: {foes: list of foe}
    formula: sum(each.hp for each in foes)
  omen:
    inputs: {word: text}
    steps: {heard: if d2 == 1 then word else none, result: d4}
    returns: [heard, result]
"""
PATH = "rules/moor.yaml"
pytestmark = pytest.mark.usefixtures("project")


def game(text=GAME):
    return Snapshot(PATH, {PATH: text})


def saved(snapshot, setup):
    return apply_edits(save_example(snapshot, setup), snapshot.text)[snapshot.place]


def odds(name, typed, of="", **over):
    return chart_odds(game(), Setup(name, typed), Question(of, tuple(over.items())))


def test_a_form_starts_from_an_example_or_from_ordinary_values():
    assert try_entry(game(), Setup("ford")).typed == {"strength": "2", "target": ""}
    assert try_entry(game(), Setup("ford", {"strength": "1", "gone": "4"})).typed == {"strength": "1", "target": ""}
    assert try_entry(game(), Setup("fall")).result == ("3 ft",)


def test_the_answer_is_explained_and_names_its_row():
    trial = try_entry(game(), Setup("ford", dice="9"))
    assert trial.result == ("Total: 11", "Across: no")
    assert (0, "Total: 11 (rolled 9 on a d20)") in trial.story
    (row,) = try_entry(game(), Setup("weather", {"roll": "5"})).rows
    assert GAME[row.start : row.end] == "3-6"


def test_an_edit_is_replayed_on_the_same_dice():
    for seed in range(3):
        before, after = (
            try_entry(game(text), Setup("ford", seed=seed)) for text in (GAME, GAME.replace("d20 +", "d20 + 100 +"))
        )
        assert int(after.result[0].split()[1]) == int(before.result[0].split()[1]) + 100


@pytest.mark.parametrize(
    ("typed", "dice", "place", "words"),
    [
        ({"strength": "9"}, "", "strength", "must be at most"),
        ({"strength": ""}, "", "strength", "Fill in Strength."),
        ({"strength": "[1"}, "", "strength", ""),
        ({}, "21", "", "does not fit a d20"),
        ({}, "3, 4", "", "4 is left over"),
        ({}, "3,, {", "", "cannot be read"),
    ],
)
def test_a_fault_in_the_form_has_its_place(typed, dice, place, words):
    trial = try_entry(game(), Setup("ford", typed, dice=dice))
    assert list(trial.faults) == [place] and words in trial.faults[place] and not trial.result


def test_only_what_is_faulty_cannot_be_tried():
    faulty = game(GAME.replace("d20 + strength", "d20 + strenght"))
    assert try_entry(faulty, Setup("ford")) is None
    assert try_entry(faulty, Setup("fight", {"foes": "Wolf, Giant Rat, {hp: 1}"})).result == ("10",)


def test_a_pack_whose_base_is_missing_has_nothing_to_try():
    lost = game(f"extends: nowhere\n{GAME}")
    assert try_entry(lost, Setup("ford")) is None
    assert chart_odds(lost, Setup("ford"), Question()) is None
    assert not judge_examples(lost).examples
    with pytest.raises(Refused, match="Mend"):
        save_example(lost, Setup("ford"))


def test_the_odds_are_those_worked_by_hand():
    charted = odds("ford", {"strength": "2"})
    assert charted.asked == "across"
    assert (charted.chart.labels, charted.chart.columns[0].words) == (("no", "yes"), ("45.00%", "55.00%"))
    total = odds("ford", {"strength": "2"}, "total")
    assert total.chart.columns[0].numbers == (5,) * 20 and total.summary.startswith("Mean 12.50")
    assert total.chart.extras[0].numbers == tuple(range(100, 0, -5))
    assert odds("omen", {"word": "hi"}, "result").chart.columns[0].numbers == (25,) * 4
    assert odds("fall", {"height": "9 ft", "soft": "no"}).summary == "Result: always 9 ft"


def test_odds_over_one_input_and_two():
    one = odds("ford", {"strength": "2"}, strength="")
    assert one.chart.columns[0].numbers == (35, 40, 45, 50, 55, 60)
    two = odds("ford", {"strength": "2"}, strength="0..1", target="10..30 by 10")
    assert [each.words for each in two.chart.columns] == [("55.00%", "60.00%"), ("5.00%", "10.00%"), ("refused",) * 2]
    assert "Refused up to 100% of the time: Too deep." in two.notes
    fall = odds("fall", {"height": "50 ft", "soft": "no"}, height="", soft="")
    assert fall.ranges == ("0 ft..100 ft by 10 ft", "")
    assert [each.numbers for each in fall.chart.columns] == [tuple(range(0, 101, 10)), (0,) * 11]
    rows = odds("weather", {}, roll="")
    assert [each.numbers for each in rows.chart.columns] == [(100, 100, 0, 0, 0, 0), (0, 0, 100, 100, 100, 100)]


@pytest.mark.parametrize(
    ("of", "over", "words"),
    [
        ("totl > 3", {}, "Did you mean `total`?"),
        ("", {"strength": "2"}, "is not a range"),
        ("", {"target": "1..5000"}, "limit"),
    ],
)
def test_a_faulty_question_is_told_in_words(of, over, words):
    assert words in odds("ford", {"strength": "2"}, of, **over).fault


def test_a_trial_is_saved_with_its_dice_and_nothing_else_changes():
    setup = Setup("ford", {"strength": "-1"}, dice="13")
    new = "      - given: {strength: -1}\n        dice: [13]\n        expect: {total: 12, across: yes}\n"
    text = saved(game(), setup)
    assert text == GAME.replace("  fall:\n", f"{new}  fall:\n")
    with pytest.raises(Refused, match="already"):
        save_example(game(text), setup)


@pytest.mark.parametrize(
    ("setup", "written"),
    [
        (Setup("weather", dice="4"), 'expect: {result: "Wet, and: cold"}'),
        (Setup("beasts", dice="Giant Rat"), "dice: [Giant Rat]"),
        (Setup("ford", {"strength": "0", "target": "30"}), "error: Too deep."),
        (Setup("fight", {"foes": "Wolf, {hp: 1}"}), "given: {foes: [Wolf, {hp: 1}]}"),
        (Setup("omen", {"word": '[a]: "b" #c'}, dice="1, 3"), """heard: '[a]: "b" #c'"""),
        (Setup("omen", {"word": "none"}, dice="1, 3"), "expect: {result: 3}"),
    ],
)
def test_every_kind_of_answer_is_saved_so_that_it_passes(setup, written):
    text = saved(game(), setup)
    assert written in text
    assert [each.fault for each in judge_examples(game(text)).examples] == ["", ""]


@pytest.mark.parametrize(
    "change",
    [
        "",
        "change:\n  rules:\n    fall: {why: Harder., formula: height * 2}\n",
        (
            "change:\n  rules:\n    fall:\n      replace:\n"
            "        inputs: {height: distance, soft: bool}\n        formula: height\n"
        ),
        (
            "change:\n  rules:\n    fall:\n      add:\n        examples:\n"
            "          - {given: {height: 1 ft, soft: yes}, expect: 0 ft}\n"
        ),
    ],
)
def test_an_example_of_a_base_goes_under_change(change):
    place = "rules/house.yaml"
    house = Snapshot(place, {PATH: GAME, place: f"format: 1\ntitle: House\nextends: moor\n{change}"})
    for setup in (Setup("fall", {"height": "5 ft", "soft": "no"}), Setup("weather", dice="1")):
        edits = save_example(house, setup)
        assert {edit.path for edit in edits} == {place}
        house = house.after(edits)
    assert [each.fault for each in judge_examples(house).examples] == [""] * (2 + ("add" in change))
    assert not [each for each in house.compiled.diagnostics if each.code != "unused"]


def test_a_failing_example_says_why_and_can_be_tried():
    snapshot = game(GAME.replace("d20 + strength", "d20 - strength"))
    verdicts = judge_examples(snapshot)
    (example,), (problem,) = verdicts.examples, verdicts.failing
    assert (example.claim, example.fault) == ("strength 2, dice 10 → total: 12", "`total` should be 12, but is 8")
    assert problem.hint == "Mend the rule, or the example." and problem.place == example.place
    assert try_entry(snapshot, example.setup).result[0] == "Total: 8"


def test_a_record_with_a_field_called_result_has_odds_at_the_command_line(project):
    (project / "moor.yaml").write_text(GAME, encoding="utf-8")
    assert "Mean 2.50" in run_cli("odds", "moor.yaml", "omen", "word=hi").output
