"""The page answers in the terms that its sheet prints. Expected values are read off the pack below."""

from functools import cache

import pytest
from playwright.sync_api import expect

import rulec
from helpers import ROOT, load_text
from rulec.diagnostics import Report
from rulec.sheets.render import render_sheets
from sheets.test_play_controls import answer, button, expect_fault, field, opened, throw
from sheets.test_web_browser import PHONE, visit  # noqa: F401

FERRY = """
tables:
  passenger:
    weight: weight
    columns: {weight: int, wants: text}
    rows:
      Eel wife: [3, "To sell $(d6) eels"]
      Bailiff: [1, A word]
      Pilgrim: [3, The far bank]
  river:
    roll: d12
    rows: {1: A, 2: B, 3: C, 4: D, 5: E, 6: F, 7: G, 8: H, 9: I, 10: J, 11: K, 12: Pike}
  luck:
    deck: yes
    rows: {Oar: Row twice}
"""


@cache
def ferry():
    return render_sheets(load_text(FERRY), {"html"}, None, Report())["reference.html"]


@pytest.fixture
def page(visit):  # noqa: F811
    return visit(ferry(), **PHONE)


def test_real_dice_take_the_numbers_printed_beside_named_rows(page):
    expect(page.locator("#passenger tbody th:first-child")).to_have_text(["1–3", "4", "5–7"])
    form = opened(page, "passenger")
    throw(form, "8")
    expect(form.locator(".prompt")).to_have_text("Roll a d8 for Passenger")
    expect_fault(field(form, "Faces thrown"), "No row has 8, so roll again")
    button(form, "4").tap()
    expect(answer(page).first).to_have_text("Bailiff")
    for faces, wants in [("3 5", "To sell 5 eels"), ("5", "The far bank"), ("bailiff", "A word")]:
        throw(form, faces)
        expect(answer(page).last).to_have_text(wants)


def test_the_lit_row_can_be_brought_out_from_behind_the_answer(page):
    throw(opened(page, "river"), "12")
    button(page, "Show row").tap()
    row, bar, panel = (page.locator(each).bounding_box() for each in ("main [aria-current]", ".bar", ".results"))
    assert bar["y"] + bar["height"] <= row["y"] and row["y"] + row["height"] <= panel["y"]


def test_a_notice_goes_when_the_answer_is_closed(page):
    button(page, "Draw: Luck").tap()
    button(page, "Draw again").tap()
    expect(page.locator(".answer-notice")).to_contain_text("No cards left")
    button(page, "Close").tap()
    expect(page.locator(".answer-notice")).to_be_hidden()


@cache
def moor():
    return render_sheets(rulec.load(ROOT / "rules" / "lantern-moor").program, {"html"}, None, Report())


def test_a_drawn_card_gives_its_printed_text_and_not_its_pictures_file(visit):  # noqa: F811
    page = visit(moor()["omens.html"], **PHONE)
    page.locator(".opener").first.tap()
    button(page, "Real cards").tap()
    button(page, "The Hare").tap()
    expect(page.locator(".answer-card")).to_have_text(["A fair omen.", "Run from one fight without a test."])
    assert ".svg" not in page.locator(".results").text_content()


def test_a_last_entry_widens_to_close_a_long_hole(visit):  # noqa: F811
    page = visit(moor()["screen.html"], viewport={"width": 1440, "height": 900})
    page.evaluate("document.fonts.ready")
    boxes = [each.bounding_box() for each in page.locator("section").last.locator("article").all()]
    middles = {box["x"] + 100 for box in boxes}
    feet = [max(box["y"] + box["height"] for box in boxes if 0 < x - box["x"] < box["width"]) for x in middles]
    assert len(feet) == 3 and max(feet) - min(feet) < 2
