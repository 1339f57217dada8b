"""Each kind of change, seen in the generated module."""

import pytest

from house.stacking import CLIFFS, built, change, house, module_of, pack
from rulec.diagnostics import Report
from rulec.pipeline import try_examples


def results(table, rolls):
    return [table(roll).result for roll in rolls]


def rows_of(yaml, table):
    return [row.label for row in built(house(yaml)).pack.tables[table].rows]


def verdicts(files):
    report = Report()
    return len(try_examples(built(files), report)), report.errors


@pytest.mark.parametrize("value", ["3", "{default: 3, why: Wet.}"])
def test_an_option(value):
    assert module_of(f"options: {{soft_landing: {value}}}").fall(30, "water").pool == 1


@pytest.mark.parametrize(
    "parts",
    [
        "remove: [over 50 ft], add: {up to 200 ft: 8, over 200 ft: 20}, rows: {up to 10 ft: {hurt: 0}}",
        "add: {up to 200 ft: 8, over 200 ft: 20}, rows: {<= 10: 0}, remove: '> 50'",
        "add: [[up to 200 ft, 8], [over 200 ft, 20]], rows: [[10 ft or less, 0]], remove: [over 50 ft]",
        (
            "replace: {by: {height: distance}, columns: {hurt: int},"
            " rows: {up to 10: 0, up to 50: 4, up to 200: 8, over 200: 20}}"
        ),
    ],
)
def test_a_lookup(parts):
    falling = module_of(f"tables: {{falling: {{{parts}}}}}").falling
    assert [falling(height).hurt for height in (10, 11, 50, 51, 200, 201)] == [0, 4, 4, 8, 8, 20]


def test_a_new_step_splits_the_one_above_it():
    yaml = "tables: {falling: {add: {up to 20 ft: 2}}}"
    assert [module_of(yaml).falling(height).hurt for height in (10, 20, 21)] == [1, 2, 4]


def test_one_name_of_a_shared_line_changes_alone():
    stuff = module_of("tables: {stuff: {rows: {glass: {cost: 5}, Wood | Steel: {hard: 3}}}}").stuff
    assert [stuff(name).worth for name in ("Cloth", "Glass", "Ice", "Wood", "Steel")] == [2, 10, 2, 6, 27]


def test_named_rows_are_removed_then_added_then_ordered():
    yaml = "tables: {stuff: {order: [Bone, Cloth], add: {Bone | Ice: [3, 3]}, remove: [Glass | Ice]}}"
    assert rows_of(yaml, "stuff") == ["Bone", "Wood", "Steel", "Cloth", "Ice"]
    assert module_of(yaml).stuff("Ice").worth == 9


def test_a_formula_column():
    assert module_of("tables: {stuff: {columns: {worth: {formula: hard + cost}}}}").stuff("Steel").worth == 17


def test_keys_match_by_meaning_and_new_rows_go_before_otherwise():
    yaml = "tables: {loot: {rows: {1–5: Ruby, otherwise: Ash}, add: {00: Crown}}}"
    assert results(module_of(yaml).loot, (5, 6, 99, 100)) == ["Ruby", "Coin", "Ash", "Crown"]


def test_otherwise_can_be_removed():
    yaml = "tables: {loot: {remove: [otherwise], add: {51-100: Air}}}"
    assert results(module_of(yaml).loot, (50, 51)) == ["Coin", "Air"]


@pytest.mark.parametrize("key", ["7 to 9", "'7, 8, 9'", "7..9"])
def test_other_spellings_of_a_key(key):
    assert module_of(f"tables: {{weather: {{rows: {{{key}: Fog}}}}}}").weather(8).result == "Fog"


def test_an_open_key_is_the_rolls_that_it_covers():
    yaml = "tables: {weather: {rows: {10-12: Hail, 6 or less: Sun}}}"
    assert results(module_of(yaml).weather, (2, 7, 12)) == ["Sun", "Rain", "Hail"]


def test_the_roll():
    assert module_of("tables: {weather: {roll: 3d6}}").weather(18).result == "Storm"


@pytest.mark.parametrize(
    ("parts", "names"),
    [
        ("add: [Ed, Flo]", "Ann Bob Cy Di Ed Flo"),
        ("add: Ed", "Ann Bob Cy Di Ed"),
        ("remove: [Bob]", "Ann Cy Di"),
        ("remove: [bob]", "Ann Cy Di"),
        ("remove: [1, 2], rows: {3: Cyd}, add: [Ed]", "Cyd Di Ed"),
        ("add: {5-6: Ed}", "Ann Bob Cy Di Ed Ed"),
        ("remove: [4], add: [Ed]", "Ann Bob Cy Ed"),
        ("rows: {Bob: Rob}", "Ann Rob Cy Di"),
    ],
)
def test_a_plain_list_closes_up_and_its_die_follows(parts, names):
    module, names = module_of(f"tables: {{names: {{{parts}}}}}"), names.split()
    assert results(module.names, range(1, len(names) + 1)) == names
    with pytest.raises(ValueError, match="names"):
        module.names(len(names) + 1)


def test_a_plain_list_stays_one_up_a_stack():
    first = house("tables: {names: {remove: [Ann]}}", name="first")
    module = module_of("tables: {names: {remove: [Cy], add: [Ed, Flo]}}", first)
    assert results(module.names, range(1, 5)) == ["Bob", "Di", "Ed", "Flo"]


def test_several_keys():
    noise = module_of("""
        tables:
          noise:
            remove: [[water, any]]
            rows: [[Earth, 3 to 4, 7]]
            add: [[water, 1, 0], [water, 2+, 6]]
    """).noise
    assert [noise(*keys).loud for keys in [("earth", 2), ("earth", 3), ("water", 1), ("water", 4)]] == [1, 7, 0, 6]


def test_one_row_of_several_keys_needs_no_outer_brackets():
    assert module_of("tables: {noise: {remove: [water, any], add: [[water, 1-4, 3]]}}").noise("water", 1).loud == 3


@pytest.mark.parametrize(
    "parts",
    ["rows: {2–3: {Water: 0}}", "rows: {2-3: [4, 5, 0]}", "rows: [[2-3, water, 0]]"]
    + ["remove: [2-3], add: {2: [4, 5, 0], 3: [7, 8, 9]}"],
)
def test_a_grid(parts):
    splash = module_of(f"tables: {{splash: {{{parts}}}}}").splash
    assert [splash(size, onto).wide for size in (1, 2) for onto in ("earth", "water")] == [2, 3, 5, 0]


def test_a_step():
    yaml = """
        rules:
          fall:
            steps: {damage: "(max(pool, 0))d8"}
            examples: [{given: {height: 5 ft}, dice: [8], expect: {damage: 8}}]
    """
    assert verdicts(house(yaml)) == (1, 0)


def test_an_input_keeps_what_is_not_mentioned():
    assert module_of("rules: {fall: {inputs: {onto: {default: water}}}}").fall(30).pool == 2


def test_all_that_a_rule_can_gain():
    files = house("""
        rules:
          fall:
            steps: {damage: pool * 3 - padding}
            add:
              inputs: {armor: {type: int, default: 0}}
              steps: {padding: armor * 2}
              require: {armor >= 0: No such armor.}
              returns: [padding]
              examples: [{given: {height: 30 ft, armor: 1}, expect: {pool: 4, damage: 10, padding: 2}}]
    """)
    assert verdicts(files) == (1, 0)
    with pytest.raises(ValueError, match="No such armor"):
        built(files).module.fall(30, armor=-1)


def test_all_that_a_rule_can_lose():
    yaml = "rules: {fall: {remove: [onto, damage, height<=1 mile], steps: {pool: falling(height).hurt}}}"
    assert built(house(yaml)).module.fall(9999).pool == 8


def test_results():
    assert module_of("rules: {fall: {returns: {damage: damage * 0}}}").fall(30).damage == 0
    assert module_of("rules: {fall: {remove: {steps: damage}, returns: pool}}").fall(30) == 4


def test_the_text_of_a_requirement():
    with pytest.raises(ValueError, match="Orbit"):
        module_of("rules: {fall: {require: {height <= 1 mile: Orbit.}}}").fall(6000)


@pytest.mark.parametrize(
    "parts",
    [
        "formula: n * 3",
        "add: {steps: {more: n}}, formula: n * 2 + more",
        "replace: {inputs: {n: int}, steps: {thrice: n * 3}, returns: thrice}",
    ],
)
def test_a_caller_follows_the_rule_that_changed(parts):
    assert module_of(f"rules: {{double: {{{parts}}}}}").dent(5) == 11


def test_part_of_a_walk():
    yaml = "rules: {total: {steps: {walk: {for: n in 1..last, next: {so_far: so_far + n * n}}}}}"
    assert module_of(yaml).total(3) == 14
    assert module_of("rules: {total: {steps: {walk: {start: {so_far: 10}}}}}").total(3) == 16


def test_a_type_is_replaced():
    yaml = "types: {distance: {replace: {units: {ft: 1, mile: 5000}}}}"
    with pytest.raises(ValueError, match="Too high"):
        module_of(yaml).fall(5001)


def test_new_things_stand_beside_changes():
    yaml = "options: {bonus: {type: int, default: 1}}\n" + change("rules: {double: {formula: n * 2 + bonus}}")
    assert built(pack("house", yaml, CLIFFS)).module.double(4) == 9


def test_a_bases_example_fails_nothing_and_is_kept():
    files = house("rules: {fall: {remove: [onto], steps: {pool: falling(height).hurt}}}")
    assert verdicts(files) == (0, 0)
    assert len(built(files).pack.base_examples["fall"]) == 1


def test_the_record_of_changes():
    changes = built(house("tables: {stuff: {why: Cheap., rows: {Steel: [8, 3]}}}")).pack.changes
    assert [(each.key, each.column, each.old, each.new, each.why) for each in changes] == [
        ("Steel", "cost", "9", "3", "Cheap.")
    ]
