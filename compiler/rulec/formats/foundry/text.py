"""Converts Foundry's HTML, with its inline rolls and links, to plain text and back."""

import html
import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser

from rulec.formats.foundry.dice import from_foundry_dice
from rulec.formats.pack.found import InlineDice, Link

Piece = str | Link | InlineDice

# This opens the last paragraph of an exported description, which repeats the credit in the table's flags.
CREDIT_START = '<p class="rulec-credit">'
_INLINE = re.compile(
    r"(?:\[\[(?P<roll>(?:[^\[\]]|\[[^\[\]]*\]){1,300})\]\]"
    r"|(?P<kind>@[A-Za-z]{1,30}|&[Rr]eference)\[(?P<target>(?:[^\[\]]|\[[^\[\]]*\]){1,300})\])"
    r"(?:\{(?P<label>[^{}]*)\})?"
)
_ROLLING = (
    "",
    "/r",
    "/roll",
    "/gmr",
    "/gmroll",
    "/br",
    "/broll",
    "/blindroll",
    "/sr",
    "/selfroll",
    "/pr",
    "/publicroll",
)
_BLOCKS = re.compile(r"p|div|li|tr|h[1-6]|[uod]l|d[td]|table|blockquote|section|hr|pre")


class _Runs(HTMLParser):
    """Collects the runs of text between tags. Foundry looks for its inline syntax only within a single run."""

    def __init__(self) -> None:
        super().__init__()
        self.runs: list[list[str]] = [[]]
        self._is_code = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_code = tag in ("script", "style")
        gap = "\r" if _BLOCKS.fullmatch(tag) else {"br": "\n", "td": " ", "th": " "}.get(tag, "")
        self.runs += [[gap + (dict(attrs).get("alt") or "")], []]

    def handle_endtag(self, tag: str) -> None:
        self._is_code = False
        self.runs += [["\r" if _BLOCKS.fullmatch(tag) else ""], []]

    def handle_data(self, data: str) -> None:
        if not self._is_code:
            self.runs[-1].append(re.sub(r"[ \t\r\n\f]+", " ", data))


def read_html(markup: str, live: bool = True) -> list[Piece]:
    """Parse HTML into text, links and dice. If `live` is false, links and dice become plain text too."""
    parser = _Runs()
    # A character reference this long is invalid, and would crash the parser.
    markup = re.sub(r"&#[0-9]{100,};?", "\ufffd", markup)
    # The parser gives up on `<![`, and would hold back the text after a `<` that nothing closes.
    head, close, tail = markup.replace("<![", "&lt;![").rpartition(">")
    parser.feed(head + close + tail.replace("<", "&lt;"))
    parser.close()
    pieces = joined(piece for run in parser.runs for piece in _inline("".join(run), live))
    return [_spaced(piece) if isinstance(piece, str) else piece for piece in pieces]


def plain_html(markup: str) -> str:
    return "".join(map(str, read_html(markup, live=False))).strip()


def joined(pieces: Iterable[Piece]) -> list[Piece]:
    """Merge adjacent text pieces, and strip the space from both ends of the whole."""
    result: list[Piece] = []
    words: list[str] = []
    for piece in pieces:
        if isinstance(piece, str):
            words.append(piece)
        else:
            result += ["".join(words), piece]
            words = []
    result.append("".join(words).rstrip())
    result[0] = str(result[0]).lstrip()
    return [piece for piece in result if piece]


def table_link(target: str, label: str, is_table: bool = True) -> Link:
    """Make a link. Older links give a name for an id, so one known to lead to a table falls back on its name."""
    id_ = target.partition("#")[0].rpartition(".")[2]
    if is_table and not re.fullmatch(r"[A-Za-z0-9]{16}", id_):
        return Link(id_, label or id_, fallback=f"named {id_}")
    return Link(id_, label or id_, fallback=f"unnumbered {label}" if is_table else "")


def write_html(text: str) -> str:
    """Escape text as HTML. Brackets go in tags of their own, since Foundry reads even entities as rolls or links."""
    escaped = re.sub(r"\[|^[\]{]", r"<span>\g<0></span>", html.escape(text, quote=False))
    return re.sub(r"(?<=[ \n]) ", "&nbsp;", escaped).replace("\n", "<br>")


def _spaced(text: str) -> str:
    text = re.sub(r" ?\n ?", "\n", re.sub(r" ?\r[ \r]*", "\n", re.sub(" +", " ", text)))
    return text.replace("\xa0", " ")


def _inline(text: str, live: bool) -> Iterator[Piece]:
    at = 0
    for found in _INLINE.finditer(text):
        yield text[at : found.start()]
        at, label = found.end(), found["label"] or ""
        if found["roll"]:
            yield from _roll(found["roll"].strip(), label, live)
        else:
            link = _link(found["kind"], found["target"], label)
            yield link.label if isinstance(link, Link) and not live else link
    yield text[at:]


def _link(kind: str, target: str, label: str) -> str | Link:
    if kind in ("@RollTable", "@Compendium") or kind == "@UUID" and "RollTable" in target.split(".")[-2:-1]:
        # A `@Compendium` link does not say whether it leads to a table.
        return table_link(target, label, kind != "@Compendium")
    return label or target


def _roll(inside: str, label: str, live: bool) -> list[Piece]:
    command, _, formula = inside.partition(" ") if inside.startswith("/") else ("", "", inside)
    notation = from_foundry_dice(formula) if live and command.lower() in _ROLLING else ""
    if "d" not in notation:
        return [label or formula.strip() or inside]
    before, written, after = label.partition(formula.strip())
    if written or not label or from_foundry_dice(label.replace("×", "*")) == notation:
        return [before, InlineDice(notation), after] if written else [InlineDice(notation)]
    return [f"{label} (", InlineDice(notation), ")"]
