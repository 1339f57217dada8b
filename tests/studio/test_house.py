"""House rules made by pointing, with the files on the disk as the proof."""

from playwright.sync_api import expect

from studio.running import choose, show_tab

OURS = "rules/our-house-rules.yaml"
TRAIL = """\
format: 1
title: Trail
options:
  pace: {type: 1..9, default: 3}
tables:
  weather:
    roll: d6
    columns: {slow: int}
    rows: {1-3: 0, 4-5: 1, 6: 2}
rules:
  march:
    steps:
      lost: roll(weather).slow  # In leagues.
    returns: {gone: pace - lost}
"""


def test_a_game_gets_house_rules_and_they_are_taken_back(studio_in):
    studio = studio_in({"rules/trail.yaml": TRAIL})
    page = studio.open()
    keys, question = page.keyboard, page.get_by_label("Why are you changing it?")

    # The game's own formula is changed in place, and a fault shows beside it.
    choose(page, "rules", "march")
    show_tab(page, "Grid")
    lost = page.get_by_label("Steps: lost")
    lost.fill("roll(wether).slow")
    lost.press("Enter")
    studio.saved("rules/trail.yaml", TRAIL.replace("roll(weather)", "roll(wether)").__eq__)
    expect(page.locator(".formula-fault")).to_contain_text("Did you mean weather?")
    lost.fill("roll(weather).slow")
    lost.blur()
    studio.saved("rules/trail.yaml", TRAIL.__eq__)

    show_tab(page, "Changes")
    page.get_by_role("button", name="Start house rules for it").click()
    page.get_by_role("button", name="Create").click()
    expect(page.get_by_text("Nothing is changed yet.")).to_be_visible()
    empty = studio.saved(OURS, "extends: trail")

    # The first cell asks why, and the second joins it.
    choose(page, "tables", "weather")
    show_tab(page, "Grid")
    page.locator('.grid-cells [row-id="r2"] [col-id="1"]').click()
    keys.type("5\n")
    question.fill("<b>Storms</b> bite")
    question.press("Enter")
    card = page.locator('[data-change="tables/weather"]')
    expect(card).to_contain_text("mean slow0.67→1.17")  # 4/6 and 7/6.
    expect(card).to_contain_text("mean gone2.33→1.83")
    page.locator('.grid-cells [row-id="r0"] [col-id="1"]').click()
    keys.type("1\n")
    table = "  tables:\n    weather:\n      why: <b>Storms</b> bite\n      rows:\n        6: 5\n"
    studio.saved(OURS, f"{table}        1-3: 1\n")
    card.get_by_role("button", name="Take back row 1-3").click()
    studio.saved(OURS, lambda text: table in text and "1-3: 1" not in text)
    why = card.get_by_label("Why weather is changed")
    expect(why).to_have_value("<b>Storms</b> bite")
    why.fill("Storms: they bite")
    why.press("Enter")
    with_table = studio.saved(OURS, 'why: "Storms: they bite"')

    # Cancel leaves the formula as it was, and going back to the base's removes the change.
    choose(page, "rules", "march")
    gone = page.get_by_label("Results: gone")
    gone.fill("pace")
    gone.press("Enter")
    page.get_by_role("button", name="Cancel").click()
    expect(gone).to_have_value("pace - lost")
    expect(question).to_have_count(0)
    gone.fill("max(pace - lost, 0)")
    gone.press("Enter")
    page.get_by_role("button", name="Make house rule").click()
    studio.saved(OURS, "    march:\n      returns:\n        gone: max(pace - lost, 0)\n")
    expect(card).to_contain_text("together with march")
    page.get_by_role("button", name="Go back to the base's gone").click()
    studio.saved(OURS, with_table.__eq__)
    expect(gone).to_have_value("pace - lost")

    card.get_by_role("button", name="Take back", exact=True).click()
    studio.saved(OURS, empty.__eq__)
    page.locator(".changes-undo").get_by_role("button", name="Undo").click()
    studio.saved(OURS, with_table.__eq__)

    choose(page, "options", "pace")
    pace = page.get_by_role("group", name="Options").get_by_label("Pace")
    pace.fill("4")
    pace.press("Enter")
    question.fill("Horses")
    question.press("Enter")
    studio.saved(OURS, "  options:\n    pace:\n      why: Horses\n      default: 4\n")
    assert (studio.folder / "rules/trail.yaml").read_text() == TRAIL
