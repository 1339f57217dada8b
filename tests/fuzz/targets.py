"""What is fuzzed. A target makes a case's files from a random source, and tries them as a user's command would."""

import json
import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from fuzz.mutations import NUMBERS, WORDS, mutate_json, mutate_text, ods_workbook, saved, workbook, xls_workbook
from helpers import ROOT, run_cli
from rulec.diagnostics import Report
from rulec.execute.call import attempt
from rulec.execute.depth import recursion_limit, start_module
from rulec.formats.csv import writer as to_csv
from rulec.formats.foundry import writer as to_foundry
from rulec.formats.homebrewery import writer as to_homebrewery
from rulec.formats.obsidian import writer as to_obsidian
from rulec.formats.roll20 import writer as to_roll20
from rulec.pipeline import compile_pack, make_outputs, try_examples
from rulec.project.sources.discovery import find_pack
from rulec.runtime import Dice, RuleError, metered, roll_notation
from rulec.syntax.decoding import decode
from rulec.syntax.yaml.reader import read_yaml
from rulec.syntax.yaml.schema import check_shape

SEEDS = Path(__file__).parent / "seeds"
_EXPORTERS = [each.write for each in (to_csv, to_foundry, to_homebrewery, to_obsidian, to_roll20)]


@cache
def _text(path):
    return path.read_text(encoding="utf-8")


@cache
def _small_packs():
    manual = "".join(re.findall(r"```yaml\n(.*?)```", _text(ROOT / "docs/language.md"), re.DOTALL))
    return [manual, *map(_text, sorted((ROOT / "docs/cookbook").glob("*.yaml")))]


def _line_from(rng, name):
    text = _text(SEEDS / name)
    line = rng.choice(text.splitlines())
    return line if rng.random() < 0.2 else mutate_text(rng, line, text)


def _filled(name, **parts):
    text = re.sub("|".join(parts), lambda found: json.dumps(parts[found[0]], ensure_ascii=False), _text(SEEDS / name))
    return {"game.yaml": text.encode()}


def yaml_case(rng):
    lines = rng.choice([_text(SEEDS / "features.yaml"), rng.choice(_small_packs())]).splitlines(keepends=True)
    return {"game.yaml": saved(rng, mutate_text(rng, "".join(lines[: rng.randint(1, 60)])))}


def formula_case(rng):
    formula = _line_from(rng, "formulas.txt")
    if rng.random() < 0.4:
        atoms = [rng.choice(NUMBERS + WORDS), *rng.sample(_text(SEEDS / "formulas.txt").splitlines(), 3)]
        outer = rng.choice(["(@) + (@)", "(@) ^ (@)", "(@) == (@)", "[@, @]", "if b then @ else @", '"$(@)"', formula])
        formula = re.sub(r"@|\b[nx]\b", lambda _: f"({rng.choice(atoms)})", outer)
    return _filled("formula.yaml", FORMULA=formula)


def key_case(rng):
    heads = ["int", "number", "1..20", "distance", "sea", "bool", "text", "int or none", "dice", "list of int"]
    head = rng.choice([{"by": {"k": rng.choice(heads)}}, {"roll": rng.choice(["d20", "d100", "2d6!", "d66", "4dF"])}])
    head |= rng.choice([{}, {}, {"match": "first"}, {"match": "all"}, {"outside": "clamp"}])
    keys = [_line_from(rng, "keys.txt") for _ in range(rng.choice([1, 1, 2, 3]))] + ["otherwise"] * rng.randrange(2)
    return _filled("key.yaml", TABLE=head | {"rows": dict.fromkeys(keys, "A row")})


def dice_case(rng):
    dice = _line_from(rng, "dice.txt")
    places = {"ROLL": "d6", "VALUE": "d6", "FORMULA": "d6"} | {rng.choice(["ROLL", "VALUE", "FORMULA"]): dice}
    return _filled("dice.yaml", **places) | {"dice.txt": dice.encode()}


def import_case(rng):
    seed = rng.choice(sorted(SEEDS.glob("import-*")))
    if seed.suffix == ".json" and rng.random() < 0.85:
        return {seed.name: mutate_json(rng, _text(seed)).encode()}
    text = mutate_text(rng, _text(seed))
    if seed.suffix == ".csv" and rng.random() < 0.4:
        return {"import-book.xlsx": workbook(rng, text)}
    if seed.suffix == ".csv" and rng.random() < 0.3:
        return {"import-book.xls": xls_workbook(rng, text)}
    if seed.suffix == ".xml":
        return {"import-book.ods": ods_workbook(rng, text)}
    return {seed.name: saved(rng, text.replace(",", rng.choice(",,;\t")) if seed.suffix == ".csv" else text)}


def pack_case(rng):
    if rng.random() < 0.7:
        texts = {"game.yaml": rng.choice(_small_packs())}
    else:
        folder = rng.choice(sorted((ROOT / "rules").iterdir()))
        texts = {f"game/{path.name}": _text(path) for path in sorted(folder.glob("*.yaml"))}
    name = rng.choice([*texts, *(name for name in texts if "sheets" in name)])
    texts[name] = mutate_text(rng, texts[name])
    return {name: text.encode(errors="replace") for name, text in texts.items()}


def try_yaml(folder, report):
    check_shape(read_yaml(decode("game.yaml", (folder / "game.yaml").read_bytes()), report), "pack.schema.json", report)


def try_pack(folder, report):
    if not (program := compile_pack(find_pack(next(folder.glob("game*"))), report)):
        return
    start_module(program)
    try_examples(program, report)
    make_outputs([program], ["python", "md"], None, None, report)
    rolled = [name for name, table in program.pack.tables.items() if table.rollable and len(table.keys) == 1]
    with recursion_limit():
        for name in [*rolled, *program.pack.rules.keys() & {"fuzzed"}]:
            attempt(program.loaded, program.subject(name, ()), {}, 1)


def try_dice(folder, report):
    with suppress(RuleError):
        roll_notation(metered(Dice(1)), (folder / "dice.txt").read_text(encoding="utf-8"))
    try_pack(folder, report)


def try_import(folder, report):
    pack = folder / "game.yaml"
    if run_cli("import", next(folder.glob("import-*")), "--out", pack, "--set-aside").exit_code:
        report.error("import", "refused", None, "")
    elif program := compile_pack(find_pack(pack), report):
        for write in [*_EXPORTERS, to_foundry.write_v12]:
            with report.recovering():
                write(program, Report())


TARGETS = {
    "yaml": (yaml_case, try_yaml),
    "formulas": (formula_case, try_pack),
    "keys": (key_case, try_pack),
    "dice": (dice_case, try_dice),
    "imports": (import_case, try_import),
    "packs": (pack_case, try_pack),
}
