"""Tables in the JavaScript module: wide lookups, shared rows, formula columns, and the events of a traced module."""

import json
import subprocess
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from both_targets import Both
from helpers import load_text
from in_node import NodeModule, need_node
from random_packs import as_yaml, seeds
from rulec.codegen.js.module import generate
from rulec.codegen.plan import lookups
from rulec.execute.trace import trace

WOODS = ("oak", "ash", "elm")


def tangled(random, count, match):
    """Return a table of overlapping rows on three kinds of key, and the spans and wood of each row."""
    rows = set()
    while len(rows) < count:
        x, y = random.randint(-20, 20), Fraction(random.randint(-12, 12), 2)
        rows.add((x, x + random.randint(0, 9), y, y + random.randint(1, 4), random.choice([*WOODS, "any"])))
    rows = random.sample(sorted(rows), count)
    listed = [[f"{a} to {b}", f"{c} to {d}", wood, str(n)] for n, (a, b, c, d, wood) in enumerate(rows)]
    by = {"x": "int", "y": "number", "wood": "text or none"}
    table = {"by": by, "columns": {"n": "int"}, "match": match, "rows": [*listed, ["otherwise", "-1"]]}
    return as_yaml({"tables": {"t": table}}), rows


@pytest.mark.parametrize("seed", seeds(1))
@pytest.mark.parametrize("match", ["first", "all"])
@pytest.mark.parametrize(("count", "sparse"), [(30, False), (31, False), (32, False), (64, False), (300, True)])
def test_a_lookup_finds_what_a_scan_does(count, sparse, match, seed, monkeypatch):
    if sparse:
        monkeypatch.setattr(lookups, "_MOST_BITS", 0)
    random = Random(seed + count)
    text, rows = tangled(random, count, match)
    program = load_text(text)
    assert ("SparseRowSets" in generate(program.pack)) == sparse
    node = NodeModule(program)
    for low, high, bottom, top, _ in random.sample(rows, 25) + rows[-5:]:
        x, wood = random.choice([low - 1, low, high, high + 1]), random.choice([*WOODS, "yew"])
        y = random.choice([bottom, top]) + random.choice([0, 0, Fraction(1, 3), Fraction(-1, 3)])
        found = [n for n, (a, b, c, d, e) in enumerate(rows) if a <= x <= b and c <= y <= d and e in (wood, "any")]
        wanted = [{"n": n} for n in found or [-1]]
        assert node.call("t", {"x": x, "y": y, "wood": wood}).result == (wanted if match == "all" else wanted[0])


@pytest.mark.parametrize("outside", ["", "outside: clamp,"])
def test_every_cell_of_a_grid_and_its_border(outside):
    cells = list(product(range(9), ("low", "high"), range(4)))
    rows = ", ".join(f"[{3 * a}-{3 * a + 2}, {b}, {c}, {n}]" for n, (a, b, c) in enumerate(cells))
    head = f"by: {{a: int, b: {{one_of: [low, high]}}, c: int}}, columns: {{n: int}}, {outside}"
    both = Both(load_text(f"tables:\n  t: {{{head} rows: [{rows}]}}"))
    assert "rowGrid" in generate(both.program.pack)
    for n, (a, b, c) in enumerate(cells):
        assert both.node.call("t", {"a": 3 * a + n % 3, "b": b, "c": c}).result == {"n": n}
    for a, c in [(-1, 0), (27, 3), (5, -1), (5, 4), (2**40, -(2**40))]:
        assert (both.agree("t", {"a": a, "b": "high", "c": c}).refusal is None) == bool(outside)


SHIPS = """
options:
  hoard: {type: int, default: 100000000000000000000}
  crew: {type: list of int, default: [1, 2]}
tables:
  ships:
    columns: {hp: int, mass: int, guns: list of int, half: {formula: hp / 2}, both: {formula: "[hp, hp]"}}
    rows: {sloop: [3, 100000000000000000000, [4]], cog: [5, 7, [6, 6]]}
  winds: {by: {n: int}, columns: {knots: int}, rows: {1: 5, 2: 10}}
rules:
  every_wind: {formula: list(row for row in winds)}
  sloop_hp: {formula: ships(sloop).hp}
  sloop_mass: {formula: ships(sloop).mass}
  loot: {formula: hoard}
"""


@pytest.fixture(scope="module")
def ships():
    return NodeModule(load_text(SHIPS))


def test_json_has_the_formula_columns_in_order(ships):
    wanted = '{"name":"cog","hp":5,"mass":7,"guns":[6,6],"half":"5/2","both":[5,5]}'
    assert ships.run('(game) => JSON.stringify(game.ships({name: "cog"}))') == wanted


def test_a_row_inside_its_own_table_gives_only_its_stored_cells():
    columns = '{v: int, constructor: {formula: v + 1}, all: {formula: "list(row for row in t)"}}'
    both = Both(load_text(f"tables:\n  t: {{by: {{n: int}}, columns: {columns}, rows: {{1: 1, 2: 2}}}}"))
    assert both.agree("t", {"n": 2}).value == {"v": 2, "constructor": 3, "all": ({"v": 1}, {"v": 2})}


def test_a_number_too_large_to_hold_refuses_only_those_who_read_it(ships):
    assert ships.call("sloop_hp", {}).result == 3
    assert "9,007,199,254,740,991" in ships.call("sloop_mass", {}).refusal
    assert "9,007,199,254,740,991" in ships.call("loot", {}).refusal


def test_a_caller_cannot_change_what_the_next_one_gets(ships):
    script = """(game) => {
      const cog = () => game.ships({name: "cog"});
      const changes = [
        () => (cog().hp = 0), () => cog().guns.pop(), () => cog().both.pop(), () => (cog().half.numerator = 1n),
        () => game.CREW.pop(), () => game.every_wind().reverse(), () => (game.winds({n: 2}).knots = 0),
      ];
      for (const change of changes) try { change(); } catch {}
      return [cog(), game.CREW, game.every_wind()];
    }"""
    cog = {"name": "cog", "hp": 5, "mass": 7, "guns": [6, 6], "half": "5/2", "both": [5, 5]}
    assert ships.run(script) == [cog, [1, 2], [{"knots": 5}, {"knots": 10}]]


TRACED = """
tables:
  beasts: {rows: [wolf, "$(1d4) bears", boar]}
  weather:
    roll: 1d4
    rows: {1-2: "Rain and $(roll(beasts))", 3: Sun, 4: "$(rolls(weather, 2))"}
  cards: {columns: {says: text}, rows: {ace: "$(1d6) gold", king: nothing, queen: "$(roll(weather))"}}
  omens: {by: {n: int}, match: all, rows: {1-3: "$(1d4) crows", 2-4: fog}}
rules:
  day:
    steps:
      skies: rolls(weather, 3, different = yes)
      hand: draw(cards, 2)
      signs: omens(1d4)
      top: cards(ace)
    returns: [skies, hand, signs, top]
"""


def test_a_traced_module_reports_the_events_that_python_does(tmp_path):
    need_node()
    program, kinds = load_text(TRACED), ["roll", "row", "again", "card", "fetched"]
    (tmp_path / "game.mjs").write_text(generate(program.pack, traced=True), encoding="utf-8")
    script = """
      import { Dice, _setTrace, day } from "./game.mjs";
      for (let seed = 0; seed < 20; seed++) {
        const events = [];
        _setTrace((...event) => events.push(event[0] === "fetched" ? event.slice(0, 2) : event));
        day({}, { dice: new Dice(seed) });
        console.log(JSON.stringify(events));
      }"""
    lines = subprocess.check_output(["node", "--input-type=module", "-e", script], cwd=tmp_path).splitlines()
    seen = set()
    for seed, line in zip(range(20), lines, strict=True):
        events = [each for each in trace(program, program.pack.rules["day"], {}, seed).events if each.kind in kinds]
        wanted = [[each.kind, each.name, *(() if each.kind == "fetched" else each.values)] for each in events]
        assert [each for each in json.loads(line) if each[0] in kinds] == wanted
        seen |= {each.kind for each in events}
    assert seen == set(kinds)
