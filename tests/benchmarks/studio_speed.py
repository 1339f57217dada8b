"""The studio on a bundled game: how soon each view follows a key, its memory over many edits, and a long grid."""

import shutil
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Event, Thread

import psutil
from cold_build import ROOT, megabytes
from playwright.sync_api import sync_playwright

sys.path.append(str(ROOT / "tests"))
from studio.running import Studio, choose, show_tab

GAME, TURNS, EDITS, ROWS = "prowlers-paragons", 9, 200, 1000
REST = 1500  # The milliseconds for which the designer looks at one result before making the next edit.
PUT_CURSOR_AFTER = """(text) => {
  const view = document.querySelector(".view-text .cm-content").cmTile.root.view;
  view.dispatch({ selection: { anchor: view.state.doc.toString().indexOf(text) + text.length }, scrollIntoView: true });
  view.focus();
}"""
# Resolves, at the first frame that shows a new element of this kind, with the seconds since the last key.
WATCH = """(selector) => {
  const before = new Set(Array.from(document.querySelectorAll(selector), (each) => each.src));
  let typed;
  addEventListener("keydown", (event) => (typed = event.timeStamp), { capture: true, once: true });
  window.shown = new Promise(function look(resolve, reject) {
    const isNew = (each) => !before.has(each.src) && each.complete !== false;
    if ([...document.querySelectorAll(selector)].some(isNew)) resolve((performance.now() - typed) / 1000);
    else if (performance.now() - typed > 30000) reject(new Error(`no new ${selector} came`));
    else requestAnimationFrame(() => look(resolve, reject));
  });
}"""
SCROLL = """async () => {
  const box = [...document.querySelectorAll(".grid-cells *")].find(
    (each) => each.scrollHeight > each.clientHeight + 9999 && getComputedStyle(each).overflowY !== "hidden");
  const frames = [];
  for (let step = 0; step < 300; step += 1) {
    frames.push(await new Promise(requestAnimationFrame));
    box.scrollTop += 60;
  }
  if (box.scrollTop < 17000) throw new Error("the grid did not scroll");
  return frames.slice(1).map((time, at) => (time - frames[at]) / 1000);
}"""
UNDERLINE, PAGE, PDF = ".view-text .is-error.underline", "rulec-page-frame iframe:not(.is-loading)", ".view-pdf img"


@contextmanager
def studio_on(fill):
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        fill(Path(name, "rules"))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with closing(Studio(name, browser)) as studio:
            yield studio, studio.open()


def after_key(page, key, selector):
    page.evaluate(WATCH, selector)
    page.keyboard.press(key)
    return page.evaluate("shown")


def edit_title(page, tab, selector):
    show_tab(page, tab)
    page.locator(selector).first.wait_for()
    page.evaluate(PUT_CURSOR_AFTER, ": The Environment")


def following(page, tab, selector):
    edit_title(page, tab, selector)
    for turn in range(TURNS):
        page.wait_for_timeout(REST)
        yield after_key(page, chr(ord("a") + turn), selector)


def underlining(page):
    page.locator(PAGE).wait_for()
    choose(page, "rules", "fall")
    page.wait_for_timeout(REST)
    page.evaluate(PUT_CURSOR_AFTER, "falling(distance")
    for _ in range(TURNS):
        page.wait_for_timeout(REST)
        yield after_key(page, "z", UNDERLINE)
        page.keyboard.press("Backspace")
        page.locator(UNDERLINE).wait_for(state="detached")
    page.locator(".file-switcher").click()
    page.get_by_role("option", name="pack.yaml").click()


def peak_over_edits(studio, page):
    """Half the edits have the page in front, and half the PDF. Every fifth waits for it, and the rest cut it short."""
    server, sizes, done = psutil.Process(studio.process.pid), [], Event()

    def watch():
        while not done.wait(0.1):
            sizes.append(megabytes(server))

    Thread(target=watch, daemon=True).start()
    for tab, selector in (("Page", PAGE), ("PDF", PDF)):
        edit_title(page, tab, selector)
        for edit in range(EDITS // 2):
            key = chr(ord("a") + edit % 26) if edit % 10 < 5 else "Backspace"
            if edit % 5 == 4:
                after_key(page, key, selector)
            else:
                page.keyboard.press(key)
                page.wait_for_timeout(300)
    done.set()
    return max(sizes)


def long_table(rules):
    rules.mkdir()
    rows = "".join(f"      {number}: [Thing {number}, {number % 7}]\n" for number in range(1, ROWS + 1))
    head = f"format: 1\ntitle: Long\ntables:\n  finds:\n    roll: d{ROWS}\n    columns: {{name: text, worth: int}}\n"
    (rules / "long.yaml").write_text(f"{head}    rows:\n{rows}", encoding="utf-8")


def measure():
    """Yield each figure's name, its seconds or megabytes, and its target."""
    with studio_on(lambda rules: shutil.copytree(ROOT / "rules" / GAME, rules / GAME)) as (studio, page):
        yield "A fault is underlined", median(underlining(page)), 0.3
        yield "The page follows", median(following(page, "Page", PAGE)), 1
        yield "The PDF follows", median(following(page, "PDF", PDF)), 3
        yield f"Memory over {EDITS} edits", peak_over_edits(studio, page), 800
    with studio_on(long_table) as (_, page):
        choose(page, "tables", "finds")
        show_tab(page, "Grid")
        page.locator(".grid-cells").get_by_text("Thing 3", exact=True).wait_for()
        page.wait_for_timeout(REST)
        yield f"A frame of scrolling {ROWS:,} rows, 95th percentile", quantiles(page.evaluate(SCROLL), n=20)[-1], 0.034
