"""Completion, hover, definitions and fixes. In each text, `‸` is the cursor."""

import random
from pathlib import Path

import pytest

from rulec.check.formulas import built_ins as checked_built_ins
from rulec.check.formulas import creatures
from rulec.editing.edits import Refused
from rulec.editing.language.built_ins import built_ins
from rulec.editing.language.completion import completions_at
from rulec.editing.language.hover import help_at
from rulec.editing.language.symbols import definition_at
from rulec.editing.problems import mend, problems_in
from rulec.editing.snapshot import Snapshot
from rulec.editing.text_changes import changes_between, to_offset, to_units, with_changes

PATH = "sea.yaml"
SEA = """\
format: 1
title: Sea 🌊 cafe\u0301
types:
  water: {one_of: [calm, rough, Very wild]}
options:
  luck: {type: int, default: 1, about: Added to every roll.}
tables:
  ships:
    columns: {hull: int, likes: water}
    rows:
      sloop: [4, calm]
      galleon: [30, rough]
rules:
  sail:
    title: Sailing
    inputs:
      skill: {type: int, about: How good the crew is.}
      sea: {type: water, default: calm}
    steps:
      total: 2d6 + skill + luck
      safe: sea == calm or total > max(7, ships.sloop.hull)
    returns: [total, safe]
"""


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(PATH).write_text("")


def at(text):
    return Snapshot(PATH, {PATH: text.replace("‸", "")}), PATH, text.index("‸")


def offered(text):
    return {each.label: each for each in completions_at(*at(text))}


TRIP = f"{SEA}  trip:\n    inputs: {{days: int, sea: water}}\n"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (TRIP + "    formula: sail(1).‸", "total safe"),
        (TRIP + "    formula: max(1, roll(ships).h‸", "name hull likes"),
        (TRIP + "    formula: sum(each.‸ for each in ships)", "name hull likes"),
        (TRIP + "    formula: if sea == water.‸", "calm rough very_wild"),
        (TRIP + "    formula: roll(s‸)", "ships"),
        (TRIP + "    steps:\n      first: sail(2)\n      second: first.‸\n", "total safe"),
        (TRIP + "    steps:\n      a:\n        when:\n          sail(days).s‸\n", "total safe"),
        (TRIP + "    steps:\n      a:\n        text: It is $(sail(days).‸", "total safe"),
        (TRIP + "    formula: >-\n      1 +\n      sail(days).‸\n    title: Trip\n", "total safe"),
        (TRIP + "    formula: days\n    about: Adds $(l‸", "luck"),
        (SEA + "    examples:\n      - {given: {skill: 1, s‸}, expect: 1}", "sea"),
        (SEA + "    examples:\n      - {given: {skill: 1, sea: ‸}, expect: 1}", "calm rough Very_wild"),
        (SEA.replace("[30, rough]", "[30, r‸]"), "calm rough Very_wild"),
        (SEA.replace("likes: water", "likes: w‸"), "int number bool text dice water ships"),
        (SEA + "sheets:\n  aid:\n    layout: ‸", "screen handout cards"),
        (SEA + "sheets:\n  aid:\n    show:\n      - s‸", "ships sail luck water"),
        (SEA + "    ‸", "about source notes secret require formula examples"),
        (SEA.replace("[4, calm]", "[4, calm") + "sheets:\n  aid:\n    orientation: l‸", "landscape portrait"),
        (SEA.replace("Sailing", "Sailing the s‸"), ""),
        (SEA + "    notes:\n      - s‸", ""),
        (SEA + "    about: >-\n      Roll and\n      s‸\n", ""),
        (SEA + "    # s‸", ""),
        (SEA + "  s‸", ""),
        (TRIP + "    steps:\n      a:\n        type: text\n        when:\n          days > 1: a long s‸", ""),
        (TRIP + "    require:\n      days > 0: Stay at s‸", ""),
    ],
    ids=lambda value: value[max(0, value.find("‸") - 25) :][:26],
)
def test_offers_just_what_fits(text, wanted):
    assert {label.replace(" ", "_") for label in offered(text)} == set(wanted.split())


def test_a_formula_is_offered_every_kind_of_name():
    found = offered(TRIP + "    steps:\n      far: days * 2\n      near: if sea == ‸")
    kinds = {"days": "input", "far": "step", "luck": "option", "sail": "rule", "ships": "table", "floor": "built-in"}
    assert {name: found[name].kind for name in kinds} == kinds
    assert "very_wild" in found
    assert found.keys().isdisjoint({"near", "skill", "trip"})
    assert offered(TRIP + "    formula: sail(max(1, 2), s‸")["sea ="].text == "sea = "
    assert "hull" in offered(SEA.replace("likes: water}", "likes: water, big: {formula: h‸}}"))


def test_a_key_brings_its_colon_and_its_help():
    key = offered(SEA.replace("    rows:", "    we‸\n    rows:"))["weight"]
    assert (key.text, key.about) == ("weight: ", "The column that says how likely each named row is.")
    assert offered(SEA.replace("    rows:", "    ro‸ws:"))["rows"].text == "rows"
    assert offered(SEA.replace("default: 1,", "default: 1, m‸,"))["min"].text == "min: "


def test_a_house_rule_is_offered_the_names_of_its_base():
    Path("base.yaml").write_text(SEA, encoding="utf-8")
    head = "format: 1\ntitle: Mine\nextends: base\nchange:\n"
    assert set(offered(head + "  tables:\n    s‸")) == {"ships"}
    assert offered(head + "  rules:\n    sail:\n      steps:\n        total: 3d6 + s‸")["skill"].kind == "input"
    assert definition_at(*at(head.replace("base", "ba‸se"))).path == "base.yaml"


def test_every_built_in_has_help():
    assert set(built_ins()) == {*checked_built_ins.NAMES, *creatures.NAMES, "roll", "rolls", "draw"}


@pytest.mark.parametrize(
    ("word", "heading", "line"),
    [
        ("+ ski‸ll", "skill: int", "How good the crew is."),
        ("or to‸tal", "total: int", "Worked out as `2d6 + skill + luck`."),
        ("+ lu‸ck", "luck", "A whole number. It is now `1`."),
        ("== ca‸lm", "calm", "One of `water`."),
        (".hu‸ll", "hull: int", "A whole number."),
        ("  sa‸il:", "sail(skill, sea = calm)", "Gives `total` and `safe`."),
        ("ma‸x(", "max(values)", "The highest of `values`."),
        ("ste‸ps:", "steps", "The working, as `name: formula`."),
    ],
)
def test_hover(word, heading, line):
    found = help_at(*at(SEA.replace(word.replace("‸", ""), word)))
    assert found.heading == heading
    assert line in found.lines


def test_goes_to_a_definition_even_from_a_faulty_rule():
    place = definition_at(*at(SEA.replace(".hull", ".hu‸ll").replace("+ luck", "+ nonsense")))
    assert (place.start, place.end) == (SEA.index("hull"), SEA.index("hull") + 4)


@pytest.mark.parametrize(
    ("right", "wrong", "text"),
    [
        ("+ skill", "+ skil", "skill"),
        ("    inputs:", "    imputs:", "inputs"),
        ("{type: int, about: How", "{type: integer, about: How", "int"),
        (".hull", ".hul", "hull"),
        ("[30, rough]", "[30, rouhg]", "rough"),
        ("sail(skill = 1)", "sail(skil = 1)", "skill"),
        ('"Very wild"', '"Very wilt"', "Very wild"),
        ("4-6: Wet", "5-6: Wet", "4–6"),
        ("returns: [total, safe]", "returns: total, safe", "[total, safe]"),
        ("luck + luck", "luk + luk", "luck"),
    ],
)
def test_a_fix_restores_the_right_text(right, wrong, text):
    sound = SEA.replace("rules:", "  sky:\n    roll: d6\n    rows:\n      1-3: Dry\n      4-6: Wet\nrules:")
    sound += '  trip:\n    formula: sail(skill = 1).total + sail(luck + luck, "Very wild").total\n'
    faulty = sound.replace(right, wrong)
    (problem,) = problems_in(Snapshot(PATH, {PATH: faulty}))
    later = Snapshot(PATH, {PATH: f"# Typed since.\n{faulty}"})
    mended = later.after(mend(later, problem, text))
    assert mended.text(PATH).replace("–", "-") == f"# Typed since.\n{sound}"
    with pytest.raises(Refused):
        mend(mended, problem, text)


def test_changes_between_texts_read_back():
    dice = random.Random(1)
    for _ in range(300):
        old, new = ("".join(dice.choices("ab\n\n🌊🌋é", k=dice.randrange(25))) for _ in range(2))
        assert with_changes(old, changes_between(old, new)) == new
        assert to_offset(old, to_units(old, len(old) // 2)) == len(old) // 2
    assert changes_between("🌊 a\nb\nc a\n", "🌊 xy\nb\nc xy\n") == [(3, 4, "xy"), (9, 10, "xy")]
