"""Words, decks, coins, baskets and house rules in one small game, taken through each command."""

from pathlib import Path

import pytest

from helpers import run_cli
from rulec import load
from rulec.runtime import plural_of, with_article

FAIR = """
format: 1
title: Goblin Fair
types:
  money: {units: {cp: 1, sp: 10, gp: 100}, mixed: yes}
tables:
  food:
    columns: {cost: money}
    rows: {Ale: 5 cp, Loaf: 1 sp 2 cp*, Cup of tea: 1 cp}
  tools:
    columns: {cost: money}
    rows: {Knife: 2 gp, Axe: 3 gp}
  fates:
    deck: yes
    columns: {copies: int, says: text}
    weight: copies
    rows:
      Owl: [2, "You find $(counted(d4, roll(tools)))."]
      Wolf: [3, Run.]
  zq_dooms:
    deck: yes
    secret: yes
    columns: {copies: int, article: text}
    weight: copies
    rows: {Zqplague: [2, zqthe], Zqfire: [1, "-"]}
  standing:
    roll: d4
    columns: {mood: text, cut: number}
    rows: {1: ["Doom: $(a(draw(zq_dooms)))", 0%], 2-4: ["Free $(roll(food))", 10%]}
  stalls:
    rows: ["$(roll(food))", "$(2d6) geese"]
rules:
  bill:
    inputs: {basket: {type: list of food or tools, default: []}}
    steps:
      line: {text: "$(list(counted(count(x == item for x in basket), item) for item in unique(basket)))"}
    returns: {basket: basket, total: sum(item.cost for item in basket), line: line}
  fortune:
    steps:
      hand: draw(fates, 2)
      top: draw(fates, without = hand)
    returns: count(card == Wolf for card in hand + [top])
  doom:
    inputs: {gone: {type: list of zq_dooms, default: [Zqfire]}}
    returns: a(draw(zq_dooms, without = gone))
sheets:
  gm: {}
  guide: {audience: players}
  cards: {audience: players, layout: cards}
"""
HOUSE = """
format: 1
title: House
extends: ./fair.yaml
change:
  tables:
    tools:
      columns: {plural: {type: text, default: "-"}}
      rows: {Axe: {plural: Axen}}
    zq_dooms:
      columns: {zq_dread: {type: int, default: 7}}
      add: {Zqflood: [1, "-", 3]}
"""


@pytest.fixture(autouse=True)
def game(project):
    Path("fair.yaml").write_text(FAIR, encoding="utf-8")
    Path("house.yaml").write_text(HOUSE, encoding="utf-8")


def printed(*args):
    result = run_cli(*args)
    assert result.exit_code == 0, result.output
    return result.output


def files_in(folder):
    return {path: path.read_text(encoding="utf-8") for path in Path(folder).rglob("*") if path.is_file()}


def test_a_basket_is_counted_and_can_be_typed_back_in():
    lines = ["Basket: 3 × Ale, Knife, Ale", "Total: 2 gp 2 sp", "Line: 4 Ales, 1 Knife"]
    assert printed("run", "fair.yaml", "bill", "basket=[Ale, 2 Ale, Knife, Ale]").splitlines() == lines
    assert printed("run", "fair.yaml", "bill", "basket=[3 × Ale, Knife, Ale]").splitlines() == lines


def test_a_basket_takes_the_plurals_that_counted_gives():
    items = "2 Knives, 2 Loaves, 3 Cups of tea, 2 Axes"
    assert f"Total: 10 gp 2 sp 7 cp\nLine: {items}" in printed("run", "fair.yaml", "bill", f"basket=[{items}]")


def test_an_item_from_several_tables_keeps_its_own_plural():
    assert "Line: 2 Axen, 2 Ales, 1 Knife" in printed("run", "house.yaml", "bill", "basket=[2 Axe, 2 Ale, Knife]")


@pytest.mark.parametrize("column", ["text", "text or none", "{one_of: [yon, a]}"])
def test_an_item_from_several_tables_keeps_its_own_article_and_is_picked_once(column):
    Path("inn.yaml").write_text(
        f"""
format: 1
title: Inn
tables:
  food: {{columns: {{cost: int}}, rows: {{Egg: 1}}}}
  tools: {{columns: {{article: {column}}}, rows: {{Axe: yon}}}}
rules:
  gift:
    inputs: {{basket: list of food or tools}}
    returns: a(lower(pick(basket)))
""",
        encoding="utf-8",
    )
    odds = load(Path("inn.yaml")).odds("gift", {"basket": ["Egg", "Axe"]})
    assert odds.outcomes == {"an egg": 0.5, "yon axe": 0.5}
    assert printed("run", "inn.yaml", "gift", "basket=[Egg, Axe]", "--dice", "2") == "yon axe\n"


def test_each_drawn_card_has_its_cells_told_once():
    story = printed("run", "fair.yaml", "fortune", "--explain", "--dice", "Wolf,Wolf,Owl,3,Axe")
    assert story.count("Says Run.") == 2
    assert story.count("You find 3 Axes.") == 1
    assert "Hand: 2 × Wolf\n" in story


@pytest.mark.parametrize(
    ("table", "words"), [("stalls", ["Roll on Food", "2d6 geese"]), ("standing", ["Free (roll on Food)"])]
)
def test_odds_list_a_tables_rows_as_a_sheet_does(table, words):
    odds = printed("odds", "fair.yaml", table)
    assert "$(" not in odds
    assert all(each in odds for each in words)


def test_an_empty_default_makes_an_input_optional():
    printed("build", "fair.yaml", "--out", "out", "--only", "md")
    assert "**Basket** (optional)" in files_in("out")[Path("out/sheets/fair/gm.md")]


def test_csv_says_that_it_loses_a_deck():
    assert "CSV cannot hold that `fates` is a deck" in printed("export", "fair.yaml", "--to", "csv", "--out", "out")


def test_a_new_plural_column_does_not_change_the_cells_that_read_it():
    difference = printed("diff", "house.yaml")
    assert "row Axe, plural: Axen" in difference
    assert "row Owl" not in difference


def test_a_secret_deck_is_only_on_the_gms_sheets():
    printed("build", "fair.yaml", "house.yaml", "--out", "out", "--only", "md,html")
    sheets = files_in("out/sheets")
    assert {path.stem for path in sheets} == {"gm", "guide", "cards", "changes"}
    for path, text in sheets.items():
        size = "deck of 3" if "fair" in path.parts else "deck of 4"
        assert ("zq" in text.lower()) == (size in text) == (path.stem == "gm"), path


@pytest.mark.parametrize("target", ["csv", "foundry", "roll20", "obsidian", "homebrewery"])
def test_a_secret_deck_is_not_exported(target):
    printed("export", "house.yaml", "--to", target, "--out", "out")
    text = "".join(f"{path} {text}" for path, text in files_in("out").items()).lower()
    assert "ask your gm" in text
    assert not any(word in text for word in ("dooms", "zqplague", "zqfire", "zqflood", "zqthe", "dread"))


def test_the_noun_is_sought_in_the_first_hundred_words():
    assert plural_of("owl of " + "x " * 200_000).startswith("owls of x")
    assert plural_of("big " * 99 + "owl").endswith("owls")
    assert with_article("odd " * 100 + "owls").startswith("an odd")
