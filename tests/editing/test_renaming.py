"""Renaming something with all its uses."""

import re
from pathlib import Path

import pytest

from rulec.editing.edits import Refused
from rulec.editing.language.symbols import name_to_rename, rename_symbol
from rulec.editing.renaming import rename_definition
from rulec.editing.snapshot import Snapshot

GAME, HOUSE = "rules/game.yaml", "rules/house.yaml"
TEXTS = {
    GAME: """\
format: 1
title: Sea 🌊
types:
  water: {one_of: [calm, rough]}
options:
  luck: {type: int, default: 1}
tables:
  "ships":
    about: Adds $(luck).
    columns: {hull: int, likes: water, spare: {type: int, default: 0}}
    rows:
      sloop: {hull: 4, likes: calm}
      galleon: {hull: 30, likes: rough}
rules:
  sail:
    inputs: {skill: int, sea: water}
    steps:
      total: 2d6 + skill + luck + roll(ships).hull
      safe: sea == calm
    returns: [total, safe]
    examples:
      - {given: {skill: 1, sea: calm}, options: {luck: 0}, dice: [1, 1, 1], expect: {total: 7}}
  trip:
    inputs: {days: int}
    formula: sail(skill = days, sea = calm).total
sheets:
  aid: {show: [ships, {rule: sail}, luck]}
""",
    HOUSE: """\
format: 1
title: Mine
extends: game
change:
  options: {luck: 2}
  tables:
    ships: {rows: {sloop: {hull: 5}}}
  rules:
    sail: {steps: {total: 3d6 + skill}}
  sheets:
    aid: {paper: a4}
rules:
  race:
    inputs: {pace: int, course: water}
    formula: sail(floor(pace), course).total + luck
""",
}


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rules").mkdir()
    for path, text in TEXTS.items():
        Path(path).write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    return Snapshot(GAME)


def rename(snapshot, name, new):
    found, place = name_to_rename(snapshot, snapshot.place, snapshot.text(snapshot.place).index(name))
    return snapshot.after(rename_symbol(snapshot, place, found, new))


@pytest.mark.parametrize(
    "name", ["water", "calm", "luck", "ships", "hull", "spare", "sloop", "sail", "skill", "total", "trip", "aid"]
)
def test_every_use_is_renamed_and_nothing_else(game, name):
    after = rename(game, name, "größe")
    for path, text in TEXTS.items():
        assert after.text(path) == re.sub(rf"\b{name}\b", "größe", text)


def test_a_member_of_several_words_is_spelt_as_each_place_needs(game):
    text = rename(game, "calm", "Dead flat").text(GAME)
    assert text == TEXTS[GAME].replace("= calm", "= dead_flat").replace("calm", "Dead flat")


@pytest.mark.parametrize(
    ("section", "name", "new", "words"),
    [
        ("tables", "ships", "sail", "already has that name"),
        ("tables", "ships", "race", "in `house`, which extends this pack"),
        ("tables", "ships", "big ships", "Call it `big_ships`"),
        ("options", "luck", "skill", "mistake one for the other"),
        ("options", "luck", "pace", "in `house`"),
        ("rules", "trip", "floor", "mistake one for the other"),
        ("rules", "absent", "other", "cannot be found"),
    ],
)
def test_a_name_that_would_change_the_meaning_is_refused(game, section, name, new, words):
    with pytest.raises(Refused, match=words):
        rename_definition(game, section, name, new)


def test_a_base_keeps_its_names(game):
    with pytest.raises(Refused, match="belongs to the game"):
        rename_definition(Snapshot(HOUSE), "rules", "sail", "row")


def test_a_fault_stops_only_the_rename_whose_uses_it_may_hide(game):
    faulty = Snapshot(GAME, {HOUSE: TEXTS[HOUSE].replace("+ luck", "+ + (luck")})
    with pytest.raises(Refused, match="`house`.* may hide a use of `luck`"):
        rename_definition(faulty, "options", "luck", "fate")
    assert "journey:" in faulty.after(rename_definition(faulty, "rules", "trip", "journey")).text(GAME)
