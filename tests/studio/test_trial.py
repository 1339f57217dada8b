"""The Try it tab."""

import re

from playwright.sync_api import expect

from studio.running import choose, replace_text, show_tab

MOOR = """\
format: 1
title: Moor
options:
  depth: {type: int, default: 12}
tables:
  weather:
    roll: 1d6
    rows:
      1-2: <img src=x onerror=missing()>
      3-6: "{a|Wet} {b}"
rules:
  ford:
    inputs:
      strength: -2..3
      load: {type: 0..9, default: 0}
    steps:
      total: d20 + strength - load
      across: total >= depth
    returns: [total, across]
  horde:
    formula: 1000d1000kh500 * 900d900kh400
"""


def pick(page, label, option):
    page.locator(".view-trial .q-select").filter(has=page.get_by_text(label, exact=True)).click()
    page.get_by_role("option", name=option, exact=True).click()
    expect(page.get_by_role("listbox")).to_have_count(0)


def test_a_rule_is_tried_charted_and_kept_as_an_example(studio_in):
    studio = studio_in({"rules/moor.yaml": MOOR})
    page = studio.open()
    show_tab(page, "Try it")
    view = page.locator(".view-trial")
    answer, chart = view.get_by_role("status", name="Answer"), view.locator(".trial-chart svg")
    expect(view.get_by_text("Choose a rule or table")).to_be_visible()

    # The odds of `horde` are far too much work, and nothing waits for them.
    choose(page, "rules", "horde")
    expect(answer).to_have_text(re.compile(r"^[\d,]{11,}$"))
    replace_text(page, "1000d1000kh500 * 900d900kh400", "2d2")
    expect(view.get_by_text("Mean 3.00, median 3")).to_be_visible()

    choose(page, "tables", "weather")
    expect(chart).to_contain_text("{a|Wet} {b}")
    expect(chart).to_contain_text("66.67%")
    chart.hover(position={"x": 250, "y": 16})
    expect(view.locator(".trial-tooltip")).to_contain_text("<img src=x onerror=missing()>")

    choose(page, "rules", "ford")
    view.get_by_label("Strength", exact=True).fill("7")
    expect(view.get_by_text("must be at most")).to_be_visible()
    view.get_by_label("Strength", exact=True).fill("2")
    expect(chart).to_contain_text("55.00%")
    view.get_by_text("Step by step").click()
    expect(view.get_by_role("group", name="Steps")).to_contain_text("Given Strength")
    total = int(re.search(r"\d+", answer.inner_text())[0])
    replace_text(page, "d20 + strength", "d20 + 1 + strength")
    expect(answer).to_contain_text(f"Total: {total + 1}Across")
    expect(chart).to_contain_text("60.00%")

    pick(page, "Vary", "Strength")
    expect(view.get_by_role("cell")).to_contain_text(["40.00%", "45.00%", "50.00%", "55.00%", "60.00%", "65.00%"])
    pick(page, "And vary", "Load")
    view.get_by_label("Range of Load").fill("8..9")
    expect(view.get_by_role("columnheader")).to_have_text(["Strength", "Load 8", "Load 9"])
    expect(view.get_by_role("row").last.get_by_role("cell").last).to_have_text("20.00%")

    view.get_by_label("Your own dice").fill("9")
    expect(answer).to_have_text("Total: 12Across: yes")
    view.get_by_role("button", name="Save as example").click()
    example = (
        "    examples:\n      - given: {strength: 2}\n        dice: [9]\n        expect: {total: 12, across: yes}\n"
    )
    assert f"    returns: [total, across]\n{example}  horde:" in studio.saved("rules/moor.yaml", "examples")
    expect(view.get_by_role("img", name="Passing")).to_be_visible()

    choose(page, "options", "depth")
    replace_text(page, "default: 12", "default: twelve")
    expect(view.get_by_text("this is the last answer")).to_be_visible()
    replace_text(page, "twelve", "13")
    expect(view.get_by_text("across should be yes, but is no")).to_be_visible()
    view.get_by_role("button", name="Roll again").click()
    expect(view.get_by_label("Your own dice")).to_have_value("")
    view.get_by_role("button", name="Try Example 1").click()
    expect(view.get_by_label("Your own dice")).to_have_value("9")
    expect(answer).to_have_text("Total: 12Across: no")
