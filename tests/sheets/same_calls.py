"""Makes up requests for a page, and answers each in Python as `rulec run --explain` does."""

import json
import math
from typing import NamedTuple

from rulec.check.queries import given_text, read_input
from rulec.diagnostics import CompileError, Report
from rulec.execute.trace import trace
from rulec.explain import result_lines, tell


class Expected(NamedTuple):
    lines: list[str]
    refusal: str | None
    faces: list
    story: list[str]


def actions_of(description):
    """Each entry's name with each thing that `rulec run` can also do with it."""
    entries = description["entries"]
    return [(entry["name"], action) for entry in entries for action in entry["actions"] if action["kind"] != "draw"]


def random_inputs(fields, types, random):
    """Inputs as a form holds them. About half of those with defaults are left out."""
    wanted = [field for field in fields if "initial" not in field or random.random() < 0.5]
    return {field["name"]: _random_value(types[field["type"]], types, random) for field in wanted}


def _random_value(type_, types, random):
    if type_.get("optional") and random.random() < 0.3:
        return None
    match type_["kind"]:
        case "number":
            low = math.ceil(type_.get("low", min(-1, type_.get("high", 0))))
            number = random.randint(low, math.floor(min(type_.get("high", low + 9), low + 20)))
            halved = f"{number}/2" if number > 2 * abs(low) and not type_["whole"] and random.random() < 0.3 else number
            return f"{halved} {type_['measure']['unit']}" if "measure" in type_ else str(halved)
        case "bool":
            return random.random() < 0.5
        case "choice":
            return random.choice(type_["members"])
        case "list":
            return [_random_value(types[type_["item"]], types, random) for _ in range(random.randint(0, 3))]
        case "record" if type_.get("rows") and random.random() < 0.6:
            return random.choice(type_["rows"])["value"]
        case "record":
            return {field["name"]: _random_value(types[field["type"]], types, random) for field in type_["fields"]}
        case "dice":
            return random.choice(["2d6", "d4+1"])
    return random.choice(["halt", "Old Tom", "a name that is much too long to be shown in a formula"])


def _spelled(typed, is_inner=False):
    if isinstance(typed, list):
        return f"[{', '.join(_spelled(item, True) for item in typed)}]"
    if isinstance(typed, dict):
        return f"{{{', '.join(f'{name}: {_spelled(part, True)}' for name, part in typed.items())}}}"
    if isinstance(typed, str):
        return json.dumps(typed, ensure_ascii=False) if is_inner else typed
    return {None: "none", True: "yes", False: "no"}[typed]


def in_python(program, name, inputs, dice):
    """`dice` is a seed or some faces. Gives None if an input does not fit."""
    rule = program.subject(name, inputs)
    try:
        given = {
            field.name: read_input(given_text("input", _spelled(inputs[field.name])), field, Report(), program.pack)
            for field in rule.inputs
            if field.name in inputs
        }
    except CompileError:
        return None
    traced = trace(program, rule, given, dice)
    outcome = traced.outcome
    lines = [] if outcome.refusal is not None else result_lines(outcome.value, rule.result_type, program.pack)
    return Expected(lines, outcome.refusal, list(outcome.faces), tell(program, traced, given))
