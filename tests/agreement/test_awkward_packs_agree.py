"""No name, text or wrong input makes JavaScript differ from Python."""

from fractions import Fraction

import pytest

from awkward_packs import TEXTS, named_packs, text_pack, with_probe
from both_targets import Both
from helpers import load_text
from random_packs import as_yaml, seeds
from rulec import CompileError

_NAMES = """constructor delete Math undefined arguments toJSON length class Object größe add inputs
    new this var let const function await yield static enum eval export import default null typeof void with
    prototype toString valueOf hasOwnProperty NaN Infinity Array Map Set Number BigInt String Symbol Error JSON
    globalThis Fraction ﬁre options given row rows index item result value equal compare whole meter random trace
    number string any never object type interface super switch case do of package private"""
NAMES = _NAMES.split()
MORE_TEXTS = [
    *["`${x}`", "${", "</script>", "<!-- <script>", "*/ x /*", "// x", "a\u2029b", "$& $1 $$", "\\u{1F3B2}", "\\0"],
    *["__proto__", "constructor", "toString", "10", "@ts-ignore", "eslint-disable", "@type {x}", "STRAẞE ǅ İ ς"],
]


@pytest.mark.parametrize("name", NAMES[: len(seeds(10))])
def test_a_name_that_python_takes_works_in_every_position(name):
    tried = 0
    for position, pack, formula in named_packs(name):
        try:
            program = load_text(with_probe(pack, formula))
        except CompileError:
            continue
        assert Both(program).agree("probe", {}).value == 13, position
        tried += 1
    assert tried


@pytest.mark.parametrize("name", ["constructor", "toString", "valueOf", "toJSON", "class", "length", "ﬁre"])
def test_a_name_that_objects_have_is_an_input_and_a_field_like_any_other(name):
    field = {name: {"type": "int", "default": "3"}, "other": {"type": "int", "default": "1"}}
    steps = {name: f"it.{name} + 1", "half": "1 / 2"}
    pack = {
        "types": {"thing": {"fields": field}},
        "tables": {"t": {"columns": {name: "int", "more": {"formula": f"{name} + 1"}}, "rows": {"oak": "5"}}},
        "rules": {
            "f": {"inputs": field, "formula": f"{name} + other"},
            "g": {"inputs": {"it": "thing"}, "steps": steps, "returns": [name, "half"]},
        },
    }
    both = Both(load_text(as_yaml(pack)))
    assert [both.agree("f", given).value for given in ({}, {name: 5})] == [4, 6]
    assert [both.agree("g", {"it": it}).value[name] for it in ({}, {name: 5})] == [4, 6]
    assert both.agree("t", {"name": "oak"}).value["more"] == 6


@pytest.mark.parametrize("text", TEXTS + MORE_TEXTS)
def test_text_stays_text(text):
    both = Both(load_text(text_pack(text)))
    calls = [("cells", {"roll": 1}), ("cells", {"roll": 2}), ("echo", {}), ("echo", {"said": text}), ("named", {})]
    calls += [("keyed", {"k": each}) for each in (text, text.upper(), "other", "valueOf")]
    for name, given in calls:
        assert both.agree(name, given).refusal is None
    both.agree("named", {"name": text.lower()})
    assert both.agree("refuse", {"k": text}).refusal


TYPES = ["int", "1..6", "number", "bool", "text", "dice", "size", "coins", "wall", "gear", "int or none"]
TYPES += ["list of int", "list of gear", "list of wall"]
VALUES = [
    0,
    7,
    -1,
    Fraction(7, 2),
    0.5,
    0.1,
    1e-7,
    "",
    " ",
    "x",
    "it's",
    "BIG",
    "bgi",
    "2d6+1",
    "2D6",
    "d0",
    "1 gp 5 sp",
]
VALUES += ["3 furlongs", "rope", "2 Rope", "__proto__", "constructor", "٣", (), (1, 2), ("2 rope", "Ale"), ("rpoe",)]
VALUES += [{"hp": 2}, {"hp": "x"}, {"hp": 1, "hq": 2}, {}, ({"hp": 1},), ((1, "big"),), (1, "big", 3), None, True]


@pytest.mark.parametrize("type_", TYPES)
def test_the_same_inputs_are_taken_and_refused(type_):
    pack = {
        "types": {
            "size": {"one_of": ["small", "big"]},
            "coins": {"units": {"sp": "1", "gp": "10"}},
            "wall": {"fields": {"hp": "int", "bulk": {"type": "size", "default": "small"}}},
        },
        "tables": {"gear": {"columns": {"hp": "int"}, "rows": {"Rope": "1", "Ale": "2"}}},
        "rules": {"same": {"inputs": {"x": type_}, "formula": "x"}},
    }
    both = Both(load_text(as_yaml(pack)))
    for value in VALUES:
        both.agree("same", {"x": value}, spells_values_alike=isinstance(value, (str, int, Fraction)))


@pytest.mark.parametrize(
    "face", ["3", " 3 ", "+3", "03", "3.0", "0x3", "1e0", "", "7", "0", "−1", "00", "٣", "1_0", "x"]
)
def test_the_same_real_dice_are_taken_and_refused(face):
    both = Both(load_text("rules: {six: {formula: d6}, cent: {formula: d100}, fate: {formula: dF}}"))
    for name in ("six", "cent", "fate"):
        both.agree(name, {}, [face])


@pytest.mark.parametrize("type_", ["int", "number", "0..5", "int or none"])
def test_minus_zero_is_taken_as_zero(type_):
    rules = {"same": {"inputs": {"x": type_, "xs": "list of int"}, "formula": "xs + [default(x, 1)]"}}
    assert Both(load_text(as_yaml({"rules": rules}))).node.call("same", {"x": -0.0, "xs": [-0.0]}).result == [0, 0]
