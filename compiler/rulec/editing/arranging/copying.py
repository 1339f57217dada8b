"""Copies a base's sheet into a house rule, so that it prints just as it did."""

import re
from collections.abc import Iterator, Mapping

from rulec.diagnostics import Report
from rulec.editing.arranging.sheet_text import SheetText
from rulec.editing.arranging.spelling import panel_value, readably
from rulec.editing.edits import Edit, Refused
from rulec.editing.previewing.sheets import composed
from rulec.editing.snapshot import Snapshot
from rulec.editing.splicing.document import Document
from rulec.execute.program import Program
from rulec.pipeline import merged_definitions
from rulec.sheets.view.parts import Sheet
from rulec.syntax.formula.parser import parse_text
from rulec.syntax.markup import HOLE, read_markup, write_markup
from rulec.syntax.rich import RichLine, lines_of
from rulec.syntax.typed_text import TypedText
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq, typed_text

CANNOT_COPY = "This sheet is the base's, and cannot be copied into your pack as it stands"
_PROSE = ("text", "about", "notes")
_BEFORE_LIST_MARK = re.compile(r"^ *(?:(?=[-+*] )|\d+(?=[.)] ))", re.MULTILINE)


def take_up_markdown(snapshot: Snapshot, listed: Node) -> list[Edit]:
    """If these lines use Markdown, turn it on in a pack that has not chosen and whose own words it would not change."""
    definitions, paths = merged_definitions(snapshot.files, Report()), [file.path for file in snapshot.files.files]
    is_needed = _is_markdown(snapshot, listed.source.path) and _has_marks(listed)
    if not is_needed or all(source.path not in paths for source in definitions.undecided_files):
        return []
    if any(_has_marks(root) for root in filter(None, map(snapshot.root, paths))):
        return []
    after_title = [key.text for key, _ in definitions.head].index("title") + 1
    return Document(paths[0], snapshot.text(paths[0])).insert([], "markdown", key="markup", at=after_title)


def copy_lines(snapshot: Snapshot, parts: Map, text: SheetText) -> None:
    """Write a sheet's `show` or `panels` into `text`. Plain words are escaped for a pack that reads Markdown."""
    listed = parts.get("show") or parts.get("panels")
    assert isinstance(listed, Seq)
    needs_escapes = _is_markdown(snapshot, text.path) and not _is_markdown(snapshot, listed.source.path)
    lines = list(map(_with_escapes if needs_escapes else typed_text, listed.items))
    if "show" in parts:
        text.set(["show"], list(map(readably, lines)))
    else:
        text.set(["panels"], [panel_value(panel) for panel in lines if isinstance(panel, Mapping)])


def check_copy(base: Program, copy: Program, sheet: str) -> None:
    """A base's lines can mean something else in another pack, as one that names a picture of the base's does."""
    report = Report()
    before, after = composed(base, sheet, Report()), composed(copy, sheet, report)
    if before and not after:
        raise Refused(f"{CANNOT_COPY}: {report.in_order()[0].message}.")
    if before and after and list(_prose_of(before)) != list(_prose_of(after)):
        raise Refused(f"{CANNOT_COPY}: its words would print differently. First give your pack the same `markup`.")


def _prose_of(sheet: Sheet) -> Iterator[tuple[RichLine, ...]]:
    for section in sheet.sections:
        yield from map(lines_of, section.about)
        for entry in section.entries:
            yield from map(lines_of, (*entry.about, *entry.notes))


def _is_markdown(snapshot: Snapshot, path: str) -> bool:
    return any(source.path == path for source in merged_definitions(snapshot.files, Report()).markdown_files)


def _has_marks(node: Node) -> bool:
    if isinstance(node, Scalar):
        return lines_of(read_markup(node.text.strip())) != lines_of(node.text.strip())
    return any(map(_has_marks, node.items if isinstance(node, Seq) else (part for _, part in node)))


def _with_escapes(node: Node, key: str = "") -> TypedText:
    if isinstance(node, Map):
        return {name.text: _with_escapes(part, name.text) for name, part in node}
    if isinstance(node, Seq):
        return tuple(_with_escapes(item, key) for item in node.items)
    return _escaped(node) if key in _PROSE and _has_marks(node) else typed_text(node)


def _escaped(prose: Scalar) -> str:
    """Formulas are lifted out meanwhile, since their stars and underscores are not marks."""
    terms, words = [part for part in parse_text(prose).parts if not isinstance(part, str)], prose.text
    for term in reversed(terms):
        words = words[: term.start] + HOLE + words[term.end :]
    words = _BEFORE_LIST_MARK.sub(r"\g<0>\\", write_markup(words.strip()))
    for term in terms:
        words = words.replace(HOLE, term.text, 1)
    return words
