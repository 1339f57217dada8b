"""Starting a game, and finding, adding, renaming and deleting what is in it."""

import shutil

import pytest
from playwright.sync_api import expect

from studio.running import Studio, choose, replace_text, show_tab

TRAIL = """\
format: 1
title: Trail
tables:
  weather:
    roll: 1d6
    rows:
      1-3: Dry
      4-6: Wet <b>fog</b>
  loot:
    title: <img src=x onerror=boom()>
    rows: [Gold, Gems]
rules:
  day:
    formula: roll(weather)
"""


@pytest.fixture(scope="module")
def studio(browser, tmp_path_factory):
    started = Studio(tmp_path_factory.mktemp("project"), browser)
    yield started
    started.close()


def entry(page, key):
    return page.locator(f'[data-item="{key}"]')


def from_menu(page, label, menu="Pack:"):
    page.get_by_role("button", name=menu).click()
    page.get_by_role("menuitem", name=label).click()
    return page.get_by_role("dialog")


def confirm(dialog, verb):
    dialog.get_by_role("button", name=verb, exact=True).click()
    expect(dialog).to_have_count(0)


def drop(area, name, data):
    script = """([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
    }"""
    area.dispatch_event("drop", {"dataTransfer": area.page.evaluate_handle(script, [name, list(data)])})


def test_from_an_empty_folder_to_a_game_with_house_rules(studio):
    page, rules = studio.open(), studio.folder / "rules"
    dialog = page.get_by_role("dialog")
    drop(page.locator(".welcome"), "food.csv", "d2,Food\r\n1,Crème\r\n2,Pâté\r\n".encode("utf-16"))
    expect(dialog).to_contain_text("2: Pâté")
    confirm(dialog, "Cancel")
    assert not rules.exists()

    page.get_by_role("button", name="A new game").click()
    dialog.get_by_label("Title").fill("Salt Road")
    page.keyboard.press("Enter")
    expect(entry(page, "tables/encounters")).to_be_visible()
    assert "title: Salt Road\n" in studio.saved("rules/salt-road.yaml", "ford")
    studio.saved(".github/workflows/rules.yml", "rulec build")

    show_tab(page, "Grid")
    expect(page.get_by_role("gridcell", name="Only the wind")).to_be_visible()
    from_menu(page, "New sheet", "Add to this pack").get_by_label("Name").fill("GM screen")
    confirm(dialog, "Add")
    studio.saved("rules/salt-road.yaml", "    layout: screen\n")
    expect(page.get_by_role("tabpanel", name="Panels").get_by_role("combobox", name="Sheet")).to_have_value("GM screen")
    show_tab(page, "Text")

    from_menu(page, "Import tables", "Add to this pack").get_by_label("Or paste tables").fill(
        "d6 Weather\n1-2 Dry\n3 Fog\n5-6 Wet"
    )
    expect(dialog.locator(".is-error")).to_contain_text("4")
    confirm(dialog, "Import")
    expect(entry(page, "tables/weather")).to_have_attribute("data-fault", "error")
    studio.saved("rules/salt-road.yaml", "      3: Fog\n")
    replace_text(page, "3: Fog", "3-4: Fog")
    expect(entry(page, "tables/weather")).to_have_attribute("data-fault", "")

    confirm(from_menu(page, "New house rules"), "Create")
    expect(entry(page, "tables/weather")).to_have_attribute("data-origin", "base")
    page.get_by_role("button", name="Pack:").click()
    page.locator('[data-pack="rules/salt-road.yaml"]').click()
    expect(entry(page, "tables/weather")).to_have_attribute("data-origin", "own")
    from_menu(page, "Rename this pack").get_by_label("File name").fill("our house rules")
    page.keyboard.press("Enter")
    expect(dialog.get_by_role("alert")).to_contain_text("another pack has that name")
    dialog.get_by_label("File name").fill("salt")
    confirm(dialog, "Rename")
    studio.saved("rules/our-house-rules.yaml", "extends: salt\n")
    assert "3-4: Fog" in (rules / "salt.yaml").read_text(encoding="utf-8")

    expect(from_menu(page, "Delete this pack")).to_contain_text("It is the base of “Our house rules”")
    confirm(dialog, "Delete")
    assert [path.name for path in rules.iterdir()] == ["our-house-rules.yaml"]
    (rules / "our-house-rules.yaml").unlink()
    expect(page.get_by_role("button", name="A new game")).to_be_visible()
    drop(page.locator(".welcome"), "fens.yaml", b"format: 1\ntitle: The Fens\n")
    expect(dialog).to_contain_text("Found a pack")
    confirm(dialog, "Import")
    studio.saved("rules/fens.yaml", "title: The Fens")
    page.close()


def test_the_outline_by_keyboard(studio):
    shutil.rmtree(studio.folder / "rules", ignore_errors=True)
    (studio.folder / "rules").mkdir()
    page = studio.open()
    dialog, keys = page.get_by_role("dialog"), page.keyboard
    (studio.folder / "rules/trail.yaml").write_text(TRAIL, encoding="utf-8")
    expect(entry(page, "tables/loot")).to_have_text("<img src=x onerror=boom()>")

    keys.press("Control+k")
    keys.type("fog")
    expect(page.locator("[data-item]")).to_have_text(["WeatherWet <b>fog</b>"])
    keys.press("Escape")
    expect(page.locator("[data-item]")).to_have_count(3)
    keys.press("ArrowDown")
    keys.press("ArrowDown")
    expect(entry(page, "tables/loot")).to_be_focused()

    replace_text(page, "[Gold, Gems]", "[Gold, Gems")
    studio.saved("rules/trail.yaml", "Gems\n")
    expect(page.locator("[data-item]")).to_have_count(3)
    replace_text(page, "[Gold, Gems", "[Gold, $(nothing)]")
    expect(entry(page, "tables/loot")).to_have_attribute("data-fault", "error")
    expect(entry(page, "tables/loot")).to_be_focused()
    keys.press("Delete")
    confirm(dialog, "Delete")
    expect(entry(page, "tables/loot")).to_have_count(0)

    choose(page, "tables", "weather")
    expect(entry(page, "tables/weather")).to_have_attribute("aria-selected", "true")
    entry(page, "tables/weather").press("F2")
    dialog.get_by_label("Name").fill("Open sky")
    confirm(dialog, "Rename")
    expect(entry(page, "tables/open_sky")).to_have_attribute("aria-selected", "true")

    from_menu(page, "New option", "Add to this pack").get_by_label("Name").fill("Starting gold")
    confirm(dialog, "Add")
    expect(entry(page, "options/starting_gold")).to_have_attribute("aria-selected", "true")
    kept = TRAIL[: TRAIL.index("  loot")] + TRAIL[TRAIL.index("rules:") :]
    added = "\noptions:\n  starting_gold: {type: int, default: 1}\n"
    assert studio.saved("rules/trail.yaml", "starting_gold") == kept.replace("weather", "open_sky") + added
