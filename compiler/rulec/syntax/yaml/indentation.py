"""Slips of layout that would otherwise give a message for every line. Each is reported once, then read as meant."""

from collections.abc import Collection
from itertools import takewhile

from rulec.diagnostics import Report, closest, quoted
from rulec.syntax.yaml.nodes import Map, Node, Scalar, is_blank


def _as_block(pairs: list[tuple[Scalar, Node]]) -> Map:
    return Map(pairs[0][0].source, pairs[0][0].start, pairs[-1][1].end, pairs)


def indent_parts(section: Map, parts: Collection[str], report: Report) -> None:
    """`loot:` with its `roll` and `rows` straight below it, not further right."""
    place = 0
    while place < len(section.pairs):
        name, body = section.pairs[place]
        place += 1
        if is_blank(body) and (own := list(takewhile(lambda pair: pair[0].text in parts, section.pairs[place:]))):
            message = f"{quoted(own[0][0].text)} lines up with {quoted(name.text)}, so it is not read as part of it"
            hint = f"Indent all that belongs to {quoted(name.text)} two more spaces."
            report.error("shape", message, own[0][0].span, hint)
            section.pairs[place - 1 : place + len(own)] = [(name, _as_block(own))]


def gather_rows(name: Scalar, table: Map, report: Report) -> None:
    """Numbered rows with no `rows:` line above them."""
    rows = [pair for pair in table if pair[0].text[:1].isdigit()]
    if rows and not closest("rows", (key.text for key, _ in table)):
        first = rows[0][0]
        hint = "Add the line `rows:` above this one, and indent the rows two more spaces."
        report.error("shape", f"the rows of {quoted(name.text)} are not under `rows`", first.span, hint)
        others = [pair for pair in table if not pair[0].text[:1].isdigit()]
        table.pairs = [*others, (first.saying("rows"), _as_block(rows))]
