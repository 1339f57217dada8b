"""The answer panel, the history and the layout of the playable page, in Chromium."""

import base64
import re

import pytest
import uharfbuzz
from playwright.sync_api import expect

import rulec
from helpers import ROOT
from rulec.diagnostics import Report
from rulec.sheets.render import render_sheets
from sheets.reading_back import ink, pack_of
from sheets.test_web_browser import PHONE, printed, visit  # noqa: F401 - `visit` is a fixture.

# ruff: noqa: F811 - A test names the fixtures that are imported above.

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
MARKUP = "</script><img src=x onerror=alert(1)>"
PARTS = {
    "tables": {
        "sky": {"rows": {"1-6": "Hail"}, "roll": "1d6"},
        "sayings": {"rows": [MARKUP, MARKUP]},
        "loot": {"rows": [f"Trinket {number}" for number in range(60)]},
    },
    "rules": {"double": {"inputs": {"amount": "number"}, "formula": "amount * 2"}},
}


def page_of(**parts):
    return render_sheets(pack_of(**(parts or PARTS)), {"html"}, None, Report())["reference.html"]


def roll(page, anchor):
    before = page.locator(".history-turn").count()
    page.click(f"#{anchor} .split .go")
    expect(page.locator(".history-turn")).to_have_count(before + 1)


def press(page, name):
    page.locator(".results").get_by_role("button", name=name, exact=True).click()


@pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_an_answer_is_large_and_in_view_and_the_sheet_stays_still(visit, device):
    page = visit(page_of(), **device)
    button = page.locator("#sky .split .go")
    button.scroll_into_view_if_needed()
    before = button.bounding_box()
    roll(page, "sky")
    answer = page.locator(".answer-result")
    expect(answer).to_have_text("Hail")
    expect(answer).to_be_in_viewport(ratio=1)
    assert answer.bounding_box()["height"] > 36 and button.bounding_box() == before
    expect(page.locator(".results [aria-live=polite]")).to_have_text("Sky: Hail")
    for target in page.locator(".results button:visible").all():
        assert min(target.bounding_box()["height"], target.bounding_box()["width"]) >= 44


def test_the_end_of_the_sheet_can_be_scrolled_clear_of_the_panel(visit):
    page = visit(page_of(), **PHONE)
    roll(page, "sky")
    page.wait_for_function("() => document.querySelector('footer').style.marginBottom !== '0px'")
    page.evaluate("scrollTo(0, 1e6)")
    main, panel = (page.locator(each).bounding_box() for each in ("main", ".results"))
    assert main["y"] + main["height"] <= panel["y"]
    press(page, "Close")
    assert page.locator(".results").bounding_box()["width"] < 80


def test_history_and_pins_survive_a_reload_and_can_be_played_again(visit):
    page = visit(page_of(), **PHONE)
    roll(page, "sky")
    press(page, "Pin")
    roll(page, "sayings")
    expect(page.locator(".answer-pin")).to_have_attribute("aria-pressed", "false")
    press(page, "Roll again")
    expect(page.locator(".history-turn")).to_have_count(3)
    page.reload()
    press(page, "History")
    expect(page.get_by_role("log").locator("b")).to_have_text(["Hail", MARKUP, MARKUP])
    page.locator(".history-turn").nth(1).click()
    expect(page.locator(".answer-result")).to_have_text(MARKUP)
    press(page, "History")
    press(page, "Roll: Sky")
    expect(page.locator(".answer-result")).to_have_text("Hail")
    expect(page.locator(".history-turn")).to_have_count(4)
    press(page, "History")
    press(page, "Unpin Sky")
    press(page, "Clear")
    expect(page.locator(".history-turn")).to_have_count(4)
    press(page, "Really clear?")
    page.reload()
    assert not page.locator(".history-turn, .pins li, .results button:visible").count()


def test_a_pin_goes_when_its_table_does(visit):
    page = visit(page_of(), **LAPTOP)
    roll(page, "sky")
    press(page, "Pin")
    page.route("**/sheet.html", lambda route: route.fulfill(body=without_sky, content_type="text/html"))
    without_sky = page_of(tables={"loot": PARTS["tables"]["loot"]})
    page.reload()
    page.click(".history-turn")
    assert page.locator(".results button:visible:not(.history *)").all_inner_texts() == ["Copy"]
    assert not page.locator(".pins li").count()


def test_two_tabs_share_one_history(browser, tmp_path):
    (file := tmp_path / "sheet.html").write_text(page_of(), encoding="utf-8")
    with browser.new_context(**LAPTOP) as context:
        first, second = context.new_page(), context.new_page()
        first.goto(file.as_uri())
        second.goto(file.as_uri())
        roll(first, "sky")
        expect(second.locator(".history-turn")).to_have_count(1)
        roll(second, "sayings")
        expect(first.locator(".history-turn b")).to_have_text(["Hail", MARKUP])


@pytest.mark.parametrize(
    "storage",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('Forbidden'); } })",
        "Storage.prototype.setItem = () => { throw new Error('Full'); }",
        "Storage.prototype.getItem = () => '[null, {'",
    ],
    ids=["forbidden", "full", "damaged"],
)
def test_the_page_plays_without_storage(visit, storage):
    page = visit(page_of(), **LAPTOP)
    page.add_init_script(storage)
    page.reload()
    roll(page, "sky")
    press(page, "Pin")
    press(page, "Roll: Sky")
    expect(page.locator(".history-turn b")).to_have_text(["Hail", "Hail"])


def test_a_result_is_copied_as_text_or_offered_where_there_is_no_clipboard(visit):
    page = visit(page_of(), **LAPTOP)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    roll(page, "sky")
    press(page, "Copy")
    expect(page.locator(".answer-copy")).to_have_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "Sky" in copied and "Hail" in copied
    page.evaluate("delete Navigator.prototype.clipboard")
    press(page, "Copied")
    expect(page.get_by_label("The answer as text")).to_have_value(copied)


def test_a_slash_is_typed_into_a_field_and_search_ignores_the_controls(visit):
    page = visit(page_of(), **LAPTOP)
    page.click("#double .split .go")
    page.keyboard.type("7/2\n")
    expect(page.locator(".answer-result")).to_have_text("7")
    page.fill("[type=search]", "work out")
    assert not page.locator("article:visible").count()


def test_playing_changes_nothing_in_print(visit):
    page = visit(page_of(), **LAPTOP)
    before = printed(page)
    roll(page, "sky")
    after = printed(page)
    assert len(after) == len(before) and ink(*after) == ink(*before) and "History" not in ink(*after)


def boxes(page):
    return page.locator("article").evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")


def test_columns_end_level_though_a_tall_table_comes_last(visit):
    # Taken in turn, each column would get three short tables, and one of them the tall table too.
    tables = {f"short_{at}": {"rows": ["a", "b"]} for at in range(6)} | {"tall": {"rows": list("abcdefghijklmnop")}}
    page = visit(page_of(tables=tables), **LAPTOP)
    *short, tall = boxes(page)
    assert sum(each["left"] == tall["left"] for each in short) <= 2
    bottoms = {each["left"]: each["bottom"] for each in [*short, tall]}
    assert len(bottoms) == 2 and max(bottoms.values()) - min(bottoms.values()) < 2


def test_an_opening_form_stays_in_place_and_pushes_down_what_is_below(visit):
    page = visit(page_of(tables={f"table_{at}": {"rows": ["a", "b"]} for at in range(6)}), **LAPTOP)
    before = boxes(page)
    for is_open in (True, False):
        page.click("#table-0 .opener")
        below = "top => (document.getElementById('table-2').getBoundingClientRect().top > top + 50)"
        page.wait_for_function(f"{below} === {str(is_open).lower()}", arg=before[2]["top"])
        now = boxes(page)
        assert [each["left"] for each in now] == [each["left"] for each in before]
        assert now[0]["top"] == before[0]["top"] and now[2]["top"] > now[0]["bottom"]
    assert now == before


def test_a_font_keeps_the_characters_of_the_page_and_few_others():
    html = page_of(theme={"preset": "old-school"}, tables={"sky": {"rows": ["Żmija", "Hail"]}})
    fonts = [base64.b64decode(data) for data in re.findall(r"font/ttf;base64,(.+?)\)", html)]
    assert len(fonts) == 2
    for font in fonts:
        characters = set(map(chr, uharfbuzz.Face(font).unicodes))
        assert characters >= set("Żżz~9") and "Ű" not in characters


@pytest.mark.parametrize("folder", sorted(ROOT.glob("rules/*/")), ids=lambda folder: folder.name)
def test_a_bundled_page_is_under_500_kb_without_its_pictures(folder):
    for name, html in render_sheets(rulec.load(folder).program, {"html"}, None, Report()).items():
        assert len(re.sub(r"data:image/[\w+]+;base64,[\w+/=]*", "", html).encode()) < 500_000, name


def test_the_keyboard_reaches_the_answer_and_comes_back(visit):
    page = visit(page_of(), **LAPTOP)
    page.press("#sky .split .go", "Enter")
    expect(page.locator(".answer-result")).to_have_text("Hail")
    page.keyboard.press("a")
    expect(page.get_by_role("group", name="Answer")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#sky .split .go")).to_be_focused()


def test_the_panel_does_not_cover_the_button_that_opened_it(visit):
    page = visit(page_of(), **PHONE)
    page.locator("#loot .split .go").evaluate("each => each.scrollIntoView({ block: 'end' })")
    roll(page, "loot")
    top = "selector => document.querySelector(selector).getBoundingClientRect().top"
    page.wait_for_function(f"() => ({top})('#loot .go') + 44 <= ({top})('.results')")
