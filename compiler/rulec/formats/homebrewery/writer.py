"""Writes every table and rule for Homebrewery's V3 renderer, in the words of the reference sheet."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rulec.diagnostics import Report, quoted
from rulec.execute.program import Program
from rulec.formats.export.picture_files import PictureFiles
from rulec.formats.export.pipes import after_table, before_table, heading_of, pipe_head, pipe_row
from rulec.formats.export.plain import credit_lines, plain_name
from rulec.formats.homebrewery.pages import (
    COLUMN_LETTERS,
    PAGE_LETTERS,
    PAGE_LINES,
    Block,
    Pages,
    column_widths,
    fits,
    lines_in,
)
from rulec.sheets.view.entries import entry_of
from rulec.sheets.view.parts import Entry, Line, PictureCell, TableView
from rulec.sheets.view.rules import rule_entry
from rulec.sheets.view.tables import table_entry
from rulec.syntax.rich import sliced
from rulec.wording.lists import markdown_paragraph
from rulec.wording.quoting import for_markdown

# Each level of heading has its Markdown prefix, and its size relative to body text.
_TITLE, _RULE, _TABLE = ("#", 3.0), ("###", 2.0), ("#####", 1.5)
_LONGEST_PARAGRAPH = 1200
_TALLEST_NARROW_ROW = 12
_INDENT_LETTERS = 4
# A Homebrewery on your own computer serves this folder.
_SERVED = "/staticImages"
# A picture is held to this size, and takes no more room than this text.
_PICTURE_STYLE, _PICTURE_ROOM = "{max-width:70px,max-height:60px}", "\n".join(["x" * 11] * 5)


def write(program: Program, report: Report) -> dict[str, bytes]:
    pack = program.pack
    pages, head = Pages(), entry_of(pack.info)
    pages.add([_heading(heading_of(head), _TITLE, PAGE_LETTERS)], wide=True)
    if prose := list(_paragraphs((*head.about, *head.notes, *credit_lines(pack)), COLUMN_LETTERS)):
        pages.add(prose, wide=False)
    pictures = PictureFiles(pack)
    entries = [table_entry(program, table) for table in pack.tables.values()]
    for entry in (*(rule_entry(pack, rule) for rule in pack.rules.values()), *entries):
        wide = entry.table is not None and _is_wide(entry.table)
        blocks = _blocks(entry, PAGE_LETTERS if wide else COLUMN_LETTERS, pictures)
        is_tall = any(block.height + (block.resume.height if block.resume else 0) > PAGE_LINES for block in blocks)
        if is_tall or entry.table and not fits(_widths(entry.table, PAGE_LETTERS), PAGE_LETTERS):
            message = f"part of {quoted(entry.title)} may run off the page in Homebrewery"
            report.warn("lost", message, entry.span, "Shorten its longest row, or split it into narrower tables.")
        pages.add(blocks, wide)
    if pictures.files:
        hint = f"Upload the files in `{pictures.folder}`, and replace `{_SERVED}/{pictures.folder}` with their address."
        report.warn("lost", "Homebrewery's website shows pictures only once they are on the web", None, hint)
    return (
        {f"{plain_name(pack.name, 'brew')}.md": pages.text.encode(errors="replace")} | pictures.files
        if pack.entries
        else {}
    )


def _quoted(text: str) -> str:
    """Escape text with HTML entities, because Homebrewery reads its own syntax before Markdown's backslashes."""
    marks = r"\\(.)|(:(?=:)|(?<=:):|^:|-(?=-))"
    return re.sub(marks, lambda found: f"&#{ord(found[1] or found[2])};", for_markdown(text)).replace("&#38; ", "& ")


def _heading(text: str, style: tuple[str, float], width: int) -> Block:
    marks, size = style
    return Block(f"\n{marks} {_quoted(text)}\n", lines_in(text, int(width / size)) * size + 0.5)


def _paragraphs(texts: Iterable[str], width: int) -> Iterator[Block]:
    """Yield a block for each paragraph, splitting very long ones so that a page can break inside them."""
    for text in texts:
        for part in [text] if len(text) <= _LONGEST_PARAGRAPH else _parts(text):
            yield Block(f"\n{markdown_paragraph(part, _quoted)}\n", lines_in(part, width) + 1)


def _parts(text: str) -> list[str]:
    spans = [(0, 0)]
    for part in textwrap.wrap(text, _LONGEST_PARAGRAPH, expand_tabs=False, replace_whitespace=False):
        start = text.index(part, spans[-1][1])
        spans.append((start, start + len(part)))
    return sliced(text, spans[1:])


def _list(lines: Iterable[Line], width: int) -> Iterator[Block]:
    for place, line in enumerate(lines):
        label = f"**{_quoted(line.label)}**{': ' if line.text else ''}" if line.label else ""
        height = lines_in(f"{line.label}: {line.text}", max(10, width - _INDENT_LETTERS * (line.depth + 1)))
        # A list that starts again after a break cannot start indented.
        resume = Block("".join(f"{'  ' * depth}- …\n" for depth in range(line.depth)), line.depth + 1)
        text = ("" if place else "\n") + f"{'  ' * line.depth}- {label}{_quoted(line.text)}\n"
        yield Block(text, height + (not place), resume)


def _room(cells: Iterable[str]) -> list[str]:
    return [_PICTURE_ROOM if isinstance(cell, PictureCell) else cell for cell in cells]


def _cell(cell: str, pictures: PictureFiles) -> str:
    if isinstance(cell, PictureCell):
        return f"![]({_SERVED}/{pictures.add(cell.picture)}){_PICTURE_STYLE}"
    return _quoted(cell)


def _widths(view: TableView, width: int) -> list[int]:
    return column_widths([view.header, *map(_room, view.rows)], width)


def _is_wide(view: TableView) -> bool:
    widths = _widths(view, COLUMN_LETTERS)
    tallest = max((max(map(lines_in, _room(row), widths)) for row in view.rows), default=1)
    return view.wide or not fits(widths, COLUMN_LETTERS) or tallest > _TALLEST_NARROW_ROW


def _rows(view: TableView, title: str, width: int, pictures: PictureFiles) -> Iterator[Block]:
    widths = _widths(view, width)
    head = Block(f"\n{pipe_head(view, _quoted)}\n", max(map(lines_in, view.header, widths)) + 1)
    resume = _heading(f"{title} (continued)", _TABLE, width).then(head)
    for place, cells in enumerate(view.rows):
        row = Block(f"{pipe_row(_cell(cell, pictures) for cell in cells)}\n", max(map(lines_in, _room(cells), widths)))
        yield replace(row, resume=resume) if place else replace(head.then(row), resume=_heading(title, _TABLE, width))


def _blocks(entry: Entry, width: int, pictures: PictureFiles) -> list[Block]:
    """Return the blocks of an entry, with its heading joined to the first so that they stay together."""
    title = heading_of(entry)
    heading = _heading(title, _TABLE if entry.table else _RULE, width)
    body = [
        *_paragraphs(before_table(entry), width),
        *_list(entry.inputs, width),
        *_paragraphs(["Steps:"] if entry.inputs and entry.steps else [], width),
        *_list(entry.steps, width),
        *(_rows(entry.table, title, width, pictures) if entry.table else ()),
        *_paragraphs(after_table(entry), width),
    ]
    return [heading.then(body[0]), *body[1:]] if body else [heading]
