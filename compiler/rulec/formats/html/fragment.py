"""Makes tables of some HTML, whether a whole page or a piece of a Markdown file."""

from collections.abc import Callable, Iterator, Sequence

from rulec.diagnostics import Report, Source
from rulec.formats.grid.tables import read_grid
from rulec.formats.html.blocks import BlockFinder, HtmlGrid, HtmlText
from rulec.formats.html.tree import Tree
from rulec.formats.leftovers import warn_of_leftovers
from rulec.formats.pack.found import FoundTable, Options
from rulec.formats.text.introduced import warn_of_other_dice, with_dice_from
from rulec.formats.text.lists import tables_in
from rulec.syntax.yaml.nodes import Scalar


def tables_in_html(
    html: str,
    source: Source,
    first_line: int,
    headings: Sequence[str],
    options: Options,
    report: Report,
    prepare: Callable[[list[list[Scalar]]], list[list[Scalar]]] = list,
) -> list[FoundTable]:
    """Return the tables in `html`, which starts on the line of `source` whose index, from 0, is `first_line`.

    `headings` stand above the HTML, the nearest first. They name a table that has no caption or heading of its own.
    `prepare` may change each table's cells before they are read.
    """
    blocks = BlockFinder(tree := Tree(html, source, first_line), report).blocks
    for grid in (block for block in blocks if isinstance(block, HtmlGrid)):
        grid.lines = prepare(grid.lines)
    return [tree.emphasis.restored(table) for table, _ in read_blocks(blocks, headings, options, report)]


def read_blocks(
    blocks: Sequence[HtmlGrid | HtmlText], headings: Sequence[str], options: Options, report: Report
) -> Iterator[tuple[FoundTable, str]]:
    """Yield each table, with the heading above the one that names it."""
    prose, section = "", list[str]()
    for block in blocks:
        title, *further = [*block.headings, *headings] or ["Table"]
        if isinstance(block, HtmlGrid):
            # The text counts only under the same heading, to which a caption may be added.
            prose = prose if section in (block.headings, block.headings[1:]) else ""
            lines = with_dice_from(prose, block.lines)
            tables = read_grid(lines, title, " / ".join(further), options, report, block.headed)
            warn_of_other_dice(prose, tables, report)
            prose = ""
        else:
            tables, left = tables_in(block.lines, title, options, report, is_prose=True)
            warn_of_leftovers(left, report)
            prose, section = (
                "" if tables else next((line.text for line in reversed(left) if line.text), ""),
                block.headings,
            )
        yield from ((table, "".join(block.headings[1:2])) for table in tables)
