"""Writes the results of examples as a JUnit report."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rulec.cli.output import printable
from rulec.diagnostics import Diagnostic, Fault, Span
from rulec.diagnostics.render import render_text
from rulec.examples import Verdict
from rulec.project.file_errors import named

PackVerdicts = tuple[str, Sequence[Verdict]]


def write_junit(file: Path, packs: Sequence[PackVerdicts], diagnostics: Iterable[Diagnostic]) -> None:
    """Write a suite for each pack that ran, and one for the errors that kept other packs from running."""
    root = Element("testsuites", name="rulec")
    for pack, verdicts in packs:
        suite = SubElement(root, "testsuite", name=printable(pack))
        for verdict in verdicts:
            case = _add_case(suite, f"{pack}.{verdict.entry}", verdict.example.name, verdict.example.span)
            if verdict.diagnostic:
                _add_fault(case, "failure", verdict.diagnostic)
    failures = {verdict.diagnostic for _, verdicts in packs for verdict in verdicts}
    if errors := [each for each in diagnostics if each.severity == "error" and each not in failures]:
        suite = SubElement(root, "testsuite", name="rulec check")
        for error in errors:
            name = f"{error.code} at {error.span}" if error.span else error.message
            _add_fault(_add_case(suite, "rulec check", name, error.span), "error", error)
    for group in (root, *root):
        for count, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            group.set(count, str(len(group.findall(f".//{tag}"))))
    indent(root)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(tostring(root, encoding="utf-8", xml_declaration=True) + b"\n")
    except OSError as fault:
        hint = "Give `--junit` a file in a folder that you may write to."
        raise Fault("write", f"cannot write to {named(file)}: {fault.strerror}", None, hint) from None


def _add_case(suite: Element, group: str, name: str, span: Span | None) -> Element:
    place = {"file": printable(span.source.path), "line": str(span.line)} if span else {}
    return SubElement(suite, "testcase", {"classname": printable(group), "name": printable(name), **place})


def _add_fault(case: Element, tag: str, diagnostic: Diagnostic) -> None:
    # XML has no way to hold most control characters, even escaped.
    fault = SubElement(case, tag, type=diagnostic.code, message=printable(diagnostic.message))
    fault.text = printable(render_text(diagnostic), keep="\n")
