"""Screens, read back from the PDF."""

import json
import random
from collections import Counter

import pytest

from helpers import ROOT, first_sheet, load_text, pack_text, run_cli
from rulec.diagnostics import Report
from rulec.pipeline import compile_packs
from rulec.project.pdf.typeset import typeset
from rulec.project.sources.discovery import find_packs
from rulec.sheets.render import render_sheets
from sheets.reading_back import TRICKY, assert_legible, ink, opened, squeezed


def table(name, rows, columns=1, words="", **more):
    """Each cell starts with a tag that no other has."""
    cells = {f"{name}r{row}": [f"{name}r{row}c{at}x {words}".strip() for at in range(columns)] for row in range(rows)}
    return {"columns": {f"c{at}": "text" for at in range(columns)}, "rows": cells, **more}


def screen_text(tables, *panels, top=None, **sheet):
    """One line for each panel, starting at line 4."""
    panels = [each if isinstance(each, dict) else {"show": each} for each in panels or [list(tables)]]
    lines = ["sheets:", "  screen:", "    panels:"]
    lines += [f"      - {json.dumps({'title': f'Side {at}', **each})}" for at, each in enumerate(panels, 1)]
    lines += [f"    {key}: {json.dumps(value)}" for key, value in {"layout": "screen", **sheet}.items()]
    lines += [f"{key}: {json.dumps(value)}" for key, value in {"tables": tables, **(top or {})}.items()]
    return "\n".join(lines)


def printed(program):
    report = Report()
    source = render_sheets(program, {"pdf"}, None, report)["screen.pdf"]
    return typeset(source, report), report, source.sheet.sections


def screen_of(*args, **kwargs):
    return checked(load_text(screen_text(*args, **kwargs)))


def checked(program):
    """The PDF, once it is known to hold every row, whole and legible, on its panel's page."""
    data, report, panels = printed(program)
    report.raise_errors()
    pdf = opened(data)
    assert len(pdf.pages) == len(panels)
    for page, panel in zip(pdf.pages, panels, strict=True):
        texts = [text for entry in panel.entries for text in (entry.title, *entry.about, *entry.notes)]
        texts += [cell for entry in panel.entries if entry.table for row in entry.table.rows for cell in row]
        found = ink(page)
        assert [text for text, count in Counter(map(squeezed, texts)).items() if found.count(text) < count] == []
        rule = max(shape["top"] for shape in page.rects)  # Only the small print of the footer lies below it.
        assert all(char["size"] <= 8.01 for char in page.chars if char["matrix"][5] < page.height - rule)
    assert_legible(pdf)
    return pdf


def words_at(page, text):
    return [word for word in page.extract_words(extra_attrs=["size"]) if word["text"] == text]


def word_at(page, text):
    (word,) = words_at(page, text)
    return word


def lefts(page, name, rows):
    """Where the first cell of each row starts."""
    found = {word["text"]: round(word["x0"]) for word in page.extract_words()}
    return [found[f"{name}r{row}c0x"] for row in range(rows)]


@pytest.mark.parametrize(("pack", "panels"), [("prowlers-paragons", 5), ("marvel-multiverse", 4)])
def test_a_bundled_screen_is_whole_and_needs_no_small_type(pack, panels):
    report = Report()
    (program,) = compile_packs(find_packs([ROOT / "rules" / pack], report).values(), report)
    pdf = checked(program)
    sizes = [float(verdict.split()[3]) for verdict in pdf.metadata["Keywords"].split(",")]
    assert len(pdf.pages) == len(sizes) == panels and min(sizes) >= 10


@pytest.mark.parametrize("seed", range(12))
def test_random_tables_with_long_words_lose_nothing(seed):
    dice = random.Random(seed)

    def words(most):
        lengths = dice.choices([2, 5, 9, 14, 21, 45], [8, 8, 4, 2, 1, 1], k=dice.randint(1, most))
        return " ".join("".join(dice.choices("abcdeilmWM", k=length)) for length in lengths)

    tables = {}
    for name in "abcd"[: dice.randint(2, 4)]:
        columns = dice.choice([1, 2, 2, 3, 5])
        made = table(name, dice.randint(1, 24 // columns), columns, title=words(2), about=words(12), notes=[words(8)])
        made["rows"] = {key: [f"{cell} {words(2)}" for cell in row] for key, row in made["rows"].items()}
        tables[name] = made
    sheet = {"paper": dice.choice(["letter", "a4"]), "orientation": dice.choice(["portrait", "landscape"])}
    assert len(screen_of(tables, **sheet).pages) == 1


@pytest.mark.parametrize(
    ("paper", "orientation", "size"),
    [("letter", "portrait", (612, 792)), ("a4", "landscape", (842, 595)), ("index", "landscape", (360, 216))],
)
def test_a_panel_is_one_page_of_the_paper_asked_for(paper, orientation, size):
    pdf = screen_of({"a": table("a", 4), "b": table("b", 5)}, ["a"], ["b"], paper=paper, orientation=orientation)
    assert [(round(page.width), round(page.height)) for page in pdf.pages] == [size, size]


def test_hostile_text_prints_as_typed():
    text = " ".join(TRICKY)
    tables = {"a": {"title": text, "about": text, "notes": TRICKY, "columns": {"c": "text"}, "rows": TRICKY}}
    pdf = screen_of(tables, {"title": TRICKY[0], "about": text, "show": ["a", {"text": text}]}, top={"credit": text})
    assert ink(*pdf.pages).count(squeezed(text)) >= 5


def test_a_hundred_rows_run_on_under_a_repeated_header_and_keep_their_note():
    (page,) = screen_of({"a": table("a", 100, 2, "and so on", notes=["Afterword"])}).pages
    starts = lefts(page, "a", 100)
    assert starts == sorted(starts) and len(set(starts)) > 1
    assert len(words_at(page, "C0")) == len(set(starts))
    assert 0 < word_at(page, "Afterword")["top"] - word_at(page, "ar99c0x")["top"] < 30


def test_a_d100_list_folds_and_reads_down_then_across():
    tables = {"a": {"roll": "d100", "rows": {str(row + 1): f"ar{row}c0x" for row in range(100)}}}
    (page,) = screen_of(tables, {"show": ["a"], "columns": 1}).pages
    starts = lefts(page, "a", 100)
    assert starts == sorted(starts) and len(set(starts)) >= 4
    assert word_at(page, "ar0c0x")["size"] >= 12


def test_short_tables_stay_whole_and_the_feet_are_level():
    sizes = dict(zip("abcdefg", [9, 7, 5, 4, 4, 11, 6], strict=True))
    tables = {name: table(name, rows, 1, "with a few words more") for name, rows in sizes.items()}
    (page,) = screen_of(tables, {"show": list(tables), "columns": 3}).pages
    feet = {}
    for name, rows in sizes.items():
        (left,) = set(lefts(page, name, rows))
        feet[int(3 * left / page.width)] = word_at(page, f"{name}r{rows - 1}c0x")["bottom"]
    assert len(feet) == 3
    assert max(feet.values()) - min(feet.values()) < 6 and min(feet.values()) > 0.88 * page.height


def test_a_short_column_gives_width_to_a_full_one():
    prose = {"title": "Prose", "text": "Some plain words here. " * 42}
    tables = {
        "a": table("a", 11, 1, "with a few words more"),
        "b": table("b", 12),
        "full": table("f", 90, 2, "and so on"),
    }
    page, _ = screen_of(tables, {"show": [prose, "a", "b"], "columns": 2}, ["full"]).pages
    assert word_at(page, "ar0")["x0"] < 0.48 * page.width
    assert max(word["x1"] for word in words_at(page, "here.")) < word_at(page, "ar0")["x0"]


def test_a_wide_table_spans_the_columns():
    tables = {"w": table("w", 4, 9), "a": table("a", 8), "b": table("b", 8), "c": table("c", 8)}
    (page,) = screen_of(tables, {"show": list(tables), "columns": 3}).pages
    first, last = word_at(page, "wr0c0x"), word_at(page, "wr0c8x")
    assert first["top"] == last["top"] and last["x1"] - first["x0"] > page.width / 2


def test_type_grows_to_a_limit_and_matches_that_of_a_fuller_panel():
    tables = {"a": table("a", 3, notes=["Afterword"]), "b": table("b", 90, 2, "and so on")}
    (alone,) = screen_of(tables, ["a"]).pages
    sparse, full = screen_of(tables, ["a"], ["b"]).pages
    assert word_at(alone, "ar0c0x")["size"] == pytest.approx(16)
    assert word_at(alone, "Afterword")["size"] > 0.9 * 16
    assert word_at(sparse, "ar0c0x")["size"] == word_at(full, "br0c0x")["size"] < 12


def test_every_panel_has_the_credit_and_a_bookmark():
    top = {"credit": "By the guild.", "license": "Free to copy."}
    pdf = screen_of({"a": table("a", 2), "b": table("b", 2)}, ["a"], ["b"], top=top)
    assert all("Bytheguild." in ink(page) and "Freetocopy." in ink(page) for page in pdf.pages)
    outline = [(level, title) for level, title, *_ in pdf.doc.get_outlines()]
    assert outline == [(1, "Side 1"), (2, "A"), (1, "Side 2"), (2, "B")]


def test_a_chart_has_bars_in_proportion_and_ink_saving_fills_nothing():
    top = {"rules": {"toss": {"steps": {"total": "2d4"}, "returns": ["total"]}}}
    show = [{"chart": "toss", "of": "total"}, "a"]
    (page,) = screen_of({"a": table("a", 4)}, show, top=top, theme={"ink_saving": True}).pages
    bars = [shape for shape in page.rects if shape["height"] > 3]
    assert not any(bar["fill"] for bar in bars)
    widths = [bar["width"] for bar in bars]
    assert [4 * width / max(widths) for width in widths] == pytest.approx([1, 2, 3, 4, 3, 2, 1], abs=0.01)


def crowded(count):
    return {f"t{at}": table(f"t{at}", 10, 2, "and so on") for at in range(count)}


def test_an_overfull_panel_is_named_at_its_line_and_the_advice_works():
    tables = {"a": table("a", 2), **crowded(18)}
    program = load_text(screen_text(tables, ["a"], list(tables)[1:]))
    (error,) = printed(program)[1].diagnostics
    assert (error.severity, error.code, error.span.line) == ("error", "overfull", 5)
    assert "`Side 2`" in error.message and "8 pt" in error.message
    left = [entry.name for entry in first_sheet(program).sections[1].entries if f"`{entry.title}`" not in error.hint]
    assert len(left) > 5
    assert printed(load_text(screen_text(tables, left)))[1].diagnostics == []


def test_a_table_too_long_for_any_panel_is_sent_to_a_handout():
    (error,) = printed(load_text(screen_text({"a": table("a", 2), "b": table("b", 600, 2, "and so on")})))[
        1
    ].diagnostics
    assert error.hint.startswith("Shorten `B`, or use a `handout`")


def test_small_type_is_warned_of_even_when_the_pdf_is_kept(tmp_path, monkeypatch):
    (tmp_path / "game.yaml").write_text(pack_text(screen_text(crowded(12))))
    build = ("build", tmp_path / "game.yaml", "--out", tmp_path / "out", "--only", "pdf")
    results = [run_cli(*build)]
    monkeypatch.setattr("rulec.project.pdf.typeset.typeset", lambda *_: pytest.fail("typeset again"))
    results += [run_cli(*build), run_cli(*build, "--check")]
    assert [(each.exit_code, "warning[small-type]" in each.output) for each in results] == [(0, True)] * 3
    assert run_cli(*build, "--strict").exit_code == 1
