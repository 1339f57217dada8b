"""The bundled games and the cookbook give the same faces, results and refusals in Node as in Python."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from random import Random

import pytest

from both_targets import Both
from helpers import ROOT
from random_packs import seeds
from rulec.diagnostics import Report
from rulec.execute.program import Program
from rulec.model.types import BOOL, DICE, Choice, ListOf, Numeric, Record, RowOf, without_none
from rulec.pipeline import compile_pack
from rulec.project.sources.discovery import find_pack

PLACES = ["rules/*", "docs/cookbook/*.yaml", "tests/language/packs/*.yaml", "tests/conformance/packs/*.yaml"]
PACKS = [path for place in PLACES for path in sorted(ROOT.glob(place))]
every_pack = pytest.mark.parametrize("path", PACKS, ids=lambda path: path.stem)


@cache
def loaded(path):
    report = Report()
    program = compile_pack(find_pack(path), report)
    report.raise_errors()
    return Both(program)


def with_options(program, options):
    """A JavaScript module's options are constants, so other options need another module."""
    changed = {name: replace(program.pack.options[name], value=value) for name, value in options.items()}
    pack = replace(program.pack, options={**program.pack.options, **changed})
    return Both(
        program.with_options({name: each.value for name, each in options.items()}), Program(pack, program.names)
    )


@every_pack
def test_every_example(path):
    usual = loaded(path)
    for name, entry in usual.program.pack.entries.items():
        for example in entry.examples:
            both = with_options(usual.program, example.options) if example.options else usual
            given = {key: each.value for key, each in example.given.items()}
            for dice in [*seeds(3), *([] if example.dice is None else [list(example.dice)])]:
                both.agree(name, given, dice)


def some_value(type_, pack, random):
    """Mostly a value that fits the type, though a number may be just out of bounds."""
    if without_none(type_) != type_ and random.random() < 0.3:
        return None
    type_ = without_none(type_)
    if isinstance(type_, Numeric):
        low = int(type_.low) if type_.low is not None else -1
        high = int(type_.high) if type_.high is not None else low + random.choice([4, 12, 100])
        return random.randint(low, high) + random.choice([0] * 12 + [1, Fraction(1, 2)])
    if isinstance(type_, ListOf):
        return tuple(some_value(type_.item, pack, random) for _ in range(random.randint(0, 3)))
    if isinstance(type_, Record):
        return {field.name: some_value(field.type, pack, random) for field in type_.fields}
    if isinstance(type_, RowOf):
        return random.choice(pack.tables[type_.table].rows).label
    if isinstance(type_, Choice):
        return random.choice([str, str, str.upper])(random.choice(list(type_.members)))
    if type_ == BOOL:
        return random.random() < 0.5
    return random.choice(["d6", "2d4 + 1", "4d6kh3", "3"] if type_ == DICE else ["wolf", "Old Ox", ""])


@every_pack
def test_every_entry_on_inputs_that_no_example_chose(path):
    both, random = loaded(path), Random(0)
    pack = both.program.pack
    for name in pack.entries:
        table = pack.tables.get(name)
        for throw in seeds(6):
            keys = [table.keys[0].name] if table and (throw % 2 or not table.rollable) else []
            fields = both.program.subject(name, keys).inputs
            wanted = [field for field in fields if field.default is None or random.random() < 0.5]
            given = {field.name: some_value(field.type, pack, random) for field in wanted}
            if keys and table.roll:
                given.pop("modifier", None)  # A module's lookup takes the total, with no modifier.
            both.agree(name, given, throw)
