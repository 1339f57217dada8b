"""docs/messages.md lists exactly the codes that the source uses."""

import ast
import re
from typing import get_args, get_type_hints

from helpers import ROOT
from rulec.project.outputs.drift import Difference

SOURCE = ROOT / "compiler" / "rulec"
PAGE = (ROOT / "docs" / "messages.md").read_text(encoding="utf-8")
SHOWN = [path.read_text(encoding="utf-8") for path in (ROOT / "tests" / "errors" / "packs").glob("*.txt")]
PLACE_OF_CODE = {"Fault": 0, "error": 0, "warn": 0, "Diagnostic": 1}


def codes_in_source():
    codes = set(get_args(get_type_hints(Difference)["kind"]))
    for path in SOURCE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.arguments) and call.defaults and call.args and call.args[-1].arg == "code":
                codes.add(call.defaults[-1].value)
            if isinstance(call, ast.Call) and call.args:
                place = PLACE_OF_CODE.get(getattr(call.func, "id", None) or getattr(call.func, "attr", None))
                parts = ast.walk(call.args[place]) if place is not None else ()
                codes |= {part.value for part in parts if isinstance(part, ast.Constant)}
    return codes


def codes_listed(text):
    return set(re.findall(r"^\| `([a-z-]+)` \|", text, re.MULTILINE))


def test_the_page_lists_every_code_and_no_other():
    assert codes_listed(PAGE) == codes_in_source()


def test_every_fault_of_a_pack_has_a_faulty_pack():
    section = PAGE.split("## In a pack")[1].split("\n## ")[0]
    assert set(re.findall(r"^\w+\[(.+?)\]", "".join(SHOWN), re.MULTILINE)) == codes_listed(section)


def test_the_message_on_the_page_is_a_real_one():
    assert PAGE.split("```text\n")[1].split("```")[0] in SHOWN
