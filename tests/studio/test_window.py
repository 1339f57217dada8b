"""The window as a whole."""

from playwright.sync_api import expect

from studio.running import replace_text

TRAIL = "format: 1\ntitle: Trail\ntables:\n  weather:\n    roll: 1d6\n    rows:\n      1-3: Dry\n      4-6: Wet\n"


def test_typing_reaches_the_outline_and_the_disk(studio_in):
    studio = studio_in({"rules/trail.yaml": TRAIL})
    page = studio.open()
    replace_text(page, "weather", "skies")
    expect(page.locator('[data-item="tables/skies"]')).to_be_visible()
    assert studio.saved("rules/trail.yaml", "skies") == TRAIL.replace("weather", "skies")
