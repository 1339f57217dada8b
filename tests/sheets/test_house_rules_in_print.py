"""House rules over marked-up cells, pictures and cards, and the slips that a beginner makes with those keys."""

import pdfplumber
import pytest
from markdown_it import MarkdownIt

from helpers import run_cli
from sheets.reading_back import Page, ink, squeezed

ART = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="%d"/></svg>'
BASE = """
format: 1
title: Barrow
markup: markdown
options: {reach: {type: int, default: 30}}
tables:
  foes:
    columns: {art: image, hp: int, habit: text, weakness: text}
    rows:
      Goblin: [vampire.svg, 4, "Runs when **alone**.", salt]
      Ogre: [vampire.svg, 19, "Eats *anything*.", music]
      Bat: [none, 1, "Hears within $(reach) ft.", light]
      Imp: [none, 2, "Choose:\\n- *Lie*\\n- Steal", names]
      Rat: [vampire.svg, 3, Squeaks., cats]
sheets:
%s
"""
SHEETS = """
  brief: {show: [{table: foes, columns: [art, hp, habit]}]}
  ogres: {show: [{table: foes, rows: [Ogre]}]}
  deck: {layout: cards, show: [{table: foes, card_title: name, each: [{text: "**$(name)** says: $(habit)"}]}]}
"""
HOUSE = """
format: 1
title: Grim
extends: barrow
markup: %s
change:
  options: {reach: 10}
  tables:
    foes:
      why: Foes were *dull*.
      remove: [Rat]
      rows: {Goblin: {art: werewolf.svg, habit: Stands., weakness: iron}, Imp: {habit: Sulks.}}
      add: {Wolf: [werewolf.svg, 8, Howls., fire]}
"""


def write_base(folder, sheets):
    (folder / "barrow").mkdir()
    (folder / "barrow/pack.yaml").write_text(BASE % sheets)
    for size, name in enumerate(["vampire", "werewolf"], 2):
        (folder / f"barrow/{name}.svg").write_text(ART % size)


def build(folder, markup="markdown", only="pdf,html,md"):
    write_base(folder, SHEETS)
    (folder / "grim.yaml").write_text(HOUSE % markup)
    result = run_cli("build", folder / "grim.yaml", "--out", folder / "out", "--only", only)
    assert result.exit_code == 0, result.output
    return folder / "out/sheets/grim"


@pytest.fixture(scope="module")
def sheets(tmp_path_factory):
    return build(tmp_path_factory.mktemp("grim"))


def words_of(path):
    if path.suffix == ".pdf":
        return ink(*pdfplumber.open(path).pages)
    text = path.read_text(encoding="utf-8")
    html = MarkdownIt("commonmark").enable("table").render(text) if path.suffix == ".md" else text
    return squeezed("".join(Page(html).printed))


@pytest.mark.parametrize("suffix", ["pdf", "html", "md"])
def test_only_the_printed_columns_and_rows_have_their_old_cells_told(sheets, suffix):
    brief, ogres = (words_of(sheets / f"{name}.{suffix}") for name in ("brief", "ogres"))
    assert squeezed("Was: another picture (Goblin, Art); Runs when alone. (Goblin, Habit)") in brief
    assert squeezed("Removed: Rat (HP 3, Habit Squeaks.)") in brief
    assert squeezed("Was (Imp, Habit): Choose:") in brief
    assert squeezed("Why: Foes were dull.") in brief
    assert not [word for word in ("salt", "cats", "Weakness") if word in brief]
    assert not [word for word in ("Goblin", "Imp", "Wolf") if word in ogres]


@pytest.mark.parametrize("suffix", ["pdf", "html", "md"])
@pytest.mark.parametrize("name", ["brief", "deck", "changes"])
def test_the_name_of_a_pictures_file_is_never_printed(sheets, name, suffix):
    words = words_of(sheets / f"{name}.{suffix}")
    assert "Goblin" in words and "vampire" not in words and "werewolf" not in words
    whole = (sheets / f"{name}.{suffix}").read_bytes()
    assert b"vampire" not in whole and b"werewolf" not in whole


def test_old_cells_reasons_and_cells_within_a_cards_text_keep_their_emphasis(sheets):
    deck = (sheets / "deck.md").read_text(encoding="utf-8")
    for said in ["Runs when **alone**. (Goblin, Habit)", "Foes were *dull*.", "**Ogre** says: Eats *anything*."]:
        assert said in deck


def test_a_reason_in_a_pack_without_markup_prints_as_typed(tmp_path):
    assert squeezed("Foes were *dull*.") in words_of(build(tmp_path, "plain", "md") / "brief.md")


def test_only_the_cards_that_changed_are_tagged(sheets):
    cards = (sheets / "deck.md").read_text(encoding="utf-8").split("\n## ")[1:]
    tagged = {card.split("\n")[0].split()[-1]: "◆ House rule" in card for card in cards}
    # The Bat's own row is as it was, but it reads an option that changed.
    assert [tagged[name] for name in ("Goblin", "Ogre", "Bat", "Imp", "Wolf")] == [True, False, True, True, True]


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("layout: cards, show: [{table: foes, stats: [art]}]", "`art` holds pictures"),
        ("layout: cards, show: [{table: foes, card_title: art}]", "`art` holds pictures"),
        ("show: [vampire.svg]", "write `- image: vampire.svg`"),
        ("show: [{picture: vampire.svg}]", "Did you mean `image`?"),
        ("show: [{image: vampire.svg, caption: Boo}]", "Did you mean `about`?"),
        ("preset: parchment", "`theme: {preset: …}`"),
        ("logo: vampire.svg", "`theme: {logo: …}`"),
    ],
)
def test_a_slip_gets_one_error_that_says_what_to_write(tmp_path, settings, said):
    write_base(tmp_path, f"  one: {{{settings}}}")
    result = run_cli("check", tmp_path / "barrow")
    assert result.exit_code == 1 and said in result.output and result.output.count("error[") == 1
