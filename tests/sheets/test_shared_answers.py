"""A game and its house rules share odds and worked examples in a build, but only those that no change reaches."""

import pytest

import rulec
from rulec.odds.questions import Asker
from sample_packs import contents, put_pack

GAME = """
    options:
      edge: {type: int, default: 0}
    tables:
      armour: {by: {rank: int}, columns: {soak: int}, rows: {1: 1, 2+: 2}, outside: clamp}
    rules:
      swing: {formula: d6 + edge}
      hit:
        inputs: {rank: int}
        steps: {blow: swing(), harm: blow - armour(rank).soak}
        returns: harm
      rest: {formula: d4}
    sheets:
      aid:
        audience: %s
        show:
          - {grid: hit, down: {rank: [1, 2]}, cell: chance(harm >= 3)}
          - {rule: hit, example: {given: {rank: 1}, dice: [4]}}
"""
CHANGES = {
    "options: {edge: {default: 1}}": "67%",
    "tables: {armour: {rows: {1: 3}}}": "17%",
    "rules: {swing: {formula: d8}}": "63%",
    "rules: {swing: {title: Slash}}": "50%",
    "rules: {swing: {secret: yes}}": "50%",
    "rules: {rest: {formula: d8}}": "50%",
}


@pytest.mark.parametrize("audience", ["gm", "players"])
@pytest.mark.parametrize("change", CHANGES)
def test_a_house_rule_prints_the_same_with_its_game_as_alone(project, change, audience):
    put_pack(project / "rules/game.yaml", GAME % audience)
    house = put_pack(project / "rules/house.yaml", f"extends: game\nchange: {{{change}}}")
    rulec.build(house, "alone", only=["md"])
    rulec.build("rules", "both", only=["md"])
    assert contents(project / "both/sheets/house") == contents(project / "alone/sheets/house")
    is_withheld = "secret" in change and audience == "players"
    expected = "Ask your GM" if is_withheld else f"| 1 | {CHANGES[change]} |"
    assert expected in (project / "both/sheets/house/aid.md").read_text(encoding="utf-8")


def test_a_grid_that_no_change_reaches_is_worked_out_once(project, monkeypatch):
    put_pack(project / "rules/game.yaml", GAME % "gm")
    put_pack(project / "rules/house.yaml", "extends: game\nchange: {rules: {rest: {formula: d8}}}")
    asked, odds = [], Asker.odds
    monkeypatch.setattr(Asker, "odds", lambda *args: asked.append(args[2]) or odds(*args))
    rulec.build("rules", "both", only=["md"])
    assert asked == [{"rank": 1}, {"rank": 2}]
