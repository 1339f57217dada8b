"""Writes a sheet's text with links to the entries that it names. HTML and Markdown each supply their markup."""

from collections.abc import Callable, Sequence

from rulec.model.pack import Pack
from rulec.model.pictures import Picture
from rulec.sheets.view.links import Links, Piece, Target, links_of
from rulec.sheets.view.parts import MARK, Entry, Marked, PictureCell, Sheet
from rulec.syntax.rich import Rich, RichLine, merged
from rulec.wording.quoting import Quoted

_NO_LINKS = Links()
# This splits some words into those that link to an entry and those that do not.
Linker = Callable[[str], list[Piece]]


def _in_bold(line: RichLine) -> RichLine:
    return line._replace(runs=merged(run._replace(bold=True) for run in line.runs))


class LinkedText:
    def __init__(self, sheet: Sheet, pack: Pack) -> None:
        self._links = links_of(sheet, pack)

    def uses(self, entry: Entry) -> tuple[Target, ...]:
        return self._links.get(entry.anchor, _NO_LINKS).uses

    def words(self, entry: Entry, text: str) -> Quoted:
        """Write text that stays within a paragraph."""
        return Quoted(self._inline(text, self._links.get(entry.anchor, _NO_LINKS).in_words))

    def paragraph(self, text: str, entry: Entry | None = None, kind: str = "") -> Quoted:
        """Write a whole paragraph, which may be a list. `kind` is its class in HTML."""
        link = (self._links.get(entry.anchor, _NO_LINKS) if entry else _NO_LINKS).in_words
        if isinstance(text, Rich) and all(line.depth for line in text.lines):
            return Quoted(self._list(text.lines, link, kind))
        return Quoted(self._paragraph(self._inline(text, link), kind))

    def picture(self, picture: Picture) -> Quoted:
        raise NotImplementedError

    def cell(self, entry: Entry, text: str, is_block: bool = True) -> Quoted:
        if isinstance(text, PictureCell):
            return Quoted((f"{MARK} " if isinstance(text, Marked) else "") + self.picture(text.picture))
        links = self._links.get(entry.anchor, _NO_LINKS)
        if isinstance(text, Rich):
            link = (links if any(target for _, target in links.in_cell(text)) else _NO_LINKS).in_words
            lines = [_in_bold(line) for line in text.lines] if isinstance(text, Marked) else text.lines
            return Quoted(self._cell(lines, link) if is_block else self._lines(lines, link))
        written = self._written(links.in_cell(text))
        return Quoted(self._bold(written) if isinstance(text, Marked) else written)

    def step(self, entry: Entry, text: str) -> Quoted:
        """Write one of an entry's steps. On a row's card, the steps are the row's cells."""
        return self.cell(entry, text, is_block=False) if entry.kicker else self.words(entry, text)

    def _inline(self, text: str, link: Linker) -> str:
        return self._lines(text.lines, link) if isinstance(text, Rich) else self._written(link(text))

    def _cell(self, lines: Sequence[RichLine], link: Linker) -> str:
        return self._lines(lines, link)

    def _lines(self, lines: Sequence[RichLine], link: Linker) -> str:
        raise NotImplementedError

    def _list(self, lines: Sequence[RichLine], link: Linker, kind: str) -> str:
        raise NotImplementedError

    def _paragraph(self, written: str, kind: str) -> str:
        raise NotImplementedError

    def _written(self, pieces: list[Piece]) -> str:
        raise NotImplementedError

    def _bold(self, written: str) -> str:
        raise NotImplementedError
