"""Packs with a given name, or a given text, in every position."""

from random_packs import as_yaml

_NAMES = """class count list größe type int self max floor fields re sequence index row dice mro str
    tuple sum len range bool
    object dict next sorted min Fraction Sequence Final dataclass cached_property bisect_right matching name value roll
    modifier result None Any ValueError isinstance property lambda match rows trace ﬁre annotations Dice RuleError
    indexes draw given item n different any abs float l field"""
NAMES = _NAMES.split()
TEXTS = [
    *['say "hi"', "it's", '"', '"""', 'x""', "'''", "back\\slash", "end\\", "\\N{x} \\u12", "{x} {{y}} }", "%s {0}"],
    *["two\nlines", "a\r\nb", "a\n# type: x", "# type: x", "type: ignore", "noqa", "a # noqa: x", "coding: latin-1"],
    *["a\x00b\x07\x1b[0m", "a\u2028b\x85c\x0cd", "a\u202eb", "🎲 größe", "{{ x }} {% y %}", "TODO: x", "a\tb"],
    *["x # type: int", "mypy: ignore-errors", "pylint: disable=x", "x\ndef f(:", "!/bin/sh", "fmt: off"],
]


def _busy(size="size", wall="wall", pick="pick", span="span", twice="twice", bonus="bonus"):
    """Uses most of the built-ins and support code that a name could hide."""
    return {
        "types": {size: {"one_of": ["small", "big"]}, wall: {"fields": {"hp": "number", "tags": "list of text"}}},
        "options": {bonus: {"type": "int", "default": "2"}},
        "tables": {
            pick: {"columns": {"hp": "int", "more": {"formula": "hp + 1"}}, "rows": {"oak": "3", "ash": "5"}},
            span: {"roll": "d6", "rows": {"1-3": "low $(d4)", "4-6": "high"}},
        },
        "rules": {
            twice: {"inputs": {"k": "int"}, "formula": "k * 2"},
            "busy": {
                "inputs": {"ws": f"list of {wall}", "z": size, "e": "dice"},
                "steps": {
                    "got": f"{twice}({bonus}) + {pick}.oak.more + position(z) + length(ws) + ceil(ws[1].hp)",
                    "noise": {"text": f"$({span}(2)) $(4d6kh3) $(highest(faces(2d6!), 1)) $(ws) $(e) $(1..2)"},
                },
                "returns": ["got", "noise"],
            },
        },
    }


def named_packs(name):
    """For each position: the pack, and a formula that gives 13 in it."""
    for position in ("size", "wall", "pick", "span", "twice", "bonus"):
        wall, size = (name if position == each else each for each in ("wall", "size"))
        yield position, _busy(**{position: name}), f'busy([{wall}(0.5, ["x"])], {size}.small, die).got + 2'
    work = "floor(max(@, 1) / 1) + sum(0 for each in 1..2) + length(sort([1.5, d4])) + min(abs(trunc(0.5)), 1)"
    work = work.replace("@", name)
    walk = {"for": "each in 1..2", "start": {name: "9"}, "while": "yes", "next": {name: f"{name} + 1"}}
    rules = {
        "input": {"inputs": {name: {"type": "int", "default": "11"}}, "formula": work},
        "step": {"steps": {name: "11", "out": work}, "returns": "out"},
        "item": {"formula": f"sum({work} for {name} in [11])"},
        "open_walk": {
            "steps": {
                "w": {"start": {name: "9"}, "while": f"{name} < 11", "next": walk["next"]},
                "out": f"w.{name} + 2",
            },
            "returns": "out",
        },
        "walk": {"steps": {"w": walk, "out": f"w.{name} + 2"}, "returns": "out"},
    }
    for position, rule in rules.items():
        yield position, {"rules": {"f": rule}}, "f()"
    rule = {"steps": {name: "13", "other": "[0.5]"}, "returns": [name, "other"]}
    yield "result", {"rules": {"f": rule}}, f"f().{name}"
    fields = {name: "int", "other": {"type": "list of number", "default": ["0.5"]}, "word": "text or none"}
    rule = {"inputs": {"it": "thing"}, "formula": f"it.{name}"}
    yield "field", {"types": {"thing": {"fields": fields}}, "rules": {"f": rule}}, "f(thing(13, [1], none))"
    columns = {name: "int", "more": {"formula": f"floor(max({name}, 1) / 1) + 2"}, "half": {"formula": "[more / 2]"}}
    yield "column", {"tables": {"t": {"columns": columns, "rows": {"oak": "11"}}}}, "t.oak.more"
    table = {
        "roll": "d2",
        "by": {name: "1..2"},
        "columns": {"v": "int"},
        "rows": [["1-2", "1", "13"], ["1-2", "2", "0"]],
    }
    yield "key", {"tables": {"t": table}}, f"min(t(1, 1).v, roll(t, {name} = 1).v, rolls(t, 1, {name} = 1)[1].v)"
    table = {"by": {name: "int"}, "columns": {name: "int"}, "rows": {"up to 11": "13", "12+": "0"}}
    rules = {
        "f": {"inputs": {name: "int"}, "formula": f"{name}({name}).{name}"},
        "g": {"steps": {name: f"{name}(11).{name}"}, "returns": name},
    }
    yield "like its table", {"tables": {name: table}, "rules": rules}, "min(f(11), g())"
    rules = {
        name: {"inputs": {name: "int"}, "steps": {"out": f"{name} + 1"}, "returns": ["out"]},
        "f": {"inputs": {name: "int"}, "formula": f"{name}({name}).out"},
        "g": {"steps": {name: f"{name}(f(11)).out"}, "returns": name},
    }
    yield "like its rule", {"rules": rules}, "g()"


def with_probe(pack, formula):
    probe = {"inputs": {"die": {"type": "dice", "default": "d4"}}, "formula": formula}
    return as_yaml({**pack, "rules": {**pack.get("rules", {}), "probe": probe}})


def text_pack(text):
    info = {"title": text, "about": text, "source": text, "notes": [text]}
    field = {"type": "text", "default": text, "about": text, "label": text}
    steps = {"out": {"text": f"{text}$(said){text}", "about": text, "label": text}}
    pack = {
        **dict.fromkeys(["title", "credit", "license"], text),
        "types": {"note": {"fields": {"said": field}, **info}, "kind": {"one_of": [text, "plain"]}},
        "options": {"motto": {"type": "text", "default": text, **info}},
        "tables": {
            "cells": {"columns": {"said": field}, "roll": "d2", "rows": {"1": text, "2": f"$(1){text}"}, **info},
            "named": {"columns": {"v": "int"}, "rows": {text: "1"}},
            "keyed": {"by": {"k": "text"}, "rows": {text: "hit", "otherwise": "miss"}},
        },
        "rules": {
            "echo": {"inputs": {"said": field}, "steps": steps, "returns": "out", **info},
            "refuse": {"inputs": {"k": "kind"}, "require": {"k == plain": text}, "formula": "k"},
        },
    }
    return as_yaml(pack)
