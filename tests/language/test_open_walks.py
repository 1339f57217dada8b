"""A walk without `for`: its checks, and how it is explained, printed, changed by a house rule and compared."""

import json

import pytest

from helpers import diagnostics_of, pack_text, run_cli

GAME = """
rules:
  duel:
    steps:
      fight:
        start: {hp: 5}
        while: hp > 0
        next: {hp: hp - d4}
    returns: fight.hp
"""


@pytest.mark.parametrize(
    ("walk", "message", "cure"),
    [
        ("while: a > 0, next: {b: b - 1}", "nothing that its `while` reads can change", "Give `a` a new value"),
        ("while: a > 0, next: {a: a, b: 1}", "nothing that its `while` reads can change", "Give `a` a new value"),
        ("while: yes, next: {a: b}", "nothing that its `while` reads can change", "such as `a`"),
        ("while: a > 0 and b < 9, steps: {x: d6}, next: {a: a + x, b: b - 1}", "only takes `a` and `b` further", "`-`"),
        ("next: {a: b}", "`start` needs a `for` or a `while`", "as long as it holds"),
        ("while: a > 0, next: {a: nonsense}", "nonsense", ""),
    ],
)
def test_a_faulty_walk_gets_one_error_with_the_cure(walk, message, cure):
    pack = f"rules: {{it: {{steps: {{w: {{start: {{a: 1, b: 2}}, {walk}}}}}, returns: w.a}}}}"
    (error,) = [each for each in diagnostics_of(pack) if each.severity == "error"]
    assert message in error.message and cure in error.hint


@pytest.mark.parametrize("test", ["d6 > 1", "a > 0 and b > 0", "a > b", "a < 9"])
def test_a_walk_that_can_end_is_accepted(test):
    walk = f"start: {{a: 1, b: 2}}, while: {test}, next: {{a: a + 1, b: b + d6 - 3}}"
    assert not diagnostics_of(f"rules: {{it: {{steps: {{w: {{{walk}}}}}, returns: w.a}}}}")


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game.yaml").write_text(pack_text(GAME))
    return tmp_path / "game.yaml"


def test_it_is_explained_round_by_round(game):
    told = run_cli("run", game, "duel", "--dice", "3,4", "--explain").output
    assert "Round: 2" in told and "Round: 3" not in told and "Fight stops after 2 rounds" in told


def test_a_sheet_says_it_in_words(game, tmp_path):
    run_cli("build", game, "--out", tmp_path / "out", "--only", "md")
    page = (tmp_path / "out/sheets/game/reference.md").read_text(encoding="utf-8")
    assert "Again and again, while HP" in page and "000" not in page


@pytest.mark.parametrize(
    ("change", "dice", "result", "difference"),
    [
        ("{while: hp > 2}", "3", "2", "fight: while"),
        ("{next: {hp: hp - d6}}", "6", "-1", "next hp"),
        ("{for: turn in 1..1}", "1", "4", "turn in 1..1"),
    ],
)
def test_a_house_rule_changes_a_part(game, tmp_path, change, dice, result, difference):
    house = tmp_path / "house.yaml"
    house.write_text(pack_text(f"extends: ./game.yaml\nchange:\n  rules: {{duel: {{steps: {{fight: {change}}}}}}}"))
    assert json.loads(run_cli("run", house, "duel", "--dice", dice, "--json").output)["result"] == int(result)
    assert difference in run_cli("diff", game, house).output
