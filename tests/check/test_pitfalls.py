"""Kinds of fault that other table tools are known for."""

import pytest

from helpers import diagnostics_of, load_text, run_cli


def table(head, *keys):
    rows = "".join(f"      {key}: row {number}\n" for number, key in enumerate(keys, 1))
    return f"tables:\n  t:\n    {head}\n    rows:\n{rows}"


@pytest.mark.parametrize(
    ("pack", "faces", "result"),
    [
        (table("roll: d100", "01-90", "91-00"), [100], "row 2"),
        (table("roll: d%", "01-99", "00"), [100], "row 2"),
        (table("roll: d1000", "001-990", "991-000"), [1000], "row 2"),
        (table("roll: d100 - 1", "00", "01-99"), [1], "row 1"),
        (table("roll: 4dF", "-4 - -1", "0-4"), [-1, -1, 0, 0], "row 1"),
        (table("roll: 4dF", "−4–−1", "0–+4"), [1, 1, 0, 0], "row 2"),
        (table("roll: d66", "11-36", "41-66"), [4, 2], "row 2"),
        (table("roll: d666", "111-366", "411-666"), [3, 6, 6], "row 1"),
        *((table("roll: d10", "1-3", f"4{dash}9", "10"), [9], "row 2") for dash in ("-", "–", "—", " to ", "..")),
    ],
)
def test_a_roll_finds_its_row_with_no_warning(pack, faces, result):
    assert not diagnostics_of(pack)
    game = load_text(pack).module
    dice = game.Dice.fixed(faces)
    assert game.roll_t(dice=dice).result == result
    assert dice.log == faces


@pytest.mark.parametrize(
    ("pack", "expected"),
    [
        (table("roll: d10", "1-7", "9-10"), [("gap", "a roll of 8")]),
        (table("roll: d6", *range(9)), [("unreachable", f"`{key}`") for key in (0, 7, 8)]),
        (table("roll: d100", "1-30", "31-41", "41-50", "51-00"), [("overlap", "a roll of 41")]),
    ],
)
def test_faults_name_the_values(pack, expected):
    found = diagnostics_of(pack)
    assert [each.code for each in found] == [code for code, _ in expected]
    assert all(words in each.message for each, (_, words) in zip(found, expected, strict=True))


def test_an_overlap_marks_both_rows():
    (found,) = diagnostics_of(table("roll: d50", "1-41", "41-50"))
    assert [found.marks[0].span.line, found.span.line] == [5, 6]


@pytest.mark.parametrize("key", ["2-Jan", "Jan-02", "1/2/2024", "2024-01-02 00:00:00"])
def test_a_range_turned_into_a_date_is_named(key):
    (found,) = diagnostics_of(table("roll: d4", key, "3-4"))
    assert "into a date" in found.hint


def test_leading_zeros_are_not_octal():
    game = load_text(table("by: {n: int}", "07", "08", "09", "010")).module
    assert [game.t(n).result for n in (7, 8, 10)] == ["row 1", "row 2", "row 4"]


def test_words_that_yaml_would_convert_stay_words():
    words = ["No", "Yes", "off", "null", "1:30", "1e3", "0x1F", "2024-01-02"]
    game = load_text(f"tables: {{t: {{rows: [{', '.join(words)}]}}}}").module
    assert [game.t(n).result for n in range(1, 9)] == words


def test_a_misspelt_table_in_a_row_suggests_the_real_one():
    (found,) = diagnostics_of('tables: {swamp: {rows: [mud, reeds]}, road: {rows: [dust, "$(roll(swmap))"]}}')
    assert (found.code, found.hint) == ("unknown-name", "Did you mean `swamp`?")


def test_a_loop_with_no_way_out_is_shown_and_one_with_a_way_out_runs():
    pack = 'tables: {a: {rows: ["$(roll(b))", "%s"]}, b: {rows: ["$(roll(a))", "$(roll(a))"]}}'
    (found,) = diagnostics_of(pack % "$(roll(b))")
    assert found.code == "cycle"
    assert "a → b → a" in found.message
    game = load_text(pack % "home").module
    assert game.roll_a(dice=game.Dice.fixed([1, 2, 2])).result == "home"


def test_a_name_in_two_files_names_both(tmp_path):
    pack = tmp_path / "trip"
    pack.mkdir()
    (pack / "pack.yaml").write_text("format: 1\ntitle: Trip\n")
    for name in ("hills", "woods"):
        (pack / f"{name}.yaml").write_text("tables: {sights: {rows: [a, b]}}\n")
    result = run_cli("check", pack)
    assert result.exit_code == 1
    assert all(words in result.stderr for words in ("error[duplicate]", "hills.yaml:1", "woods.yaml:1"))


def test_floor_goes_down_below_zero():
    game = load_text("rules: {r: {inputs: {n: int}, formula: floor((n - 10) / 2)}}").module
    assert [game.r(n) for n in (7, 9, 10, 13)] == [-2, -1, 0, 1]


def test_past_the_end_is_refused_or_clamped():
    game = load_text(table("by: {n: int}", "3", "4-6")).module
    with pytest.raises(game.RuleError, match="n 1; its rows cover 3–6"):
        game.t(1)
    game = load_text(table("by: {n: int}\n    outside: clamp", "3", "4-6")).module
    assert [game.t(1).result, game.t(99).result] == ["row 1", "row 2"]


def test_percentile_dice_that_show_00_are_100():
    game = load_text(table("roll: d%", "01-99", "00")).module
    assert game.roll_t(dice=game.Dice.fixed(["00"])).result == "row 2"


def test_a_d10_row_written_0_is_told_to_be_10():
    assert any("write `10`" in each.hint for each in diagnostics_of(table("roll: d10", "1-9", "0")))


def test_not_works_on_text_keys_too():
    game = load_text(table("by: {wood: text}", "elm", "not elm")).module
    assert [game.t(wood).result for wood in ("elm", "oak")] == ["row 1", "row 2"]


def test_named_values_of_a_built_in_need_their_order_only_if_they_roll():
    pack = """
    types: {range: {fields: {lo: int, hi: int}}}
    rules: {r: {inputs: {n: int, l: range}, formula: "clamp(x = n, high = %s, low = %s)"}}
    """
    assert load_text(pack % ("l.hi", "l.lo")).module.r(9, [1, 6]) == 6
    assert [each.code for each in diagnostics_of(pack % ("l.hi + d6", "l.lo - d6"))] == ["arguments"]


@pytest.mark.parametrize(("formula", "codes"), [("6d10 >= tn", ["pool"]), ("(n)d10 >= t", ["pool"]), ("3d6 <= n", [])])
def test_a_pool_is_warned_of_when_its_target_has_a_name(formula, codes):
    rule = f"rules: {{r: {{inputs: {{n: int, t: 2..10}}, formula: '({formula}) and n + t + tn > 0'}}}}"
    assert [each.code for each in diagnostics_of("options: {tn: {type: int, default: 7}}\n" + rule)] == codes
