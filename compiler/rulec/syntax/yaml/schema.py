"""Checks a file against the JSON Schema, and says what is wrong in the designer's words."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

import jsonschema_rs

from rulec.bundled import SCHEMAS
from rulec.diagnostics import Report, Span, closest, listing, quoted
from rulec.syntax.names import is_name
from rulec.syntax.yaml.indentation import gather_rows, indent_parts
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq, is_blank, written
from rulec.syntax.yaml.traps import in_quotes

if TYPE_CHECKING:
    from jsonschema import ValidationError
    from jsonschema.protocols import Validator

Path = tuple[str | int, ...]
_SHARED = "pack.schema.json"
_SHAPES = {"object": "`name: value` lines", "array": "a list", "string": "a single value"}
# What people call a key before they learn its name here.
_OTHER_WORDS = {
    "about": ("description", "desc", "summary", "comment", "caption"),
    "image": ("picture", "img"),
    "title": ("name", "heading"),
    "roll": ("dice", "die"),
    "rows": ("entries", "results", "items"),
    "inputs": ("parameters", "params", "arguments"),
    "returns": ("result", "output", "outputs"),
    "one_of": ("choices", "values", "enum"),
    "default": ("value",),
    "expect": ("result", "output"),
    "given": ("input", "inputs"),
    "examples": ("tests",),
}


@cache
def schema_named(name: str) -> Any:
    return json.loads((SCHEMAS / name).read_text(encoding="utf-8"))


@cache
def _judge(schema_name: str) -> jsonschema_rs.Draft202012Validator:
    """Return a quick validator for sound files. Only a faulty file waits for `_validator`, whose errors tell more.

    With jsonschema alone, checking the bundled games takes over a quarter longer.
    """
    registry = jsonschema_rs.Registry([(f"json-schema:///{_SHARED}", schema_named(_SHARED))])
    return jsonschema_rs.Draft202012Validator(schema_named(schema_name), registry=registry)


@cache
def _validator(schema_name: str) -> "Validator":
    from jsonschema import Draft202012Validator
    from referencing import Registry
    from referencing.jsonschema import DRAFT202012

    registry = Registry().with_resource(_SHARED, DRAFT202012.create_resource(schema_named(_SHARED)))
    return Draft202012Validator(schema_named(schema_name), registry=registry)


def check_shape(root: Node, schema_name: str, report: Report) -> set[Path]:
    """Return the paths of whatever is misshapen. A misspelt key is reported and then read as meant."""
    if isinstance(root, Map):
        _mend_layout(root, report)
    if _judge(schema_name).is_valid(_plain(root)):
        return set()
    while True:
        errors = list(_validator(schema_name).iter_errors(_plain(root)))
        if not [mended for error in errors for mended in _mend_spelling(error, root, report)]:
            break
    # A key that is unknown is the likely cause of whatever else is wrong beside it.
    strays = {tuple(error.absolute_path) for error in errors if error.validator == "additionalProperties"}
    broken: set[Path] = set()
    for error in errors:
        path = tuple(error.absolute_path)
        if error.validator == "additionalProperties":
            for key in _unknown_keys(error, root):
                _report_unknown(key, error, root, report)
                broken.add((*path, key.text))
        elif path not in broken:
            lacking = error.validator in ("required", "anyOf", "dependentRequired")
            emptied = error.instance is None and path[:-1] in strays
            if not (emptied or lacking and any(path[: len(stray)] == stray for stray in strays)):
                _report(error, root, report)
            broken.add(path)
    return broken


def _mend_layout(root: Map, report: Report) -> None:
    for name, kind in (("tables", "table"), ("rules", "rule")):
        if isinstance(section := root.get(name), Map):
            indent_parts(section, schema_named(_SHARED)["$defs"][kind]["properties"], report)
    for key, table in root.entries("tables"):
        if isinstance(table, Map):
            gather_rows(key, table, report)


def _plain(node: Node, path: Path = ()) -> Any:
    if isinstance(node, Scalar):
        return node.text.strip() or None
    # Cells depend on their column's type, so they are left to the compiler.
    is_rows = path[-1:] == ("rows",) and (path[0], len(path)) == ("tables", 3)
    is_rows |= path[:2] == ("change", "tables") and path[3:] in (("rows",), ("add",), ("replace", "rows"))
    if isinstance(node, Seq):
        return [] if is_rows else [_plain(item, (*path, place)) for place, item in enumerate(node.items)]
    return {} if is_rows else {key.text: _plain(value, (*path, key.text)) for key, value in node}


def _locate(root: Node, path: Sequence[str | int]) -> tuple[Scalar | None, Node]:
    """Return the node at a path, and the nearest key above it."""
    key, node = None, root
    for step in path:
        if isinstance(node, Seq) and isinstance(step, int):
            node = node.items[step]
        elif isinstance(node, Map):
            key, node = next(((name, value) for name, value in node if name.text == step), (key, node))
    return key, node


def _known_keys(error: "ValidationError") -> list[str]:
    assert isinstance(error.schema, dict)
    return list(error.schema.get("properties", ()))


def _unknown_keys(error: "ValidationError", root: Node) -> list[Scalar]:
    node = _locate(root, error.absolute_path)[1]
    return [key for key, _ in node if key.text not in _known_keys(error)] if isinstance(node, Map) else []


def _title(error: "ValidationError") -> str:
    assert isinstance(error.schema, dict)
    return str(error.schema.get("title", "this"))


def _mend_spelling(error: "ValidationError", root: Node, report: Report) -> Iterator[Scalar]:
    node = _locate(root, error.absolute_path)[1]
    if error.validator != "additionalProperties" or not isinstance(node, Map):
        return
    for key in _unknown_keys(error, root):
        free = [name for name in _known_keys(error) if name not in node]
        renamed = next((name for name in free if key.text.lower() in _OTHER_WORDS.get(name, ())), None)
        if meant := renamed or closest(key.text, free):
            message = f"{_title(error)} has no {quoted(key.text)}"
            report.error("unknown-key", message, key.span, f"Did you mean `{meant}`?")
            key.text = meant
            yield key


def _report_unknown(key: Scalar, error: "ValidationError", root: Node, report: Report) -> None:
    owner = _locate(root, error.absolute_path)[1]
    assert isinstance(owner, Map)
    place = [each for each, _ in owner].index(key)
    known = _known_keys(error)
    above = [pair for pair in owner.pairs[:place] if pair[0].text in known][-1:]
    if above and owner.pairs[place - 1] != above[0] and is_blank(above[0][1]):
        return  # One message serves a whole block that lacks its indent.
    conditions = [each for each, _ in owner if each.text not in known and not is_name(each.text)]
    if "when" in known and "when" not in owner and key in conditions:
        hint = "Add the line `when:` above this one, and indent the conditions two more spaces."
        report.error("shape", "a step's conditions go under `when`", conditions[0].span, hint)
        return
    hint = f"It may hold {listing(known[:12], 'or')}." if len(known) <= 12 else f"It may hold `{'`, `'.join(known)}`."
    body = owner.pairs[place][1]
    if isinstance(body, Map) and len(error.absolute_path) == 2 and all(each.text in known for each, _ in body):
        hint = f"If it is {_title(error)} of its own, line it up with `{error.absolute_path[1]}`."
    elif "theme" in known and key.text in schema_named(_SHARED)["$defs"]["theme"]["properties"]:
        hint = f"It belongs in a theme: `theme: {{{key.text}: …}}`."
    elif above and is_blank(above[0][1]):
        hint = f"If it belongs under `{above[0][0].text}`, indent it two more spaces than that."
    elif above and isinstance(above[0][1], Map) and above[0][0].span.line < key.span.line:
        hint = f"If it belongs under `{above[0][0].text}`, indent it further. {hint}"
    report.error("unknown-key", f"{_title(error)} has no {quoted(key.text)}", key.span, hint)


def _report(error: "ValidationError", root: Node, report: Report) -> None:
    key, node = _locate(root, error.absolute_path)
    assert isinstance(error.schema, dict)
    name = quoted(key.text) if key else "this file"
    place: Span = key.span if key and (is_blank(node) or not isinstance(node, Scalar)) else node.span
    hint = str(error.schema.get("description", ""))
    wanted: Any = error.validator_value
    if error.validator == "required":
        missing = [each for each in wanted if isinstance(node, Map) and each not in node]
        message = f"{name} lacks {listing(missing)}"
        hint = str(error.schema.get("properties", {}).get(missing[0], {}).get("description", hint))
    elif error.validator == "enum":
        choices = [each for each in wanted if isinstance(each, str)]
        message, hint = f"{name} cannot be {quoted(written(node))}", f"Choose {listing(choices, 'or')}."
    elif is_blank(node) or error.validator in ("minItems", "minProperties"):
        message = f"{name} is empty"
    elif error.validator == "type":
        shapes = [_SHAPES[each] for each in ([wanted] if isinstance(wanted, str) else wanted) if each in _SHAPES]
        found = {Scalar: "string", Seq: "array", Map: "object"}[type(node)]
        message = f"{name} needs {listing(shapes, 'or', quote=False)} here, not {_SHAPES[found]}"
        if "string" in wanted and not isinstance(node, Scalar):
            place = node.span
            hint = f"If this is text, put it in quotes: `{in_quotes(node.source.text[node.start : node.end][:200])}`"
        elif isinstance(node, Scalar) and (squeezed := node.text.partition(":"))[2][:1].strip():
            hint = f"A colon needs a space after it: `{squeezed[0]}: {squeezed[2]}`"
        elif isinstance(node, Scalar) and "array" in wanted and key and key.text in ("one_of", "dice", "across"):
            hint = f"Put it in square brackets: {quoted(f'[{node.text}]')}."
        elif isinstance(node, Scalar) and (equation := re.match(r"(\w+) *=(?!=) *(.+)", node.text)):
            hint = f"Write a colon in place of the `=`: {quoted(f'{equation[1]}: {equation[2]}')}."
        elif isinstance(node, Seq) and node.items and all(isinstance(item, Map) for item in node.items):
            hint = "Remove the `- ` from the start of each line."
    else:
        message = f"{name} {_title(error)}"
    report.error("shape", message, place, hint)
