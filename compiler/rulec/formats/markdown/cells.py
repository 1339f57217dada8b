"""Extracts the text of a Markdown cell, and any rolls in it for Obsidian's Dice Roller."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rulec.formats.grid.dice import dice_from
from rulec.formats.pack.found import Cell, InlineDice, Link

# This Unicode noncharacter brackets each roll in a cell's text while the grid is laid out.
_MARK = "\ufdd0"
_WIKI_LINK = re.compile(r"!?\[\[([^\[\]|\n]+)(?:\|([^\[\]\n]*))?\]\](?!\()")
_STYLED = re.compile(r"\{\{[^\s{}]* ([^{}]*)\}\}")
_TABLE_ROLL = re.compile(r"(?:([1-9][0-9]{0,2})d?)? ?\[\[([^\]#^]*)#?\^([\w-]+)\]\]")
_TAGS = re.compile(
    r"<!--|</?(a|b|i|u|s|p|em|strong|span|div|sup|sub|small|big|font|mark|code|kbd|center|[uo]l|li|img|nobr)[\s/>]",
    re.IGNORECASE,
)
_BREAKS = re.compile(r"</?br\s*/?>|</(p|li|div)>", re.IGNORECASE)


def _wrapped_text(state: StateInline, silent: bool) -> bool:
    """Parse Obsidian's `[[note|words]]` or Homebrewery's `{{style words}}` as just its words."""
    link, styled = (pattern.match(state.src, state.pos, state.posMax) for pattern in (_WIKI_LINK, _STYLED))
    found = link or styled
    if found and not silent:
        words = state.md.parseInline(found[1], state.env)[0].children if styled else None
        state.push("text", "", 0).content = _shown(words or []) if styled else found[2] or found[1].lstrip("#")
    state.pos = found.end() if found else state.pos
    return bool(found)


def _shown(tokens: list[Token]) -> str:
    return "".join(map(_words, tokens)).replace(_MARK, "")


def _words(token: Token) -> str:
    if token.type == "html_inline":
        return "\n" if _BREAKS.match(token.content) else "" if _TAGS.match(token.content) else token.content
    return "\n" if token.type.endswith("break") else token.content


_PARSER = MarkdownIt("commonmark")
_PARSER.inline.ruler.before("link", "wrapped_text", _wrapped_text)


def block_id(note: str, name: str) -> str:
    return f"{note.rpartition('/')[2].removesuffix('.md').strip()}^{name}".casefold()


@dataclass
class CellReader:
    """Reads the cells of the file called `note`. `links` collects the file's link definitions as it is parsed."""

    note: str
    links: dict[str, Any] = field(default_factory=dict)
    _rolls: dict[str, tuple[str, Link | InlineDice]] = field(default_factory=dict)

    def _tokens(self, markdown: str) -> list[Token]:
        return _PARSER.parseInline(markdown.strip(), self.links)[0].children or []

    def plain(self, markdown: str) -> str:
        return _shown(self._tokens(markdown)).strip()

    def marked(self, markdown: str) -> str:
        """Return the plain text, with each roll marked so that `cell` can find it later."""
        if not re.search(rf"[\\`*_\[<&{{{_MARK}]", markdown):
            return markdown.strip()
        return re.sub(r" *\n *", "\n", "".join(map(self._marked, self._tokens(markdown)))).strip()

    def _marked(self, token: Token) -> str:
        formula = re.fullmatch(r"dice(?:[-+]|-mod)?: ?(.+)", token.content) if token.type == "code_inline" else None
        roll = formula and self._roll(formula[1].strip())
        if not (formula and roll):
            return _shown([token])
        self._rolls[formula[1]] = (roll.label if isinstance(roll, Link) else roll.notation, roll)
        return f"{_MARK}{formula[1]}{_MARK}"

    def _roll(self, formula: str) -> Link | InlineDice | None:
        if found := _TABLE_ROLL.fullmatch(formula):
            return Link(block_id(found[2] or self.note, found[3]), found[3], int(found[1] or 1))
        dice = dice_from(formula)
        return InlineDice(dice.notation) if dice else None

    def _pieces(self, text: str) -> Iterator[tuple[str, str | Link | InlineDice]]:
        for at, piece in enumerate(text.split(_MARK)):
            if piece:
                yield self._rolls.get(piece, (piece, piece)) if at % 2 else (piece, piece)

    def cell(self, text: Cell) -> Cell:
        return [piece for _, piece in self._pieces(text)] if isinstance(text, str) and _MARK in text else text

    def unmarked(self, text: str) -> str:
        return "".join(words for words, _ in self._pieces(text))
