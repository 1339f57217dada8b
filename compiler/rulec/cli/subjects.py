"""What `run` and `odds` are asked about: `PACK NAME [input…]`, or bare formulas."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from rulec.api import load
from rulec.cli.arguments import read_requests
from rulec.diagnostics import CompileError, Diagnostic, Fault, closest, quoted
from rulec.execute.program import Program
from rulec.odds.comparison import check_sides
from rulec.odds.inquiry import Request
from rulec.project.bare_formula import DICE_AT_START, RULE, compile_formula
from rulec.project.sources.discovery import find_pack, known_packs
from rulec.project.sources.pack_files import is_yaml
from rulec.syntax.names import is_name

_INPUT = re.compile(r"\s*(\w+)\s*=(?!=)(.*)", re.DOTALL)
_ONLY_IN_FORMULAS = re.compile(r'[+*^<>=\["×÷−≤≥≠]|[\w/-]\(|^\(|(?:[ /]|^\d+-)\d*[dD]\d|^[-\d\s./]+$')
# A formula that was typed without quotes arrives in pieces, some of which start or end with an operator.
_GOES_ON = re.compile(r"\s*(?:[-−+*/^<>=×÷≤≥≠]|!=|(?:and|or|mod|in)$)")


def read_subjects(words: Sequence[str], against: Sequence[str] = (), *, comparing: bool = False) -> list[Request]:
    """Return a request for each formula or pack and, when `comparing`, for each value of an input given twice."""
    if _are_formulas(words):
        if against:
            raise click.UsageError("--against compares two packs. To compare formulas, list them: rulec odds d8 2d4")
        return _formulas(words, comparing)
    pack, *rest = words
    if not rest:
        find_pack(pack)
        raise click.UsageError(f"Missing argument 'NAME'. `rulec list {pack}` shows the rules and tables.")
    requests = read_requests(load(pack).program, rest[0], rest[1:], comparing)
    for other in against:
        program = load(other).program
        try:
            requests += read_requests(program, rest[0], rest[1:], comparing)
        except CompileError as error:
            blamed = (replace(each, message=f"with `--against {other}`, {each.message}") for each in error.diagnostics)
            raise CompileError(blamed) from None
    return requests


def _are_formulas(words: Sequence[str]) -> bool:
    """A pack or file of that name comes first. So does a word that is more likely a mistyped pack than a formula."""
    first, known = words[0], known_packs()
    if os.path.lexists(first) or first in known or is_yaml(Path(first)):
        return False
    is_rule_next = len(words) > 1 and is_name(words[1]) and not DICE_AT_START.match(words[1])
    if is_rule_next or re.match(r"[\w.~:/\\-]*[^\W\d]{2}[/\\]", first):
        return False
    if _ONLY_IN_FORMULAS.search(first):
        return True
    if not DICE_AT_START.match(first):
        return False
    # Of the words that start with dice, `d20-modern` is a name, unless `modern` is given a value.
    given = {found[1] for word in words if (found := _INPUT.fullmatch(word))}
    names = set(re.findall(r"(?<=[-_/.])[^\W\d]{2}\w*", first)) - given
    return not names and not (re.search(r"[^\W\d]{3}", first) and closest(first, known))


def _formulas(words: Sequence[str], comparing: bool) -> list[Request]:
    inputs = [found for word in words[1:] if (found := _INPUT.fullmatch(word)) and is_name(found[1])]
    formulas = [word for place, word in enumerate(words) if not place or all(word != each[0] for each in inputs)]
    if any(_GOES_ON.match(formula) for formula in formulas[1:]):
        hint = f'Put a formula that holds spaces in quotes: `"{" ".join(formulas)}"`. '
        hint += "To compare with one that starts with a sign, put that in brackets."
        raise Fault("arguments", "this looks like one formula in several pieces", None, hint)
    check_sides(len(formulas))
    for each in inputs:
        if not any(each[1] in re.findall(r"\w+", formula) for formula in formulas):
            hint = f'Use it in one, as in `"d20 + {each[1]}"`, or leave it out.'
            raise Fault("unknown-name", f"no formula here reads {quoted(each[1])}", None, hint)
    values = {each[1]: [other[2] for other in inputs if other[1] == each[1]] for each in inputs}
    requests = []
    for formula in formulas:
        read = read_requests(_compiled(formula, values), RULE, [each[0] for each in inputs], comparing)
        requests += [replace(request, formula=" ".join(formula.split())) for request in read]
    return requests


def _compiled(formula: str, values: dict[str, list[str]]) -> Program:
    try:
        return compile_formula(formula, values)
    except CompileError as error:
        raise CompileError(map(_with_cure, error.diagnostics)) from None


def _with_cure(diagnostic: Diagnostic) -> Diagnostic:
    """The usual cure for an unknown name is to define it in the pack, but here there is none."""
    name = diagnostic.span.text if diagnostic.span else ""
    if diagnostic.code != "unknown-name" or not is_name(name) or diagnostic.hint.startswith("Did you mean"):
        return diagnostic
    return replace(diagnostic, hint=f"A bare formula knows no pack. To give it a value, add `{name}=3` after it.")
