"""Decks in checks, explanations, sheets, house rules and exports. What `draw` gives is in the conformance cases."""

import pytest

from helpers import diagnostics_of, first_sheet, load_text, pack_text, run_cli

DECK = """
tables:
  cards:
    deck: yes
    columns: {copies: int, worth: int}
    weight: copies
    rows: {Ace | King: [2, 5], Joker: [0, 0], Pip: [3, 1]}
  wind: {roll: d2, rows: {1: calm, 2: gale}}
"""
DEAL = """
rules:
  deal:
    steps:
      top: draw(cards)
      hand: draw(cards, 2, without = top)
    returns: sum(card.worth for card in hand)
"""


def saved(folder, name, text):
    (folder / name).write_text(pack_text(text))
    return folder / name


@pytest.mark.parametrize(
    ("formula", "code", "words"),
    [
        ("draw(cards, 8)", "overdrawn", "draws 8 cards, but `cards` holds 7"),
        ("draw(cards, 7 + d4)", "overdrawn", "draws 8 cards or more"),
        ("draw(cards, 6, without = [Ace, Pip])", "overdrawn", "`without` takes out 2"),
        ("draw(cards, without = draw(cards, 7))", "overdrawn", "draws 1 card,"),
        ("draw(cards, -1)", "overdrawn", "fewer than no cards"),
        ("draw(wind)", "type", "needs named rows"),
        ("draw(crads)", "unknown-name", "no table `crads`"),
        ("draw()", "arguments", "needs a table first"),
        ("draw(5, cards)", "arguments", "needs a table first"),
        ("draw(cards, 2, withuot = [])", "unknown-name", "takes no `withuot`"),
        ("draw(cards, without = Queen)", "unknown-name", "`Queen`"),
        ("draw(cards, without = [3])", "type", "without"),
        ("draw(cards, 3 / 2)", "type", "whole"),
    ],
)
def test_a_faulty_draw_gets_one_message(formula, code, words):
    (found,) = diagnostics_of(f'{DECK}rules:\n  it: {{formula: "{formula}"}}')
    assert (found.code, words in found.message) == (code, True), found.message


@pytest.mark.parametrize("formula", ["draw(cards, 7)", "draw(cards, 6 + d4)", "draw(cards, 6, without = Ace)"])
def test_a_draw_that_can_succeed_is_accepted(formula):
    assert not diagnostics_of(f'{DECK}rules:\n  it: {{formula: "{formula}"}}')


def test_only_named_rows_make_a_deck():
    (found,) = diagnostics_of("tables:\n  wind: {deck: yes, roll: d2, rows: {1: calm, 2: gale}}")
    assert found.message == "`deck` is only for a table of named rows"


def test_a_card_sheet_prints_every_copy():
    sheet = first_sheet(load_text(f"{DECK}sheets:\n  deck: {{layout: cards, show: [cards]}}"))
    titles = [entry.title for section in sheet.sections for entry in section.entries]
    assert titles == ["Ace", "Ace", "King", "King", "Pip", "Pip", "Pip"]


def test_a_deck_too_large_to_print_is_refused(tmp_path):
    text = DECK.replace("[3, 1]", "[3000, 1]") + "sheets:\n  deck: {layout: cards, show: [cards]}"
    result = run_cli("build", saved(tmp_path, "game.yaml", text), "--out", tmp_path / "out", "--only", "md")
    assert "3,004 cards, and the limit for a printed deck is 2,000" in result.output


def test_sheets_word_a_draw(tmp_path):
    run_cli("build", saved(tmp_path, "game.yaml", DECK + DEAL), "--out", tmp_path / "out", "--only", "md")
    text = "".join(path.read_text() for path in (tmp_path / "out").rglob("*.md"))
    assert "A deck of 7 cards" in text
    assert "2 cards drawn from [Cards](#cards), leaving out Top" in text


def test_explain_names_each_card(tmp_path):
    result = run_cli("run", saved(tmp_path, "game.yaml", DECK + DEAL), "deal", "--dice", "ace,ace,pip", "--explain")
    assert [result.output.count(f"Cards, drew {card}") for card in ("Ace", "Pip")] == [2, 1]


def test_a_house_rule_can_stop_a_table_being_a_deck(tmp_path):
    base = saved(tmp_path, "game.yaml", DECK)
    house = saved(tmp_path, "house.yaml", "extends: game.yaml\nchange:\n  tables:\n    cards: {deck: no}")
    assert "deck" in run_cli("diff", base, house).output


def test_an_export_says_that_cards_go_back(tmp_path):
    result = run_cli("export", saved(tmp_path, "game.yaml", DECK), "--to", "roll20", "--out", tmp_path / "out")
    assert "puts each card back after it is drawn from `cards`" in result.output
