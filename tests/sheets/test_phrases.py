"""Sheets speak as a rulebook does: no code, and nothing that reads two ways."""

from itertools import product

import pdfplumber
import pytest

from helpers import first_sheet, load_text, run_cli
from rulec.diagnostics import Report
from rulec.model.types import in_words
from rulec.sheets.view.compose import compose
from rulec.sheets.view.rules import rule_steps
from rulec.wording.formulas import Wording

WORLD = """
types:
  money: {units: {cp: 1, gp: 100}}
  time: {units: {day: 1, days: 1}}
options:
  grim: {type: bool, default: no}
tables:
  gems: {rows: [agate, opal]}
  cards: {deck: yes, columns: {worth: int}, rows: {Ace: 1, King: 2, Queen: 3}}
rules:
  it:
    inputs: {a: int, b: int, c: int, p: bool, q: bool, xs: list of int, hand: list of cards, attack: dice}
    formula: >-
      %s
"""


def said(lines):
    return [f"{line.label} {line.text}".strip() for line in lines]


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("max(1, roll(attack) - b)", "(a roll of Attack) − B, but no less than 1"),
        ("max(1, roll(attack)) - b", "(a roll of Attack, but no less than 1) − B"),
        ("min(floor(a / 2), 20)", "A ÷ 2, rounded down, but no more than 20"),
        ("min(max(a, 5), 3)", "(A, but no less than 5), but no more than 3"),
        ("max(a, b - c)", "the higher of A and (B − C)"),
        ("abs(a - b)", "the gap between A and B"),
        ("abs(a + b)", "(A + B) without its sign"),
        ("2d6 * 1 gp", "2d6 gp"),
        ("1 cp * (a + 1)", "(A + 1) cp"),
        ("d4 * 1 day", "1d4 days"),
        ("a * 10 gp", "A × 10 gp"),
        ("a * 1/2", "half of A"),
        ("0.5 * (a + b)", "half of (A + B)"),
        ("a + (if p then 2 else 0)", "A + (2 if P)"),
        ("count(x >= 5 for x in xs)", "how many of Xs are 5 or more"),
        ("count(x > x * x for x in xs)", "the number of times that X > X × X, checking each X in Xs"),
        ("sum(card.worth for card in hand)", "the total Worth in Hand"),
        ("xs + [a]", "Xs followed by A"),
        ("length(xs) == 0", "there is nothing in Xs"),
        ("not p and q", "(not P) and Q"),
        ("not (a in xs)", "A is not among Xs"),
        ("a in [1, 2] or p", "(A is one of 1 or 2) or P"),
        ("grim and p", "“Grim” is on (here it is off) and P"),
        ("not grim", "“Grim” is off (as it is here)"),
        ("draw(cards, a, without = hand)", "as many cards as A, drawn from Cards, leaving out Hand"),
        ("list(gem.result for gem in rolls(gems, a))", "as many rolls on Gems as A"),
        ("rolls(gems, d4)", "1d4 rolls on Gems"),
    ],
)
def test_a_formula_reads_as_in_a_rulebook(formula, words):
    pack = load_text(WORLD % formula).pack
    assert Wording(pack).words(pack.rules["it"].result.value) == words


def test_formulas_that_nest_differently_never_read_the_same():
    shapes = [
        "({} - b)",
        "(b - {})",
        "max({}, 1)",
        "max({}, c)",
        "max(c, {})",
        "floor({} / 2)",
        "abs({})",
        "({} * 0.5)",
    ]
    formulas = [outer.format(inner.format("a")) for outer, inner in product(shapes, repeat=2)]
    rules = "".join(
        f"  r{at}:\n    inputs: {{a: int, b: int, c: int}}\n    formula: {each}\n" for at, each in enumerate(formulas)
    )
    pack = load_text(f"rules:\n{rules}").pack
    assert len({Wording(pack).words(rule.result.value) for rule in pack.rules.values()}) == len(formulas)


def test_steps_that_are_yes_or_no_stay_put_or_share_a_name():
    pack = load_text("""
        rules:
          it:
            inputs: {speed: int}
            steps:
              same: speed == 3
              run:
                for: lap in 1..3
                start: {lead: 0}
                next: {lead: if same then lead + lap else lead}
            returns: {speed: speed * 2, lead: run.lead}
    """).pack
    assert said(rule_steps(pack, pack.rules["it"])) == [
        "Same is yes if Speed = 3; otherwise no",
        "Run starts with:",
        "Lead = 0",
        "For each Lap from 1 to 3:",
        "Lead becomes:",
        "if Same, then Lead + Lap",
        "otherwise it stays as it is",
        "Resulting speed = Speed × 2",
        "Gives: Speed, Lead",
    ]


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("gm_goals", "GM goals"),
        ("max_hp", "Max HP"),
        ("npcs", "NPCs"),
        ("hpx_gem", "Hpx gem"),
        ("STR_save", "STR save"),
    ],
)
def test_abbreviations_keep_their_capitals(name, label):
    assert in_words(name) == label


@pytest.mark.parametrize(
    ("value", "typed", "printed"),
    [
        ("1/2", "Leap at $(n) times their Might.", "Leap at half their Might."),
        ("2", "Leap at $(n) times their Might.", "Leap at twice their Might."),
        ("3", "Leap at $(n) times their Might.", "Leap at 3 times their Might."),
        ("1/4", "Carry $(n) times the load.", "Carry a quarter of the load."),
        ("0.5", "Go. $(n) times as far.", "Go. Half as far."),
        ("1", "Rest $(n) times a day.", "Rest once a day."),
        ("2", "Reroll $(n) times.", "Reroll twice."),
        ("2", "The first $(n) times the bell rings.", "The first 2 times the bell rings."),
        ("2", "Roll 1 or $(n) times.", "Roll 1 or 2 times."),
        ("2", "Roll 1–$(n) times.", "Roll 1–2 times."),
        ("2", "Use $(n) timestamps.", "Use 2 timestamps."),
        ("2", "Roll $(n) times $(n).", "Roll 2 times 2."),
    ],
)
def test_a_multiplier_in_prose_reads_as_it_is_spoken(value, typed, printed):
    yaml = f"options: {{n: {{type: number, default: {value}}}}}\nrules:\n  it:\n    about: {typed}\n    formula: n"
    assert load_text(yaml).pack.rules["it"].info.about == printed


def test_a_multiplier_reads_the_same_among_emphasis():
    yaml = """
        markup: markdown
        options: {n: {type: int, default: 2}}
        rules: {it: {about: Deal **$(n) times the damage** at once., formula: n}}
    """
    assert load_text(yaml).pack.rules["it"].info.about == "Deal twice the damage at once."


def test_the_words_around_a_secret_multiplier_do_not_give_it_away():
    yaml = """
        options: {n: {type: int, default: %d, secret: yes}}
        rules: {it: {about: Deal $(n) times the damage., formula: 1}}
        sheets: {guide: {audience: players}}
    """
    for value in (2, 3):
        assert first_sheet(load_text(yaml % value)).entries[0].about == ("Deal [ask your GM] times the damage.",)


def relay(legs, show):
    steps = "".join(f"      leg_{at}: leg_{at - 1} + d6\n" for at in range(1, legs + 1))
    return (
        f"format: 1\ntitle: Relay\nrules:\n  relay:\n    inputs: {{leg_0: int}}\n    steps:\n{steps}"
        f"    returns: {{last: leg_{legs}}}\nsheets:\n  one: {{show: [{show}]}}\n  two: {{show: [{show}]}}\n"
    )


@pytest.mark.parametrize(("legs", "show"), [(22, "relay"), (40, "{rule: relay, steps: yes}")])
def test_a_rule_prints_every_step_if_it_is_short_or_is_asked_to(legs, show):
    report = Report()
    sheets = compose(load_text(relay(legs, show)), None, report)
    assert len(sheets[0].entries[0].steps) == legs + 2
    assert report.in_order() == []


def test_a_rule_too_long_to_word_prints_its_inputs_and_results_and_its_author_is_told_once(tmp_path):
    (tmp_path / "relay.yaml").write_text(relay(23, "relay"), encoding="utf-8")
    result = run_cli("build", tmp_path / "relay.yaml", "--out", tmp_path / "out", "--only", "pdf", "--strict")
    assert result.exit_code == 0
    assert result.output.count("warning[long-rule]") == 1
    with pdfplumber.open(tmp_path / "out/sheets/relay/one.pdf") as pdf:
        text = " ".join(pdf.pages[0].extract_text().split())
    assert "Leg 0" in text and "Gives: Last" in text and "Leg 7" not in text


BASE = """
format: 1
title: Base
options: {fee: {type: int, default: 5}, toll: {type: int, default: 5}}
tables:
  cards: {deck: yes, columns: {worth: int}, rows: {Ace: 1, King: 2}}
  pile: {columns: {how_many: int}, rows: {Ace: 1, King: 3}}
  finds: {rows: [Pay $(fee), Pay $(toll)]}
  arms: {columns: {max_hp: int, cost: int}, rows: {Axe: [1, 2], Cap: [1, 1], Dart: [1†, 1]}}
"""
HOUSE = """
format: 1
title: House
extends: base
change:
  tables:
    cards: {deck: no}
    pile: {weight: how_many}
    finds: {rows: {1: Pay $(toll)}}
    arms: {rows: {Axe: [3†, 2], Cap: [1†, 1]}, add: {Club: [4†, 1]}, remove: [Dart]}
"""


def test_the_changes_handout_holds_no_code_and_says_each_thing_once(tmp_path):
    for name, text in (("base", BASE), ("house", HOUSE)):
        (tmp_path / f"{name}.yaml").write_text(text, encoding="utf-8")
    run_cli("build", tmp_path / "house.yaml", "--out", tmp_path / "out", "--only", "md")
    page = (tmp_path / "out/sheets/house/changes.md").read_text(encoding="utf-8").replace("*", "")
    assert "Now: a table, on which a row can come up again. It was a deck." in page
    assert "Chance of each row: equal → by its How many" in page
    assert "| Pay 5 | → | Pay 5 (worked out differently) |" in page
    assert [line for line in page.splitlines() if "ootnote" in line] == ["> - Cap, Max HP: gains the footnote mark †"]
    assert "$" not in page and "_" not in page
