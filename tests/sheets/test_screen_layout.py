"""A screen that nobody tuned, read back from the PDF: whole tables, even type, and panels that share themselves out."""

import json
import random
from itertools import pairwise

import pytest
from PIL import Image

from helpers import first_sheet, load_text, pack_text, run_cli
from sheets.reading_back import assert_legible, ink, opened
from sheets.test_screen_fitting import crowded, lefts, printed, screen_of, table, word_at, words_at


def prose(title, sentences):
    return {"title": title, "text": "Some plain words here. " * sentences}


def pitches(page, name, rows):
    """The distances from each row of a table to the next."""
    found = {word["text"]: word["top"] for word in page.extract_words()}
    return [low - high for high, low in pairwise(found[f"{name}r{row}c0x"] for row in range(rows))]


def reader(name, **more):
    """A rule that reads a table."""
    return {"about": f"Consult{name} first.", "steps": {"found": f"{name}({name}r0)"}, "returns": ["found"], **more}


def unpanelled(tables, sheet=None, **top):
    parts = {"tables": tables, "sheets": {"screen": {"layout": "screen", **(sheet or {})}}, **top}
    return load_text("\n".join(f"{key}: {json.dumps(value)}" for key, value in parts.items()))


def shared_out(*args, **kwargs):
    data, report, _ = printed(unpanelled(*args, **kwargs))
    assert report.diagnostics == []
    pdf = opened(data)
    assert_legible(pdf)
    return pdf


def pages_with(pdf, text):
    return [page.page_number for page in pdf.pages if text in ink(page)]


def test_a_long_table_stays_whole_though_splitting_it_would_allow_larger_type():
    (page,) = screen_of({"a": table("a", 24, 2, "etc"), "b": table("b", 3)}, {"show": ["a", "b"], "columns": 3}).pages
    assert "continued" not in ink(page)
    assert word_at(page, "ar0c0x")["size"] >= 10


def test_a_matrix_stays_whole():
    rules = {"hit": {"inputs": {"level": "int", "armor": "int"}, "steps": {"need": "100 * level + armor"}}}
    rules["hit"]["returns"] = ["need"]
    grid = {"grid": "hit", "down": {"level": "1..20"}, "across": {"armor": "1..5"}, "cell": "need"}
    (page,) = screen_of(
        {"a": table("a", 6)}, {"show": [prose("First", 2), grid, "a"], "columns": 2}, top={"rules": rules}
    ).pages
    assert word_at(page, "101")["top"] == word_at(page, "105")["top"]
    assert word_at(page, "101")["x1"] == pytest.approx(word_at(page, "2001")["x1"], abs=0.5)


def test_a_list_with_one_long_row_folds_to_stay_whole():
    rows = {str(row + 1): f"ar{row}c0x" for row in range(40)} | {"40": "ar39c0x " + "and roll again " * 4}
    tables = {"a": {"roll": "d40", "rows": rows, "notes": ["Afterword"]}, "b": table("b", 20, 2, "and so on")}
    (page,) = screen_of(tables, {"show": ["a", "b"], "columns": 2}).pages
    assert len(set(lefts(page, "a", 40))) == 2 and "continued" not in ink(page)
    assert word_at(page, "Afterword")["top"] > max(word["bottom"] for word in words_at(page, "again"))


def test_a_table_is_split_rather_than_set_in_small_type():
    tables = {name: table(name, 18, 1, "and a few more words") for name in "abcd"}
    (page,) = screen_of(tables, {"show": list(tables), "columns": 3}).pages
    assert "continued" in ink(page) and word_at(page, "ar0c0x")["size"] >= 9.99


@pytest.mark.parametrize("order", [["look", "b"], ["b", "look"]])
def test_a_rule_shares_a_column_with_its_table(order):
    # The columns would be more level with the break between the two.
    tables = {"a": table("a", 6, 2), "b": table("b", 9, 2)}
    show = ["a", *order] if order[0] == "look" else [*order, "a"]
    rules = {"look": reader("b", notes=["One", "Two", "Three"])}
    (page,) = screen_of(tables, {"show": show, "columns": 2}, top={"rules": rules}).pages
    side = {word: word_at(page, word)["x0"] > page.width * 0.4 for word in ("Consultb", "br0", "ar0")}
    assert side["Consultb"] == side["br0"] != side["ar0"]


def test_a_rule_is_not_split_to_reach_its_table():
    rules = {"look": reader("b", notes=[f"Point{at}" for at in range(16)])}
    (page,) = screen_of({"b": table("b", 10, 2)}, {"show": ["look", "b"], "columns": 2}, top={"rules": rules}).pages
    assert word_at(page, "Point0")["x0"] == word_at(page, "Point15")["x0"]


def test_a_rule_goes_with_a_table_that_spans_the_columns():
    tables = {"a": table("a", 8), "b": table("b", 8), "w": table("w", 4, 9)}
    panel = {"show": ["a", "b", "look", "w"], "columns": 3}
    (page,) = screen_of(tables, panel, top={"rules": {"look": reader("w")}}).pages
    rule, row = word_at(page, "Consultw"), word_at(page, "wr0")
    assert abs(rule["x0"] - row["x0"]) < 10 and 0 < row["top"] - rule["top"] < 100


def test_all_panels_have_one_size_of_type_and_one_height_of_row():
    tables = {"a": table("a", 4, 2), "b": table("b", 22, 2, "and so on"), "c": table("c", 3, 2), "d": table("d", 9, 2)}
    sparse, full = screen_of(tables, ["a"], ["b", "c", "d"]).pages
    assert word_at(sparse, "ar0c0x")["size"] == word_at(full, "br0c0x")["size"] < 16
    steps = pitches(sparse, "a", 4) + pitches(full, "b", 22) + pitches(full, "c", 3) + pitches(full, "d", 9)
    assert max(steps) - min(steps) < 0.05


def test_a_panel_that_must_shrink_shrinks_alone():
    tables = {"a": table("a", 3), **crowded(12)}
    sparse, full = screen_of(tables, ["a"], list(tables)[1:]).pages
    assert word_at(full, "t0r0c0x")["size"] < 10 and word_at(sparse, "ar0c0x")["size"] == pytest.approx(16)


def test_spare_room_goes_between_entries():
    tables = {name: table(name, rows, 2, "etc") for name, rows in zip("abcd", [10, 10, 9, 9], strict=True)}
    (page,) = screen_of(tables, {"show": list(tables), "columns": 2}).pages
    tight = word_at(page, "br0c0x")["top"] - word_at(page, "ar9c0x")["top"]
    loose = word_at(page, "dr0c0x")["top"] - word_at(page, "cr8c0x")["top"]
    assert loose > tight + 15
    assert pitches(page, "c", 9) == pytest.approx(pitches(page, "a", 9), abs=0.05)


@pytest.mark.parametrize("layout", ["screen", "handout"])
def test_a_narrow_table_keeps_numbers_near_their_keys_and_clear_of_the_next_column(layout):
    tables = {
        "a": {"columns": {"n": "int"}, "rows": {"Dagger": 417, "Sword": 418}},
        "b": {"columns": {"n": "int", "w": "text"}, "rows": {"Poleaxe": [519, "heavy"], "Bow": [520, "far"]}},
    }
    (page,) = opened(printed(unpanelled(tables, {"layout": layout, "show": ["a", "b"], "columns": 1}))[0]).pages

    def gap(left, right):
        return (word_at(page, right)["x0"] - word_at(page, left)["x1"]) / word_at(page, left)["size"]

    assert gap("Dagger", "417") < 3
    assert gap("Poleaxe", "519") < gap("519", "heavy") < 4


def test_eight_lists_of_one_word_fit_in_large_type():
    lists = {name: {"roll": "d10", "rows": {str(at + 1): f"{name}r{at}" for at in range(10)}} for name in "abcdefgh"}
    (page,) = screen_of(lists).pages
    assert word_at(page, "ar0")["size"] >= 12


@pytest.mark.parametrize("seed", range(3))
def test_a_screen_with_no_panels_takes_as_many_as_it_needs(seed):
    dice = random.Random(seed)
    tables = {f"t{at}": table(f"t{at}", dice.randint(2, 22), dice.choice([1, 2, 4]), "etc") for at in range(14)}
    pdf = shared_out(tables, {"paper": dice.choice(["letter", "a4"])})
    texts, homes = [ink(page) for page in pdf.pages], []
    for made in tables.values():
        cells = [cell.split()[0] for row in made["rows"].values() for cell in row]
        (home,) = (at for at, text in enumerate(texts) if cells[0] in text)
        assert all(texts[home].count(cell) == 1 for cell in cells)
        homes.append(home)
    assert homes == sorted(homes) and set(homes) == set(range(len(texts))) and 1 < len(texts) < 9
    assert not any("continued" in text for text in texts)
    assert len({verdict.split()[3] for verdict in pdf.metadata["Keywords"].split(",")}) == 1


def test_the_last_panel_is_not_left_with_scraps():
    pdf = shared_out(crowded(9))
    counts = [sum(f"t{at}r0c0x" in ink(page) for at in range(9)) for page in pdf.pages]
    assert len(counts) > 1 and min(counts) >= 3


def test_a_table_longer_than_a_panel_runs_over_several():
    pdf = shared_out({"a": table("a", 200, 2, "and so on", about="Foreword", notes=["Afterword"])})
    text, last = ink(*pdf.pages), len(pdf.pages)
    places = [text.index(f"ar{row}c0x") for row in range(200)]
    assert places == sorted(places) and text.count("c0x") == 200
    assert (pages_with(pdf, "Foreword"), pages_with(pdf, "Afterword")) == ([1], [last]) and last > 1
    assert "(continued)(continued)" not in text


def test_the_packs_own_prose_is_printed_once_and_crowds_nothing_out():
    pdf = shared_out({"a": table("a", 24, 5, "and so on")}, about="Preamble. " + "Some plain words here. " * 90)
    assert (pages_with(pdf, "Preamble"), pages_with(pdf, "ar0c0x"), pages_with(pdf, "ar23c4x")) == ([1], [2], [2])


def test_an_entry_that_no_panel_holds_is_named():
    program = unpanelled({"a": table("a", 2), "b": table("b", 2, about="Some plain words here. " * 900)})
    (error,) = printed(program)[1].diagnostics
    assert error.code == "overfull" and error.hint.startswith("Shorten `B`")


@pytest.mark.parametrize("columns", [1, 2, 3])
def test_a_screen_with_no_panels_obeys_its_columns(columns):
    tables = {name: table(name, 2) for name in "abcdef"}
    (page,) = shared_out(tables, {"columns": columns}).pages
    assert len({int(6 * word_at(page, f"{name}r0")["x0"] / page.width + 0.5) for name in tables}) == columns


def test_a_rule_moves_to_its_tables_only_on_a_screen_with_no_panels():
    tables = {name: table(name, 2) for name in "abc"}
    rules = {"look": reader("b"), "again": reader("b"), "toss": {"steps": {"n": "d6"}, "returns": ["n"]}}

    def order(**sheet):
        return [(entry.name, entry.tied) for entry in first_sheet(unpanelled(tables, sheet, rules=rules)).entries]

    assert order() == [("a", False), ("look", False), ("b", True), ("again", True), ("c", False), ("toss", False)]
    assert [name for name, _ in order(layout="handout")] == [*tables, *rules]
    assert order(show=["b", "a", "look"]) == [("b", False), ("a", False), ("look", False)]


def test_a_cell_names_the_panel_that_its_table_was_dealt_to():
    tables = {"start": {"rows": ["Take $(roll(last))", "Nothing"]}, **crowded(9), "last": {"rows": ["Gold", "Lead"]}}
    pdf = shared_out(tables)
    (home,) = pages_with(pdf, "Gold")
    assert home > 1 and f"panel{home}" in ink(pdf.pages[0])


def test_each_file_is_a_topic_and_short_topics_share_a_panel(tmp_path):
    folder = tmp_path / "game"
    folder.mkdir()
    (folder / "pack.yaml").write_text(pack_text("sheets: {screen: {layout: screen}}"))
    topics = {"1-travel": {"a": table("a", 3)}, "2-rest": {"b": table("b", 3)}, "3-combat": crowded(9)}
    for name, tables in (topics | {"4-loot": {"c": table("c", 3)}}).items():
        (folder / f"{name}.yaml").write_text(f"tables: {json.dumps(tables)}")
    assert run_cli("build", folder, "--out", tmp_path / "out", "--only", "pdf", "--strict").exit_code == 0
    (path,) = (tmp_path / "out").rglob("screen.pdf")
    titles = [title.split() for level, title, *_ in opened(path.read_bytes()).doc.get_outlines() if level == 1]
    assert list(map(" ".join, titles)) == ["Travel · Rest", "Combat (1 of 2)", "Combat (2 of 2)", "Loot"]


def test_pictures_follow_their_rows_onto_later_panels(tmp_path):
    folder = tmp_path / "game"
    folder.mkdir()
    Image.new("RGB", (8, 8), "red").save(folder / "dot.png")
    rows = {f"r{at}x": [f"ar{at}c0x", "dot.png"] for at in range(90)}
    tables = {"a": {"columns": {"words": "text", "art": "image"}, "rows": rows}}
    (folder / "pack.yaml").write_text(
        pack_text(f"tables: {json.dumps(tables)}\nsheets: {{screen: {{layout: screen}}}}")
    )
    assert run_cli("build", folder, "--out", tmp_path / "out", "--only", "pdf", "--strict").exit_code == 0
    (path,) = (tmp_path / "out").rglob("screen.pdf")
    pages = opened(path.read_bytes()).pages
    counts = [ink(page).count("c0x") for page in pages]
    assert [len(page.images) for page in pages] == counts and sum(counts) == 90 and len(pages) > 1
