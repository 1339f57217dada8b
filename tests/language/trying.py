"""Builds a small pack around a rule or formula, and lists its errors and warnings."""

import json

from helpers import ROOT, diagnostics_of

WORLD = (ROOT / "tests/conformance/packs/world.yaml").read_text(encoding="utf-8")


def with_rule(body):
    return f"{WORLD}  it: {body}\n"


def with_formula(formula):
    return with_rule(json.dumps({"formula": formula}, ensure_ascii=False))


def errors(pack):
    return [each.code for each in diagnostics_of(pack) if each.severity == "error"]


def warnings(pack):
    return [each.code for each in diagnostics_of(pack) if each.severity == "warning"]
