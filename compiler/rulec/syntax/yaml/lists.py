"""Finds the items of a list that YAML has run together, because it joins the lines of unquoted text."""

import re
from itertools import pairwise

from rulec.diagnostics import Report, Span, quoted
from rulec.syntax.yaml.nodes import Node, Scalar

# A dash before a digit, as in `-2 to hit`, is a sign.
_DASHED_LINE = re.compile(r"\n\s*(-)(?:[ \t]+|(?=\n|$|[^\W\d]))")
_NOT_PLAIN = re.compile(r"""(?:&\S+\s+)?["'|>]""")
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_OPERATOR = r"(?:[-+*/×÷^<>=≤≥≠(]|\b(?:and|or|not|if|then|else|for|in|mod)\b)"
_GOES_ON = re.compile(rf"{_OPERATOR}$")
_CARRIES_ON = re.compile(rf"{_OPERATOR}=?\s|\)")
_MOST_WORDS_IN_AN_ITEM = 6


def _wrapped(items: list[Node], start: int) -> list[Scalar]:
    """The unquoted items that take several lines. One that stands before the list's start came by an alias."""
    return [
        item
        for item in items
        if isinstance(item, Scalar)
        and item.end - item.start != len(item.text)
        and item.start >= start
        and "\n" in item.source.text[item.start : item.end]
        and not _NOT_PLAIN.match(item.source.text, item.start)
    ]


def part_stray_items(items: list[Node], start: int, report: Report) -> list[Node]:
    """Report each `- ` that is indented too far, and read it as the item it was meant to be."""
    parted: dict[Node, list[Node]] = {}
    for item in _wrapped(items, start):
        source = item.source
        dashes = list(_DASHED_LINE.finditer(source.text, item.start, item.end))
        if not dashes:
            continue
        starts = [item.start, *(dash.end() for dash in dashes)]
        ends = [*(dash.start() for dash in dashes), item.end]
        texts = [" ".join(source.text[first:last].split()) for first, last in zip(starts, ends, strict=True)]
        parted[item] = [Scalar(source, *each) for each in zip(starts, ends, texts, strict=True)]
        message = f"this line is indented further than the item above, so YAML reads both as {quoted(item.text)}"
        hint = "Line its dash up with the others. If it continues that item, put the whole item in quotes."
        report.error("yaml", message, Span(source, *dashes[0].span(1)), hint)
    return [part for item in items for part in parted.get(item, [item])] if parted else items


def warn_of_missing_commas(items: list[Node], start: int, report: Report) -> None:
    """In brackets with an item on each line, a line with no comma after it is joined to the next."""
    wrapped = _wrapped(items, start)
    if not wrapped or any("\n" not in one.source.text[one.end : other.start] for one, other in pairwise(items)):
        return
    columns = {item.span.column for item in items}
    for item in wrapped:
        source = item.source
        for above, below in pairwise(_LINE.finditer(source.text, item.start, item.end)):
            if Span(source, *below.span()).column in columns and not _reads_on(above[0], below[0]):
                message = f"with no comma after this, YAML reads {quoted(item.text)} as one item"
                hint = "Add the comma. If it is one item, put it in quotes."
                report.warn("yaml", message, Span(source, *above.span()), hint)
                break


def _reads_on(above: str, below: str) -> bool:
    """Whether two lines look like one wrapped sentence or formula."""
    if _GOES_ON.search(above) and not re.search(r"\d[-+]$", above) or _CARRIES_ON.match(below):
        return True
    is_long = len(above.split()) > _MOST_WORDS_IN_AN_ITEM
    return below[0].islower() and (above[0].isupper() or is_long)
