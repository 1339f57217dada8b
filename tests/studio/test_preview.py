"""The Page, PDF and Panels tabs, as a designer uses them."""

import io
import re

import pdfplumber
import pytest
import yaml
from playwright.sync_api import expect

from studio.running import Studio, choose, replace_text, show_tab

TABLES = "".join(f"  list_{n}: {{roll: 1d4, rows: {{1: A{n}, 2: B{n}, 3: C{n}, 4: D{n}}}}}\n" for n in range(1, 7))
MOOR = f"""\
format: 1
title: Moor
tables:
{TABLES}sheets:
  screen: {{layout: screen}}
  brief: {{show: [list_1]}}
"""
OWN = """\
format: 1
title: Own
tables:
  birds: {rows: [Gull, Tern]}
sheets:
  aid:
    title: Endless
    templates: {html: aid.html.j2, pdf: aid.typ.j2}
"""
# The page reports on the walls around it. The PDF takes hours, until the sheet has another title.
OWN_PAGE = """<p id="found"></p><script>
const works = (attempt) => { try { attempt(); return true; } catch { return false; } };
const [studio, cookies] = [() => parent.document.title, () => document.cookie].map(works);
found.textContent = `origin ${origin}, studio ${studio}, cookies ${cookies}`;
</script>"""
OWN_PDF = """{% if sheet.subtitle == "Endless" %}
#for a in range(9000) { for b in range(9000) { for c in range(9000) { } } }
{% endif %}
Finished
"""


@pytest.fixture(scope="module")
def studio(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("previews")
    files = {"moor.yaml": MOOR, "own/pack.yaml": OWN, "own/aid.html.j2": OWN_PAGE, "own/aid.typ.j2": OWN_PDF}
    for path, text in files.items():
        (folder / "rules" / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "rules" / path).write_bytes(text.encode())
    started = Studio(folder, browser)
    yield started
    started.close()


@pytest.fixture(scope="module")
def page(studio):
    return studio.open()


def open_pack(page, place):
    page.get_by_role("button", name="Pack:").click()
    page.locator(f'[data-pack="{place}"]').click()
    show_tab(page, "Text")
    show_tab(page, "Page")


def played(page):
    return page.frame_locator("rulec-page-frame iframe:not(.is-loading)")


def downloaded_pages(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    with pdfplumber.open(io.BytesIO(download.value.path().read_bytes())) as pdf:
        return download.value.suggested_filename, [each.extract_text() for each in pdf.pages]


def test_the_page_plays_follows_the_text_and_leads_back_to_it(page):
    sheet = played(page)
    choose(page, "tables", "list_5")
    expect(sheet.locator("#list-5[data-selected]")).to_be_in_viewport()
    sheet.get_by_role("button", name=re.compile("Roll.*List 5")).click()
    expect(sheet.locator("#list-5 .toolbar")).to_be_visible()
    expect(sheet.get_by_role("button", name="Copy").first).to_be_visible()

    sheet.locator("#list-2").evaluate("(entry) => entry.scrollIntoView()")
    sheet.locator("#list-2 .title").click()
    expect(page.locator(".cm-activeLine")).to_contain_text("list_2:")
    sheet.locator("body").evaluate("() => scrollBy(0, 70)")
    top = sheet.locator("#list-2").bounding_box()["y"]
    replace_text(page, "4: D1}", "4: D1}, about: A longer table than it was.")
    expect(sheet.locator("#list-1")).to_contain_text("A longer table")
    assert sheet.locator("#list-2").bounding_box()["y"] == pytest.approx(top, abs=2)

    replace_text(page, "3: C2, ", "")
    expect(page.get_by_text("This is an old page")).to_be_visible()
    expect(sheet.locator("#list-2")).to_contain_text("C2")
    replace_text(page, "2: B2", "2-3: <b>B2</b>")
    expect(sheet.locator("#list-2")).to_contain_text("<b>B2</b>")
    expect(page.get_by_text("This is an old page")).to_be_hidden()

    page.locator(".view-page .sheet-chooser").click()
    page.get_by_role("option", name="Brief").click()
    expect(page.locator(".view-page").get_by_text("“List 2” is not on this sheet.")).to_be_visible()
    page.get_by_role("button", name="Show Screen").click()
    expect(sheet.locator("#list-2")).to_be_in_viewport()


def test_panels_are_arranged_and_the_pdf_follows(studio, page):
    def panels(text):
        return [panel["show"] for panel in yaml.safe_load(text)["sheets"]["screen"].get("panels", ())]

    def line(title):
        return page.locator(".board-panel li", has_text=title)

    choose(page, "sheets", "screen")
    show_tab(page, "Panels")
    show_tab(page, "PDF")
    line("List 3").drag_to(page.get_by_text("Drop here for a new panel"))
    expect(page.locator(".board-panel")).to_have_count(2)
    line("List 6").focus()
    for key in ("Shift+ArrowRight", "Shift+ArrowUp", "Tab"):
        page.keyboard.press(key)
    meant = [["list_1", "list_2", "list_4", "list_5"], ["list_6", "list_3"]]
    studio.saved("rules/moor.yaml", lambda text: panels(text) == meant)
    # The board is drawn anew whenever a PDF arrives, which must disturb neither the selection nor the typing.
    redraw = "board => { board.dataset.state += ' '; }"
    select = "board => { const title = board.querySelectorAll('input')[1]; title.focus(); title.select(); }"
    page.locator("rulec-panel-board").evaluate(select)
    page.locator("rulec-panel-board").evaluate(redraw)
    page.keyboard.type("Spares")
    page.locator("rulec-panel-board").evaluate(redraw)
    page.keyboard.press("Enter")
    studio.saved("rules/moor.yaml", "title: Spares,")

    name, pages = downloaded_pages(page)
    assert name == "moor-screen.pdf"
    assert [("Spares" in each, "A3" in each, "A1" in each) for each in pages] == [
        (False, False, True),
        (True, True, False),
    ]
    expect(page.get_by_role("img", name="Page 2 of 2")).not_to_have_js_property("naturalWidth", 0)
    with studio.context.expect_page() as printing:
        page.get_by_role("button", name="Print").click()
    printing.value.wait_for_url(re.compile(r"/screen\.pdf$"), wait_until="commit")
    printing.value.close()
    page.locator('.pdf-page [data-anchor="list-4"]').click()
    expect(page.locator(".cm-activeLine")).to_contain_text("list_4:")


def test_a_packs_own_templates_are_confined_and_can_be_stopped(page):
    open_pack(page, "rules/own")
    expect(played(page).locator("#found")).to_have_text("origin null, studio false, cookies false")
    show_tab(page, "PDF")
    expect(page.get_by_text("Making the PDF…")).to_be_visible()
    expect(page.get_by_role("button", name="Print")).to_be_disabled()
    replace_text(page, "Endless", "Short")
    assert downloaded_pages(page) == ("own-aid.pdf", ["Finished"])
