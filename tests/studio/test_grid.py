"""The Grid tab, driven as a designer would, with the files on the disk as the proof."""

import re

from playwright.sync_api import expect

from studio.running import choose, show_tab

PATH = "rules/trail.yaml"
LONG = "".join(f"      {number}: Thing {number}\n" for number in range(1, 1001))
TRAIL = f"""\
format: 1
title: Trail
options:
  harsh: {{type: bool, default: no}}
  pace: {{type: 1..9, default: 3}}  # Leagues a day.
tables:
  weather:
    roll: 2d6
    columns: {{sky: text, slow: int}}
    rows:
      2-5: [Dry, +0]  # Mostly.
      6-8: ['<img src=x onerror=alert(1)>', 1]
      9-12: [Wet, 2]
  finds:
    roll: d1000
    rows:
{LONG}rules:
  march: {{formula: if harsh then pace - roll(weather).slow else pace}}
"""


def cell(page, row, column):
    return page.locator(f'.grid-cells [row-id="r{row}"] [col-id="{column}"]')


def clipboard(page, kind, text=""):
    """Send the focused element a copy or a paste, and return what is then on its clipboard."""
    return page.evaluate(
        """([kind, text]) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            document.activeElement.dispatchEvent(new ClipboardEvent(kind, { clipboardData, cancelable: true }));
            return clipboardData.getData("text/plain");
        }""",
        [kind, text],
    )


def test_a_table_and_the_options_are_edited_in_the_grid(studio_in):
    wanted = TRAIL.replace("\n", "\r\n")
    studio = studio_in({PATH: wanted})
    page = studio.open()
    keys = page.keyboard

    def becomes(*changes):
        nonlocal wanted
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            wanted = wanted.replace(old.replace("\n", "\r\n"), new.replace("\n", "\r\n"))
        studio.saved(PATH, wanted.__eq__)

    choose(page, "tables", "weather")
    show_tab(page, "Grid")
    expect(cell(page, 0, 3)).to_have_text("27.8%")
    expect(cell(page, 1, 1)).to_have_text("<img src=x onerror=alert(1)>")

    # Typing runs ahead of the server, and a narrower key leaves a gap that one click fills.
    cell(page, 1, 0).click()
    for text, key in (("6", "Tab"), ("Fog, thick", "Tab"), ("3", "Enter")):
        keys.type(text)
        keys.press(key)
    becomes("6-8: ['<img src=x onerror=alert(1)>', 1]", "6: ['Fog, thick', 3]")
    expect(page.locator(".grid-note")).to_contain_text("covers a roll of 7–8")
    page.get_by_role("button", name="Add 7–8").click()
    keys.type("Hail\n")
    keys.press("Alt+ArrowUp")
    becomes("      9-12: [Wet, 2]\n", "      9-12: [Wet, 2]\n      7–8: [Hail, 0]\n")
    expect(page.locator(".grid-note")).to_have_count(0)
    keys.press("Control+Delete")
    becomes("      9-12: [Wet, 2]\n", "")
    keys.press("Control+z")
    becomes("      7–8:", "      9-12: [Wet, 2]\n      7–8:")

    expect(cell(page, 3, 1)).to_have_text("Hail")
    cell(page, 3, 0).click()
    clipboard(page, "paste", '7\t"Hail,\nhard"\t1\r\n8-9\tSnow\t4\r\n')
    becomes("7–8: [Hail, 0]\n", '7: ["Hail,\\nhard", 1]\n      8-9: [Snow, 4]\n')
    expect(page.locator(".grid-note")).to_contain_text("Two rows of weather cover a roll of 9")
    keys.press("Shift+ArrowDown")
    keys.press("Shift+ArrowRight")
    assert clipboard(page, "copy") == '7\t"Hail,\nhard"\n8-9\tSnow'

    page.get_by_role("button", name="Add a column").click()
    page.get_by_label("Heading").fill("Twice")
    page.get_by_label("It holds").click()
    page.get_by_role("option", name="Worked out from other columns").click()
    page.get_by_role("dialog").get_by_label("Formula").fill("slow * 2")
    page.get_by_role("dialog").get_by_role("button", name="Add", exact=True).click()
    becomes("slow: int}", "slow: int, twice: {formula: slow * 2}}")
    expect(cell(page, 4, 3)).to_have_text("8")

    # Only the rows in sight are on the page.
    choose(page, "tables", "finds")
    expect(cell(page, 0, 1)).to_have_text("Thing 1")
    cell(page, 0, 1).click()
    keys.press("Control+ArrowDown")
    keys.type("A crown\n")
    becomes("Thing 1000", "A crown")
    assert page.locator(".grid-cells [role=row]").count() < 80

    choose(page, "options", "pace")
    form = page.get_by_role("group", name="Options")
    form.get_by_label("Pace").fill("12")
    keys.press("Enter")
    expect(form.locator(".option-line.is-selected").get_by_role("alert")).to_contain_text("9")
    form.get_by_label("Pace").fill("4")
    form.get_by_role("switch", name="Harsh").click()
    becomes("default: 3", "default: 4", "default: no", "default: yes")


def test_a_cell_of_a_base_becomes_a_house_rule(studio_in):
    base = TRAIL.replace(LONG, "      1-1000: Thing\n")
    studio = studio_in({"rules/friday.yaml": "format: 1\ntitle: Friday\nextends: trail\n", PATH: base})
    page = studio.open()
    choose(page, "tables", "weather")
    show_tab(page, "Grid")
    cell(page, 2, 2).click()
    page.keyboard.type("5\n")
    page.get_by_role("dialog").get_by_role("textbox").fill("Mud")
    page.keyboard.press("Enter")
    studio.saved("rules/friday.yaml", "9-12: {slow: 5}")
    expect(cell(page, 2, 2)).to_have_class(re.compile("is-changed"))
    cell(page, 2, 2).click()
    expect(page.locator(".grid-status")).to_have_text("The base game has 2 here.")
    assert (studio.folder / PATH).read_text() == base
