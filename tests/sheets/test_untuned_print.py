"""Packs as `import` writes them, with no layout of their own, read back from the PDF."""

from sheets.reading_back import assert_legible, ink, opened
from sheets.test_screen_fitting import printed, word_at
from sheets.test_screen_layout import pages_with, shared_out, unpanelled

SENTENCE = "Something long happens here, and it takes far too many words to serve as the name of a card."


def listed(name, rows):
    return {"roll": f"d{rows}", "rows": {str(at + 1): f"{name}r{at}c0x" for at in range(rows)}}


def cards_of(tables):
    pdf = opened(printed(unpanelled(tables, {"layout": "cards"}))[0])
    assert_legible(pdf)
    return pdf.pages[0]


def test_a_card_with_no_name_is_headed_by_its_table_and_not_by_its_roll():
    page = cards_of({"omens": {"roll": "d6", "rows": {"1-2": SENTENCE, "3-6": SENTENCE}}})
    assert word_at(page, "1–2")["size"] < word_at(page, "3–6")["size"] + 0.1 < 9
    assert (ink(page).count("Omens"), ink(page).count("OMENS")) == (2, 0)


def test_a_cards_only_text_is_labelled_only_if_the_label_says_something():
    def spells(column):
        return {"roll": "d2", "columns": {"name": "text", column: "text"}, "rows": {"1-2": ["Sleep", SENTENCE]}}

    text = ink(cards_of({"a": spells("detail"), "b": spells("mishap")}))
    assert "Detail" not in text and "Mishap:Something" in text and text.count("Something") == 2


def test_narrow_tables_do_not_leave_the_right_half_of_a_panel_bare():
    rules = {
        "all": {
            "about": "Roll on each.",
            "steps": {f"the_{name}": f"roll({name})" for name in "abc"},
            "returns": ["the_a"],
        }
    }
    (page,) = shared_out(
        {name: listed(name, rows) for name, rows in zip("abc", (4, 3, 4), strict=True)}, rules=rules
    ).pages
    assert word_at(page, "ar0c0x")["x0"] < page.width / 2
    assert word_at(page, "cr0c0x")["x0"] > page.width / 2


def test_a_long_list_folds_less_to_reach_the_foot_of_its_panel():
    tables = {"a": {"roll": "d100", "rows": {str(at + 1): f"w{at}x" for at in range(100)}}}
    tables["b"] = {"roll": "d26", "rows": {str(at + 1): SENTENCE for at in range(26)}}
    pdf = opened(printed(unpanelled(tables, {"panels": [{"show": ["a"]}, {"show": ["b"]}]}))[0])
    assert_legible(pdf)
    page = pdf.pages[0]
    assert max(word["bottom"] for word in page.extract_words() if word["text"].startswith("w")) > 0.7 * page.height


def test_cells_name_the_right_panels_backwards_and_past_a_table_that_takes_several():
    tables = {
        "first": {"rows": ["Onward $(roll(last))", "Gold"]},
        "long": {"roll": "d100", "rows": {str(at + 1): f"Omen{at}x {SENTENCE}" for at in range(100)}},
        "last": {"rows": ["Lead", "Tin"]},
        "back": {"rows": ["Again $(roll(long))", "Nothing"]},
    }
    pdf = shared_out(tables)
    (last,), (long,), (back,) = (pages_with(pdf, word) for word in ("Lead", "Omen0x", "Again"))
    assert last > long + 1 and f"Last,panel{last})" in ink(pdf.pages[0])
    assert f"Long,panel{long})" in ink(pdf.pages[back - 1])
