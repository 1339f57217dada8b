"""A module is called as a chat bot would call it: with what a player typed, and with its results sent on as JSON."""

import pytest

from helpers import load_text
from in_node import NodeModule

PACK = """
tables:
  stored:
    by: {k: 1..2}
    columns: {twice: {formula: toJSON * 2}, toJSON: int, big: int}
    rows: {1: [1, 5], 2: [3, 99999999999999999999]}
  worked:
    columns: {n: int, toJSON: {formula: n + 1}, m: int}
    rows: {oak: [1, 7]}
rules:
  both: {inputs: {x: int, flag: bool}, formula: flag and x > 0}
  throw: {formula: d20}
"""


@pytest.fixture(scope="module")
def game():
    return NodeModule(load_text(PACK))


def refusal(game, code):
    return game.run(
        f"(game) => {{ try {{ {code}; }} catch (e) {{ return e instanceof game.RuleError && e.message; }} }}"
    )


def test_a_column_called_to_json_keeps_every_column_in_its_place(game):
    assert game.run("(game) => JSON.stringify(game.stored({ k: 1 }))") == '{"twice":2,"toJSON":1,"big":5}'
    assert game.run("(game) => JSON.stringify(game.worked({ name: 'oak' }))") == '{"name":"oak","n":1,"toJSON":2,"m":7}'


def test_a_cell_too_large_to_hold_refuses_only_when_read_beside_a_column_called_to_json(game):
    assert game.run("(game) => game.stored({ k: 2 }).twice") == 6
    assert "9,007,199,254,740,991" in refusal(game, "game.stored({ k: 2 }).big")


def test_an_input_that_is_left_out_is_called_missing(game):
    assert game.call("both", {"flag": True}).refusal == "`x` is missing; it must be a whole number"


@pytest.mark.parametrize("faces", ['"12"', "12", "undefined"])
def test_fixed_dice_must_be_a_list(game, faces):
    assert "a list of faces" in refusal(game, f"game.throw({{}}, {{ dice: game.Dice.fixed({faces}) }})")
