"""`rulec diff`. Every figure here is worked out by hand."""

import json

import pytest
from markdown_it import MarkdownIt

from helpers import pack_text, run_cli

BASE = """
types:
  distance: {units: {ft: 1, mile: 5280}}
  ground: {one_of: [earth, water]}
options:
  soft: {type: int, default: 1}
tables:
  falling:
    by: {height: distance}
    columns: {hurt: int}
    rows: {up to 1 mile: 2, over 1 mile: 3}
  splash:
    by: {onto: ground}
    rows: {earth: Thud, water: Splash}
  weather:
    roll: d10
    rows: {01-05: Dry, 6-10: Rain}
rules:
  fall:
    about: Water saves $(soft) dice.
    inputs: {height: distance, onto: {type: ground, default: earth}}
    require: {height > 0: Too low.}
    steps:
      pool: falling(height).hurt - (if onto == water then soft else 0)
      damage: (pool)d6
    returns: {damage: damage, hurts: damage >= 12}
    examples:
      - {name: A short fall, given: {height: 30 ft}, dice: [6, 1], expect: {damage: 7}}
      - {given: {onto: earth, height: 30}, dice: [1, 1], expect: {damage: 2}}
  shove:
    formula: fall(10 ft).damage
  brawl:
    formula: shove() + sum(x for x in 1..2)
"""


@pytest.fixture
def diff(tmp_path):
    def run(new, *flags, old=BASE):
        for name, text in (("old", old), ("new", new)):
            (tmp_path / f"{name}.yaml").write_text(pack_text(text), encoding="utf-8")
        other = [] if "extends" in new else [tmp_path / "old.yaml"]
        result = run_cli("diff", tmp_path / "new.yaml", *other, *flags)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "json" in flags else result.stdout

    return run


def house(change):
    return f"title: House\nextends: old\nchange: {change}"


def edits(found):
    return [(each["name"], *edit.values()) for each in found["changes"] for edit in each["edits"]]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("01-05", "1–5"),
        ("up to 1 mile", "up to 5280 ft"),
        ("roll: d10", "roll: 1d10"),
        ("{01-05: Dry, 6-10: Rain}", "{6-10: Rain, 1 to 5: Dry}"),
        ("height > 0", "(height>0)"),
        ("damage >= 12", "damage ≥ 12"),
        ("fall(10 ft)", "fall(height = 10 ft)"),
        ("x for x in", "each for each in"),
        ("default: 1}", "default: +1}"),
    ],
)
def test_spelling_is_no_difference(diff, old, new):
    assert old in BASE
    assert "No differences" in diff(BASE.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("default: 1}", "default: 2}", ("soft", "value", "", "1", "2", "")),
        ("mile: 2", "mile: 1", ("falling", "cell", "up to 1 mile", "2", "1", "")),
        ("(pool)d6", "(pool)d8", ("fall", "step", "damage", "(pool)d6", "(pool)d8", "")),
        (">= 12", "> 12", ("fall", "result", "hurts", "damage >= 12", "damage > 12", "")),
        ("Too low.", "No drop.", ("fall", "require", "height > 0", "Too low.", "No drop.", "")),
        ("saves", "spares", ("fall", "prose", "about", "Water saves 1 dice.", "Water spares 1 dice.", "")),
        ("[earth, water]", "[water, earth]", ("ground", "type", "", "earth, water", "water, earth", "")),
    ],
)
def test_one_change_is_listed_once(diff, old, new, expected):
    assert edits(diff(BASE.replace(old, new), "--format", "json")) == [expected]


def test_a_cell_reaches_callers_examples_and_odds(diff):
    found = diff(house("{tables: {falling: {why: Ouch, rows: {up to 5280 ft: 1}}}}"), "--format", "json")
    assert found["changes"][0]["why"] == ["Ouch"]
    assert [(each["name"], *each["through"]) for each in found["affected"]] == [
        ("fall", "falling"),
        ("shove", "fall"),
        ("brawl", "shove"),
    ]
    fall = next(each for each in found["play"] if each["name"] == "fall")
    assert "recorded dice no longer fit" in fall["examples"][0]["misfit"]
    (odds,) = fall["odds"]  # Both examples give the same inputs.
    assert [(move["of"], move["old"], move["new"]) for move in odds["moves"]] == [
        ("damage", "7", "7/2"),
        ("hurts", "1/36", "0"),
    ]


def test_a_result_that_changes_is_shown_beside_the_old(diff):
    text = diff(house("{rules: {fall: {steps: {damage: (pool)d6 + 5}}}}"))
    assert "Example “A short fall” with height 30 ft, dice 6 1\n    damage: 7 → 12\n    hurts: no → yes" in text
    assert "mean damage: 7 → 12\n    chance of hurts: 2.8% → 58.3%" in text


def test_an_example_that_lacks_a_new_input_no_longer_fits(diff):
    new = "rules: {hit: {inputs: {bonus: int}, formula: d6 + bonus}}"
    old = "rules: {hit: {formula: d6, examples: [{dice: [1], expect: 1}]}}"
    assert "no longer fits: hit also needs bonus" in diff(new, old=old)


def test_a_house_rule_asks_for_odds_with_its_own_examples(diff):
    example = "{given: {height: 2 mile}, of: damage, mean: 13.5}"
    text = diff(house(f"{{rules: {{fall: {{steps: {{damage: (pool)d8}}, add: {{examples: [{example}]}}}}}}}}"))
    assert "Odds with height 2 mile\n    mean damage: 10.5 → 13.5" in text


def test_a_default_that_comes_from_a_type_is_compared(diff):
    pack = "types: {rank: {type: int, default: %d}}\nrules: {hit: {inputs: {level: rank}, formula: level}}"
    assert "Type rank\n  type: default 1 → 2" in diff(pack % 2, old=pack % 1)


def test_a_claimed_mean_is_not_given_where_the_rule_may_refuse(diff):
    pack = "rules: {share: {formula: 6 / (d2 - %d), examples: [{mean: 4.5}]}}"
    text = diff(pack % 1, old=pack % 0)
    assert "no longer has a mean" in text
    assert "chance of a refusal: 0% → 50%" in text


def test_a_roll_table_shows_its_chances(diff):
    text = diff(BASE.replace("01-05: Dry, 6-10", "1-2: Dry, 3-10"))
    assert "chance of Dry: 50% → 20%" in text
    assert "01-05 → 1-2" in text


def test_a_roll_table_with_further_keys_shows_its_rows(diff):
    table = "tables: {luck: {roll: d6, by: {blessed: bool}, rows: [[%s, no, Bad], [%s, no, Good], [1-6, yes, Good]]}}"
    text = diff(table % ("1", "2-6"), old=table % ("1-3", "4-6"))
    assert "chance of Bad (1 / no): 50% → 16.7%" in text
    assert "yes" not in text


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("2 * d6", "spread of damage: ±2.42 → ±3.42"),
        ("2d6!", "cut explosions off"),
        ("9000d1000kh4000", "too large to work out"),
    ],
)
def test_what_a_mean_would_hide_is_said(diff, formula, expected):
    assert expected in diff(BASE.replace("(pool)d6", formula))


def test_a_stack_plays_the_examples_that_its_base_inherited(diff, tmp_path):
    (tmp_path / "game.yaml").write_text(pack_text(BASE), encoding="utf-8")
    middle = "extends: game\nchange: {rules: {fall: {why: Lower, steps: {damage: (pool)d6 + 1}}}}"
    text = diff(house("{rules: {fall: {why: Upper, steps: {damage: (pool)d6 + 2}}}}"), old=middle)
    assert "    damage: 8 → 9" in text
    assert "Upper" in text
    assert "Lower" not in text


def test_markdown_keeps_text_as_text(diff):
    words = "<b>*x*</b> `y` [a](b) @all"
    markdown = diff(
        house(f"{{tables: {{weather: {{why: '{words}', rows: {{1-5: '{words}'}}}}}}}}"), "--format", "markdown"
    )
    page = MarkdownIt().render(markdown)
    assert not any(tag in page for tag in ("<b>", "<em>", "<a "))
    assert "<code>&lt;b&gt;*x*&lt;/b&gt; `y` [a](b) @all</code>" in page
    assert "Why: &lt;b&gt;*x*&lt;/b&gt; `y` [a](b) @\u2060all" in page


def test_long_lists_are_cut_short_unless_all_is_asked_for(diff):
    old, new = (f"tables: {{names: {{rows: {[f'{word} {n}' for n in range(30)]}}}}}" for word in ("Ann", "Bo"))
    assert "and 10 more changes" in diff(new, old=old)
    assert "Ann 29 → Bo 29" in diff(new, "--all", old=old)


def test_a_pack_with_no_base_needs_another(tmp_path):
    (tmp_path / "game.yaml").write_text(pack_text(BASE), encoding="utf-8")
    result = run_cli("diff", tmp_path / "game.yaml")
    assert result.exit_code == 1
    assert "`game` extends no pack" in result.stderr
