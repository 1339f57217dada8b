"""Makes a pack of one rule from a formula that belongs to no pack, such as `2d6 + 1`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rulec.check.definitions import File, PackFiles
from rulec.diagnostics import CompileError, Diagnostic, Report, Source, Span
from rulec.execute.depth import start_module
from rulec.execute.program import Program
from rulec.pipeline import compile_pack
from rulec.syntax.numbers import split_number

RULE = "formula"
DICE_AT_START = re.compile(r"\s*[-−]?\d*[dD](?:[\d%(]|[Ff](?![a-z]{3}))")


def compile_formula(formula: str, inputs: Mapping[str, Sequence[str]]) -> Program:
    """Check a formula, or raise CompileError. Each input takes its type from the values that it is given."""
    text = " ".join(formula.encode(errors="replace").decode().splitlines()).strip()
    declared = ", ".join(f"{name}: {_type_of(values)}" for name, values in inputs.items())
    head = f"format: 1\ntitle: Formula\nrules:\n  {RULE}:\n"
    head += f"    inputs: {{{declared}}}\n" if inputs else ""
    head += "    formula: |-\n      "
    report = Report()
    program = compile_pack(PackFiles("formula", [File("formula", f"{head}{text}\n".encode())]), report)
    if program is None:
        errors = (each for each in report.in_order() if each.severity == "error")
        raise CompileError(_moved(each, Source("formula", text), len(head)) for each in errors)
    start_module(program)
    return program


def _type_of(values: Sequence[str]) -> str:
    if any(DICE_AT_START.match(value) for value in values):
        return "dice"
    if all(value.strip().lower() in ("yes", "no", "true", "false") for value in values):
        return "bool"
    numbers = [split_number(part.strip()) for value in values for part in re.split(r"\.\.| by ", value)]
    if not any(numbers):
        return "text"
    return "number" if any(number and number[0] % 1 for number in numbers) else "int"


def _moved(diagnostic: Diagnostic, source: Source, offset: int) -> Diagnostic:
    """Point a message at the formula as it was given, since nobody has seen the pack around it."""
    span, length = diagnostic.span, len(source.text)
    start, end = (span.start - offset, span.end - offset) if span and span.start >= offset else (0, length)
    return replace(diagnostic, span=Span(source, min(start, length), min(end, length)), marks=())
