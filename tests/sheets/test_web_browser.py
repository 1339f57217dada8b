"""The HTML in Chromium, opened from a file."""

import io
import re

import pdfplumber
import pytest
from playwright.sync_api import expect

import rulec
from helpers import ROOT, run_cli
from rulec.diagnostics import Report
from rulec.sheets.render import render_sheets
from sheets.reading_back import ink, pack_of
from sheets.web_pack import HOSTILE, sheet_text

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
LAYOUTS = ["screen", "handout", "cards"]


@pytest.fixture
def visit(browser, tmp_path):
    """Every visit also checks that the page asked for nothing but itself, and raised no error."""
    file, pages, events = tmp_path / "sheet.html", [], []

    def open_page(html=None, **device):
        file.write_text(html or sheet_text("html"), encoding="utf-8")
        pages.append(page := browser.new_page(**device))
        page.set_default_timeout(10_000)
        page.on("request", lambda request: events.append(request.url.split("#")[0]))
        page.on("pageerror", lambda error: events.append(error.message))
        page.on("console", lambda message: events.append(message.text))  # A blocked request is reported here.
        page.goto(file.as_uri())
        if device.get("java_script_enabled", True):
            page.locator("section:not(.arranged)").last.wait_for(state="detached")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert {each for each in events if not each.startswith("blob:")} == {file.as_uri()}


def shown(page, selector):
    return page.locator(f"{selector}:visible").all_inner_texts()


def style(page, selector, name):
    return page.locator(selector).first.evaluate("(each, name) => getComputedStyle(each)[name]", name)


def luminance(colour):
    parts = [float(part) / (255 if colour.startswith("rgb") else 1) for part in re.findall(r"[\d.]+", colour)]
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def is_dark(page):
    return luminance(style(page, "body", "backgroundColor")) < 0.1


def printed(page):
    return pdfplumber.open(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages


def test_search_filters_entries_and_rows_and_counts_them(visit):
    page = visit()
    for query, titles, rows, count in [
        ("ECLAIR", ["Weather"], ["2\tÉclair storm"], "1 entry, 1 row"),
        ("hàil  weather", ["Weather"], ["3\tHail"], "1 entry, 1 row"),
        ("falling -1", ["Falling"], ["up to 10\t−1"], "1 entry, 1 row"),
        ("the edge", ["Fall"], [], "1 entry"),
        ("a|b", ["Sayings"], ["6\ta|b"], "1 entry, 1 row"),
    ]:
        page.fill("input", query)
        assert (shown(page, ".title"), shown(page, "tbody tr"), shown(page, ".count")) == (titles, rows, [count])
        assert len(shown(page, "h2")) == 1 and not shown(page, ".empty")
    page.fill("input", "loot")
    assert len(shown(page, "tbody tr")) == 60
    page.fill("input", "stores")
    assert shown(page, ".title") == ["Loot", "Armoury", "Sayings"]
    page.fill("input", "(dragon")
    assert not shown(page, "article") and shown(page, ".empty p") == ["Nothing on this sheet matches."]
    page.click("text=Show everything")
    assert len(shown(page, "article")) == 10 and not shown(page, ".empty")


def test_without_javascript_everything_shows_as_typed(visit):
    page = visit(java_script_enabled=False, color_scheme="dark", **PHONE)
    assert len(shown(page, "article")) == 10 and not shown(page, "input") and not shown(page, "button")
    assert shown(page, "#sayings td") == HOSTILE
    assert is_dark(page) and page.evaluate("document.documentElement.scrollWidth") == 360
    page.click("summary")
    assert "Loot" in shown(page, "nav a")


def test_only_real_uses_of_entries_on_the_sheet_are_links(visit):
    page = visit()
    assert [row.locator("a").all_inner_texts() for row in page.locator("#wild-events tbody tr").all()] == [
        ["Weather"],
        [],
        [],
    ]
    assert shown(page, "#wild-events .see a") == ["Weather"]
    assert shown(page, "#climb .step a") == ["Falling"]
    assert shown(page, "#fall .see a") == ["Falling"]  # By way of a rule that is left off.
    assert shown(page, "#bruises .see a") == ["Fall"]


def test_a_link_reaches_an_entry_that_the_search_hid(visit):
    page = visit(**PHONE)
    page.fill("input", "climb")
    assert not page.is_visible("#falling")
    page.click("#climb .see a")
    assert 60 < page.locator("#falling").bounding_box()["y"] < 100


def test_dark_mode_follows_the_system_until_toggled(visit):
    page = visit(color_scheme="dark")
    assert is_dark(page)
    page.emulate_media(color_scheme="light")
    assert not is_dark(page)
    page.get_by_label("Dark mode").click()
    page.reload()
    assert is_dark(page)
    expect(page.get_by_label("Dark mode")).to_have_attribute("aria-pressed", "true")
    page.emulate_media(media="print")
    assert luminance(style(page, "td", "color")) < 0.1


@pytest.mark.parametrize("accent", ["#ffff00", "#000040", "#ffffff"])
def test_any_accent_is_readable_in_both_modes(visit, accent):
    page = visit(sheet_text("html", theme={"accent": accent}))
    for mode in ("light", "dark"):
        page.emulate_media(color_scheme=mode)
        for text, ground in [("h1", "body"), (".title", "article"), ("thead th", "thead")]:
            low, high = sorted(map(luminance, (style(page, text, "color"), style(page, ground, "backgroundColor"))))
            assert (high + 0.05) / (low + 0.05) >= 4.5, (mode, text)


def test_the_accent_fills_headers_and_bars_unless_ink_is_saved(visit):
    for saving, header, bar in [(False, *["rgb(0, 64, 128)"] * 2), (True, "rgb(255, 255, 255)", "rgba(0, 0, 0, 0)")]:
        page = visit(sheet_text("html", theme={"accent": "#004080", "ink_saving": saving}))
        assert [style(page, each, "backgroundColor") for each in ("thead", ".track span")] == [header, bar]


def test_a_narrow_table_keeps_its_numbers_near_their_keys(visit):
    program = pack_of(tables={"arms": {"columns": {"cost": "int"}, "rows": {"Dagger": 417, "Sword": 418}}})
    page = visit(render_sheets(program, {"html"}, None, Report())["reference.html"])
    key, cost = (page.locator(each).first.bounding_box() for each in ("tbody th", "tbody td"))
    assert cost["x"] + cost["width"] - key["x"] < 260


def test_a_chart_is_to_scale_and_an_example_is_worked(visit):
    page = visit()
    short, long = (each.bounding_box()["width"] for each in page.locator(".track span").all())
    assert short / long == pytest.approx(1 / 3, abs=0.01)
    assert "7" in page.inner_text("#fall .example")


def test_on_a_phone_the_search_and_headers_stick_and_targets_fit_a_finger(visit):
    page = visit(**PHONE)
    page.get_by_text("Trinket 40").evaluate("each => each.scrollIntoView()")
    bar, head = (page.locator(each).bounding_box() for each in (".bar", "#loot thead"))
    assert bar["y"] == 0 and head["y"] == pytest.approx(bar["height"], abs=1)
    assert page.locator("#armoury .scroll").evaluate("each => { each.scrollLeft = 50; return each.scrollLeft }") == 50
    page.click("summary")
    for target in page.locator(":is(input, button, summary, nav a, .see a):visible").all():
        assert min(target.bounding_box()["height"], target.bounding_box()["width"]) >= 44


@pytest.mark.parametrize("layout", LAYOUTS)
def test_entries_stack_on_a_phone_and_share_rows_on_a_laptop(visit, layout):
    page = visit(sheet_text("html", layout), **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page = visit(sheet_text("html", layout), viewport={"width": 1366, "height": 768})
    boxes = page.locator("article").evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")
    assert boxes[0]["top"] == boxes[1]["top"]
    for at, one in enumerate(boxes):
        for other in boxes[:at]:
            assert any(a["right"] < b["left"] or a["bottom"] < b["top"] for a, b in ((one, other), (other, one)))


@pytest.mark.parametrize(("paper", "size"), [("letter", (792, 612)), ("a4", (842, 595))])
def test_a_screen_prints_whole_with_a_panel_on_each_page(visit, paper, size):
    page = visit(sheet_text("html", paper=paper), **PHONE)
    page.fill("input", "hail")
    pages = printed(page)
    assert len(pages) == 3
    for each, title in zip(pages, ["Outdoors", "Danger", "Stores"], strict=True):
        assert (each.width, each.height) == pytest.approx(size, abs=1.5) and title in ink(each)
    assert ink(*pages).count("Trinket") == 60 and not re.search("hail|Search|Contents|1entry", ink(*pages))


@pytest.mark.parametrize("folder", sorted(ROOT.glob("rules/*/")), ids=lambda folder: folder.name)
def test_bundled_sheets_fit_a_phone_and_every_link_has_a_target(visit, folder):
    for name, html in render_sheets(rulec.load(folder).program, {"html"}, None, Report()).items():
        page = visit(html, **PHONE)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, name
        assert set(re.findall(r'href="#([^"]*)"', html)) <= set(re.findall(r' id="([^"]*)"', html)), name


def test_a_rows_card_links_to_the_first_card_of_the_table_that_it_rolls_on(visit):
    page = visit(sheet_text("html", "cards"))
    page.fill("input", "wild events")
    assert [card.locator(".see a").all_inner_texts() for card in page.locator("article:visible").all()] == [
        ["Weather"],
        [],
        [],
    ]
    page.locator(".step a").first.click()
    assert "Dry" in page.inner_text("article:target")


def test_card_art_has_no_white_bars_and_a_footnote_has_no_bullet(browser, tmp_path):
    (tmp_path / "tall.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 2"><path d="M0 0"/></svg>'
    )
    (tmp_path / "pack.yaml").write_text(
        "format: 1\ntitle: Foes\nsheets: {deck: {layout: cards, show: [foes]}}\ntables:\n  foes:\n"
        "    columns: {art: image, habit: text}\n    rows: {Ogre: [tall.svg, Eats*]}\n"
        "    notes: [Roll once., '* Anything.']\n"
    )
    assert run_cli("build", tmp_path, "--out", tmp_path / "out", "--only", "html").exit_code == 0
    page = browser.new_page()
    page.goto(next((tmp_path / "out").rglob("deck.html")).as_uri())
    box = page.locator(".art img").bounding_box()
    assert box["height"] == pytest.approx(2 * box["width"], abs=2)
    expect(page.locator("li", has_text="Anything")).to_have_css("list-style-type", "none")
    expect(page.locator("li", has_text="Roll once")).to_have_css("list-style-type", "disc")
    page.close()
