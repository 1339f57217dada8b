"""The traced JavaScript module reports the same events as the traced Python one."""

import json
from random import Random

import pytest

from helpers import load_text
from in_node import NodeModule
from random_packs import seeds
from random_rules import Rules
from rulec.execute.trace import trace

SCRIPT = """(game) => CALLS.map(([name, given, seed]) => {
  const events = [];
  const plain = (value) => (typeof value === "object" && value !== null ? "object" : value);
  game._setTrace((...event) => events.push(event.map(plain)));
  try {
    game[name](given, { dice: new game.Dice(seed) });
  } catch (error) {
    if (!(error instanceof game.RuleError)) throw error;
  }
  return events;
})"""


def plain(value):
    if getattr(value, "denominator", 0) == 1 and not isinstance(value, bool):
        return int(value)
    return value if value is None or isinstance(value, (bool, str)) else "object"


@pytest.mark.parametrize("seed", seeds(3))
def test_random_rules(seed):
    text, tried = Rules(Random(seed)).pack(12)
    program = load_text(text)
    calls = [[name, {"a": dice % 4}, dice] for dice, name in enumerate(tried)]
    reported = NodeModule(program, traced=True).run(SCRIPT.replace("CALLS", json.dumps(calls)))
    for (name, given, dice), events in zip(calls, reported, strict=True):
        wanted = trace(program, program.pack.rules[name], given, dice).events
        assert events == [[each.kind, each.name, *map(plain, each.values)] for each in wanted if each.kind != "die"]
    assert any(event[0] == "step" for events in reported for event in events)
