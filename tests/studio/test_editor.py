"""The Text tab and the list of problems, driven by real keys."""

import pytest
from playwright.sync_api import expect

from studio.running import Studio

HEAD, PART, HOUSE = "rules/cove/pack.yaml", "rules/cove/ships.yaml", "rules/mine.yaml"
FILES = {
    HEAD: """\
format: 1
title: Cove 🌊
rules:
  sail:
    about: Roll to sail.
    inputs:
      skill: {type: int, about: How <b>good</b> the crew is.}
    formula: 2d6 + skill + roll(ships).hull
""",
    PART: "tables:\n  ships:\n    columns: {hull: int}\n    rows:\n      sloop: 4\n      galleon: 30\n",
    HOUSE: "format: 1\ntitle: Mine\nextends: cove\nchange:\n  tables:\n    ships: {rows: {sloop: 5}}\n",
}
VIEW = "document.querySelector('.view-text .cm-content').cmTile.root.view"


@pytest.fixture(scope="module")
def studio(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    for path, text in FILES.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text.encode())
    started = Studio(folder, browser)
    yield started
    started.close()


@pytest.fixture(scope="module")
def page(studio):
    page = studio.open()
    expect(page.locator(".problems")).to_contain_text("No problems")
    expect(page.locator(".text-editor")).to_have_attribute("data-path", HEAD)
    return page


def cursor_after(page, words):
    page.wait_for_function(f"words => {VIEW}.state.doc.toString().includes(words)", arg=words)
    page.evaluate(
        f"""words => {{
            const view = {VIEW};
            view.dispatch({{ selection: {{ anchor: view.state.doc.toString().indexOf(words) + words.length }} }});
            view.focus();
        }}""",
        words,
    )


def hover_over(page, words):
    box = page.evaluate(f"words => {VIEW}.coordsAtPos({VIEW}.state.doc.toString().indexOf(words) + 1)", words)
    page.mouse.move(box["left"] + 2, box["top"] + 6, steps=2)


def test_typing_with_completion_faults_and_fixes(studio, page):
    keys, options = page.keyboard, page.locator(".cm-tooltip-autocomplete li")
    cursor_after(page, ".hull")
    keys.type(" + ships.sloop.h")
    options.filter(has_text="hull").click()
    keys.type(" + skil")
    expect(options.first).to_have_text("skillinput")
    keys.press("Escape")
    expect(page.locator(".underline.is-error")).to_have_text("skil")
    expect(page.locator(".problem")).to_contain_text("Nothing here is called skil")
    page.locator(".problems").get_by_role("button", name="Write skill").click()
    studio.saved(HEAD, ".hull + ships.sloop.hull + skill\n")

    cursor_after(page, "sloop.hull + skill")
    keys.type("\nsoruce: Ruling")
    expect(page.locator(".underline.is-error")).to_have_text("soruce")
    hover_over(page, "soruce")
    page.locator(".editor-card").get_by_role("button", name="Write source").click()
    studio.saved(HEAD, "+ skill\n    source: Ruling\n")
    expect(page.locator(".problems")).to_contain_text("No problems")

    hover_over(page, "skill + roll")
    expect(page.locator(".editor-card")).to_contain_text("How <b>good</b> the crew is.")
    expect(page.locator('.cm-line [spellcheck="true"]', has_text="Roll to sail.")).to_be_visible()
    expect(page.locator('.cm-line [spellcheck="true"]', has_text="2d6")).to_have_count(0)


def test_typing_that_crosses_an_edit_from_the_server_is_kept_once(studio, page):
    before = studio.saved(HEAD, "Cove")
    page.evaluate("() => { window.held = []; socket.emit = (...message) => held.push(message); }")
    cursor_after(page, "Roll to sail")
    page.keyboard.type(" 🌋 far")
    changed = before.replace("Cove 🌊", "🐚 Cove").replace("2d6", "3d6")
    (studio.folder / HEAD).write_bytes(changed.encode())
    page.wait_for_function(f"() => {VIEW}.state.doc.toString().includes('3d6')")
    page.keyboard.type(" away")
    page.evaluate("() => { delete socket.emit; [...held, ...held].forEach((each) => socket.emit(...each)); }")
    page.keyboard.type(" now")
    wanted = changed.replace("Roll to sail", "Roll to sail 🌋 far away now")
    assert studio.saved(HEAD, "now") == wanted == page.evaluate(f"{VIEW}.state.doc.toString()")


def test_a_rename_reaches_every_file_and_is_undone_whole(studio, page):
    keys, before = page.keyboard, studio.saved(HEAD, "roll(ships)")
    cursor_after(page, "roll(shi")
    keys.press("F12")
    expect(page.locator(".text-editor")).to_have_attribute("data-path", PART)
    keys.press("Control+z")
    keys.press("F2")
    page.get_by_label("New name").fill("sail")
    keys.press("Enter")
    expect(page.get_by_text("already has that name")).to_be_visible()
    page.get_by_label("New name").fill("boats")
    keys.press("Enter")
    for path, text in {**FILES, HEAD: before}.items():
        assert studio.saved(path, "boats") == text.replace("ships", "boats")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(".view-text .cm-content")).to_be_focused()
    cursor_after(page, "boats")
    keys.press("Control+z")
    for path, text in {**FILES, HEAD: before}.items():
        assert studio.saved(path, "ships") == text


def test_a_base_can_be_read_and_not_changed(studio, page):
    head = FILES[HEAD].replace("rules:", "extends: gritty-heroes\nrules:")
    (studio.folder / HEAD).write_bytes(head.encode())
    page.locator(".file-switcher").click()
    page.get_by_role("option", name="gritty-heroes/pack.yaml (base)").click()
    expect(page.locator(".view-text .banner")).to_contain_text("To make a house rule")
    expect(page.locator(".view-text .cm-content")).to_contain_text("title: Gritty Heroes")
    cursor_after(page, "title: Gritty")
    page.keyboard.type("oops")
    assert "oops" not in page.evaluate(f"{VIEW}.state.doc.toString()")
