"""Writing that could be read otherwise than it was meant draws a message, and its innocent neighbours do not."""

import re

import pytest

from helpers import diagnostics_of, load_text
from rulec.syntax.text_keys import parse_text_key


def messages(yaml):
    return [f"{each.severity} {each.code}" for each in diagnostics_of(yaml)]


def table(*lines):
    return "tables:\n  t:\n" + "".join(f"    {line}\n" for line in lines)


@pytest.mark.parametrize(
    ("lines", "wanted"),
    [
        (["rows:", "  - Wolf", "   - Bear", "  - Troll"], ["error yaml"]),
        (["rows:", "- Wolf", "", "    - Bear", "    - Troll"], ["error yaml"]),
        (["rows:", "  - Wolf", "   -Bear"], ["error yaml"]),
        (["rows: [a]", "notes:", "  - One.", "   - Two."], ["error yaml"]),
        (["rows:", "  - A wolf, which has", "    -2 to hit", "  - Troll"], []),
        (["rows:", '  - "Wolf', '    - or bear"', "  - >", "    Troll", "    - or not"], []),
        (["rows: [", "  Wolf,", "  Bear", "  Troll,", "]"], ["warning yaml"]),
        (["rows: [wolf", "       bear]"], ["warning yaml"]),
        (["rows: [Wolf, Bear, Giant", "       Spider]"], []),
        (["rows: [", "  A wolf that has lost", "  its pack,", "  Troll", "]"], []),
        (["rows: [", "  Giant", "    Spider,", "  Troll", "]"], []),
        (["roll: d2", "rows: {1: [Rare], 2: Common}"], ["warning yaml"]),
        (["roll: d1", "rows: {1: [Rare]}"], ["warning yaml"]),
        (["rows: [[Rare], Common]"], ["error yaml"]),
        (["rows: [Common, [Rare]]"], ["warning yaml"]),
        (["roll: d2", "rows: [[1, [Rare]], [2, Common]]"], ["warning yaml"]),
        (["roll: d1", "by: {n: 1..2}", "across: [1, 2]", "rows: {1: [[Rare], Common]}"], ["warning yaml"]),
        (["columns: {tag: text or none}", "rows: {A: [Rare], B: Common}"], ["warning yaml"]),
        (["columns: {tag: text}", "rows: {A: [Rare], B: [Common]}"], []),
        (["columns: {tags: list of text}", "rows: {A: [Rare], B: []}"], []),
        (["roll: d2", "rows: [[1, '[Rare]'], [2, Common]]"], []),
    ],
)
def test_lists_and_brackets(lines, wanted):
    assert messages(table(*lines)) == wanted


def test_the_hint_for_a_link_keeps_all_its_brackets():
    (error,) = diagnostics_of(table("roll: d1", "rows: {1: [[Goblin]]}"))
    assert '"[[Goblin]]"' in error.hint


def test_the_texts_of_one_key_are_not_required_of_another():
    assert messages(table("by: {a: text, b: text}", "rows: [[A | B, X, p], [C, X, q], [any, Y, r]]")) == []


def test_a_formula_may_go_on_with_a_minus():
    assert load_text("rules:\n  r:\n    formula: 5\n      - 2\n").module.r() == 3


def rule(formula):
    return f"rules:\n  r:\n    inputs: {{n: 1..9}}\n    formula: 'n > 0 and {formula}'"


@pytest.mark.parametrize(
    "formula",
    ["6d10>=7", "6d10 >= 7", "7 <= 6d10", "3d10>7", "(n)d10>=7", "3d6! >= 5", "5d6==6", "6d10<=3", "2d6 == 1"],
)
def test_a_comparison_meant_die_by_die(formula):
    (warning,) = diagnostics_of(rule(formula))
    assert (warning.severity, warning.code) == ("warning", "pool")
    counting, adding = re.findall("`(.+?)`", warning.hint)
    assert messages(rule(f"{counting} > 0 and {adding}")) == []


@pytest.mark.parametrize(
    "formula",
    ["2d6 >= 7", "2d6>=5", "3d6 <= 4", "3d6<=4", "3d6<=n", "3d6==3", "d20>=2", "2d20kh1>=2", "4dF>=1", "6d10>=30"],
)
def test_a_comparison_of_the_total(formula):
    assert messages(rule(formula)) == []


def keyed(*keys):
    return table("by: {k: text or none}", "rows:", *(f"  '{key}': r{at}" for at, key in enumerate(keys)))


def test_a_text_key_lists_texts_between_bars():
    t = load_text(keyed("Medium | Low", r"A \| B|none", r"Red\, Blue", r"War \or Peace", "otherwise")).module.t
    texts = ["Medium", "Low", "A | B", None, "Red, Blue", "War or Peace", "Medium | Low", "A"]
    assert [t(text).result for text in texts] == ["r0", "r0", "r1", "r1", "r2", "r3", "r4", "r4"]


def test_not_before_a_list_matches_neither():
    t = load_text(keyed("not A | B", "otherwise")).module.t
    assert [t(text).result for text in "ABC"] == ["r1", "r1", "r0"]
    assert [parse_text_key(key).words for key in ("A|B", "not A | B", r"A\, B")] == [
        "A or B",
        "neither A nor B",
        "A, B",
    ]


@pytest.mark.parametrize("key", ["Medium, Low", "Medium or Low", "medium,low", "Tiny, Low, or Medium", "1, 2"])
def test_a_text_key_that_looks_like_a_list(key):
    (warning,) = diagnostics_of(keyed("High", key, "otherwise"))
    assert (warning.severity, warning.code) == ("warning", "key")
    *_, barred, escaped = re.findall("`(.+?)`", warning.hint)
    assert messages(keyed("High", barred, escaped, "otherwise")) == []
    assert load_text(keyed(escaped, "otherwise")).module.t(key).result == "r0"


@pytest.mark.parametrize(
    "keys",
    [
        ["Sword", "Sword, long"],
        ["Axe", "Sword, Long", "Sword, Short"],
        ["Doe, Jane", "Roe, Jo"],
        ["1,000", "Hit or miss"],
    ],
)
def test_a_text_key_that_only_holds_a_comma(keys):
    assert messages(keyed(*keys, "otherwise")) == []
