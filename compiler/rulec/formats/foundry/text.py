"""Converts Foundry's HTML, with its inline rolls and links, to plain text and back."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from html.parser import HTMLParser

from rulec.formats.emphasis import BOLD_TAGS, ITALIC_TAGS, markers
from rulec.formats.foundry.dice import from_foundry_dice
from rulec.formats.foundry.enrichers import command_words, reference_words, tag_words
from rulec.formats.pack.found import InlineDice, Link
from rulec.syntax.rich import Rich, Run, from_runs, joined_by, lines_of, runs_of, stripped, with_emphasis_of
from rulec.wording.lists import html_blocks
from rulec.wording.quoting import html_runs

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
_LEFT_OVER = re.compile(r"(?:@[A-Z][A-Za-z]{1,30}\[|\[\[/)\S{0,40}")
_ID = re.compile(r"[A-Za-z0-9]{16}")
# These are the kinds of document that a link can lead to, with a word for each.
_DOCUMENTS = {
    "Actor": "actor",
    "Item": "item",
    "JournalEntry": "journal",
    "JournalEntryPage": "page",
    "Scene": "scene",
    "Macro": "macro",
    "Playlist": "playlist",
    "Cards": "deck",
}


@dataclass
class Reading:
    """Holds the `names` of the file's documents by id, and collects the markup whose meaning is `lost`.

    `has_secret` becomes true at a passage that Foundry hides from the players.
    """

    names: Mapping[str, str] = field(default_factory=dict)
    lost: list[str] = field(default_factory=list)
    has_secret: bool = False

    def known_name(self, target: str) -> str:
        """Return the name of a link's target, or "". Some links give the name in place of an id."""
        id_ = _id_in(target)
        return self.names.get(id_) or ("" if _ID.fullmatch(id_) else id_)

    def name(self, target: str, kind: str = "") -> str:
        """Return the name of a link's target. If that is unknown, note the loss and say what kind of thing it is."""
        if name := self.known_name(target):
            return name
        self.lost.append(target)
        kinds = [_DOCUMENTS[part] for part in (kind, *target.split(".")) if part in _DOCUMENTS]
        return f"(linked {kinds[-1] if kinds else 'document'})"


def _is_secret(attributes: Mapping[str, str | None]) -> bool:
    """Return whether a tag opens an unrevealed secret, or what the pf2e system shows only to the GM or an owner."""
    classes = (attributes.get("class") or "").lower().split()
    is_hidden = attributes.get("data-visibility") in ("gm", "owner", "none")
    return is_hidden or "secret" in classes and "revealed" not in classes


class _Runs(HTMLParser):
    """Collects the runs of text between tags. Foundry looks for its inline syntax only within a single run."""

    def __init__(self, has_list: bool) -> None:
        super().__init__()
        self.styles = [Run("")]  # There is one for each run.
        self._open = Counter[str]()
        self._lists: list[Iterator[str]] = []
        self._has_list = has_list
        self.runs: list[list[str]] = [[]]
        self._is_code = self.has_secret = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_code = tag in ("script", "style")
        self.has_secret |= _is_secret(dict(attrs))
        gap = "\r" if _BLOCKS.fullmatch(tag) else {"br": "\n", "td": " ", "th": " "}.get(tag, "")
        if tag in ("ul", "ol"):
            self._lists.append(markers(tag))
        elif tag == "li" and self._has_list and self._lists:
            gap += next(self._lists[-1])
        self._open[tag] += 1
        self._start_run(gap + (dict(attrs).get("alt") or ""))

    def handle_endtag(self, tag: str) -> None:
        self._is_code = False
        self._open[tag] = max(0, self._open[tag] - 1)
        if tag in ("ul", "ol") and self._lists:
            self._lists.pop()
        self._start_run("\r" if _BLOCKS.fullmatch(tag) else "")

    def _start_run(self, gap: str) -> None:
        self.runs += [[gap], []]
        bold, italic = (any(self._open[tag] for tag in tags) for tags in (BOLD_TAGS, ITALIC_TAGS))
        self.styles += [Run(""), Run("", bold, italic)]

    def handle_data(self, data: str) -> None:
        if not self._is_code:
            self.runs[-1].append(re.sub(r"[ \t\r\n\f]+", " ", data))


def read_html(markup: str, reading: Reading, live: bool = True) -> list[Piece]:
    """Parse HTML into text, links and dice. If `live` is false, links and dice become plain text too."""
    parser = _Runs(has_list=markup.lower().count("<li") > 1)
    # A character reference this long is invalid, and would crash the parser.
    markup = re.sub(r"&#[0-9]{100,};?", "\ufffd", markup)
    # The parser gives up on `<![`, and would hold back the text after a `<` that nothing closes.
    head, close, tail = markup.replace("<![", "&lt;![").rpartition(">")
    parser.feed(head + close + tail.replace("<", "&lt;"))
    parser.close()
    reading.has_secret |= parser.has_secret
    pieces = joined(
        from_runs([style._replace(text=piece)]) if isinstance(piece, str) else piece
        for run, style in zip(parser.runs, parser.styles, strict=True)
        for piece in _inline("".join(run), reading, live)
    )
    return [_spaced(piece) if isinstance(piece, str) else piece for piece in pieces]


def plain_html(markup: str, reading: Reading | None = None) -> str:
    pieces = read_html(markup, reading or Reading(), live=False)
    return stripped(joined_by("", (piece for piece in pieces if isinstance(piece, str))))


def joined(pieces: Iterable[Piece]) -> list[Piece]:
    """Merge adjacent text pieces, and strip the space from both ends of the whole."""
    result: list[Piece] = []
    words: list[str] = []
    for piece in pieces:
        if isinstance(piece, str):
            words.append(piece)
        else:
            result += [joined_by("", words), piece]
            words = []
    result.append(stripped(joined_by("", words), str.rstrip))
    result[0] = stripped(result[0], str.lstrip) if isinstance(result[0], str) else result[0]
    return [piece for piece in result if piece]


def table_link(target: str, label: str, is_table: bool = True) -> Link:
    """Make a link. Older links give a name for an id, so one known to lead to a table falls back on its name."""
    id_ = _id_in(target)
    if is_table and not _ID.fullmatch(id_):
        return Link(id_, label or id_, fallback=f"named {id_}")
    return Link(id_, label or "(linked table)", fallback=f"unnumbered {label}" if is_table else "")


def _id_in(target: str) -> str:
    return target.partition("#")[0].rpartition(".")[2]


def write_html(text: str) -> str:
    """Escape text as HTML. Brackets go in tags of their own, since Foundry reads even entities as rolls or links."""
    if isinstance(text, Rich):
        return html_blocks(text.lines, lambda line: html_runs(line.runs, write_html))
    escaped = re.sub(r"\[|^[\]{]", r"<span>\g<0></span>", html.escape(text, quote=False))
    return re.sub(r"(?<=[ \n]) ", "&nbsp;", escaped).replace("\n", "<br>")


def write_paragraph(text: str) -> str:
    """A list cannot stand inside `<p>`."""
    tag = "div" if any(line.depth for line in lines_of(text)) else "p"
    return f"<{tag}>{write_html(text)}</{tag}>"


def _spaced(text: str) -> str:
    spaced = re.sub(r" ?\n ?", "\n", re.sub(r" ?\r[ \r]*", "\n", re.sub(" +", " ", text)))
    return with_emphasis_of(runs_of(text), spaced.replace("\xa0", " "))


def _inline(text: str, reading: Reading, live: bool) -> Iterator[Piece]:
    at = 0
    for found in _INLINE.finditer(text):
        yield text[at : found.start()]
        at, label = found.end(), found["label"] or ""
        if found["roll"]:
            pieces = _roll(found["roll"].strip(), label, reading, live)
        else:
            pieces = [_tag(found["kind"], found["target"].strip(), label, reading)]
        # What begins with `@` is a character's number, which only Foundry can fill in.
        if not all(pieces) or any(isinstance(piece, str) and re.search(r"@\w", piece) for piece in pieces):
            reading.lost.append(found[0])
        for piece in pieces:
            yield piece.label if isinstance(piece, Link) and not live else piece or found["roll"] or found["target"]
    yield text[at:]
    reading.lost += _LEFT_OVER.findall(_INLINE.sub(" ", text))


def _tag(kind: str, target: str, label: str, reading: Reading) -> str | Link:
    """Return the link or words for `@Kind[target]{label}`, or "" if they are unknown."""
    if kind.lower() == "&reference":
        return label or reference_words(target)
    kind = kind[1:]
    if kind == "Embed":
        reading.lost.append(f"@Embed[{target}]")
        return label or reading.known_name(target.split(" ")[0].removeprefix("uuid=")) or "(embedded document)"
    if kind == "RollTable" or kind == "UUID" and "RollTable" in target.split(".")[-2:-1]:
        return table_link(target, label or reading.known_name(target))
    if kind == "Compendium":  # Such a link does not say whether it leads to a table.
        return table_link(target, label or reading.name(target), is_table=False)
    if kind == "UUID" or kind in _DOCUMENTS:
        return label or reading.name(target, kind)
    return tag_words(kind, target, label)


def _roll(inside: str, label: str, reading: Reading, live: bool) -> list[Piece]:
    """Return the pieces for `[[inside]]{label}`. An empty one means that its words are unknown."""
    is_command = inside.startswith(("/", "lookup ", "language "))
    command, _, formula = inside.partition(" ") if is_command else ("", "", inside)
    if command.lower() not in _ROLLING:
        return [label or command_words(command.lower().removeprefix("/"), formula.strip())]
    notation = from_foundry_dice(re.sub(r"^\{([^{},]*)\}", r"(\1)", formula))
    if live and not notation:
        reading.lost.append(f"[[{inside}]]")
    if not live or "d" not in notation:
        return [label or formula.partition("#")[0].strip() or inside]
    before, written, after = label.partition(formula.strip())
    if written or not label or from_foundry_dice(label.replace("×", "*")) == notation:
        pieces: list[Piece] = [before, InlineDice(notation), after] if written else [InlineDice(notation)]
        return [piece for piece in pieces if piece]
    return [f"{label} (", InlineDice(notation), ")"]
