"""The playable page: its size, how soon it is usable, and how soon it answers a tap, with the processor slowed."""

import re
import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cold_build import ROOT
from playwright.sync_api import sync_playwright

import rulec
from rulec.diagnostics import Report
from rulec.sheets.render import render_sheets

SLOWDOWN, LOADS, TABLES = 4, 3, 300
PRESS_MS = 80  # A tap is timed from when the finger lifts, after resting this long.
DEVICES = {
    "phone": {"viewport": {"width": 390, "height": 750}, "has_touch": True},
    "laptop": {"viewport": {"width": 1366, "height": 768}, "has_touch": True},
}
PICTURE = re.compile(r"data:image/[\w+]+;base64,[\w+/=]*")
# An urgent task that is posted from an animation frame runs once that frame is painted, and before the next.
STOPWATCH = """
const painted = () => new Promise((resolve) => requestAnimationFrame(() => {
  scheduler.postTask(() => resolve(performance.now()), { priority: "user-blocking" });
}));
let tapped;
addEventListener("pointerup", (event) => (tapped = event.timeStamp), true);
window.nextAnswer = () => new Promise((resolve) => {
  const watcher = new MutationObserver(async () => {
    watcher.disconnect();
    const now = await painted();
    resolve({ sinceOpened: now, sinceTap: now - tapped });
  });
  watcher.observe(document.querySelector("[role=log]"), { childList: true });
});
window.fillIn = (button) => {
  const opener = button.parentElement.querySelector(".opener");
  opener?.click();
  for (const field of button.closest("article").querySelectorAll("form:first-of-type :is(input, select)")) {
    if (field.value || !field.checkVisibility() || field.closest(".real-dice")) continue;
    field.value = field.options ? field.options[1].value : "3";
    for (const name of ["input", "change"]) field.dispatchEvent(new Event(name, { bubbles: true }));
  }
  opener?.click();
};
"""
FIRST_TAP = """
addEventListener("DOMContentLoaded", () => {
  window.firstAnswer = nextAnswer();
  fillIn(document.querySelector(FIRST_BUTTON));
  document.querySelector(FIRST_BUTTON).click();
});
"""


class Timing(NamedTuple):
    """In seconds."""

    usable: float
    tap: float


def pages_of(folder):
    return render_sheets(rulec.load(folder).program, {"html"}, None, Report())


def size_of(html):
    return len(PICTURE.sub("", html).encode())


def many_tables(folder):
    """Each has ten rows. One row throws dice, and one rolls on the last table, far down the page."""
    lines = ["format: 1", "title: Many tables", "tables:"]
    for number in range(TABLES):
        rows = [f"Find {row} of hoard {number}" for row in range(8)] + ["$(2d6) coins"]
        rows.append(f"A map to $(roll(hoard{TABLES - 1}))" if number < TABLES - 1 else "Nothing")
        lines += [f"  hoard{number}:", "    rows:", *(f"      - {row}" for row in rows)]
    folder.mkdir()
    (folder / "pack.yaml").write_text("\n".join(lines), encoding="utf-8")
    return pages_of(folder)["reference.html"]


def buttons_that_answer(browser, address):
    """Selectors for up to six entries, spread down the page, that answer once each empty field holds a 3."""
    page = browser.new_page()
    page.add_init_script(STOPWATCH)
    page.goto(address)
    anchors = page.locator("article:has(.split .go)").evaluate_all("all => all.map(each => each.id)")
    found = []
    for anchor in anchors[:: max(1, len(anchors) // 12)]:
        selector = f'[id="{anchor}"] .split .go'
        answers = page.locator("[role=log] > *").count()
        page.locator(selector).first.evaluate("each => { fillIn(each); each.click(); }")
        page.wait_for_timeout(100)
        if page.locator("[role=log] > *").count() > answers:
            found.append(selector)
    page.close()
    return found[:: -(-len(found) // 6)]


def one_visit(browser, address, device, buttons):
    page = browser.new_page(**device)
    page.add_init_script(STOPWATCH + FIRST_TAP.replace("FIRST_BUTTON", repr(buttons[0])))
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    page.goto(address)
    usable, taps = page.evaluate("firstAnswer")["sinceOpened"], []
    for selector in buttons:
        button = page.locator(selector).first
        button.evaluate("each => { fillIn(each); each.scrollIntoView({ block: 'start' }); }")
        page.wait_for_timeout(300)  # A reader, too, stops scrolling before tapping.
        page.evaluate("() => { window.answer = nextAnswer(); }")
        box = button.bounding_box()
        finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
        page.wait_for_timeout(PRESS_MS)
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        taps.append(page.evaluate("answer")["sinceTap"])
    assert page.locator("[role=log] > *").count() == len(buttons) + 1, "a tap was not answered"
    page.close()
    return usable / 1000, [tap / 1000 for tap in taps]


def timing(browser, address, device, buttons):
    """The median time until usable, and the median time of the slowest button."""
    usable, taps = zip(*(one_visit(browser, address, device, buttons) for _ in range(LOADS)), strict=True)
    return Timing(median(usable), max(map(median, zip(*taps, strict=True))))


def measure():
    """Yield each page's name, its size, its timing on each device, and whether it is a bundled game's."""
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        pages = {}
        for game in sorted(ROOT.glob("rules/*/")):
            sheet, html = max(pages_of(game).items(), key=lambda each: size_of(each[1]))
            pages[f"`{game.name}/{sheet}`"] = html, True
        pages[f"{TABLES} tables"] = many_tables(Path(name) / "many"), False
        for title, (html, is_bundled) in pages.items():
            (file := Path(name) / "page.html").write_text(html, encoding="utf-8")
            buttons = buttons_that_answer(browser, file.as_uri())
            timings = {kind: timing(browser, file.as_uri(), device, buttons) for kind, device in DEVICES.items()}
            yield title, size_of(html), timings, is_bundled
