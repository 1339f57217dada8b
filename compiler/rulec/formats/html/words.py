"""The words that a browser would show for a part of a page."""

import re
from collections.abc import Iterator, Sequence

from rulec.formats.emphasis import BOLD_TAGS, ITALIC_TAGS, markers
from rulec.formats.html.tree import Node
from rulec.syntax.decoding import tidy
from rulec.syntax.rich import Run, from_runs, runs_of, stripped, with_emphasis_of

BLOCKS = {
    *("address", "article", "aside", "blockquote", "body", "center", "details", "div", "fieldset", "figure", "footer"),
    *("form", "header", "hr", "main", "nav", "p", "pre", "section", "dd", "dl", "dt", "li", "ol", "ul", "table", "tr"),
    *("caption", "figcaption", "legend", "summary", "h1", "h2", "h3", "h4", "h5", "h6"),
}
_HIDDEN = re.compile(r"display\s*:\s*none|mso-hide\s*:\s*all", re.IGNORECASE)
# Wikis and site generators add these for footnotes, sorting, editing and linking.
_FURNITURE = {"reference", "sortkey", "mw-editsection", "editsection", "headerlink", "hash-link"}
_REWORDED = ("td", "th", "sup", "sub", "del", "s", "strike")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_FRACTION = re.compile("([⁰¹²³⁴-⁹]{1,3})[/⁄]([₀-₉]+)")
_LEVEL = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", "0123456789" * 2)


def is_furniture(node: Node) -> bool:
    """Return whether a piece of a line is no part of its words. A hidden block is kept, as it may be a closed tab."""
    if not node.attributes or node.tag in BLOCKS or node.has_sections:
        return False
    is_hidden = "hidden" in node.attributes or _HIDDEN.search(node.get("style"))
    return bool(is_hidden) or not _FURNITURE.isdisjoint(node.get("class").split())


def words_of(nodes: Sequence[Node]) -> str:
    """Return the text, with a line end for each break or paragraph."""
    return _tidied("".join(_pieces(nodes)))


def _tidied(text: str) -> str:
    text = tidy(text)
    if not text.isascii():
        text = re.sub("[\u00ad\u200b\ufeff]", "", text)
        text = _FRACTION.sub(lambda found: f" {found[1]}/{found[2]}".translate(_LEVEL), text)
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))


def styled_words_of(nodes: Sequence[Node]) -> str:
    """Return the same text with its emphasis, and with a marker before each item of a list."""
    runs = list(_runs(nodes, Run("")))
    return with_emphasis_of(runs, _tidied("".join(run.text for run in runs)))


def _runs(nodes: Sequence[Node], style: Run) -> Iterator[Run]:
    for node in nodes:
        if not node.children or is_furniture(node) or node.tag in _REWORDED:
            yield from (style._replace(text=piece) for piece in _pieces([node]))
            continue
        inner = Run("", style.bold or node.tag in BOLD_TAGS, style.italic or node.tag in ITALIC_TAGS)
        edge = Run("\n" if node.tag in BLOCKS else "")
        items = [child for child in node.children if child.tag == "li"]
        yield edge
        if node.tag in ("ul", "ol") and len(items) > 1:
            for marker, item in zip(markers(node.tag), items, strict=False):
                yield from (Run(f"\n{marker}"), *runs_of(stripped(from_runs(_runs(item.children, inner)))))
        else:
            yield from _runs(node.children, inner)
        yield edge


def line_of(nodes: Sequence[Node]) -> str:
    return words_of(nodes).replace("\n", " ")


def _pieces(nodes: Sequence[Node]) -> Iterator[str]:
    for node in nodes:
        if not node.tag:
            yield node.text.replace("\n", " ")
        elif node.tag in ("td", "th"):
            yield from (" ", *_pieces(node.children), " ")
        elif is_furniture(node):
            continue
        elif node.tag == "img":
            yield node.get("alt") and f" {node.get('alt')} "
        elif node.tag in ("sup", "sub"):
            # Left as it is, a footnote's mark would turn 10 into 101.
            yield "".join(_pieces(node.children)).translate(_RAISED if node.tag == "sup" else _LOWERED)
        elif node.tag in ("del", "s", "strike"):
            struck = "".join(_pieces(node.children)).strip()
            yield struck and f" (struck out: {struck}) "
        elif node.tag in BLOCKS or node.tag == "br":
            yield "\n" + "".join(_pieces(node.children)) + "\n"
        else:
            yield "".join(_pieces(node.children))


def start_of(node: Node) -> int:
    """Return the offset of the first text in a node, or else of the node."""
    while node.children:
        node = next((child for child in node.children if child.tag or child.text.strip()), node.children[0])
    return node.at + len(node.text) - len(node.text.lstrip())
