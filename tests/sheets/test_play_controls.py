"""The buttons and forms of a page that plays, in Chromium. Expected values are worked out from controls_pack.yaml."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect

from helpers import load_text
from rulec.diagnostics import Report
from rulec.sheets.render import render_sheets
from sheets.test_web_browser import PHONE, visit  # noqa: F401


@cache
def salt_road():
    program = load_text(Path(__file__).with_name("controls_pack.yaml").read_text("utf-8").split("\n", 2)[2])
    return render_sheets(program, {"html"}, None, Report())["reference.html"]


@pytest.fixture
def page(visit):  # noqa: F811
    return visit(salt_road(), **PHONE)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def field(within, label):
    return within.get_by_label(label, exact=True)


def opened(page, anchor):
    page.locator(f"#{anchor} .opener").click()
    return page.locator(f"#{anchor} form").first


def answer(page):
    return page.locator(".answer-result b")


def throw(form, faces):
    button(form, "Real dice").click()
    field(form, "Faces thrown").fill(faces)
    field(form, "Faces thrown").press("Enter")


def expect_fault(control, words):
    expect(control).to_have_attribute("aria-invalid", "true")
    expect(control).to_have_accessible_description(re.compile(words))


def test_one_tap_rolls_and_lights_only_the_row_that_came_up(page):
    assert page.locator("main form").count() == 0
    for turn in range(1, 5):
        button(page, "Roll d6: Weather").tap()
        expect(page.locator(".history-turn")).to_have_count(turn)
        weather = ["Rain", "Wind", "Sun"][(int(page.locator(".answer-dice b").inner_text()) - 1) // 2]
        expect(answer(page)).to_have_text(weather)
        expect(page.locator("main [aria-current] td")).to_have_text([weather])


def test_a_modifier_stops_at_its_bound_and_stays_in_sight_when_the_form_closes(page):
    form = opened(page, "weather")
    for _ in range(3):
        button(form, "Raise Modifier").tap()
    expect(field(form, "Modifier")).to_have_value(re.compile(r"^\+?2$"))
    throw(form, "3")
    expect(answer(page)).to_have_text("Sun")
    page.locator("#weather .opener").click()
    expect(page.locator("#weather .settings")).to_have_text(re.compile(r"Modifier: \+?2"))


def test_a_grid_lights_one_cell_and_a_nested_roll_lights_its_own_table(page):
    form = opened(page, "tracks")
    field(form, "Ground").select_option(label="rock")
    throw(form, "3")
    expect(page.locator("main [aria-current]")).to_have_text(["Scratches"])
    throw(opened(page, "strangers"), "1, 250, 12")
    expect(answer(page)).to_have_text("250 riders in blue")
    expect(page.locator("#colours [aria-current] td")).to_have_text(["blue"])


def test_rerolling_a_part_keeps_the_rest(page):
    throw(opened(page, "strangers"), "1 250 12")
    for turn in range(2, 6):
        page.get_by_role("button", name="Reroll Colours").click()
        expect(page.locator(".history-turn")).to_have_count(turn)
        face = int(page.locator(".answer-dice b").last.inner_text())
        expect(answer(page)).to_have_text(f"250 riders in {['red', 'green', 'blue', 'grey'][(face - 1) // 5]}")


def test_several_results_and_counts_that_are_refused(page):
    form = opened(page, "weather")
    for count in ["0", "101", "2.5", "1e1", "many"]:
        field(form, "How many").fill(count)
        button(form, "Roll").click()
        expect_fault(field(form, "How many"), "100")
    field(form, "How many").fill("4")
    button(form, "Roll").click()
    expect(answer(page)).to_have_count(4)


def test_a_lookup_by_keyboard_takes_units_and_explains_a_wrong_entry(page):
    button(page, "Look up: Falling").press("Enter")
    height = field(page, "Height")
    expect(height).to_be_focused()
    page.keyboard.type("4 yd\n")
    expect(answer(page)).to_have_text("Broken")
    for typed, words in [("4 cubits", "ft, yd"), ("-1", "must be at least 0"), ("", "needed")]:
        height.fill(typed)
        assert height.get_attribute("aria-invalid") is None
        height.press("Enter")
        expect_fault(height, words)
    page.keyboard.type("21/2\n")
    expect(page.locator(".history-turn")).to_have_count(2)
    expect(page.locator("#falling [aria-current] td")).to_have_text(["Broken"])


def test_a_stepper_keeps_the_unit_and_leaves_alone_what_it_cannot_read(page):
    height = field(opened(page, "falling"), "Height")
    for typed, key, expected in [
        ("", "ArrowUp", "1 ft"),
        ("", "ArrowDown", "0 ft"),
        ("3 yd", "ArrowUp", "4 yd"),
        ("1.1", "ArrowUp", "2.1 ft"),
        ("1,000 ft", "ArrowDown", "999 ft"),
        ("1,5", "ArrowUp", "1,5"),
        ("1 yd 2 ft", "ArrowUp", "1 yd 2 ft"),
        ("3 cubits", "ArrowUp", "3 cubits"),
    ]:
        height.fill(typed)
        height.press(key)
        assert height.input_value() == expected


def test_a_deck_deals_each_copy_once_and_remembers_what_is_out(page):
    deck, drawn = page.locator("#fates"), []
    for tap, left in [
        (deck.locator(".split .go"), "2 of 3 left"),
        (button(page, "Draw again"), "1 of 3 left"),
        (deck.locator(".split .go"), "No cards left"),
    ]:
        tap.click()
        expect(deck.locator("summary")).to_contain_text(left)
        drawn.append(deck.locator("[aria-current] th").last.inner_text())
        if len(drawn) == 2:
            page.reload()
            deck.locator("summary").click()
            expect(deck.get_by_role("listitem").filter(has_text=re.compile("^The"))).to_have_count(1)
    assert Counter(drawn) == {"The Sun": 2, "The Well": 1}
    deck.locator(".split .go").click()
    expect(page.locator(".answer-notice")).to_contain_text("Reshuffle")
    button(deck, "Reshuffle").click()
    expect(deck.locator(".cards-left span")).to_have_text(["2 × The Sun", "The Well"])
    button(deck, "Undo").click()
    expect(deck.locator("summary")).to_contain_text("No cards left")


def test_a_real_card_leaves_the_deck(page):
    form = opened(page, "fates")
    button(form, "Real cards").click()
    field(form, "Card drawn").fill("the well")
    button(form, "Enter").click()
    page.locator("#fates summary").click()
    expect(page.locator(".cards-left span")).to_have_text(["2 × The Sun"])


def test_a_rule_reads_its_stepper_switch_and_menu(page):
    form = opened(page, "attack")
    field(form, "Skill").fill("1")
    form.get_by_role("switch", name="Aimed").check()
    throw(form, "2 3")
    expect(answer(page)).to_have_text("Hit")
    field(form, "Cover").select_option(label="partial")
    throw(form, "2 3")
    expect(answer(page)).to_have_text("Miss")


def test_chances_are_labelled_and_near_the_exact_ones(page):
    form = opened(page, "attack")
    button(form, "Chances").click()
    expect_fault(field(form, "Skill"), "needed")
    field(form, "Skill").fill("3")
    button(form, "Chances").click()
    expect(form.locator(".estimate")).to_contain_text("Estimated")
    hit = form.get_by_role("listitem").filter(has_text="Hit").locator("b").inner_text()
    assert float(re.search(r"[\d.]+", hit)[0]) == pytest.approx(100 * 30 / 36, abs=6)  # 5 or more on 2d6.
    button(form, "Roll").click()
    expect(page.locator(".results .estimate")).to_contain_text("Estimated")
    field(form, "Skill").fill("0")
    expect(form.locator(".estimate")).to_have_count(0)


def test_real_dice_are_asked_for_in_turn_and_a_misfit_loses_nothing(page):
    form = opened(page, "burst")
    button(form, "Real dice").click()
    button(form, "6").click()
    expect(form.locator(".prompt")).to_contain_text("d8")
    button(form, "Undo").click()
    expect(form.locator(".keys button")).to_have_count(6)
    button(form, "6").click()
    expect(form.locator(".keys button")).to_have_count(8)
    field(form, "Faces thrown").fill("9")
    button(form, "Enter").click()
    expect_fault(field(form, "Faces thrown"), "d8")
    button(form, "7").click()
    expect(answer(page)).to_have_text("13")
    expect(button(form, "Real dice")).to_be_focused()


def test_a_list_of_records_blames_the_right_row_and_none_differs_from_the_default(page):
    form = opened(page, "load")
    for _ in range(2):
        button(form, "Add to Crates").click()
    for box, weight in zip(field(form, "Weight").all(), ["7", "40", "99"], strict=True):
        box.fill(weight)
    field(form, "Fragile").last.check()
    button(form, "Remove item 1 from Crates").click()
    button(form, "Work out").click()
    second = field(form.get_by_role("group", name="Item 2"), "Weight")
    expect_fault(second, "must be from 1 to 50")
    expect(second).to_be_focused()
    second.fill("30")
    second.press("Enter")
    expect(page.locator(".refusal")).to_contain_text("The mule sits down.")
    field(form, "Limit").fill("")
    field(form, "Share").fill("3/2")
    button(form, "Work out").click()
    expect(answer(page)).to_have_text("150")


def test_a_basket_has_amounts(page):
    form = opened(page, "bill")
    field(form, "Item 1").select_option(label="10 ft pole")
    field(form, "Amount").fill("lots")
    button(form, "Add to Basket").click()
    button(form, "Work out").click()
    expect_fault(field(form, "Amount").first, "whole number")
    expect_fault(field(form, "Item 2"), "needed")
    field(form, "Amount").first.fill("20")
    field(form, "Item 2").select_option(label="Rope")
    button(form, "Work out").click()
    expect(answer(page)).to_have_text("25")


def test_a_record_is_a_row_or_is_typed_in_and_may_be_none(page):
    form = opened(page, "wound")
    field(form, "Target").select_option(label="Lion")
    button(form, "Work out").click()
    expect(answer(page)).to_have_text("19")
    field(form, "Target").select_option(label="Something else…")
    field(form, "HP").fill("9")
    field(form, "Spare").check()
    field(form, "Weight").fill("4")
    button(form, "Work out").click()
    expect(answer(page)).to_have_text("5")


def test_every_control_is_named_fits_a_thumb_and_the_screen_and_does_not_print(page):
    page.locator(".opener").evaluate_all("all => all.forEach(each => each.click())")
    controls = page.locator(".controls :is(button, input, select, summary):visible")
    found = controls.evaluate_all(
        """all => all.map(each => [
            each.ariaLabel || each.labels?.[0]?.textContent || each.textContent, each.getBoundingClientRect().toJSON()
        ])"""
    )
    assert len(found) > 60
    for name, box in found:
        assert name and min(box["width"], box["height"]) >= 43.9 and box["right"] <= 360, name
    page.emulate_media(media="print")
    assert controls.count() == 0
