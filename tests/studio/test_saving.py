"""No work is lost: to a closed tab, a killed server, another program or a file that cannot be written."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from studio.running import replace_text

PACK = "rules/trail/pack.yaml"
BEASTS = "  # Only at night.\n  beasts:\n    rows: [Wolf, Bear, <b>Boar</b>]\n"
TRAIL = "format: 1\ntitle: Trail\ntables:\n  weather:\n    roll: 1d6\n    rows:\n      1-3: Dry\n      4-6: Wet\n\n"
TRAIL += BEASTS
FINDS = "tables:\n  finds:\n    rows: [Café, Coin]\n"


def on_windows(text):
    return "\ufeff" + text.replace("\n", "\r\n")


def click(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def restore(page, tab, entry):
    click(page, "History")
    page.get_by_role("tab", name=tab).click()
    page.locator(".history-entry", has_text=entry).last.click()
    click(page, "Restore")
    expect(page.locator(".history")).to_have_count(0)


def test_work_outlasts_other_programs_a_closed_tab_and_a_killed_server(studio_in):
    studio = studio_in({PACK: on_windows(TRAIL)})
    file, finds = studio.folder / PACK, studio.folder / "rules/trail/finds.yaml"
    page = studio.open()
    text, state = page.locator(".view-text .cm-content"), page.locator(".saved-state")

    # A deleted table comes back from History, and the file keeps its mark and line ends.
    replace_text(page, BEASTS, "")
    studio.saved(PACK, lambda saved: saved == on_windows(TRAIL.replace(BEASTS, "")))
    restore(page, "Deleted", "beasts")
    studio.saved(PACK, on_windows(TRAIL))

    # Another program adds a file in an old encoding, and later deletes it.
    finds.write_bytes(FINDS.encode("cp1252"))
    click(page, "Convert…")
    expect(page.get_by_role("group", name="Sample")).to_contain_text("Café")
    click(page, "Convert")
    expect(page.locator('[data-item="tables/finds"]')).to_be_visible()
    restore(page, "Earlier versions", re.compile("As it was.*finds"))
    assert finds.read_bytes() == FINDS.encode("cp1252")
    finds.unlink()
    expect(page.locator('[data-item="tables/finds"]')).to_have_count(0)
    restore(page, "Deleted", "finds.yaml")
    assert finds.read_bytes() == FINDS.encode("cp1252")
    finds.unlink()
    expect(page.locator(".save-troubles")).to_be_empty()

    # Edits to a read-only file wait, meet a change from elsewhere, and outlast a reload.
    file.chmod(0o444)
    replace_text(page, "Dry", "Dusty")
    expect(page.locator(".save-troubles")).to_contain_text("read-only")
    expect(state).to_have_text("Not saved")
    other = studio.folder / "other"
    other.write_bytes(on_windows(TRAIL.replace("Wolf", "Lynx")).encode())
    other.replace(file)
    expect(page.locator(".save-troubles")).to_contain_text("another tab or program")
    page.reload()
    click(page, "Compare and choose…")
    expect(page.locator(".comparison ins").first).to_have_text("1-3: Dusty")
    assert "Dusty" not in file.read_text(encoding="utf-8")
    click(page, "Keep both changes")
    both = TRAIL.replace("Dry", "Dusty").replace("Wolf", "Lynx")
    studio.saved(PACK, on_windows(both))
    expect(state).to_have_text("Saved")

    # A second tab's typing is saved though it closes at once, and the first tab follows.
    second = studio.open()
    expect(second.locator('[data-item="tables/weather"]')).to_be_visible()
    replace_text(second, "Wet", "Sleet")
    second.close()
    expect(text).to_contain_text("Sleet")

    # Keys typed just before and after the server dies are saved when it is back.
    text.click()
    page.keyboard.press("Control+End")
    page.keyboard.type("# before")
    studio.kill()
    expect(state).to_contain_text("Not connected")
    expect(page.locator(".view-grid")).to_have_attribute("inert", "")
    page.keyboard.type(" and after 🎲")
    page.close()
    studio.start("--port", str(urlsplit(studio.address).port))
    page = studio.open()
    studio.saved(PACK, on_windows(both.replace("Wet", "Sleet") + "# before and after 🎲"))
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.startsWith('rulec-draft'))")

    restore(page, "Earlier versions", "As it was")
    assert file.read_bytes() == on_windows(TRAIL).encode()
    assert "leaked" not in studio.log()

    # Edits that could not be saved go to History with their pack, and are no longer waited for.
    file.chmod(0o444)
    replace_text(page, "Dry", "Dusty")
    expect(page.locator(".saved-state")).to_have_text("Not saved")
    page.locator(".pack-menu").click()
    page.get_by_text("Delete this pack…").click()
    click(page, "Delete")
    expect(page.locator(".saved-state")).to_have_text("Saved")
