"""Extracts the text of a Markdown cell, and any rolls in it for Obsidian's Dice Roller."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rulec.diagnostics import Diagnostic, quoted
from rulec.formats.emphasis import BOLD_TAGS, ITALIC_TAGS, Emphasis
from rulec.formats.grid.pictures import names_a_picture, pictured
from rulec.formats.homebrewery.marks import ICON, INJECTED, RAISED, STYLE, VARIABLE, icon_words, shifted
from rulec.formats.markdown.pictures import pictures_in
from rulec.formats.obsidian.rollers import formula_in, roll_of
from rulec.formats.pack.found import Cell, InlineDice, Link
from rulec.syntax.rich import Run, split_at, with_emphasis_of
from rulec.syntax.yaml.nodes import Scalar

# This Unicode noncharacter brackets each roll in a cell's text while the grid is laid out.
_MARK = "\ufdd0"
_MARKUP = re.compile(rf"[\\`*_\[<&{{^{_MARK}]|:>|~~")
_WIKI_LINK = re.compile(r"!?\[\[([^\[\]|\n]+)(?:\|([^\[\]\n]*))?\]\](?!\()")
_SPACES = re.compile(r":>+")
_TAGS = re.compile(
    r"<!--|</?(a|b|i|u|s|p|em|strong|span|div|sup|sub|small|big|font|mark|code|kbd|center|[uo]l|li|img|nobr|wbr)[\s/>]",
    re.IGNORECASE,
)
_STYLING = re.compile(r"<(/?)(b|i|em|strong)>")
_BREAKS = re.compile(r"</?br\s*/?>|</(p|li|div)>", re.IGNORECASE)


def _extension(state: StateInline, silent: bool) -> bool:
    """Parse a mark of Obsidian's or Homebrewery's. Those that may need a warning get tokens of their own."""

    def at(pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(state.src, state.pos, state.posMax)

    kind, follows_mark = "text", state.pos > 0 and state.src[state.pos - 1] in "*_)]}`"
    if found := at(_WIKI_LINK):
        is_embed = found[0].startswith("!") and names_a_picture(found[1].partition("#")[0].strip())
        # After a picture's name, a number is its width.
        is_size = is_embed and re.fullmatch(r"[\dx ]+", found[2] or "")
        kind, text = "embed" if is_embed else kind, not is_size and found[2] or found[1].lstrip("#")
    elif found := at(RAISED):
        text = shifted(found[2].replace("\\", ""), len(found[1]) == 2)
    elif found := at(_SPACES):
        text = " "
    elif found := at(ICON) or at(VARIABLE):
        kind, text = "icon" if found.re is ICON else "variable", found[0]
    elif found := at(STYLE):
        kind, text = "style_start", found[0]
    elif found := at(re.compile(r"\}\}")):
        kind, text = "style_end", found[0]
    elif follows_mark and (found := at(INJECTED)):
        text = ""
    else:
        return False
    if not silent:
        token = state.push(kind, "", 0)
        token.content = text
        if kind == "embed":
            token.meta["file"] = found[1]
    state.pos = found.end()
    return True


_PARSER = MarkdownIt("commonmark").enable("strikethrough")
# No link is followed, and without this an embedded SVG would be read as text.
_PARSER.validateLink = lambda url: True  # type: ignore[method-assign]
_PARSER.inline.ruler.before("link", "extension", _extension)


def _without_styles(tokens: Sequence[Token]) -> list[Token]:
    """Drop each `{{style` and the `}}` that closes it."""
    opened, paired = [], set[int]()
    for at, token in enumerate(tokens):
        if token.type == "style_start":
            opened.append(at)
        elif token.type == "style_end" and opened:
            paired |= {opened.pop(), at}
    return [token for at, token in enumerate(tokens) if at not in paired]


@dataclass
class CellReader:
    """Reads the cells of the file called `note`. `links` collects the file's link definitions as it is parsed.

    `doubts` collects warnings, which matter only for the lines that end up in a table.
    """

    note: str
    variables: dict[str, str]
    links: dict[str, Any] = field(default_factory=dict)
    doubts: list[Diagnostic] = field(default_factory=list)
    emphasis: Emphasis = field(default_factory=Emphasis)
    _rolls: dict[str, tuple[str, Link | InlineDice]] = field(default_factory=dict)

    def plain(self, markdown: str) -> str:
        return str(self._text(markdown, None, has_rolls=False))

    def read(self, markdown: Scalar, is_header: bool = False) -> Scalar:
        """Return the plain text. Below the header, each roll is marked so that `cell` can find it later."""
        text = self._text(markdown.text, markdown, has_rolls=not is_header)
        cell = markdown if text == markdown.text else markdown.saying(str(text))
        return self.emphasis.note(pictured(cell, self._pictures(markdown.text)), text)

    def _pictures(self, markdown: str) -> Iterator[tuple[str, str]]:
        if "![" in markdown or "<img" in markdown.lower():
            yield from pictures_in(_PARSER.parseInline(markdown.strip(), self.links)[0].children or [])

    def _text(self, markdown: str, place: Scalar | None, has_rolls: bool) -> str:
        if not _MARKUP.search(markdown):
            return markdown.strip()
        tokens = _without_styles(_PARSER.parseInline(markdown.strip(), self.links)[0].children or [])
        is_alone = sum(bool(token.content.strip()) for token in tokens) == 1
        runs, shift, open_ = [], "", Counter[str]()
        for token in tokens:
            styling = _STYLING.fullmatch(token.content.lower()) if token.type == "html_inline" else None
            open_[styling[2] if styling else token.tag] += (-1 if styling[1] else 1) if styling else token.nesting
            bold, italic = (any(open_[tag] > 0 for tag in tags) for tags in (BOLD_TAGS, ITALIC_TAGS))
            if token.type == "html_inline" and (tag := re.match(r"(?i)<(/?)(su[bp])\b", token.content)):
                shift = "" if tag[1] else tag[2].lower()
            elif token.type == "code_inline" and has_rolls and (formula := formula_in(token.content)):
                runs.append(Run(self._roll(formula.replace(_MARK, ""), place), bold, italic))
            else:
                words = self._words(token, place, is_alone).replace(_MARK, "")
                runs.append(Run(shifted(words, shift == "sub") if shift else words, bold, italic))
        lines = "".join(run.text for run in runs).split("\n")
        return with_emphasis_of(runs, "\n".join(line.strip(" ") for line in lines).strip())

    def _words(self, token: Token, place: Scalar | None, is_alone: bool) -> str:
        content = token.content
        if token.type == "html_inline":
            if struck := re.fullmatch(r"(?i)<(/?)(?:s|del|strike)>", content):
                return ")" if struck[1] else "(struck out: "
            return "\n" if _BREAKS.match(content) else "" if _TAGS.match(content) else content
        if token.type in ("s_open", "s_close"):
            return "(struck out: " if token.type == "s_open" else ")"
        if token.type == "icon":
            words = icon_words(content.strip(":").partition("_")[2], is_alone)
            if not words:
                self._doubt(
                    f"the icon {quoted(content)} is left out", place, "If it means something, write that in words."
                )
            return words
        if token.type == "variable" and (found := VARIABLE.fullmatch(content)):
            value = found[2] or self.variables.get(found[1].strip(), content)
            if "$[" not in value:
                return self.plain(value)
            message = f"{quoted(content)} has no single value in this file, so it stays text"
            self._doubt(message, place, "Write the value in its place.")
        return "\n" if token.type.endswith("break") else content

    def _roll(self, formula: str, place: Scalar | None) -> str:
        roll = roll_of(formula, self.note)
        if not roll:
            message = f"{quoted(formula)} cannot be rolled as Dice Roller does it, so it stays text"
            self._doubt(message, place, "In the new pack, write a formula for it between `$(` and `)`.")
            return formula
        # The text has no spaces or bars, at which a list's line could be cut.
        text = quote(formula)
        self._rolls[text] = (roll.label if isinstance(roll, Link) else formula, roll)
        return f"{_MARK}{text}{_MARK}"

    def _doubt(self, message: str, place: Scalar | None, hint: str) -> None:
        if place:
            self.doubts.append(Diagnostic("warning", "import", message, place.span, hint))

    def _pieces(self, text: str) -> Iterator[tuple[str, str | Link | InlineDice]]:
        for at, piece in enumerate(split_at(_MARK, text)):
            if piece:
                yield self._rolls.get(piece, (piece, piece)) if at % 2 else (piece, piece)

    def cell(self, text: Cell) -> Cell:
        return [piece for _, piece in self._pieces(text)] if isinstance(text, str) and _MARK in text else text

    def unmarked(self, text: str) -> str:
        return "".join(words for words, _ in self._pieces(text))
