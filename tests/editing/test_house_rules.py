"""The house rules that the studio writes for an edit of a base."""

import random
from textwrap import dedent, indent

import pytest

from rulec.editing.edits import Refused
from rulec.editing.house_rules.formulas import formulas_of
from rulec.editing.house_rules.requests import (
    AddColumn,
    AddRows,
    MoveRow,
    NewRow,
    RemoveColumn,
    RemoveRows,
    SetCell,
    SetColumnFormula,
    SetFormula,
    SetKey,
    SetOption,
    SetSetting,
    Several,
)
from rulec.editing.house_rules.review import effects, review
from rulec.editing.house_rules.rules import set_own_formula
from rulec.editing.house_rules.writing import house_rule, set_why, starts_a_change, take_back, take_back_part
from rulec.editing.snapshot import Snapshot

HEAD = "format: 1\ntitle: Friday\nextends: game\n"
PARTS = {
    "reach": "options:\n  reach: {type: distance, default: 1 mile}",
    "winds": "tables:\n  winds: {roll: d6, columns: {push: int}, rows: {1–3: 1, 4-5: 2, 6: 3}}",
    "ships": """tables:
  ships:
    columns: {hull: int, guns: {type: int, default: 0}, price: {type: number, formula: hull * 100}}
    rows: {sloop | ketch: [8, 2], barge: {hull: 12}, galleon: [30, 9]}""",
    "finds": "tables:\n  finds: {rows: [oar, cask, rope, cask]}",
    "tolls": """tables:
  tolls:
    by: {size: {type: int, min: 1, max: 3}, armed: bool}
    columns: {coins: int, days: int}
    rows: [[1, yes, 2, 1], [1, no, 1, 1], [2-3, any, 5, 2]]""",
    "leaks": """tables:
  leaks: {roll: d6, by: {wild: bool}, columns: {hurt: int}, across: [no, yes], rows: {1-4: [0, 1], 5-6: [2, 3]}}""",
    "omens": """tables:
  omens: {roll: d6, match: first, rows: [[6, Gull], [4-6, Fog], [4-6, Rain], [otherwise, Calm]]}""",
    "notes": """tables:
  notes: {roll: d2, columns: {say: text, odd: {type: int or none, default: 1}}, rows: {1: ["", ""], 2: {say: b}}}""",
    "stars": "tables:\n  stars: {roll: d2, rows: {1: a *b* c, 2: d}}",
    "hit": """rules:
  hit:
    inputs: {edge: {type: int, default: 0}}
    steps:
      die: {formula: d6 + edge, label: The die}
      grade: {when: {die >= 6: 2, die >= 4: 1, otherwise: 0}}
      run: {for: n in 1..2, start: {total: 0}, next: {total: total + grade}}
    returns: {die: die, total: run.total}""",
    "half": "rules:\n  half: {about: Round down., inputs: {n: int}, formula: floor(n / 2)}",
}


class House:
    """A pack of house rules in memory, over a game that has one of the parts above."""

    def __init__(self, name, text=HEAD, **others):
        game = f"format: 1\ntitle: Game\ntypes:\n  distance: {{units: {{ft: 1, mile: 5280}}}}\n{PARTS[name]}\n"
        texts = {"game": game, "friday": text, **others}
        self.snapshot = Snapshot("nowhere/friday.yaml", {f"nowhere/{key}.yaml": each for key, each in texts.items()})

    def make(self, work, *arguments):
        edits = work(self.snapshot, *arguments)
        assert {edit.path for edit in edits} <= {self.snapshot.place}
        self.snapshot = self.snapshot.after(edits)
        return self

    def ask(self, *requests):
        for request in requests:
            self.make(house_rule, request)
        return self

    @property
    def text(self):
        return self.snapshot.text(self.snapshot.place)

    @property
    def errors(self):
        return [each.message for each in self.snapshot.compiled.diagnostics if each.severity == "error"]

    def rows(self, name):
        assert not self.errors, self.text
        return [(row.label, *row.cells) for row in self.snapshot.compiled.program.pack.tables[name].rows]


def changed(section, name, body):
    return f"{HEAD}\nchange:\n  {section}:\n    {name}:\n{indent(dedent(body).strip(), ' ' * 6)}\n"


SMALLEST = [
    (SetCell("winds", 0, "push", "4"), "rows:\n  1–3: 4", SetCell("winds", 0, "push", "+1")),
    (SetCell("ships", 1, "guns", "1"), "rows:\n  barge: {guns: 1}", SetCell("ships", 1, "guns", "0")),
    (SetCell("ships", 2, "guns", ""), 'rows:\n  galleon: {guns: ""}', SetCell("ships", 2, "guns", "9")),
    (SetCell("finds", 0, "result", "net"), "rows:\n  oar: net", SetCell("finds", 0, "result", "oar")),
    (SetCell("finds", 3, "result", "net"), "rows:\n  4: net", SetCell("finds", 3, "result", "cask")),
    (SetCell("tolls", 2, "days", "3"), "rows:\n  - [2-3, any, {days: 3}]", SetCell("tolls", 2, "days", "2")),
    (SetCell("leaks", 1, "yes", "6"), "rows:\n  5-6: {yes: 6}", SetCell("leaks", 1, "yes", "3")),
    (
        SetCell("omens", 2, "result", "Hail"),
        "remove: [[4-6, {result: Rain}]]\nadd:\n  4-6: Hail",
        SetCell("omens", 2, "result", "Rain"),
    ),
    (RemoveRows("finds", (2,)), "remove: [rope]", None),
    (
        RemoveRows("ships", (2,)),
        "remove: [galleon]",
        AddRows("ships", (NewRow(("galleon",), {"hull": "30", "guns": "9"}),)),
    ),
    (AddRows("finds", (NewRow((), {"result": "net"}),)), "add:\n  - net", RemoveRows("finds", (4,))),
    (AddRows("ships", (NewRow(),)), "add:\n  New row: {hull: 30}", RemoveRows("ships", (3,))),
    (SetKey("winds", 2, "6+"), "remove: [6]\nadd:\n  6+: 3", SetKey("winds", 2, "6")),
    (SetKey("ships", 0, "sloop"), "remove: [ketch]", SetKey("ships", 0, "sloop | ketch")),
    (MoveRow("ships", 2, 1), "order: [galleon, barge]", MoveRow("ships", 1, 2)),
    (MoveRow("finds", 0, 1), "rows:\n  oar: cask\n  2: oar", MoveRow("finds", 1, 0)),
    (
        AddColumn("winds", "Sail loss", "int"),
        "columns:\n  sail_loss: {type: int, default: 0}",
        RemoveColumn("winds", "sail_loss"),
    ),
    (
        SetColumnFormula("ships", "price", "hull * 90"),
        "columns:\n  price: {type: number, formula: hull * 90}",
        SetColumnFormula("ships", "price", "hull*100"),
    ),
    (SetFormula("half", ("about",), "Halve it."), "about: Halve it.", SetFormula("half", ("about",), "Round down.")),
    (SetSetting("winds", "title", "Gales"), "title: Gales", SetSetting("winds", "title", "")),
    (
        SetFormula("half", ("formula",), "ceil(n / 2)"),
        "formula: ceil(n / 2)",
        SetFormula("half", ("formula",), "floor(n/2)"),
    ),
    (
        SetFormula("hit", ("steps", "die"), "d8 + edge"),
        "steps:\n  die: d8 + edge",
        SetFormula("hit", ("steps", "die"), "d6 + edge"),
    ),
    (
        SetFormula("hit", ("steps", "grade", "when", "1", "if"), "die >= 3"),
        "steps:\n  grade:\n    when:\n      die >= 6: 2\n      die >= 3: 1\n      otherwise: 0",
        SetFormula("hit", ("steps", "grade", "when", "1", "if"), "die >= 4"),
    ),
    (
        SetFormula("hit", ("steps", "run", "start", "total"), "1"),
        "steps:\n  run:\n    start:\n      total: 1",
        SetFormula("hit", ("steps", "run", "start", "total"), "0"),
    ),
    (
        SetFormula("hit", ("returns", "die"), "die + 1"),
        "returns:\n  die: die + 1",
        SetFormula("hit", ("returns", "die"), "die"),
    ),
    (
        SetFormula("hit", ("inputs", "edge", "default"), "1"),
        "inputs:\n  edge: {default: 1}",
        SetFormula("hit", ("inputs", "edge", "default"), "0"),
    ),
]


@pytest.mark.parametrize(("request_", "written", "back"), SMALLEST)
def test_the_smallest_change_is_written_and_goes_when_the_base_is_back(request_, written, back):
    house = House(request_.name).make(house_rule, request_, "It: suits us")
    assert house.text == changed(request_.section, request_.name, f'why: "It: suits us"\n{written}')
    assert not house.errors
    if back:
        assert house.ask(back).text == HEAD


def test_an_option_is_short_until_it_has_a_reason():
    house = House("reach")
    assert not starts_a_change(house.snapshot, SetOption("reach", "5280 ft"))
    assert starts_a_change(house.snapshot, SetOption("reach", "9 ft"))
    assert house.ask(SetOption("reach", "9 ft")).text.endswith("options:\n    reach: 9 ft\n")
    house.make(set_why, "options", "reach", "Cramped").ask(SetOption("reach", "8 ft"))
    assert house.text == changed("options", "reach", "why: Cramped\ndefault: 8 ft")
    assert house.ask(SetOption("reach", "5280 ft")).text == HEAD


def test_a_second_change_joins_one_written_by_hand_and_leaves_its_spelling():
    before = changed("tables", "winds", "# Ours.\nrows: {'1 to 3': +4}  # Strong.\nremove: [6]\nadd: {6+: 9}")
    house = House("winds", before).ask(SetCell("winds", 1, "push", "5"), SetCell("winds", 2, "push", "8"))
    assert house.text == before.replace("+4}", "+4, 4-5: 5}").replace("9}", "8}")
    assert house.ask(SetCell("winds", 0, "push", "1")).text == before.replace("'1 to 3': +4", "4-5: 5").replace(
        "9", "8"
    )


def test_the_samples_of_a_new_pack_keep_their_heading():
    before = f"{HEAD}change:\n  # options:\n  #   reach: 2 ft\n"
    house = House("winds", before).ask(SetCell("winds", 0, "push", "4"))
    assert house.rows("winds")[0] == ("1–3", 4)
    assert house.make(take_back, "tables", "winds").text == before


def test_a_stack_is_changed_from_the_top_and_a_settled_conflict_stays_settled():
    one, two = (changed("tables", "winds", f"rows: {{6: {push}}}") for push in (7, 8))
    house = House("winds", HEAD.replace("game", "one"), one=one).ask(SetCell("winds", 2, "push", "3"))
    assert house.rows("winds")[2] == ("6", 3)
    assert "change" not in house.ask(SetCell("winds", 2, "push", "7")).text
    house = House("winds", HEAD.replace("game", "[one, two]"), one=one, two=two)
    assert house.errors
    assert house.ask(SetCell("winds", 2, "push", "9"), SetCell("winds", 2, "push", "7")).rows("winds")[2] == ("6", 7)


def test_a_replaced_table_is_changed_in_place():
    before = changed("tables", "winds", "replace:\n  roll: d2\n  rows:\n    1: Low  # Dull.\n    2: High")
    house = House("winds", before).ask(SetCell("winds", 0, "result", "Still"), MoveRow("winds", 1, 0))
    assert house.text.endswith("rows:\n          2: High\n          1: Still  # Dull.\n")


def test_copied_words_keep_their_meaning_under_other_markup():
    house = House("stars", HEAD + "markup: markdown\n").ask(SetKey("stars", 0, "1-"))
    assert house.rows("stars") == [("1-", "a *b* c"), ("2", "d")]


def test_a_blank_cell_and_one_left_out_each_keep_their_meaning():
    house = House("notes").ask(SetKey("notes", 0, "1-"), SetKey("notes", 1, "2+"))
    assert house.rows("notes") == [("1-", "", None), ("2+", "b", 1)]
    assert House("notes").ask(SetCell("notes", 1, "odd", "")).rows("notes")[1] == ("2", "b", None)


def test_a_paste_can_fill_a_new_column():
    fill = (AddColumn("finds", "worth", "int"), SetCell("finds", 1, "worth", "3"))
    house = House("finds").ask(Several("finds", (*fill, AddRows("finds", (NewRow((), {"result": "net"}),)))))
    assert house.rows("finds") == [
        ("1", "oar", 0),
        ("2", "cask", 3),
        ("3", "rope", 0),
        ("4", "cask", 0),
        ("5", "net", 0),
    ]
    assert [row[1:] for row in house.ask(RemoveColumn("finds", "worth")).rows("finds")[1::3]] == [("cask",), ("net",)]


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        (MoveRow("winds", 0, 1), "order of their keys"),
        (SetKey("winds", 0, "6"), "has the row `6` already"),
        (SetKey("finds", 0, "9"), "numbered for you"),
        (RemoveRows("winds", (0, 1, 2)), "at least one row"),
        (RemoveColumn("ships", "guns"), "cannot take away the base's column"),
        (SetCell("ships", 0, "price", "1"), "no written column"),
        (AddColumn("leaks", "more"), "is a grid"),
        (SetCell("winds", 3, "push", "1"), "no longer in the table"),
        (SetFormula("half", ("formula",), " "), "cannot be empty"),
        (SetFormula("hit", ("steps", "grade", "when", "1", "if"), "die >= 6"), "there already"),
    ],
)
def test_what_cannot_be_written_is_refused(request_, words):
    with pytest.raises(Refused, match=words):
        House(request_.name).ask(request_)


@pytest.mark.parametrize("name", ["ships", "finds", "omens"])
def test_random_edits_compile_to_the_rows_that_a_plain_list_of_them_has(name):
    dice, house = random.Random(name), House(name)
    if name == "ships":
        house.ask(SetKey(name, 0, "sloop"))
    rows = [list(row) for row in house.rows(name)]
    column, spare = ("hull", [0]) if name == "ships" else ("result", [])
    for step in range(14):
        movable = len(rows) - (name == "omens")
        at, to, kind = dice.randrange(movable), dice.randrange(movable), dice.choice("cccamr")
        value = dice.choice([8, 12, 30] if name == "ships" else ["cask", "Fog", "a, b: c"])
        if kind == "c":
            request, rows[at][1] = SetCell(name, at, column, str(value)), value
        elif kind == "m":
            request = MoveRow(name, at, to)
            rows.insert(to, rows.pop(at))
        elif kind == "r" and movable > 2:
            request = RemoveRows(name, (at,))
            del rows[at]
        else:
            keys = {"ships": (f"boat {step}",), "omens": (dice.choice(["1", "4-6"]),)}.get(name, ())
            request = AddRows(name, (NewRow(keys, {column: str(value)}),), at)
            rows.insert(at if name == "ships" else movable, [*(keys or [""]), value, *spare])
        first = name == "finds"
        assert [list(row[first:]) for row in house.ask(request).rows(name)] == [row[first:] for row in rows], house.text


def test_own_formulas_are_changed_in_place():
    own = f"{HEAD}rules:\n  mine:\n    steps:\n      a: d6  # Luck.\n      b: {{when: {{a > 3: 1, otherwise: 0}}}}\n    returns: [a, b]\n"  # noqa: E501
    house = House("half", own)
    for route, text in [
        (("steps", "a"), "d8"),
        (("steps", "b", "when", "0", "if"), "a > 4"),
        (("returns", "b"), "b * 2"),
    ]:
        house.make(set_own_formula, SetFormula("mine", route, text))
    assert house.text == own.replace("d6", "d8").replace("> 3", "> 4").replace("[a, b]", "{a: a, b: b * 2}")
    assert not house.errors


def test_the_form_shows_what_the_base_has_instead():
    house = House("hit").ask(SetFormula("hit", ("steps", "die"), "d8 + edge"))
    found = [(each.label, each.text, each.base) for each in formulas_of(house.snapshot, "hit") if each.base]
    assert found == [("die", "d8 + edge", "d6 + edge")]


def test_the_review_has_the_odds_before_and_after():
    house = House("winds").make(house_rule, SetCell("winds", 2, "push", "9"), "Storms")
    (rule,) = review(house.snapshot).rules
    assert (rule.why, [(each.what, each.old, each.new) for each in rule.figures]) == ("Storms", [("row 6", "3", "9")])
    (effect,) = effects(house.snapshot)
    mean = effect.cases[0].figures[0]
    assert (effect.causes, mean.old, mean.new) == ((("tables", "winds"),), "1.67", "2.67")  # 10/6 and 16/6.


@pytest.mark.parametrize(
    "requests",
    [
        [SetCell("ships", 0, "hull", "9"), RemoveRows("ships", (2,)), AddRows("ships", (NewRow(),))],
        [SetCell("leaks", 1, "yes", "6"), SetCell("leaks", 0, "no", "1"), SetSetting("leaks", "title", "Holes")],
        [RemoveRows("finds", (0,)), RemoveRows("finds", (1,))],
        [SetFormula("hit", ("steps", "die"), "d8 + edge"), SetFormula("hit", ("returns", "die"), "die + 1")],
    ],
)
def test_differences_are_taken_back_one_by_one(requests):
    house = House(requests[0].name).ask(*requests)
    while rules := review(house.snapshot).rules:
        figures = rules[0].figures
        undoing = next(each.undoing for each in figures if each.undoing)
        house.make(take_back_part, undoing, rules[0].said)
        with pytest.raises(Refused):
            house.make(take_back_part, undoing, rules[0].said)
        assert sum(len(rule.figures) for rule in review(house.snapshot).rules) < len(figures)
    assert house.text == HEAD
