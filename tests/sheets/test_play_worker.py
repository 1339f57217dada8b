"""What the page's worker answers: inputs as they are typed, real dice, rerolled parts, decks and estimates."""

from functools import cache

import pytest

from sheets.in_worker import Worker, lines

PACK = """
types:
  length: {units: {ft: 1, yd: 3}}
  mood: {one_of: [calm, very_angry]}
  foe: {fields: {hp: 1..99, mood: {type: mood, default: calm}}}
tables:
  names: {roll: d4, rows: {1: Ann, 2: Bo, 3: Cy, 4: Di}}
  jobs: {roll: d6, rows: {1-3: smith, 4-5: "owner of $(2d8) goats", 6: "heir of $(roll(names))"}}
  folk: {roll: d2, rows: {1-2: "$(roll(names)), $(roll(jobs)), aged $(d20)"}}
  signs: {roll: d4, match: all, rows: {1-4: "a $(d6)", 2-4: "b $(d8)"}}
  omens: {roll: d2, rows: {1-2: "$(d10) $(length(roll(signs))) $(d12)"}}
  bestiary: {columns: {hp: int}, rows: {Goblin: 7, Ogre: 30}}
  fate: {deck: yes, columns: {weight: int}, weight: weight, rows: {Sun: 2, Moon: 1, Star: 1}}
rules:
  fall: {inputs: {height: length, bonus: {type: -2..5, default: 1}}, formula: height / 10 + bonus}
  share: {inputs: {part: number}, formula: part * 3}
  army: {inputs: {foes: list of foe}, formula: sum(each.hp for each in foes)}
  greet:
    inputs: {constructor: {type: text, default: ""}, who: text or none}
    steps: {words: {text: "<$(constructor)>"}}
    returns: words
  attack:
    steps: {total: 2d6, hit: total >= 8}
    returns: [total, hit]
  picky:
    steps: {face: d4}
    require: {face > 1: The die fell off.}
    returns: face
  horde: {formula: 50000d6}
"""


@cache
def worker():
    return Worker.of(PACK)


def result_of(*request, **more):
    answer = worker().ask(*request, **more)
    assert answer["kind"] == "answered", answer
    return lines(answer["results"][0])


@pytest.mark.parametrize(
    ("name", "inputs", "expected"),
    [
        ("fall", {"height": "5 yd", "bonus": " "}, "2.5"),
        ("fall", {"height": "１０\u00a0FT", "bonus": "−2"}, "−1"),
        ("fall", {"height": "1,000", "bonus": "+5"}, "105"),
        ("share", {"part": "1/9"}, "1/3"),
        ("share", {"part": "1½"}, "4.5"),
        ("share", {"part": "10%"}, "0.3"),
        ("army", {"foes": [{"hp": "2"}, "bestiary.Ogre", {"hp": "3", "mood": "Very Angry"}]}, "35"),
        ("army", {"foes": []}, "0"),
        ("greet", {}, "<>"),
    ],
)
def test_inputs_are_read_as_people_type_them(name, inputs, expected):
    assert result_of("rule", name, inputs)[0].removesuffix(" ft") == expected


@pytest.mark.parametrize(
    ("name", "inputs", "path", "message"),
    [
        ("fall", {}, ["height"], "This is needed."),
        ("fall", {"height": "3 miles"}, ["height"], "Enter a number, or an amount in ft, yd."),
        ("fall", {"height": "1,5"}, ["height"], "Write decimals with a point: 1.5."),
        ("fall", {"height": "1", "bonus": "6"}, ["bonus"], "This must be from −2 to 5."),
        ("fall", {"height": "1", "bonus": "1.5"}, ["bonus"], "Enter a whole number."),
        ("fall", {"height": "1", "bonus": "1.000"}, ["bonus"], "If the point marks thousands, enter 1000."),
        ("share", {"part": "1/0"}, ["part"], "Enter a number, such as 3, 1.5 or 1/2."),
        ("share", {"part": "1e3"}, ["part"], "Enter a number, such as 3, 1.5 or 1/2."),
        ("army", {"foes": [{"hp": "1"}, {"hp": "0"}]}, ["foes", 1, "hp"], "This must be from 1 to 99."),
        ("army", {"foes": [{"hp": "1", "mood": "sad"}]}, ["foes", 0, "mood"], "Choose from the list."),
        ("army", {"foes": ["bestiary.Troll"]}, ["foes", 0], "Choose from the list, or fill in each part."),
    ],
)
def test_a_wrong_entry_is_explained_at_its_field(name, inputs, path, message):
    assert worker().ask("rule", name, inputs) == {"kind": "invalid", "faults": [{"path": path, "message": message}]}


def test_every_wrong_entry_is_explained_at_once():
    answer = worker().ask("rule", "fall", {"height": "9" * 30, "bonus": "x"})
    assert [fault["path"] for fault in answer["faults"]] == [["height"], ["bonus"]]


def test_real_dice_are_asked_for_in_turn():
    asked = [worker().ask("roll", "folk", faces=[1, 3, 4, 8, 2][:count]) for count in range(6)]
    assert [each["message"] for each in asked] == [
        "Roll a d2 for Folk",
        "Roll a d4 for Names",
        "Roll a d6 for Jobs",
        "Roll 2d8 for Jobs",
        "Roll a d8 for Jobs",
        "Roll a d20 for Folk",
    ]
    assert result_of("roll", "folk", faces=["1", "3", "4", "8", "2", "19"]) == ["Cy, owner of 10 goats, aged 19"]


def test_real_dice_that_do_not_fit_or_are_too_many_are_refused():
    wrong, spare = (worker().ask("rule", "attack", faces=faces)["faults"] for faces in ([1, 7], [1, 2, 3]))
    assert wrong == [{"path": ["#faces"], "message": "Die 2 shows 7, which does not fit a d6."}]
    assert spare == [{"path": ["#faces"], "message": "This takes 2 dice, and you gave 3."}]


def test_a_refusal_is_in_the_rules_own_words():
    answer = worker().ask("rule", "picky", faces=[1])
    assert (answer["kind"], answer["message"]) == ("refused", "The die fell off.")
    several = worker().ask("rule", "picky", faces=[1, 3], times=2)
    assert [lines(each) for each in several["results"]] == [["Refused: The die fell off."], ["3"]]


def test_a_roll_gives_its_total_its_rows_and_text_for_a_chat():
    answer = worker().ask("roll", "jobs", {"modifier": "2"}, faces=[4, 2])
    assert answer["results"][0]["total"] == "6"
    assert answer["text"] == "Jobs (Modifier +2): heir of Bo"
    assert answer["hits"] == [
        {"table": "jobs", "index": 2, "spots": [{"anchor": "jobs", "row": 2}]},
        {"table": "names", "index": 1, "spots": [{"anchor": "names", "row": 1}]},
    ]


def parts_of(answer):
    return [(part["label"], part["text"], part["depth"]) for part in answer["results"][0]["parts"]]


def test_the_parts_of_a_result():
    assert parts_of(worker().ask("roll", "folk", faces=[1, 3, 4, 8, 2, 19])) == [
        ("Names", "Cy", 0),
        ("Jobs", "owner of 10 goats", 0),
        ("2d8", "8, 2", 1),
        ("d20", "19", 0),
    ]
    assert parts_of(worker().ask("roll", "omens", faces=[1, 9, 3, 5, 7, 11])) == [
        ("d10", "9", 0),
        ("Signs", "a 5; b 7", 0),
        ("d6", "5", 1),
        ("d8", "7", 1),
        ("d12", "11", 0),
    ]


def rerolled(action, name, answer, part, **more):
    reroll = {"dice": answer["dice"], "from": part["from"], "to": part["to"]}
    return [worker().ask(action, name, reroll=reroll, **more)["results"] for _ in range(60)]


def test_rerolling_a_part_keeps_the_rest_however_many_dice_it_then_takes():
    answer = worker().ask("roll", "folk", faces=[1, 3, 4, 8, 2, 19])
    texts = [
        lines(each)[0].split(", ") for (each,) in rerolled("roll", "folk", answer, answer["results"][0]["parts"][1])
    ]
    assert {(name, age) for name, _, age in texts} == {("Cy", "aged 19")}
    assert {job.split()[0] for _, job, _ in texts} >= {"smith", "owner"}


def test_rerolling_one_of_several_results_keeps_the_others():
    answer = worker().ask("roll", "jobs", times=3, faces=[1, 6, 2, 5, 3, 4])
    again = [
        [lines(each)[0] for each in results]
        for results in rerolled("roll", "jobs", answer, answer["results"][1], times=3)
    ]
    assert {(first, last) for first, _, last in again} == {("smith", "owner of 7 goats")}
    assert len({middle for _, middle, _ in again}) > 2


def test_a_deck_gives_only_what_is_left():
    answer = worker().ask("draw", "fate", times=2, without=["Sun", "Star", "Star", "Comet"])
    assert sorted(each["card"] for each in answer["results"]) == ["Moon", "Sun"]
    assert worker().ask("draw", "fate", without=["Sun", "Sun"], faces=[])["names"] == ["Moon", "Star"]
    assert (
        "Only 1 card is left"
        in worker().ask("draw", "fate", times=2, without=["Sun", "Sun", "Moon"])["faults"][0]["message"]
    )


def test_a_card_that_is_drawn_again_is_none_of_the_others_in_its_hand():
    answer = worker().ask("draw", "fate", times=3, faces=["Sun", "Moon", "Star"])
    hands = rerolled("draw", "fate", answer, answer["results"][0], times=3)
    assert {tuple(each["card"] for each in hand) for hand in hands} == {("Sun", "Moon", "Star")}


def test_an_estimate_is_near_the_true_odds_and_says_what_it_is():
    estimate = worker().ask("rule", "attack", job="estimate")
    total, hit = estimate["figures"]
    assert estimate["label"] == f"Estimated from {estimate['trials']:,} rolls"
    assert [each["text"] for each in total["outcomes"]] == [str(number) for number in range(2, 13)]
    assert [each["share"] for each in total["outcomes"]] == pytest.approx(
        [(6 - abs(n - 7)) / 36 for n in range(2, 13)], abs=0.02
    )
    assert float(total["mean"]) == pytest.approx(7, abs=0.11)
    assert (hit["outcomes"][0]["text"], hit["outcomes"][0]["share"]) == ("yes", pytest.approx(15 / 36, abs=0.02))


def test_an_estimate_counts_refusals_among_the_outcomes():
    shares = [
        each["share"]
        for figure in worker().ask("rule", "picky", job="estimate")["figures"]
        for each in figure["outcomes"]
    ]
    assert shares == pytest.approx([1 / 4] * 4, abs=0.02)


def test_a_huge_roll_gives_its_result_in_an_answer_of_bounded_size():
    answer = worker().ask("rule", "horde", seed=1)
    assert int(lines(answer["results"][0])[0]) == pytest.approx(175_000, abs=2000)
    assert len(answer["dice"]) == 10_000
    assert answer["results"][0]["parts"] == []


def test_several_huge_rolls_stop_at_a_million_dice():
    assert worker().ask("rule", "horde", times=100)["faults"][0]["message"].endswith("Ask for 20 or fewer.")


@pytest.mark.parametrize("times", [0, 101, 1.5])
def test_a_number_of_results_is_held_to_its_limit(times):
    assert worker().ask("roll", "names", times=times)["faults"][0]["path"] == ["#times"]


def test_a_request_from_an_older_page_is_turned_away():
    assert worker().ask("rule", "gone") == {"kind": "stopped", "message": "This is no longer on the sheet."}
