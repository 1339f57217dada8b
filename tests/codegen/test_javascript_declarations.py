"""TypeScript accepts the calls that a module takes, and rejects those that it would refuse."""

from helpers import load_text
from in_node import run_tool
from rulec.codegen.js.declarations import declare

PACK = """
types:
  size: {one_of: [small, big]}
  foe: {fields: {name: text, hp: int, ac: {type: int, default: 10}}}
  fraction: {fields: {top: int}}
  error: {fields: {why: text or none}}
options:
  brutal: {type: bool, default: no}
tables:
  weather: {roll: 2d6, rows: {2-9: Rain, 10-12: Sun}}
  beasts: {columns: {hp: int, half: {formula: hp / 2}}, rows: {wolf: 3, bear: 5}}
  omens: {by: {size: size}, match: all, rows: {small: crows, any: fog}}
rules:
  delete: {inputs: {foes: list of foe, bonus: {type: number, default: 0}}, formula: sum(f.hp for f in foes) + bonus}
  new: {inputs: {part: fraction, fault: error}, formula: fault.why}
"""

USE = """
import * as game from "./game.mjs";
import { Dice, Fraction, RuleError, type BeastsRow, type Size } from "./game.mjs";

const sky: string = game.roll_weather().result + game.weather({ roll: 7 }, { dice: Dice.fixed([3, "wolf"]) }).result;
const wolf: BeastsRow = game.beasts({ name: game.roll_beasts({}, { dice: new Dice("seed", { log: true }) }) });
const size: Size = "big";
const omens: readonly string[] = game.omens({ size }).map((row) => row.result);
const total = game.delete({ foes: [wolf, "bear", ["Imp", 2], { name: "Orc", hp: 4 }], bonus: new Fraction(1, 2) });
const why: string | null = game.new({ part: { top: 1 }, fault: { why: null } });
const brutal: boolean = game.BRUTAL;
const message: string = new RuleError(sky).message;

// @ts-expect-error A lookup needs its key.
game.weather();
// @ts-expect-error A whole number is not text.
game.weather({ roll: "7" });
// @ts-expect-error Dice go in the second argument.
game.roll_beasts({ dice: new Dice() });
// @ts-expect-error This record has no default for `hp`.
game.delete({ foes: [{ name: "Orc" }] });
// @ts-expect-error Rows are shared.
wolf.hp = 0;
// @ts-expect-error A half may be a fraction.
const half: number = wolf.half;
// @ts-expect-error No row has this name.
wolf.name === "boar";
// @ts-expect-error Only dice of the module's own will do.
game.roll_weather({}, { dice: { log: [] } });
"""


def test_a_typescript_caller_is_checked(tmp_path):
    (tmp_path / "game.d.mts").write_text(declare(load_text(PACK).pack), encoding="utf-8")
    (tmp_path / "use.mts").write_text(USE, encoding="utf-8")
    flags = ["--strict", "--noEmit", "--module", "nodenext", "--lib", "es2023"]
    run_tool("typescript/bin/tsc", *flags, "use.mts", cwd=tmp_path)
