"""Mixed measures, percentages, labels, footnote marks and baskets, beyond what the conformance cases cover."""

import json
from fractions import Fraction
from random import Random

import pytest

from helpers import ROOT, diagnostics_of, load_text, run_cli
from rulec import load

PATH = ROOT / "tests/conformance/packs/shop.yaml"
SHOP = PATH.read_text(encoding="utf-8")
HOUSE = "format: 1\ntitle: House\nextends: ./shop.yaml\n"


def with_rule(**body):
    return f"{SHOP}  it: {json.dumps(body, ensure_ascii=False)}\n"


def printed(*args):
    result = run_cli(*args)
    assert result.exit_code == 0, result.output
    return " ".join(result.output.split())


def saved(folder, text, name="shop"):
    (folder / f"{name}.yaml").write_text(text, encoding="utf-8")
    return folder / f"{name}.yaml"


def sheet(path, *options):
    printed("build", path, "--out", path.parent / "out", "--only", "md", *options)
    return "".join(each.read_text(encoding="utf-8") for each in sorted((path.parent / "out").rglob("*.md")))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("10 gp 5 sp", "10 gp 5 ep", "Add `ep`|Did you mean"),
        ("10 gp 5 sp", "10 gp 5", "Give each number its unit"),
        ("10 gp 5 sp", "10 gp 5 gp", "`gp` comes twice"),
        ("10 gp 5 sp", "10 gp.", "without the full stop"),
        ("10 gp 5 sp", "10 gp per day", "nothing but numbers and units"),
        ("10 gp 5 sp", "10-20 gp", "nothing but numbers and units"),
        ("10 gp 5 sp", "10 gp + 5 sp", "nothing but numbers and units"),
        ("default: 1 gp 5 sp", "default: 1 gp*", "Only a table's cell"),
        ("[2 sp, 3,", "[2 sp, 100%,", "give it the type `number`"),
        ("[2 sp, 3,", "[2 sp, 5 ft 3 in,", "declare a measure"),
        ("[2 sp, 3,", "[2 sp, 10³,", "Leave out `³`"),
        ("mixed: [gp, sp, cp]", "mixed: [gp, silver]", "has no unit `silver`"),
        ("mixed: [gp, sp, cp]", "mixed: gp", "mixed: yes"),
        ("goods: weapons or gear", "goods: {type: weapons or gear, mixed: yes}", "beside `units`"),
        ("goods: weapons or gear", "goods: weapons or int", "`int` is not a table of named rows"),
        ("goods: weapons or gear", "goods: weapons or geer", "Did you mean `gear`"),
        ("Ruby:", "axe:", "a row of both `weapons` and `gear`"),
        ("item.motto", "item.damage", "Add `damage` to the columns of `gear`"),
        ("item.motto", "item.moto", "Did you mean `motto`"),
        ("breaks: number, motto: text", "breaks: number, motto: {one_of: [Sharp, Heavy]}", "the same type"),
        ("{over 6 ft: Giant}", "{over 7 ft: Giant}", "no row `over 7 ft` to label"),
        ("{over 6 ft: Giant}", "{over 6 ft: Giant, over 72 in: Big}", "two labels"),
        ("{over 6 ft: Giant}", "{over 6 ft: [a, b]}", "a piece of text"),
        ("formula: size", "formula: size + 1 sq", "no unit `sq`"),
        ("formula: size", "formula: size / 1 m2 * 1 gp 2 ft", "`money` has no unit `ft`"),
        ("formula: size", "formula: size / 1 m2 * 1 gp 2 gp", "one unit twice"),
        ("formula: size", "formula: size / 1 m2 * 5 ft 10", "Give each number its unit"),
        ("formula: size", "formula: size + 7%2", "a mod b"),
        ("formula: size", "formula: size > 0 and d100 <= 25%", "write `100 * 25%`"),
        ("list of goods}", "{type: list of goods, default: [2 Ael]}}", "no member `Ael`"),
        ("list of goods}", "{type: list of goods, default: [1.5 Ale]}}", "must be a whole number"),
        ("list of goods}", "{type: list of goods, default: [99999999999 Ale]}}", "limit of 10,000"),
    ],
)
def test_a_fault_gets_its_cure(old, new, words):
    assert old in SHOP
    said = " ".join(f"{each.message} {each.hint}" for each in diagnostics_of(SHOP.replace(old, new, 1)))
    assert any(each in said for each in words.split("|")), said
    assert "Add `gp" not in said


def test_a_percent_unit_is_not_taken_for_a_share():
    pack = with_rule(formula="weapons.Axe.breaks > 10%").replace("types:", "types:\n  skill: {units: {'%': 1}}")
    assert "write `10 / 100`" in diagnostics_of(pack)[0].hint


def test_random_baskets_come_to_what_a_till_would_say():
    random, module = Random(14), load_text(SHOP).module
    coppers = {"Sword": 1050, "Axe": 400, "Ale": 5, "Torch": 1, "Ruby": 2000, "10 foot pole": 20}
    for _ in range(300):
        lines = [(random.randint(1, 9), random.choice(list(coppers))) for _ in range(random.randint(1, 4))]
        typed = [random.choice(["{0} {1}", "{1} x{0}", "{0} × {1}"]).format(*line) for line in lines]
        total = sum(count * coppers[name] for count, name in lines)
        coins = zip((total // 100, total // 10 % 10, total % 10), ("gp", "sp", "cp"), strict=True)
        words = " ".join(f"{count} {coin}" for count, coin in coins if count)
        assert module.bill(typed) == Fraction(total, 100)
        assert module.price(Fraction(total, 100)) == module.price(words) == words


def test_any_printed_amount_reads_back_as_itself():
    random, module = Random(4), load_text(with_rule(inputs={"amount": "money"}, formula="amount")).module
    for _ in range(300):
        amount = Fraction(random.randint(-5000, 5000), random.randint(1, 400))
        assert module.it(module.price(amount)) == amount


def test_the_command_line_reads_and_prints_as_the_book_does():
    assert printed("run", PATH, "bill", "basket=[3 Ale, Sword x2]") == "21 gp 1 sp 5 cp"
    assert "row Giant: tall" in printed("run", PATH, "statures", "tall=6 ft 2 in", "--explain")
    assert "Breaks: 12.5%" in printed("run", PATH, "weapons", "name=Axe")


def test_odds_of_a_random_purchase(tmp_path):
    path = saved(tmp_path, with_rule(inputs={"basket": "list of goods"}, formula="basket[d4].cost"))
    odds = load(path).odds("it", {"basket": ["Ale", "Ale", "Ale", "Sword"]})
    assert odds.outcomes == {Fraction(1, 20): Fraction(3, 4), Fraction(21, 2): Fraction(1, 4)}
    assert "Mean 2 gp 6 sp 6.25 cp" in printed("odds", path, "it", "basket=[3 Ale, Sword]")


def test_a_range_of_mixed_amounts_goes_by_its_smallest_unit(tmp_path):
    path = saved(tmp_path, with_rule(inputs={"tall": "height"}, formula="d2 * 0 + tall / 1 in"))
    said = printed("odds", path, "it", "tall=5..5 ft 2 in")
    assert "5 ft 60" in said and "5 ft 1 in 61" in said and "5 ft 2 in 62" in said


def test_a_roll_on_either_table_gives_an_item(tmp_path):
    steps = {"found": {"type": "goods", "formula": "if d2 == 1 then roll(weapons) else roll(gear)"}}
    path = saved(tmp_path, with_rule(steps=steps, returns={"dear": "found.cost > 5 gp"}))
    assert load(path).odds("it", {}, of="dear").outcomes[True] == Fraction(1, 4) + Fraction(1, 10)


def test_an_explanation_gives_a_shared_cell(tmp_path):
    rule = with_rule(inputs={"item": "goods"}, steps={"dear": "item.cost > 5 gp"}, returns=["dear"])
    assert "Axe’s Cost 4 gp" in printed("run", saved(tmp_path, rule), "it", "item=Axe", "--explain")


def test_a_sheet_keeps_marks_labels_and_amounts(tmp_path):
    kits = (
        "tables:\n  kits:\n    columns: {has: list of goods, best: goods}\n    rows: {Guard: [[2 Torch*, Axe], Axe†]}"
    )
    text = sheet(saved(tmp_path, SHOP.replace("tables:", kits)))
    for cell in ("1d8+2\\*", "4 gp†", "12.5%‡", "—\\*", "1\\*\\*", "Giant", "2 Torch\\*, Axe", "Axe†"):
        assert f"| {cell} |" in text
    assert "- **The result** is Item’s Motto\n" in text


def test_labels_on_a_grid():
    pack = """
        tables:
          t:
            by: {level: 1..2, armour: 1..2}
            across: [1, 2]
            labels: {1: Novice, armour: {2: Plate}}
            rows: {1: [a, b], 2: [c, d]}
        """
    labels = [[key.label for key in row.keys] for row in load_text(pack).pack.tables["t"].rows]
    assert labels == [["Novice", ""], ["Novice", "Plate"], ["", ""], ["", "Plate"]]


@pytest.mark.parametrize(
    ("change", "labels"),
    [
        ("{labels: {up to 54 in: Small}}", ["Small", "", "Giant"]),
        ("{labels: {over 72 in: Huge}}", ["", "", "Huge"]),
        ("{labels: {over 6 ft: none}}", ["", "", ""]),
        ("{remove: [over 6 ft], outside: clamp}", ["", ""]),
        ("{remove: [over 6 ft], add: {73+: vast}, labels: {73+: Ogre}}", ["", "", "Ogre"]),
    ],
)
def test_a_house_rule_changes_labels(tmp_path, change, labels):
    saved(tmp_path, SHOP)
    house = saved(tmp_path, f"{HOUSE}change: {{tables: {{statures: {change}}}}}", "house")
    assert [row.keys[0].label for row in load(house).program.pack.tables["statures"].rows] == labels
    # A row that goes is listed under its label, so the label needs no line of its own.
    assert ("| Giant |" if len(labels) == 2 else "Printed key of row") in sheet(house)


def test_diff_tells_of_marks_and_mixed_units(tmp_path):
    old = saved(tmp_path, SHOP, "old")
    new = saved(tmp_path, SHOP.replace("4 gp†", "40 sp").replace("[gp, sp, cp]", "yes"), "new")
    said = printed("diff", new, old)
    assert "removed footnote mark of cost in row Axe: †" in said
    assert "mixed: gp, sp, cp → pp, gp, sp, cp" in said
    assert "40 sp" not in said


def test_a_secret_table_is_not_told_through_a_basket(tmp_path):
    pack = with_rule(formula="bill([Ruby])").replace("  gear:\n", "  gear:\n    secret: yes\n")
    text = sheet(saved(tmp_path, pack + "sheets:\n  aid: {audience: players}\n"))
    assert "Sword" in text
    assert "Ruby" not in text and "Gear" not in text


def test_exports_say_that_labels_are_lost(tmp_path):
    pack = "format: 1\ntitle: T\ntables:\n  t: {roll: d2, labels: {1: Low}, rows: {1: a, 2: b}}\n"
    for target in ("csv", "roll20"):
        assert "`labels`" in printed("export", saved(tmp_path, pack), "--to", target, "--out", tmp_path / target)


def test_import_types_marked_percent_and_mixed_columns(tmp_path):
    rows = ["Name,Dice,Morale,Lair,Tall,Price", "Orc,9d8+2*,12†,25%,5 ft 10 in,1 gp 5 sp", "Rat,1d4,5,2.5%,4 in,2 cp"]
    (tmp_path / "foes.csv").write_text("\n".join(rows), encoding="utf-8")
    (tmp_path / "ranks.csv").write_text("Height,Rank\nup to 4 ft 6 in,low\n4 ft 7 in-6 ft,mid\nover 6 ft,top\n")
    printed("import", tmp_path / "foes.csv", tmp_path / "ranks.csv", "--out", tmp_path / "book.yaml")
    module = load(tmp_path / "book.yaml").module
    assert list(vars(module.foes("Orc")).values()) == ["Orc", "9d8+2", 12, Fraction(1, 4), 70, "1 gp 5 sp"]
    assert module.ranks("4 ft 8 in").rank == "mid"


def test_diff_gives_a_mean_in_mixed_units(tmp_path):
    old, new = (
        saved(tmp_path, with_rule(formula=f"{die} * 1 gp"), name) for die, name in (("d4", "old"), ("d6", "new"))
    )
    assert "2 gp 5 sp → 3 gp 5 sp" in printed("diff", new, old)
