"""Reads every table in a Markdown file, whether from a website, Obsidian or Homebrewery."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath

import yaml

from rulec.check.definitions import File
from rulec.diagnostics import Report, Source, Span
from rulec.formats.grid.keys import is_key
from rulec.formats.grid.tables import read_grid
from rulec.formats.homebrewery.marks import variables_in
from rulec.formats.html.fragment import tables_in_html
from rulec.formats.leftovers import warn_of_leftovers
from rulec.formats.markdown.blocks import BlockFinder, HtmlTable, MarkdownTable, Passage
from rulec.formats.markdown.cells import CellReader
from rulec.formats.obsidian.rollers import block_id, with_our_dice
from rulec.formats.pack.found import Found, FoundRow, FoundTable, Options
from rulec.formats.text.introduced import warn_of_other_dice, with_dice_from
from rulec.formats.text.licences import stated_licence
from rulec.formats.text.lists import tables_in
from rulec.model.types import in_words
from rulec.syntax.decoding import decode
from rulec.syntax.yaml.nodes import Scalar

_FRONT_MATTER = re.compile(r"\s*(?:---|```metadata) *\n(\s*[\w-]+ *:.*?)\n(?:---|\.\.\.|```) *(?:\n|$)", re.DOTALL)
_LABELLED = re.compile(r"(Credit|Licen[sc]e): (.+)")
_ROLLER_IN_HTML = re.compile(r"<code>(dice[-+:][^<>`]*)</code>")
_CREDITS = ("credit", "credits", "attribution", "author", "authors", "copyright")


def read(file: File, options: Options, report: Report) -> Found:
    cure = "Name its encoding, as in `--encoding cp1252`, or save the file as UTF-8."
    source, stem = decode(file.path, file.data, options.encoding, cure), PurePosixPath(file.path).stem
    front, first_line = _front_matter(source, report)
    cells = CellReader(stem, variables_in(source.text))
    blocks = BlockFinder(source, first_line, cells, report)
    title = blocks.top_headings[0] if len(blocks.top_headings) == 1 else front.get("title", "")
    tables, parents, unused = [], [], set[int]()
    for each in blocks.parts():
        nearest, *further = each.headings or [title or in_words(stem.replace("-", " "))]
        hint = " / ".join([*further, stem])
        if isinstance(each, MarkdownTable):
            prose = blocks.paragraph_above(each)
            lines = with_dice_from(prose, with_our_dice(each.lines, report))
            found = read_grid(lines, nearest, hint, options, report, each.headed)
            warn_of_other_dice(prose, found, report)
            if found and each.block_id:
                found[0].ids = [block_id(stem, each.block_id)]
                # An id that Obsidian generated, such as `a1b2c3`, is not used as the table's name.
                found[0].name = "" if re.fullmatch(r"(?=.*\d)[a-z\d]{6}", each.block_id) else each.block_id
        elif isinstance(each, Passage):
            found, left = _lists(each, nearest, options, report)
            unused.update(line.span.line for line in left)
        elif isinstance(each, HtmlTable):
            html, rolls = _ROLLER_IN_HTML.sub(r"`\1`", each.html), partial(_with_rollers, cells, report)
            prose = blocks.paragraph_above(each)
            found = tables_in_html(html, source, each.start, [nearest, *further, stem], options, report, rolls)
            warn_of_other_dice(prose, found, report)
        tables += [
            _with_rolls(table if isinstance(each, HtmlTable) else cells.emphasis.restored(table), cells)
            for table in found
        ]
        parents += [further[0] if further else ""] * len(found)
    report.add([doubt for doubt in cells.doubts if doubt.span and doubt.span.line not in unused])
    _tell_apart(tables, parents)
    labelled = (_LABELLED.fullmatch(paragraph) for paragraph in blocks.prose)
    front = {found[1].lower(): cells.plain(found[2]) for found in labelled if found} | front
    credit = " ".join(front[name] for name in _CREDITS if name in front)
    license_ = front.get("license") or front.get("licence", "")
    if not license_:
        stated, license_ = stated_licence(cells.plain(each) for each in blocks.prose if "under" in each)
        credit = credit or stated
    return Found(tables, title, credit, license_)


def _lists(passage: Passage, title: str, options: Options, report: Report) -> tuple[list[FoundTable], list[Scalar]]:
    """Return the tables in a passage and the lines left over, after warning of any that look like a table."""
    if passage.is_code:
        trial, hint = Report(), "To import it, move it out, unindented, with an empty line above it."
        warn_of_leftovers(passage.lines, trial)
        for each in trial.diagnostics:
            report.warn("import", "the table in this block of code or comment is left out", each.span, hint)
        return [], passage.lines
    tables, left = tables_in(passage.lines, title, options, report, is_prose=True)
    warn_of_leftovers(left, report)
    return tables, left


def _with_rollers(cells: CellReader, report: Report, lines: list[list[Scalar]]) -> list[list[Scalar]]:
    """Read Dice Roller's formulas in the cells of an HTML table. Each cell stays the same object, as it may span."""
    for at, line in enumerate(lines):
        for cell in line:
            parts = re.split(r"(`dice[-+:][^`]*`)", cell.text)
            parts[1::2] = [
                cells.read(cell.saying(code), is_header=not at and not is_key(line[0].text)).text
                for code in parts[1::2]
            ]
            cell.text = "".join(parts)
    return with_our_dice(lines, report)


def _front_matter(source: Source, report: Report) -> tuple[dict[str, str], int]:
    """Return the front matter's text settings, and the number of lines that it takes."""
    found = _FRONT_MATTER.match(source.text)
    if not found:
        return {}, 0
    try:
        settings = yaml.load(found[1], yaml.BaseLoader)
    # An invalid Unicode escape raises ValueError or OverflowError.
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        message = "these settings cannot be read, so any title, credit or licence in them is left out"
        report.warn("import", message, Span(source, *found.span(1)), "Put quotes around a value that has a colon.")
        settings = {}
    words = {name.lower(): _words(value) for name, value in settings.items()} if isinstance(settings, dict) else {}
    return {name: text for name, text in words.items() if text}, found[0].rstrip("\n").count("\n") + 1


def _words(value: object) -> str:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else [value]
    return ", ".join(" ".join(part.split()) for part in parts if isinstance(part, str))


def _with_rolls(table: FoundTable, cells: CellReader) -> FoundTable:
    return replace(
        table,
        title=cells.unmarked(table.title),
        headings=[cells.unmarked(heading) for heading in table.headings],
        notes=[cells.unmarked(note) for note in table.notes],
        rows=[FoundRow([*map(cells.unmarked, row.keys)], [*map(cells.cell, row.cells)]) for row in table.rows],
    )


def _tell_apart(tables: Sequence[FoundTable], parents: Sequence[str]) -> None:
    """Distinguish tables that share a title by adding their parent heading, or else their first column's heading."""
    above = [re.sub(r" *\(.*\)$", "", parent) for parent in parents]
    for extras, pattern in ((above, "{extra}: {title}"), ([each.headings[0] for each in tables], "{title}: {extra}")):
        pairs = [(table.title.casefold(), extra) for table, extra in zip(tables, extras, strict=True)]
        variety = Counter(title for title, _ in set(pairs))
        for table, (title, extra) in zip(tables, pairs, strict=True):
            if variety[title] > 1 and extra and extra.casefold() != title:
                table.title = pattern.format(extra=extra, title=table.title)
