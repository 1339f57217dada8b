"""`rulec diff`, the marks on sheets and the `changes` handout agree. Every figure here is worked out by hand."""

import json

import pytest

from helpers import first_sheet, load_text, pack_text, run_cli
from rulec import pipeline


@pytest.fixture
def outputs(tmp_path):
    def run(base, change):
        (tmp_path / "base.yaml").write_text(pack_text(base), encoding="utf-8")
        (tmp_path / "top.yaml").write_text(pack_text(f"title: Top\nextends: base\nchange: {change}"), encoding="utf-8")
        built = run_cli("build", tmp_path / "top.yaml", "--out", tmp_path / "out", "--only", "md")
        diff = run_cli("diff", tmp_path / "top.yaml")
        assert (built.exit_code, diff.exit_code) == (0, 0), built.output + diff.output
        found = {path.stem: path.read_text(encoding="utf-8") for path in (tmp_path / "out/sheets/top").iterdir()}
        return {name: text.replace("*", "").replace("\\", "") for name, text in found.items()} | {"diff": diff.stdout}

    return run


@pytest.fixture
def diff(tmp_path):
    def run(old, new, *flags):
        for name, text in (("old", old), ("new", new)):
            (tmp_path / f"{name}.yaml").write_text(pack_text(text), encoding="utf-8")
        result = run_cli("diff", tmp_path / "new.yaml", tmp_path / "old.yaml", *flags)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


FALL = """
rules:
  pool: {inputs: {ft: int}, formula: floor(ft / 10)}
  between: {inputs: {ft: int}, formula: pool(ft)}
  fall: {about: Roll a d6 for each 10 ft., inputs: {ft: int}, formula: (between(ft))d6}
sheets:
  screen: {layout: screen, show: [fall]}
  both: {show: [between, pool]}
"""


def test_a_changed_helper_is_told_under_the_rule_that_is_printed(outputs):
    found = outputs(FALL, "{rules: {pool: {why: Ouch., formula: floor(ft / 5)}}}")
    for said in ("◆ House rule", "Pool: has changed", "Now: The result is Ft ÷ 5, rounded down", "Why: Ouch."):
        assert said in found["screen"]
    assert "Changed by: Pool" in found["both"]
    assert found["both"].count("Now:") == 1
    assert "Affects: Between, Fall" in found["changes"]
    assert "Odds with ft 5\n    mean result: 0 → 3.5" in found["diff"]


def test_a_changed_unit_reads_as_amounts(outputs):
    base = """
    types: {dist: {units: {ft: 1, square: 5}}}
    rules: {in_reach: {about: You reach 2 squares., inputs: {d: dist}, formula: d <= 2 square}}
    """
    found = outputs(base, "{types: {dist: {replace: {units: {ft: 1, square: 10}}}}}")
    assert all("square: 5 ft → 10 ft" in text and "reworded" not in text for text in found.values())
    assert found["reference"].count("square: 5 ft → 10 ft") == 2
    assert "With d 20 ft\n    result: no → yes" in found["diff"]


@pytest.mark.parametrize(
    "change",
    ["{rules: {hit: {inputs: {bonus: {default: 1}}}}}", "{types: {edge: {replace: {type: int, default: 1}}}}"],
)
def test_a_default_reads_as_a_default(outputs, change):
    base = "types: {edge: {type: int, default: 0}}\nrules: {hit: {inputs: {bonus: edge}, formula: d6 + bonus}}"
    found = outputs(base, change)
    assert all("default 0 → 1" in text for text in found.values())
    assert "mean result: 3.5 → 4.5" in found["diff"]


def test_a_change_that_means_nothing_is_nothing_anywhere(outputs):
    base = "tables: {cost: {columns: {gp: number}, rows: {rope: 1/2}}}"
    found = outputs(base, "{tables: {cost: {why: Tidier., rows: {rope: 0.5}}}}")
    assert "No differences" in found["diff"]
    assert "no changes" in found["changes"]
    assert "◆" not in found["reference"]


def test_a_formula_column_that_moves_through_an_option_is_found_everywhere(outputs):
    base = """
    options: {scale: {type: int, default: 2}}
    tables: {walls: {columns: {hard: int, hits: {formula: hard * scale}}, rows: {wood: 3}}}
    """
    found = outputs(base, "{options: {scale: 3}}")
    assert "row wood, hits: 6 → 9" in found["diff"]
    assert "| wood, Hits | 6 | → | 9 |" in found["changes"]
    assert "Was: 6 (wood, Hits)" in found["reference"]


def test_rows_are_listed_in_the_order_of_the_table(diff):
    table = "tables: {t: {by: {n: 1..6}, rows: {%s}}}"
    old, new = table % "1: a, 2-3: b, 4: c, 5-6: d", table % "1: x, 2: y, 3: z, 4: w, 5: u, 6: v"
    (changed,) = json.loads(diff(old, new, "--format", "json"))["changes"]
    assert [edit["key"] for edit in changed["edits"]] == ["1", "2-3", "2", "3", "4", "5-6", "5", "6"]


WALK = "rules: {r: {steps: {w: {for: n in 1..2, start: {t: 0}, steps: {%s}, next: {t: t + a - b}}}, returns: w.t}}"


@pytest.mark.parametrize(
    ("pack", "old", "new", "said"),
    [
        ("types: {foe: {fields: {%s}}}", "hp: int, ac: int", "ac: int, hp: int", "order of fields: hp, ac → ac, hp"),
        ("tables: {t: {columns: {%s}, rows: {x: [1, 1]}}}", "a: int, b: int", "b: int, a: int", "order of columns"),
        ("rules: {r: {returns: {%s}}}", "a: 1, b: 2", "b: 2, a: 1", "order of results: a, b → b, a"),
        ("types: {far: {units: {%s}}}", "ft: 1, foot: 1", "foot: 1, ft: 1", "base unit: ft → foot"),
        (WALK, "a: d6, b: d8", "b: d8, a: d6", "order of rolls in w: a, b → b, a"),
        ("rules: {r: {inputs: {n: %s}, formula: n}}", "1..6", "1..8", "input n: type 1..6 → 1..8"),
        ("rules: {r: {inputs: {n: int}, formula: (n)d6 + %s}}", "4000", "4001", "4,010.5 → 4,011.5"),
        ("rules: {r: {formula: %s}}", "4d6kh3", "3d6", "mean result: 12.24 → 10.5"),
        ("rules: {r: {inputs: {n: int}, formula: n > %s}}", "4000", "4500", "result: yes → no"),
        ("rules: {r: {inputs: {n: int}, require: {n > 70: No.}, formula: n * %s}}", "2", "3", "result: 200 → 300"),
        ("""rules: {r: {formula: 'if d4 > %s then "hit" else "miss"'}}""", "1", "2", "chance of hit: 75% → 50%"),
        ("rules: {r: {formula: 'list(d2 for n in 1..%s)'}}", "1", "2", "chance of [1]: 50% → 0%"),
        (
            "tables: {t: {by: {n: int}, rows: {up to 640: a, over 640: %s}}}",
            "b",
            "c",
            'With n 641\n    result: "b" → "c"',
        ),
    ],
)
def test_what_is_compared_and_what_it_does(diff, pack, old, new, said):
    assert said in diff(pack % old, pack % new)


def test_a_base_that_only_its_house_rule_mends_is_still_marked(tmp_path):
    (tmp_path / "base.yaml").write_text(pack_text("tables: {t: {roll: d4, rows: {1-3: a}}}"))
    (tmp_path / "top.yaml").write_text(pack_text("extends: base\nchange: {tables: {t: {add: {4: b}}}}"))
    assert run_cli("build", tmp_path / "top.yaml", "--out", tmp_path / "out", "--only", "md").exit_code == 0
    assert "◆ House rule" in (tmp_path / "out/sheets/top/reference.md").read_text(encoding="utf-8")


def test_a_base_is_checked_once_in_a_build(tmp_path, monkeypatch):
    checked, check_pack = [], pipeline.check_pack
    monkeypatch.setattr(pipeline, "check_pack", lambda each: checked.append(each.definitions.name) or check_pack(each))
    (tmp_path / "base.yaml").write_text(pack_text(FALL))
    for name in ("one", "two"):
        (tmp_path / f"{name}.yaml").write_text(pack_text("extends: base\nchange: {rules: {pool: {formula: ft}}}"))
    assert run_cli("build", tmp_path, "--out", tmp_path.parent / "once", "--only", "md").exit_code == 0
    assert sorted(checked) == ["base", "one", "two"]


def test_digit_dice_and_a_die_of_66_sides_are_told_apart(tmp_path):
    pack = "rules: {digits: {formula: d66}, sided: {formula: d(66)}}"
    assert [entry.steps[0].text for entry in first_sheet(load_text(pack)).entries] == ["is 1d66", "is 1d(66)"]
    (tmp_path / "game.yaml").write_text(pack_text(pack))
    assert "on a d(66)" in run_cli("run", tmp_path / "game.yaml", "sided", "--explain").stdout


def house_sheets(tmp_path, base, change):
    (tmp_path / "base.yaml").write_text(pack_text(base), encoding="utf-8")
    (tmp_path / "house.yaml").write_text(pack_text(f"extends: base\nchange: {change}"), encoding="utf-8")
    assert run_cli("build", tmp_path / "house.yaml", "--out", tmp_path / "out", "--only", "md").exit_code == 0
    return {path.stem: path.read_text(encoding="utf-8") for path in (tmp_path / "out/sheets/house").iterdir()}


def test_a_rule_is_marked_for_a_change_behind_another_printed_rule(tmp_path):
    base = """
    rules:
      pool: {inputs: {ft: int}, formula: floor(ft / 10)}
      fall: {about: A d6 per 10 ft., inputs: {ft: int}, formula: (pool(ft))d6}
      pit: {about: A pit does 2d6., formula: fall(20)}
      half: {about: Halve it., inputs: {n: int}, formula: n * 0.5}
    sheets: {s: {show: [fall, pit, half]}}
    """
    sheets = house_sheets(tmp_path, base, "{rules: {pool: {formula: floor(ft / 5)}, half: {formula: n * (1/2)}}}")
    pit, half = sheets["s"].split("## Pit")[1].split("## Half")
    assert "**Changed by:** Fall" in pit
    assert "◆" not in half


def test_a_column_that_only_a_secret_panel_prints_stays_secret(tmp_path):
    base = """
    tables: {shop: {columns: {cost: int, truth: text}, rows: {sword: [10, Cursed], rope: [1, Frayed]}}}
    sheets:
      guide:
        audience: players
        panels: [{show: [{table: shop, columns: [cost]}]}, {secret: yes, show: [{table: shop, columns: [truth]}]}]
    """
    sheets = house_sheets(tmp_path, base, "{tables: {shop: {remove: [rope], rows: {sword: {truth: Blessed}}}}}")
    run_cli("export", tmp_path / "base.yaml", "--to", "csv", "--out", tmp_path / "csv")
    for text in (*sheets.values(), (tmp_path / "csv/shop.csv").read_text(encoding="utf-8")):
        assert "rope" in text
        assert not any(word in text for word in ("Cursed", "Blessed", "Frayed"))


def test_the_effect_on_play_is_tried_at_a_changed_cell(tmp_path):
    base = """
    types: {coin: {units: {cp: 1, gp: 100}}}
    tables: {gear: {columns: {cost: coin}, rows: {sword: 2 gp}}}
    rules: {afford: {inputs: {c: coin}, formula: c >= gear.sword.cost}}
    """
    house_sheets(tmp_path, base, "{types: {coin: {replace: {units: {cp: 1, gp: 200}}}}}")
    assert "With c 200 cp\n    result: yes → no" in run_cli("diff", tmp_path / "house.yaml").stdout
