"""A base game with every kind of table and rule, and short ways to lay house rules over it."""

from textwrap import dedent, indent

from helpers import pack_text
from rulec.check.definitions import File, PackFiles
from rulec.diagnostics import Report
from rulec.pipeline import compile_pack

BASE = """
types:
  distance: {units: {ft: 1, mile: 5280}}
  ground: {one_of: [spikes, earth, water]}
options:
  soft_landing: {type: int, min: 0, default: 2}
tables:
  falling:
    by: {height: {type: distance, min: 0}}
    columns: {hurt: int}
    rows:
      up to 10 ft: 1
      up to 50 ft: 4
      over 50 ft: 8
  stuff:
    columns: {hard: int, cost: int, worth: {formula: hard * cost}}
    rows:
      Cloth | Glass | Ice: [2, 1]
      Wood: [4, 2]
      Steel: [8, 9]
  loot:
    roll: d100
    rows:
      01-05: Gem
      06-50: Coin
      otherwise: Dust
  weather:
    roll: 2d6
    rows: {2-6: Dry, 7-9: Rain, 10+: Storm}
  names:
    rows: [Ann, Bob, Cy, Di]
  noise:
    by: {onto: ground, speed: 1..4}
    columns: {loud: int}
    rows:
      - [spikes, any, 9]
      - [earth, 1-2, 1]
      - [earth, 3-4, 2]
      - [water, any, 5]
  splash:
    by: {size: 1..3, onto: ground}
    columns: {wide: int}
    across: [spikes, earth, water]
    rows:
      1: [1, 2, 3]
      2-3: [4, 5, 6]
rules:
  fall:
    about: Water takes $(soft_landing) dice off.
    inputs:
      height: {type: distance, min: 0}
      onto: {type: ground, default: earth}
    require:
      height <= 1 mile: Too high.
    steps:
      pool: {label: Dice, formula: falling(height).hurt - (if onto == water then soft_landing else 0)}
      damage: (max(pool, 0))d6
    returns: [pool, damage]
    examples:
      - {given: {height: 30 ft, onto: water}, dice: [6, 1], expect: {pool: 2, damage: 7}}
  double:
    inputs: {n: int}
    formula: n * 2
  dent:
    inputs: {force: int}
    formula: double(force) - stuff.Wood.hard
  total:
    inputs: {last: 0..9}
    steps:
      walk:
        for: n in 1..last
        start: {so_far: 0}
        next: {so_far: so_far + n}
    returns: walk.so_far
"""


def pack(name, yaml, *bases):
    text = pack_text(yaml) + f"extends: [{', '.join(base.name for base in bases)}]\n" * bool(bases)
    return PackFiles(name, [File(f"{name}.yaml", text.encode())], bases)


def change(yaml):
    """The first line of `yaml` is line 2 of the file."""
    return "change:\n" + indent(dedent(yaml).strip("\n"), "  ") + "\n"


CLIFFS = pack("cliffs", BASE)


def house(yaml, *bases, name="house"):
    return pack(name, change(yaml), *bases or [CLIFFS])


def built(files):
    """The pack must give no message at all."""
    report = Report()
    program = compile_pack(files, report)
    assert [each.message for each in report.in_order()] == []
    return program


def module_of(yaml, *bases):
    return built(house(yaml, *bases)).module


def messages_of(files):
    report = Report()
    compile_pack(files, report)
    return report.in_order()
