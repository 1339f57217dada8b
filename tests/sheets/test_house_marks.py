"""House rules on the sheets, read back in each format."""

import pdfplumber
import pytest
from markdown_it import MarkdownIt

from helpers import first_sheet, load_text, run_cli
from sheets.reading_back import TRICKY, Page, assert_legible, ink, squeezed

BASE = {
    "pack": """
format: 1
title: Cliffs
options:
  soft_landing: {type: int, default: 2}
  fudge: {type: int, default: 7771, secret: yes}
""",
    "1-falls": """
tables:
  falling:
    by: {height: {type: int, min: 0}}
    columns: {hurt: int}
    rows: {0-10: 1, 11-50: 4, 51+: 9}
  luck: {rows: [rain, wind, sun]}
  ambush: {secret: yes, rows: [wolves, bandits]}
rules:
  fall:
    about: Roll a die for each point of hurt.
    inputs: {height: {type: int, min: 0}}
    require: {height < 900: Too high.}
    steps: {pool: falling(height).hurt, damage: pool * 2}
    returns: damage
  land: {about: Land softly., inputs: {hurt: int}, formula: hurt - soft_landing}
""",
    "2-camp": """
rules:
  rest: {about: Sleep., inputs: {days: int}, formula: days}
  forage: {inputs: {days: int}, formula: days + 1}
  trap: {inputs: {skill: int}, formula: skill + fudge}
""",
}
HOUSE = """
format: 1
title: Friday
extends: cliffs
rules:
  pray: {about: Hope., inputs: {faith: int}, formula: faith * 5}
change:
  options: {soft_landing: {default: 3, why: Mats help.}, fudge: 7772}
  tables:
    falling:
      why: '%s'
      remove: [51+]
      add: {51-200: 8, 201+: 20}
      rows: {0-10: {hurt: 0}}
    luck: {remove: [rain]}
    ambush: {why: Scarier., add: [dragons]}
  rules:
    fall:
      remove: {require: [height < 900]}
      add: {inputs: {armour: {type: int, default: 1}}}
      steps: {damage: "max(pool * 3 - armour, 0)"}
    rest: {why: Slow., replace: {about: Doze., inputs: {days: int}, formula: floor(days / 2)}}
    trap: {formula: skill - fudge}
"""
FORMATS = ["pdf", "html", "md"]


def build(folder, why="Long falls frighten.", only="pdf,html,md"):
    (folder / "cliffs").mkdir()
    for name, text in BASE.items():
        (folder / "cliffs" / f"{name}.yaml").write_text(text)
    (folder / "friday.yaml").write_text(HOUSE % why)
    result = run_cli("build", folder / "friday.yaml", "--out", folder / "out", "--only", only)
    assert result.exit_code == 0, result.output
    return folder / "out/sheets/friday"


@pytest.fixture(scope="module")
def sheets(tmp_path_factory):
    return build(tmp_path_factory.mktemp("house"))


def html_of(path):
    text = path.read_text(encoding="utf-8")
    return MarkdownIt("commonmark").enable("table").render(text) if path.suffix == ".md" else text


def words_of(path):
    return ink(*pdfplumber.open(path).pages) if path.suffix == ".pdf" else squeezed("".join(Page(html_of(path)).texts))


@pytest.mark.parametrize("suffix", FORMATS)
def test_the_reference_marks_every_kind_of_change(sheets, suffix):
    words = words_of(sheets / f"reference.{suffix}").lower()
    for said in [
        "◆ marks a house rule: a change from Cliffs.",
        "0–10 ◆ 0  11–50 4  ◆ 51–200 ◆ 8  ◆ 201+ ◆ 20",
        "Was: 1 (0–10)  Added: 51–200; 201+  Removed: 51+ (9)  Why: Long falls frighten.",
        "1 wind 2 sun  Roll: d3 → d2  Removed: 1 (rain)",
        "New: Armour is asked for (default 1)",
        "Was: Damage = Pool × 2  Now: Damage = Pool × 3 − Armour, but no less than 0",
        "Removed: Only if Height < 900",
        "Land ◆ House rule  Land softly. Uses: Hurt  Soft landing: 2 → 3  Why: Mats help.",
        "Rest ◆ Replaced  Doze. Uses: Days  The result is Days ÷ 2, rounded down  Was: The result is Days",
        "The wording above is the house’s own. Why: Slow.  Forage Uses",
        "Pray ◆ New",
        "Soft landing ◆ 3",
    ]:
        assert squeezed(said).lower() in words, said


def test_marked_cells_are_bold(sheets):
    for suffix in ("html", "md"):
        assert "<strong>◆\u00a020</strong>" in html_of(sheets / f"reference.{suffix}")
    pdf = pdfplumber.open(sheets / "reference.pdf")
    assert_legible(pdf)
    widths = {char["width"] for page in pdf.pages for char in page.chars if char["text"] == "8"}
    assert max(widths) > 5.2  # A regular digit is under half of its 10 pt wide.


def test_entries_keep_their_bases_sections_and_order(sheets):
    lines = (sheets / "reference.md").read_text(encoding="utf-8").splitlines()
    assert ", ".join(line.lstrip("# ") for line in lines if line.startswith("##")) == (
        "Contents, Falls, Falling, Luck, Ambush, Fall, Land, Camp, Rest, Forage, Trap, "
        "House additions, Pray, Appendix, Options"
    )


@pytest.mark.parametrize("suffix", FORMATS)
def test_the_handout_gives_old_new_and_why_but_no_secret(sheets, suffix):
    words = words_of(sheets / f"changes.{suffix}")
    for said in ["2 → 3 Affects: Land Why: Mats help.", "0–10 1 → 0", "51+ 9 → (removed)", "Trap Ask your GM"]:
        assert squeezed(said) in words, said
    for unsaid in ["Ambush", "dragons", "Scarier", "Fudge", "777", "Forage"]:
        assert unsaid not in words


def test_the_handout_is_one_page(sheets):
    pdf = pdfplumber.open(sheets / "changes.pdf")
    assert len(pdf.pages) == 1
    assert_legible(pdf)


def test_a_reason_stays_text(tmp_path):
    why = " ".join(TRICKY)
    for path in build(tmp_path, why).iterdir():
        assert squeezed(why) in words_of(path), path.name


def test_a_shared_source_prints_once_and_claims_no_more():
    sources = {"a": "Book", "b": "Book", "c": "Book", "d": "Web", "e": ""}
    rules = (f"{name}: {{formula: 1{f', source: {source}' * bool(source)}}}" for name, source in sources.items())
    (section,) = first_sheet(load_text(f"rules: {{{', '.join(rules)}}}")).sections
    assert section.source == "Book (except where noted, and for E)"
    assert [entry.source for entry in section.entries] == ["", "", "", "Web", ""]


STACK = {
    "game": """
options: {scale: {type: int, default: 2}, grim: {type: bool, default: no}}
tables:
  walls:
    columns: {hard: int, hits: {formula: hard * scale}}
    rows: {Cloth | Glass: 1, Wood: 3, Stone: 5}
  aim:
    by: {near: 1..2, size: 1..2}
    columns: {bonus: int}
    across: [1, 2]
    rows: {1: [11, 12], 2: [21, 22]}
rules:
  mood: {about: 'It is $(if grim then "dark" else "light").', formula: 1}
  march:
    about: Walk.
    inputs: {days: int}
    steps: {miles: days * 3}
    returns: miles
""",
    "middle": """
extends: game
change:
  options: {scale: 3, grim: yes}
  tables: {walls: {why: Softer., rows: {Wood: 2}}}
""",
    "top": """
extends: middle
change:
  tables:
    walls: {why: Sorted., rows: {Wood: 4}, order: [Stone, Wood]}
    aim: {rows: {2: {1: 99}}}
  rules: {march: {steps: {miles: {type: 0..30}}}}
""",
}


def test_a_stack_is_marked_against_the_game_beneath_it(tmp_path):
    for name, text in STACK.items():
        (tmp_path / f"{name}.yaml").write_text(f"format: 1\ntitle: {name}{text}")
    result = run_cli("build", tmp_path / "top.yaml", "--out", tmp_path / "out", "--only", "md")
    assert result.exit_code == 0, result.output
    words = words_of(tmp_path / "out/sheets/top/reference.md")
    for said in [
        "Cloth, Glass 1 ◆ 3  Stone 5 ◆ 15  Wood ◆ 4 ◆ 12  New order: Cloth, Glass, Stone, Wood",
        "3 (Wood, Hard); 6 (Wood, Hits)  Why: Softer. Why: Sorted. Scale: 2 → 3",
        "1 11 12  2 ◆ 99 22  Was: 21 (2 / 1)",
        "Mood ◆ House rule  It is dark.  Grim: no → yes",
        "Miles may be: a number → 0–30",
    ]:
        assert squeezed(said) in words, said
