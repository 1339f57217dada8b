"""`markup: markdown`, from the pack's text to every sheet, result, import and export."""

import json
import pickle
import random
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from helpers import diagnostics_of, first_sheet, load_text, pack_text, run_cli
from rulec.syntax.markup import read_markup, write_markup
from rulec.syntax.rich import Run, from_runs, runs_of
from rulec.wording.quoting import for_markdown
from sheets.reading_back import assert_legible, ink, opened

MARSH = r"""
markup: markdown
options:
  motto: {type: text, default: "*x*"}
tables:
  finds:
    roll: d3
    about: |
      A **bold** and *slanted* <b>start</b>, with **$(motto)**.
      - First
        1. Inner
        1. Deeper
      - Second
      After.
    notes: ["**Note:** keep it."]
    rows:
      1: "**Goblin** chief"
      2: "**$(1d4) wolves** and $(motto)"
      3: "Pick:\n- *flee*\n- fight"
"""


def styled(text):
    return [(run.text, "b" * run.bold + "i" * run.italic) for run in runs_of(text) if run.bold or run.italic]


def written(**files):
    for name, text in files.items():
        Path("rules").mkdir(exist_ok=True)
        Path(f"rules/{name}.yaml").write_text(pack_text(text), encoding="utf-8")


def built(path):
    assert (result := run_cli("build")).exit_code == 0, result.output
    return Path("generated/sheets", path)


def words_in(pdf, face):
    return "".join(char["text"] for page in pdf.pages for char in page.chars if face in char["fontname"])


@pytest.mark.parametrize(
    "text",
    [
        *("d6*10 or d4*100", "2*level*3", "5 * 3 * 2", "Sword*, Axe*", "snake_case_name", "Name: ____ of ____"),
        *("- 2 to hit", "+ 2 to hit\n- 1 to damage", "* At night\n** In winter", "1984. A year", "-", "C:\\games"),
        *("<b>raw</b> &amp;", "# [a](b) `c` ![d](e)", "> quote\n---\n    code", "**open"),
    ],
)
def test_what_is_not_emphasis_or_a_list_stays_as_typed(text):
    assert read_markup(text) == text
    assert type(read_markup(text)) is str


def test_lists_keep_the_numbers_of_a_die_and_end_at_an_unindented_line():
    assert read_markup("2. a\n4. b\n   more\nAfter") == "2. a\n4. b\n  more\nAfter"
    assert [line.depth for line in read_markup("2. a\n4. b\n   more\nAfter").lines] == [1, 1, 1, 0]
    assert read_markup("1. a\n1. b\n1. c") == "1. a\n2. b\n3. c"


def test_any_runs_keep_their_words_in_a_pack_and_their_emphasis_in_markdown():
    dice, parser = random.Random(1), MarkdownIt()
    for _ in range(400):
        texts = ("".join(dice.choices("ab1 *_\\:.(é<", k=dice.randint(1, 4))) for _ in range(4))
        text = from_runs(Run(each, dice.random() < 0.4, dice.random() < 0.3) for each in texts)
        assert read_markup(write_markup(text)) == text
        seen, bold, italic = [], 0, 0
        for token in parser.parseInline(for_markdown(text))[0].children:
            tag = token.content if token.type == "html_inline" else ""
            bold += token.nesting * (token.tag == "strong") + (tag == "<strong>") - (tag == "</strong>")
            italic += token.nesting * (token.tag == "em") + (tag == "<em>") - (tag == "</em>")
            seen += [] if tag else [(each, bold > 0, italic > 0) for each in token.content if each != " "]
        assert seen == [(each, run.bold, run.italic) for run in runs_of(text) for each in run.text if each != " "]


def test_prose_keeps_its_form_between_processes():
    about = pickle.loads(pickle.dumps(load_text(MARSH).pack.tables["finds"].info.about))
    assert styled(about) == [("bold", "b"), ("slanted", "i"), ("*x*", "b")]


def test_results_hold_the_words_and_values_stay_text(project):
    written(marsh=MARSH)
    assert run_cli("run", "marsh", "finds", "--dice", "1").stdout == "Goblin chief\n"
    assert run_cli("run", "marsh", "finds", "--dice", "2,3").stdout == "3 wolves and *x*\n"
    listed = run_cli("list", "marsh", "finds").stdout
    assert "Goblin chief" in listed and "• Second" in listed and "**" not in listed


@pytest.mark.parametrize("layout", ["handout", "screen", "cards"])
def test_a_pdf_has_real_emphasis(project, layout):
    written(marsh=MARSH + f"sheets:\n  one: {{layout: {layout}, show: [finds]}}\n")
    pdf = opened(built("marsh/one.pdf").read_bytes())
    assert "Aboldandslanted<b>start</b>,with*x*.•First1.Inner2.Deeper•SecondAfter." in ink(*pdf.pages)
    assert "slanted" in words_in(pdf, "It") and "flee" in words_in(pdf, "It")
    fonts = {
        word["text"]: word["fontname"] for page in pdf.pages for word in page.extract_words(extra_attrs=["fontname"])
    }
    assert fonts["bold"] != fonts["After."]
    assert_legible(pdf)


def test_a_list_longer_than_a_page_loses_nothing(project):
    about = "\n".join(["- " + "long " * 3000 + "END", *(f"- **item{number}**" for number in range(120))])
    written(long=f"markup: markdown\ntables:\n  t: {{roll: d2, rows: [a, b], about: {json.dumps(about)}}}")
    pdf = opened(built("long/reference.pdf").read_bytes())
    assert ink(*pdf.pages).count("long") >= 3000
    assert all(f"•item{number}" in ink(*pdf.pages) for number in range(120))
    assert_legible(pdf)


def test_a_pack_s_own_typst_template_gets_emphasis(project):
    written(marsh=MARSH + "sheets:\n  one: {show: [finds], templates: {pdf: own.typ.j2}}\n")
    Path("rules/marsh").mkdir()
    Path("rules/marsh.yaml").rename("rules/marsh/pack.yaml")
    Path("rules/marsh/own.typ.j2").write_text("#par({{ sheet.entries[0].about[0] }})\n")
    assert words_in(opened(built("marsh/one.pdf").read_bytes()), "It") == "slanted"


def test_html_and_markdown_have_real_emphasis_and_lists(project):
    written(marsh=MARSH)
    page = built("marsh/reference.html").read_text(encoding="utf-8")
    assert '<ul><li>First<ol><li value="1">Inner</li><li value="2">Deeper</li></ol></li><li>Second</li></ul>' in page
    assert "Pick:<ul><li><em>flee</em></li><li>fight</li></ul>" in page
    note = Path("generated/sheets/marsh/reference.md").read_text(encoding="utf-8")
    assert "\n- First\n  1. Inner\n  2. Deeper\n- Second\n\nAfter.\n" in note
    for html in (page, MarkdownIt().enable("table").render(note)):
        assert "<em>slanted</em> &lt;b&gt;start&lt;/b&gt;, with <strong>*x*</strong>." in html
        assert "<strong>1d4 wolves</strong> and *x*" in html
        assert "<li><strong>Note:</strong> keep it.</li>" in html


@pytest.mark.parametrize(("key", "notices"), [("", 1), ("markup: plain", 0)])
def test_without_markdown_text_is_as_typed_and_the_pack_is_told_once(project, key, notices):
    pack = MARSH.replace("markup: markdown", key)
    assert first_sheet(load_text(pack)).entries[0].table.rows[0][1] == "**Goblin** chief"
    assert [each.code for each in diagnostics_of(pack)] == ["markup"] * notices
    written(marsh=pack)
    assert run_cli("check", "--strict").exit_code == run_cli("build", "--strict", "--only", "md").exit_code == 0


@pytest.mark.parametrize("base_has_it", [True, False])
def test_a_house_rule_and_its_base_may_differ(project, base_has_it):
    keys = ["markup: plain", "markup: markdown"]
    change = "extends: base\nchange:\n  tables:\n    t:\n      why: Fun.\n      rows: {2: A *new* one}"
    written(
        base=f"{keys[base_has_it]}\ntables:\n  t:\n    roll: d2\n    rows: [An *old* one, A *gone* one]",
        house=f"{keys[not base_has_it]}\n{change}",
    )
    page = built("house/reference.html").read_text(encoding="utf-8")
    assert ("<em>old</em>" in page, "*old*" in page) == (base_has_it, not base_has_it)
    assert ("<em>new</em>" in page, "*new*" in page) == (not base_has_it, base_has_it)


def test_a_secret_in_emphasis_never_reaches_players(project):
    written(
        game="""
        markup: markdown
        options:
          word: {type: text, default: swordfish, secret: yes}
        tables:
          t: {roll: d2, about: "Say **$(word)**.", rows: ["Cry *$(word)*", "**$(word)** $(1d4) times"]}
        sheets:
          table: {audience: players, show: [t]}
        """
    )
    page = built("game/table.html").read_text(encoding="utf-8")
    assert "swordfish" not in page + ink(*opened(Path("generated/sheets/game/table.pdf").read_bytes()).pages)
    assert page.count("<strong>[ask your GM]</strong>") == 2 and "<em>[ask your GM]</em>" in page


ROWS = [("1", "<b>Goblin</b> chief"), ("2", "Goblin chief"), ("3", "A *star* <i>here</i>")]
SOURCES = {
    "t.md": "| d3 | Find |\n|--|--|\n| **1** | **Goblin** chief |\n| 2 | Goblin chief |\n| 3 | A \\*star\\* _here_ |\n",
    "list.md": "# Finds (d3)\n\n1. **Goblin** chief\n2. Goblin chief\n3. A \\*star\\* _here_\n",
    "t.html": "<table><tr><th>d3<th>Find" + "".join(f"<tr><td>{key}<td>{text}" for key, text in ROWS) + "</table>",
    "list.html": "<h2>Finds (d3)</h2><ol>" + "".join(f"<li>{text}" for _, text in ROWS) + "</ol>",
    "foundry.json": json.dumps(
        {
            "name": "Finds",
            "formula": "1d3",
            "results": [{"type": 0, "range": [int(key)] * 2, "text": text} for key, text in ROWS],
        }
    ),
}


def imported(path):
    result = run_cli("import", path)
    assert result.exit_code == 0, result.output
    return [row[1] for row in first_sheet(load_text(result.stdout)).entries[0].table.rows]


@pytest.mark.parametrize("name", SOURCES)
def test_import_keeps_emphasis_and_other_stars(project, name):
    Path(name).write_text(SOURCES[name])
    cells = imported(name)
    assert cells == ["Goblin chief", "Goblin chief", "A *star* here"]
    assert list(map(styled, cells)) == [[("Goblin", "b")], [], [("here", "i")]]


def test_import_keeps_a_list_in_a_cell(project):
    Path("t.html").write_text(
        "<table><tr><th>d2<th>Find<tr><td>1<td>Pick:<ul><li><b>a</b><li>b</ul><tr><td>2<td>c</table>"
    )
    assert imported("t.html") == ["Pick:\n• a\n• b", "c"]


@pytest.mark.parametrize("target", ["foundry", "obsidian", "homebrewery"])
def test_emphasis_comes_back_from_an_export(project, target):
    written(marsh=MARSH)
    assert run_cli("export", "marsh", "--to", target, "--out", "out").exit_code == 0
    file = next(each for each in sorted(Path("out").rglob("*")) if each.suffix == ".md" or "finds" in each.name)
    cells = imported(file)
    assert styled(cells[0]) == [("Goblin", "b")]
    assert cells[1].endswith("wolves and *x*") and styled(cells[1])[-1][0].endswith("wolves")
    assert cells[2] == "Pick:\n• flee\n• fight" and styled(cells[2]) == [("flee", "i")]


@pytest.mark.parametrize(("target", "loss"), [("csv", "emphasis"), ("roll20", "without bold or italics")])
def test_an_export_without_emphasis_says_so(project, target, loss):
    written(marsh=MARSH)
    assert loss in run_cli("export", "marsh", "--to", target, "--out", "out").stderr
    text = "".join(each.read_text(encoding="utf-8") for each in Path("out").rglob("*.*"))
    assert "Goblin chief" in text and "**" not in text


def test_a_note_that_is_a_list_gives_a_note_for_each_item():
    pack = MARSH.replace('"**Note:** keep it."', r'"- One\n  - Inner\n- Two"')
    assert first_sheet(load_text(pack)).entries[0].notes == ("One\n• Inner", "Two")


def test_a_picture_s_name_is_not_markdown_but_its_caption_is(project):
    Path("rules/art").mkdir(parents=True)
    Path("rules/art/_map_.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 1"/>')
    table = "tables:\n  t: {roll: d2, columns: {art: image}, rows: [_map_.svg, _map_.svg]}"
    sheet = "sheets:\n  one: {show: [t, {image: _map_.svg, about: The **old** map}]}"
    written(**{"art/pack": f"markup: markdown\n{table}\n{sheet}"})
    page = built("art/one.html").read_text(encoding="utf-8")
    assert page.count("<img ") == 3 and 'alt="The old map"' in page and "The <strong>old</strong> map" in page
