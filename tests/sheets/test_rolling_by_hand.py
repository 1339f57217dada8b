"""Sheets that are played with real dice: numbers, references to other tables, `together` and `rows`."""

import random
import re
from collections import Counter
from fractions import Fraction

import pytest

from helpers import diagnostics_of, first_sheet, load_text, pack_text
from rulec.check.definitions import File, PackFiles
from rulec.diagnostics import Report
from rulec.pipeline import compile_pack
from rulec.project.pdf.typeset import typeset
from rulec.sheets.render import render_sheets
from rulec.sheets.view.compose import compose
from rulec.syntax.rich import Rich, RichLine, Run, inserted
from sheets.reading_back import assert_legible, ink, opened, pack_of, squeezed

LISTS = """
tables:
  body: {rows: [Thin, Stout, Tall, Short, Wiry, Bent], about: As seen from afar.}
  face: {roll: d6, rows: {1-2: Round, 3-5: Long, otherwise: Scarred}}
  hair: {columns: {}, rows: {bald: [], curly: [], long: []}}
  mood: {rows: [Calm, Angry, Sad, Glad]}
  cost: {by: {size: 1..2}, rows: {1: low, 2: high}}
  npc: {rows: [$(roll(body)), A $(roll(face)) stranger, Just a Body]}
"""


def shown(*lines, tables=LISTS, sheet=""):
    return f"{tables}sheets:\n  s: {{show: [{', '.join(lines)}], {sheet}}}\n"


def composed(program):
    report = Report()
    return compose(program, None, report), [each.message for each in report.in_order()]


def house_rule(base, changes):
    game = PackFiles("game", [File("game.yaml", pack_text(base).encode())])
    report = Report()
    text = pack_text(f"extends: game\nchange: {changes}")
    program = compile_pack(PackFiles("house", [File("house.yaml", text.encode())], [game]), report)
    report.raise_errors()
    return first_sheet(program)


def weighted(weights):
    rows = {f"row{at}": weight for at, weight in enumerate(weights)}
    return first_sheet(pack_of(tables={"t": {"columns": {"weight": "int"}, "weight": "weight", "rows": rows}})).entries[
        0
    ]


@pytest.mark.parametrize(
    ("weights", "die", "numbers", "notes"),
    [
        ([30, 70], "d100", ["1–30", "31–100"], ()),
        ([1, 1, 1], "d6", ["1–2", "3–4", "5–6"], ()),
        ([2, 2, 3, 0], "d8", ["1–2", "3–4", "5–7", "—"], ("Roll again on 8.",)),
        ([70, 140], "d6", ["1–2", "3–6"], ()),
        ([1, 29], "d100", ["1–3", "4–90"], ("Roll again on 91–100.",)),
    ],
)
def test_named_rows_get_a_real_die(weights, die, numbers, notes):
    entry = weighted(weights)
    assert (entry.table.header, [row[0] for row in entry.table.rows], entry.notes) == ((die, "Name"), numbers, notes)


def test_the_printed_numbers_give_each_row_its_exact_chance():
    chance = random.Random(5)
    for _ in range(40):
        weights = [chance.randint(1, chance.choice([2, 9, 300])) for _ in range(chance.randint(2, 9))]
        table = weighted(weights).table
        ends = [[int(each) for each in row[0].split("–")] for row in table.rows]
        faces = [range(each[0], each[-1] + 1) for each in ends]
        every = [face for each in faces for face in each]
        assert every == list(range(1, len(every) + 1)) and len(every) <= int(table.header[0][1:])
        assert table.header[0] in ("d4", "d6", "d8", "d10", "d12", "d20", "d100", "d1000", "d10000")
        assert [Fraction(len(each), len(every)) for each in faces] == [Fraction(w, sum(weights)) for w in weights]


@pytest.mark.parametrize(
    ("formula", "rows"),
    [
        ("roll(t).hp", (("1–2", "wolf", "4"), ("3–4", "dog", "4"))),
        ("pick(t).hp", (("1–2", "wolf", "4"), ("3–4", "dog", "4"))),
        ("t.wolf.hp", (("wolf, dog", "4"),)),
    ],
)
def test_only_rows_that_are_rolled_are_numbered(formula, rows):
    program = pack_of(
        tables={"t": {"columns": {"hp": "int"}, "rows": {"wolf | dog": 4}}}, rules={"r": {"formula": formula}}
    )
    assert first_sheet(program).entries[0].table.rows == rows


@pytest.mark.parametrize(
    ("sides", "notes"),
    [
        (3, ()),
        (5, ("For a d5, roll a d6, rolling again on 6.",)),
        (20, ()),
        (30, ("For a d30, roll a d100, rolling again on 91–100, and divide by 3, rounding up.",)),
        (50, ("For a d50, roll a d100, and divide by 2, rounding up.",)),
    ],
)
def test_an_odd_die_is_explained(sides, notes):
    assert first_sheet(pack_of(tables={"t": {"rows": [f"r{at}" for at in range(sides)]}})).entries[0].notes == notes


def test_the_faces_of_a_special_die_are_not_numbered_again():
    die = {"columns": {"worth": "int"}, "rows": {"Skull": 0, "2": 2, "3": 3, "4": 4}}
    program = pack_of(tables={"t": die}, rules={"r": {"formula": "roll(t).worth"}})
    assert first_sheet(program).entries[0].table.header == ("Name", "Worth")


def test_a_matrix_is_not_captioned_result():
    tables = "tables:\n  hit: {by: {level: 1..2, armor: 1..2}, across: [1, 2], rows: {1: [a, b], 2: [c, d]}}\n"
    tables += "rules:\n  r: {inputs: {a: int, b: int}, formula: a * b}\n"
    grid = "{grid: r, down: {a: 1..2}, across: {b: 1..2}}"
    table, worked = first_sheet(load_text(shown("{table: hit, rows: [2]}", grid, tables=tables))).entries
    assert (table.table.across, table.table.rows, worked.about) == ("Armor", (("2", "c", "d"),), ())


def built(text):
    report = Report()
    files = render_sheets(load_text(text), {"pdf", "html", "md"}, None, report)
    return files, typeset(files["s.pdf"], report), report


def test_a_screen_names_the_panel_of_a_table_that_a_cell_rolls_on():
    panels = "[{title: Folk, show: [npc, face]}, {title: Moods, show: [mood]}, {title: Looks, show: [body]}]"
    files, data, report = built(f"{LISTS}sheets:\n  s: {{layout: screen, panels: {panels}}}")
    assert not report.in_order()
    with opened(data) as pdf:
        assert squeezed("Roll on Body (panel 3) 2 A (roll on Face) stranger 3 Just a Body") in ink(pdf.pages[0])
        assert_legible(pdf)
    assert "| Roll on [Body](#body) (under Looks) |" in files["s.md"]
    assert "| A (roll on [Face](#face)) stranger |" in files["s.md"]
    assert 'Roll on <a href="#body">Body</a> (under Looks)' in files["s.html"]


def test_a_handout_names_the_page_where_each_table_starts():
    tables = "tables:\n" + "".join(
        f"  t{at}: {{title: List{at}x, rows: [First{at}x, b, c, d, e, 'See $(roll(t{at + 7})) here']}}\n"
        for at in range(23)
    )
    tables += "".join(f"  t{at}: {{title: List{at}x, rows: [First{at}x, b]}}\n" for at in range(23, 30))
    _, data, _ = built(f"{tables}sheets:\n  s: {{paper: 4 x 5 in}}")
    with opened(data) as pdf:
        pages = [ink(page) for page in pdf.pages]
        assert_legible(pdf)
    found = re.findall(r"\(rollonList(\d+)x,p\.(\d+)\)", "".join(pages))
    assert len(found) == 23 and len(pages) > 9
    assert all(f"First{table}x" in pages[int(page) - 1] for table, page in found)


def test_a_cell_with_emphasis_points_to_its_table():
    tables = LISTS.replace("A $(roll(face)) stranger", "A **$(roll(face))** one")
    panels = "[{title: Folk, show: [npc]}, {title: Looks, show: [face, body]}]"
    files, data, _ = built(f"markup: markdown{tables}sheets:\n  s: {{layout: screen, panels: {panels}}}")
    with opened(data) as pdf:
        assert squeezed("Roll on Body (panel 2) 2 A (roll on Face, panel 2) one") in ink(pdf.pages[0])
    assert '<strong>(roll on <a href="#face">Face</a>, under Looks)</strong>' in files["s.html"]


def test_a_reference_keeps_the_emphasis_around_it():
    text = Rich([RichLine((Run("One"),)), RichLine((Run("Gems", bold=True), Run(" too")), 1, "•")])
    assert inserted(text, text.index(" too"), "!").lines[1].runs == (Run("Gems!", bold=True), Run(" too"))


@pytest.mark.parametrize(
    ("lines", "messages"),
    [
        (["npc"], ["`NPC` rolls on `body` and `face`, which are not on the sheet `s`"]),
        (["npc", "body"], ["`NPC` rolls on `face`, which is not on the sheet `s`"]),
        (["npc", "{together: [body, face]}"], []),
        (["{table: npc, rows: [3]}"], []),
    ],
)
def test_a_table_that_is_rolled_on_must_be_on_the_sheet(lines, messages):
    assert composed(load_text(shown(*lines)))[1] == messages


def test_players_are_not_pointed_to_a_secret():
    tables = LISTS.replace("body: {", "body: {secret: yes, ").replace("Just a Body", "Nobody")
    files, data, report = built(
        shown("npc", "{together: [body, face, hair]}", tables=tables, sheet="audience: players")
    )
    assert not report.in_order()
    with opened(data) as pdf:
        for text in (files["s.md"], files["s.html"], ink(*pdf.pages)):
            assert "Scarred" in text and not re.search("Body|Stout|afar", text)


@pytest.mark.parametrize("line", ["{together: [body, face], secret: yes}", "{table: body, rows: [2], secret: yes}"])
def test_a_secret_line_hides_its_tables_even_if_players_are_shown_some_rows(line):
    program = load_text(shown(line) + "  p: {audience: players, show: [mood, {table: body, rows: [1]}]}\n")
    assert program.pack.tables["body"].info.secret
    assert [entry.name for entry in composed(program)[0][1].entries] == ["mood"]


def test_lists_that_share_a_die_print_as_one_table():
    files, data, _ = built(shown("{together: [face, hair, body]}"))
    (entry,) = files["s.pdf"].sheet.entries
    assert entry.title == "Face, Hair and Body"
    assert entry.notes == ("Roll separately for each column.", "Body: As seen from afar.")
    words = "d6 Face Hair Body 1 Round bald Thin 2 Round bald Stout 3 Long curly Tall 4 Long curly Short"
    with opened(data) as pdf:
        assert squeezed(f"{words} 5 Long long Wiry 6 Scarred long Bent") in ink(*pdf.pages)


def test_together_keeps_open_ends_and_rows_that_are_never_rolled():
    tables = """tables:
  a: {roll: 2d6, modifier: int, rows: {6-: Miss, 7-9: Part, 10+: Hit}}
  b: {roll: 2d6, modifier: int, rows: {"-": Never, 7-: Low, 8+: High}}
"""
    (entry,) = first_sheet(load_text(shown("{together: [a, b], title: Moves}", tables=tables))).entries
    lines = ["6 or less/Miss/Low", "7/Part/Low", "8–9/Part/High", "10+/Hit/High", "—/—/Never"]
    assert (entry.title, ["/".join(row) for row in entry.table.rows]) == ("Moves", lines)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{together: [body, mood]}", "`mood` is rolled with d4, but `body` with d6"),
        ("{together: [body, cost]}", "since it is looked up, and not rolled"),
        ("{together: [body, body]}", "`body` is listed twice"),
        ("{together: [body, fase]}", "there is no table `fase` to show"),
        ("{together: [body, face], rows: [1]}", "`rows` does not go with `together`"),
        ("{table: hair, rows: [curley]}", "`hair` has no row `curley`"),
        ("{table: body, rows: [7]}", "`body` has no row `7`"),
    ],
)
def test_a_faulty_choice_is_named(line, message):
    (found,) = diagnostics_of(shown(line))
    assert message in found.message and found.hint


def test_a_faulty_table_gives_no_second_message():
    tables = "tables:\n  a: {columns: {n: int}, rows: {x: one, y: 2}}\n  b: {rows: [c, d]}\n"
    assert len(diagnostics_of(shown("{together: [a, b]}", "{table: a, rows: [x]}", tables=tables))) == 1


def test_rows_keep_their_numbers_and_chances():
    lines = "{table: hair, rows: [Long, bald], chances: yes}", "{table: face, rows: [4, 1–2]}"
    hair, face = first_sheet(load_text(shown(*lines))).entries
    assert hair.table.rows == (("5–6", "long", "33.3%"), ("1–2", "bald", "33.3%"))
    assert face.table.rows == (("3–5", "Long"), ("1–2", "Round"))


def test_a_deck_prints_the_copies_of_the_chosen_rows():
    tables = "tables:\n  d: {deck: yes, columns: {n: int}, weight: n, rows: {Ace: 2, King: 3, Fool: 1}}\n"
    sheet = first_sheet(load_text(shown("{table: d, rows: [Fool, Ace]}", tables=tables, sheet="layout: cards")))
    assert Counter(card.title for card in sheet.deck) == {"Fool": 1, "Ace": 2}


def test_an_inherited_sheet_survives_changes_to_its_tables():
    base = shown("{together: [hair, body, face]}", "{table: hair, rows: [bald, long]}")
    merged, apart, some = house_rule(base, "{tables: {hair: {remove: [bald]}, face: {rows: {1-2: Oval}}}}").entries
    assert merged.table.rows[0] == ("1", "Thin", "◆\u00a0Oval") and merged.table.bold[0] == [2]
    assert [(line.label, line.text) for line in merged.changes] == [("Face:", ""), ("Was:", "Round (1–2)")]
    assert apart.table.rows == (("1–2", "curly"), ("3–4", "long"))
    assert some.table.rows == (("3–4", "long"),)


def test_a_crowded_panel_suggests_together_and_the_suggestion_cures_it():
    names = [f"list{at}" for at in range(6)]
    tables = "tables:\n" + "".join(f"  {name}: {{rows: {[f'word{at}' for at in range(10)]}}}\n" for name in names)
    sheet = "layout: screen, paper: 6 x 4 in"
    (crowded,) = built(shown(*names, tables=tables, sheet=sheet))[2].in_order()
    line = re.search(r"`- (together: .*?)`", crowded.hint)[1]
    assert not built(shown(f"{{{line}}}", tables=tables, sheet=sheet))[2].in_order()


def test_a_cell_that_a_rule_writes_sends_the_reader_to_that_rule():
    text = """
tables: {road: {rows: [$(stranger()), Wolves chasing $(stranger())]}}
rules: {stranger: {about: Make one up., formula: 'if d2 == 1 then "Ann" else "Bob"'}}
sheets: {s: {panels: [{title: Road, show: [road]}, {title: People, show: [stranger]}]}}
"""
    (sheet,), messages = composed(load_text(text))
    table = sheet.entries[0].table
    assert [row[1] for row in table.rows] == ["See Stranger", "Wolves chasing (see Stranger)"]
    assert [each.anchor for each in table.pointers] == ["stranger", "stranger"]
    assert not messages


def test_a_footnote_goes_on_the_cards_that_bear_its_mark():
    text = """
tables: {foes: {notes: ["* It also poisons."], columns: {bite: dice}, rows: {Rat: d4, Adder: d6*}}}
sheets: {s: {layout: cards}}
"""
    (sheet,), _ = composed(load_text(text))
    assert [(card.title, card.notes) for card in sheet.deck] == [("Rat", ()), ("Adder", ("* It also poisons.",))]
