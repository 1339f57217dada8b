"""The index of uses is complete enough to rename anything."""

import re

import pytest

from helpers import ROOT
from rulec.diagnostics import Report
from rulec.model.expressions import Var, within
from rulec.pipeline import compile_pack
from rulec.project.sources.bases import pack_from_memory
from rulec.project.sources.discovery import find_pack

# Each name starts with its kind and is written nowhere else, so a search for it is an independent oracle.
FILES = {
    "base.yaml": """
format: 1
title: Base
about: Pay $(option_fee), $(if option_size == member_big then "much" else "little").
types:
  type_size: {one_of: [member_small, member_big], default: member_small}
  type_pair: {fields: {field_left: int, field_size: type_size or none}}
options:
  option_fee: {type: int, default: 2}
  option_size: {type: type_size, default: "member_big"}
tables:
  table_stuff:
    weight: column_odds
    columns:
      column_odds: int
      column_pair: type_pair
      column_text: {type: text, default: x}
      column_twice: {formula: column_odds * 2}
    rows:
      member_ice | member_wood | member_tin: [1, [1, member_big], "Costs $(column_odds + option_fee)"]
      member_iron: {column_odds: 2, column_pair: {field_left: 3, field_size: member_small}}
  table_cost:
    by: {input_size: type_size, input_stuff: table_stuff}
    columns: {column_cost: int}
    rows:
      - [member_small..member_big, "member_ice, member_wood", 1]
      - [otherwise, 2]
rules:
  rule_walk:
    inputs: {input_many: list of type_pair, "input_quoted": {type: int, default: 0}}
    steps:
      step_walk:
        for: item_pair in input_many
        start: {step_total: input_quoted}
        while: step_total < 9
        next: {step_total: step_total + item_pair.field_left}
      step_all: sum(item_row.column_twice for item_row in table_stuff)
      step_one: table_cost(input_size = member_big, input_stuff = table_stuff.member_tin).column_cost
      step_pair: type_pair(field_left = roll(table_stuff).column_odds, field_size = "member_small")
    returns: {field_sum: step_walk.step_total + step_all + step_one, field_pair: step_pair}
    examples:
      - given: {input_many: [{field_left: 1}]}
        options: {option_size: member_small}
        dice: [1]
        expect: {field_sum: 13}
      - {given: {input_many: []}, of: field_sum > step_one, chance: 1}
  rule_top:
    inputs: {input_kind: type_size}
    formula: rule_walk(input_many = []).field_sum + position(input_kind)
sheets:
  sheet_main:
    show:
      - rule_top
      - option_fee
      - {table: table_stuff, columns: [column_twice]}
      - {grid: rule_top, down: {input_kind: member_small..member_big}, cell: mean(result + option_fee)}
""",
    "house.yaml": """
format: 1
title: House
extends: base
change:
  options: {option_fee: 3}
  types: {type_size: {about: Sizes.}}
  tables:
    table_stuff:
      rows: {member_iron: {column_odds: 5}}
      columns: {column_twice: {formula: column_odds * 3}}
  rules:
    rule_walk:
      inputs: {input_quoted: {default: 1}}
      steps: {step_all: option_fee}
  sheets: {sheet_main: {title: Ours}}
""",
}
NAME = re.compile(r"\b(type|option|table|rule|sheet|input|step|item|column|field|member)_[a-z]+\b")


def compiled(name):
    report = Report()
    program = compile_pack(pack_from_memory({path: text.encode() for path, text in FILES.items()}, name), report)
    report.raise_errors()
    return program.pack


def test_each_name_of_a_pack_is_a_definition_or_a_use_of_it():
    uses, text = compiled("base.yaml").uses, FILES["base.yaml"]
    written = {}
    for found in NAME.finditer(text):
        written.setdefault(found[0], set()).add(found.span())
    for name, places in written.items():
        if len(places) > 1:
            (symbol,) = {uses.at("base.yaml", start) for start, _ in places}
            assert (symbol.kind, symbol.name) == (name.partition("_")[0], name)
            assert {(span.start, span.end) for span in (symbol.span, *uses.of(symbol))} == places, name
            assert symbol.span not in uses.of(symbol)


def test_the_keys_of_a_change_lead_to_the_base():
    base, uses = compiled("base.yaml").uses, compiled("house.yaml").uses
    for found in NAME.finditer(FILES["house.yaml"]):
        symbol = uses.at("house.yaml", found.start())
        assert (symbol.kind, symbol.name, symbol.span.source.path) == (found[1], found[0], "base.yaml")
        assert symbol.span.text == found[0]
    # The base's own uses of a changed step, or of a row that was written with others, still lead to the base.
    for word in ("+ step_all", ".member_tin"):
        offset = FILES["base.yaml"].index(word) + 3
        assert uses.at("base.yaml", offset).span.start == base.at("base.yaml", offset).span.start


def test_between_names_there_is_no_symbol():
    assert compiled("base.yaml").uses.at("base.yaml", FILES["base.yaml"].index("* 2")) is None


@pytest.mark.parametrize("place", sorted((ROOT / "rules").iterdir()), ids=lambda place: place.name)
def test_each_variable_that_a_real_pack_reads_has_a_use(place):
    pack = compile_pack(find_pack(place), Report()).pack
    read = {expr.name for rule in pack.rules.values() for expr in within(*rule.formulas()) if isinstance(expr, Var)}
    assert read - {"row", "item"} <= {use.symbol.name for use in pack.uses.all}
