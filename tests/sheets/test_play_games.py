"""Plays each bundled game in Chromium, and compares what the page shows with Python on the same dice.

Each test plays a few of a game's rules and tables. With RULEC_CASES=50 it plays them all.
"""

import json
from functools import cache
from random import Random

import pytest
from playwright.sync_api import expect

import rulec
from helpers import ROOT
from random_packs import seeds
from rulec.diagnostics import Report
from rulec.sheets.render import render_sheets
from sheets.filling_forms import fill_form
from sheets.in_worker import Scripts
from sheets.same_calls import in_python, random_inputs
from sheets.test_web_browser import PHONE, visit  # noqa: F401

GAMES = sorted(path.name for path in (ROOT / "rules").iterdir())
DEVICES = {"phone": PHONE, "laptop": {"viewport": {"width": 1366, "height": 768}}}

# The page draws no die for a row that was picked by name, so the faces are read on their way from the worker.
KEEP_FACES = """() => {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    if (message.job === "ask") {
      const keep = ({ data }) => (window.faces = data.dice?.map(({ face }) => face));
      this.addEventListener("message", keep, { once: true });
    }
    post.call(this, message);
  };
}"""
SHOWN = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const indent = (step) => "  ".repeat(step.style.getPropertyValue("--depth"));
  return {
    lines: all(".answer-line").map((line) => line.textContent),
    refusal: document.querySelector("p.refusal")?.textContent ?? null,
    dice: all(".answer-dice span + b").map((face) => face.textContent.replace("−", "-")),
    story: all(".answer-steps p").map((step) => indent(step) + step.textContent),
    overflows: document.documentElement.scrollWidth > innerWidth,
  };
}"""


def described(html):
    return json.loads(Scripts(html).texts["play-description"])


@cache
def game_and_page(game):
    """The game, and the GM's page that plays the most of it."""
    program = rulec.load(ROOT / "rules" / game).program
    files = render_sheets(program, {"html"}, None, Report())
    own = [name for name, sheet in program.pack.sheets.items() if not sheet.for_players]
    pages = [files[f"{name}.html"] for name in own] or files.values()
    playing = [page for page in pages if 'id="play-description"' in page]
    return program, max(playing, key=lambda page: len(described(page)["entries"]))


def some_of(entries, random):
    rules, tables = ([each for each in entries if each["kind"] == kind] for kind in ("rule", "table"))
    return [each for group in (rules, tables) for each in random.sample(group, min(len(group), len(seeds(2))))]


def open_forms(page, entry):
    article = page.locator(f'[id="{entry["anchors"][0]}"]')
    toolbar = article.locator(".toolbar", has=page.get_by_label(f"Options: {entry['title']}", exact=True))
    toolbar.locator(".opener").click()
    return toolbar.locator("+ .drawer form")


def throw(form, faces):
    form.get_by_role("button", name="Real dice").click()
    box = form.get_by_label("Faces thrown")
    box.fill(", ".join(map(str, faces)))
    box.press("Enter")


def check_answer(page, expected, where):
    shown = page.evaluate(SHOWN)
    assert (shown["lines"], shown["refusal"]) == (expected.lines, expected.refusal), where
    assert shown["dice"] == [str(face) for face in expected.faces if isinstance(face, int)][:40], where
    assert shown["story"] == expected.story, where
    assert not shown["overflows"], where
    expect(page.locator(".answer-line, p.refusal").first).to_be_in_viewport()


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("game", GAMES)
def test_the_page_shows_what_python_gives(visit, game, device):  # noqa: F811
    """On the phone the page rolls, and Python replays its dice. On the laptop Python rolls, and the GM types them."""
    program, html = game_and_page(game)
    description, random = described(html), Random(device)
    page, types, turns = visit(html, **DEVICES[device]), description["types"], 0
    page.evaluate(KEEP_FACES)
    for entry in some_of(description["entries"], random):
        if not any(action["random"] or action["inputs"] for action in entry["actions"]):
            continue
        forms = open_forms(page, entry)
        for at, action in enumerate(entry["actions"]):
            inputs = random_inputs(action["inputs"], types, random)
            expected = in_python(program, entry["name"], inputs, turns)
            if action["kind"] == "draw" or not expected:
                continue
            fill_form(form := forms.nth(at), action["inputs"], inputs, types)
            page.evaluate("document.querySelector('.answer-title')?.remove()")
            if device == "laptop" and expected.faces:
                throw(form, expected.faces)
            else:
                form.locator("[type=submit]").click()
            expect(page.locator(".answer-title"), f"{entry['name']} {inputs}").to_contain_text(entry["title"])
            if device == "phone":
                expected = in_python(program, entry["name"], inputs, page.evaluate("faces"))
            check_answer(page, expected, (entry["name"], inputs))
            turns += 1
    assert turns


@pytest.mark.parametrize("device", DEVICES)
def test_a_deck_is_drawn_to_its_end(visit, device):  # noqa: F811
    program, html = game_and_page("lantern-moor")
    decks = [entry for entry in described(html)["entries"] if "cards" in entry]
    deck = min(decks, key=lambda entry: len(entry["cards"]))
    table, page = program.pack.tables[deck["name"]], visit(html, **DEVICES[device])
    page.evaluate(KEEP_FACES)
    form = open_forms(page, deck).first
    form.get_by_label("How many", exact=True).fill(str(sum(table.weights)))
    form.locator("[type=submit]").click()
    expect(page.locator(".answer-lines")).to_have_count(sum(table.weights))
    drawn = [face for face in page.evaluate("faces") if face in table.choice.members]
    assert [drawn.count(card) for card in table.choice.members] == list(table.weights)
    names = page.locator(".answer-lines > :first-child").all_text_contents()
    assert names == [in_python(program, table.name, {"name": card}, 0).lines[0] for card in drawn]
    expect(page.get_by_text("No cards left.").first).to_be_visible()
